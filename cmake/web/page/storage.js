// Keeps the player's folder in localStorage, one item a file. That is the only storage which answers
// at once: so a write that does not fit fails where the game can see it, and one that succeeded is
// kept however soon the page closes.
import { bytesToString, stringToBytes } from './bytes.js';
import { addFile } from './files.js';

/** SDL puts each game's folder in here, under the game's name. */
export const USER_ROOT = 'libsdl';

const KEY_PREFIX = 'dunlin:';
const [EACCES, ENOSPC] = [2, 51];
const WRITE_FLAGS = 3;

/**
 * Null for a file outside the player's folder.
 * @param {string} path
 */
function keyOf(path) {
    const root = `/${USER_ROOT}/`;
    return path.startsWith(root) ? KEY_PREFIX + path.slice(root.length) : null;
}

/**
 * Makes the program's files agree with one item.
 * @param {Files} fs
 * @param {string} key
 */
function readItem(fs, key) {
    const path = `/${USER_ROOT}/${key.slice(KEY_PREFIX.length)}`;
    const value = localStorage.getItem(key);

    if (value !== null) {
        addFile(fs, path, stringToBytes(value));
    } else if (fs.analyzePath(path).exists) {
        fs.unlink(path);
    }
}

/** None, if storage is denied. */
function storedKeys() {
    try {
        return Object.keys(localStorage).filter((key) => key.startsWith(KEY_PREFIX));
    } catch {
        return [];
    }
}

/**
 * Does something with localStorage, and fails as a disk would.
 * @template T
 * @param {Files} fs
 * @param {() => T} work
 */
function asDisk(fs, work) {
    try {
        return work();
    } catch (error) {
        const isFull = error instanceof DOMException && error.name === 'QuotaExceededError';
        throw new fs.ErrnoError(isFull ? ENOSPC : EACCES);
    }
}

/**
 * The old item goes first, to make room, and comes back if the new one does not fit.
 * @param {string | null} from
 * @param {string | null} to
 * @param {string} value
 */
function moveItem(from, to, value) {
    const old = from && localStorage.getItem(from);

    try {
        if (from) {
            localStorage.removeItem(from);
        }

        if (to) {
            localStorage.setItem(to, value);
        }
    } catch (error) {
        if (from && old !== null) {
            localStorage.setItem(from, old);
        }

        throw error;
    }
}

/**
 * From now on, each change to a file in the player's folder is stored as it is made.
 * @param {Files} fs
 */
export function keepUserFolder(fs) {
    const { close, rename, unlink } = fs;
    let isReading = false;

    /** @param {string} path */
    const keyAt = (path) => (isReading ? null : keyOf(resolve(path)));

    /** @param {string} path whose folder exists */
    const resolve = (path) => {
        const name = path.slice(path.lastIndexOf('/') + 1);
        return `${fs.analyzePath(`${path.slice(0, -name.length)}.`).path}/${name}`;
    };

    /** @param {string[]} keys */
    const read = (keys) => {
        isReading = true;
        try {
            keys.forEach((key) => readItem(fs, key));
        } finally {
            isReading = false;
        }
    };

    fs.close = (stream) => {
        const { node, flags } = stream;
        const path = fs.getPath(node);
        close(stream);

        // A lock is deleted before it is closed, and is not worth keeping.
        const key = flags & WRITE_FLAGS && fs.analyzePath(path).object === node && keyAt(path);
        if (key) {
            const bytes = node.contents?.subarray(0, node.usedBytes) ?? new Uint8Array();
            asDisk(fs, () => localStorage.setItem(key, bytesToString(bytes)));
        }
    };

    fs.rename = (from, to) => {
        const [oldKey, newKey] = [keyAt(from), keyAt(to)];

        if (oldKey || newKey) {
            const value = bytesToString(fs.readFile(from));
            asDisk(fs, () => moveItem(oldKey, newKey, value));
        }

        rename(from, to);
    };

    fs.unlink = (path) => {
        const key = keyAt(path);
        unlink(path);

        if (key && storedKeys().includes(key)) {
            localStorage.removeItem(key);
        }
    };

    // The game may be open in another tab too.
    addEventListener('storage', ({ key }) => read(key?.startsWith(KEY_PREFIX) ? [key] : []));
    read(storedKeys());
}
