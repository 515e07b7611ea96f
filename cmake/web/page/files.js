// The game's own files, in the packs that pack.mjs made. Each file is there from the start, with its
// size. If one is read before its pack has arrived, the read waits for the network, as it might for a
// slow disk, so play never depends on what has arrived.
import { stringToBytes } from './bytes.js';

/** @typedef {{url: string, size: number, files: [name: string, size: number][]}} Pack */
/** @typedef {{name: string, code: Pack, packs: Pack[]}} Manifest */

const EIO = 29;
const SIGNATURE_SIZE = 4;

/** @param {string} name */
export const ownUrl = (name) => new URL(name, import.meta.url);

/**
 * @param {URL} url
 * @param {RequestInit} [options]
 */
export async function fetchOrFail(url, options) {
    const response = await fetch(url, options);
    if (!response.ok) {
        throw new Error(`${url.pathname}: the server answered ${response.status}`);
    }

    return response;
}

/**
 * The files of a pack, end to end.
 * @param {Pack} pack
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
function contentsOf(pack, bytes) {
    if (bytes.length !== pack.files.reduce((sum, [, size]) => sum + size, SIGNATURE_SIZE)) {
        throw new Error(`${pack.url} is damaged`);
    }

    return bytes.subarray(SIGNATURE_SIZE);
}

/**
 * Fetches a compressed pack.
 * @param {Pack} pack
 * @param {(bytes: number) => void} onProgress
 */
export async function fetchCompressed(pack, onProgress) {
    const counter = new TransformStream({
        transform(chunk, stream) {
            onProgress(chunk.length);
            stream.enqueue(chunk);
        },
    });
    const response = await fetchOrFail(ownUrl(pack.url));
    let blob = await new Response(response.body?.pipeThrough(counter)).blob();

    // Some hosts notice gzip and say so, and then the browser has undone it already.
    if (blob.size === pack.size) {
        blob = await new Response(blob.stream().pipeThrough(new DecompressionStream('gzip'))).blob();
    }

    return contentsOf(pack, new Uint8Array(await blob.arrayBuffer()));
}

/**
 * Only XMLHttpRequest can wait, and on the main thread it then gives only text.
 * @param {Pack} pack
 */
function fetchNow(pack) {
    const request = new XMLHttpRequest();

    request.open('GET', ownUrl(pack.url), false);
    request.overrideMimeType('text/plain; charset=x-user-defined');
    request.send();

    return contentsOf(pack, stringToBytes(request.responseText));
}

/**
 * @param {Files} fs
 * @param {string} path
 * @param {Uint8Array} bytes
 */
export function addFile(fs, path, bytes) {
    fs.mkdirTree(path.slice(0, path.lastIndexOf('/') + 1));
    fs.writeFile(path, bytes, { canOwn: true });

    // The engine would read a file that looks new twice, in case it was still being saved.
    const node = fs.analyzePath(path).object;
    node.atime = node.mtime = node.ctime = 0;
    return node;
}

export class GameFiles {
    /** @type {Map<Pack, FileNode[]>} those that have not arrived */
    #awaited = new Map();
    /** @type {Map<string, Pack>} */
    #packOfPath = new Map();
    /** @type {Map<Pack, {done: Promise<void>, abort: AbortController}>} */
    #fetches = new Map();
    /** @type {Set<Pack>} */
    #failed = new Set();
    #fs;

    /**
     * @param {Files} fs
     * @param {Pack[]} packs
     * @param {Uint8Array} first the bytes of the first of them
     */
    constructor(fs, packs, first) {
        this.#fs = fs;

        for (const pack of packs) {
            this.#awaited.set(pack, pack.files.map(([name, size]) => this.#add(pack, name, size)));
        }

        this.#fill(packs[0], first);
    }

    /**
     * @param {Pack} pack
     * @param {string} name
     * @param {number} size
     */
    #add(pack, name, size) {
        const node = addFile(this.#fs, `/${name}`, new Uint8Array());
        const usual = node.stream_ops;

        node.usedBytes = size;
        node.stream_ops = { ...usual };
        for (const use of ['read', 'write', 'mmap']) {
            node.stream_ops[use] = (...values) => {
                this.#waitFor(pack);
                return usual[use](...values);
            };
        }

        this.#packOfPath.set(`/${name}`, pack);
        return node;
    }

    /**
     * @param {Pack} pack
     * @param {Uint8Array} bytes
     */
    #fill(pack, bytes) {
        let at = 0;

        this.#awaited.get(pack)?.forEach((node, i) => {
            node.contents = bytes.subarray(at, (at += pack.files[i][1]));
        });
        this.#awaited.delete(pack);
    }

    /** @param {Pack} pack */
    #waitFor(pack) {
        if (!this.#awaited.has(pack)) {
            return;
        }

        // The others would share the line with it. They go on afterwards.
        this.#fetches.forEach(({ abort }) => abort.abort());

        // The game is in the middle of a frame, so only a dialog can ask the player.
        do {
            try {
                this.#fill(pack, fetchNow(pack));
                return;
            } catch (error) {
                console.error(error);
            }
        } while (confirm('A part of the game could not be loaded. Check your connection. Try again?'));

        throw new this.#fs.ErrnoError(EIO);
    }

    /**
     * A failure is left for the read to meet, which tries again.
     * @param {Pack} pack
     * @param {AbortSignal} signal
     */
    async #download(pack, signal) {
        try {
            const response = await fetchOrFail(ownUrl(pack.url), { signal });
            this.#fill(pack, contentsOf(pack, new Uint8Array(await response.arrayBuffer())));
        } catch {
            if (!signal.aborted) {
                this.#failed.add(pack);
            }
        }

        this.#fetches.delete(pack);
    }

    /** @param {Pack} pack */
    #isWorthFetching(pack) {
        return this.#awaited.has(pack) && !this.#failed.has(pack);
    }

    /** @param {Pack} pack */
    #fetch(pack) {
        const abort = new AbortController();
        const begun = this.#fetches.get(pack) ?? { done: this.#download(pack, abort.signal), abort };

        this.#fetches.set(pack, begun);
        return begun.done;
    }

    /**
     * Whether reading a file is worth trying now. If not, it is on its way.
     * @param {string} path
     */
    has(path) {
        const pack = this.#packOfPath.get(path);
        if (!pack || !this.#isWorthFetching(pack)) {
            return true;
        }

        void this.#fetch(pack);
        return false;
    }

    /** One at a time, so that a pack which is wanted sooner has room on the line. */
    async fetchTheRest() {
        for (const pack of [...this.#awaited.keys()]) {
            while (this.#isWorthFetching(pack)) {
                await this.#fetch(pack);
            }
        }
    }
}
