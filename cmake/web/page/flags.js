// A game's flags, taken from the page's address: index.html?--scene=birds&--seed=3
import { addFile, fetchOrFail } from './files.js';
import { offerFile } from './panel.js';
import { USER_ROOT } from './storage.js';

const WORK_FOLDER = '/work';

/** These name a file beside the page, which the game then finds in its working folder. */
const INPUTS = ['--script', '--replay', 'file'];

/** Anything else in the address is the host's own. */
const parts = [...new URLSearchParams(location.search)].filter(
    ([name]) => name.startsWith('--') || INPUTS.includes(name),
);

export const flags = parts
    .filter(([name]) => name.startsWith('--'))
    .map(([name, value]) => (value ? `${name}=${value}` : name));

export const needsDisplay = !flags.some((flag) => /^--(headless|check|help)$/.test(flag));

const inputs = parts.filter(([name]) => INPUTS.includes(name)).map(([, value]) => value);

/** @param {string} name */
async function fetchInput(name) {
    const steps = name.split('/');
    if (steps.some((step) => ['', '.', '..'].includes(step))) {
        throw new Error(`"${name}" is not a file in the page's own folder`);
    }

    const url = new URL(steps.map(encodeURIComponent).join('/'), location.href);
    return { name, bytes: new Uint8Array(await (await fetchOrFail(url)).arrayBuffer()) };
}

/** Returns a function that puts them in place. */
export async function fetchInputs() {
    // Anyone can write a link, and --stats, for one, would write over a save.
    if (flags.some((flag) => flag.includes(USER_ROOT))) {
        throw new Error("a flag in an address cannot name the player's folder");
    }

    const files = await Promise.all(inputs.map(fetchInput));

    return (/** @type {Files} */ fs) => {
        fs.mkdirTree(WORK_FOLDER);
        fs.chdir(WORK_FOLDER);
        files.forEach(({ name, bytes }) => addFile(fs, `${WORK_FOLDER}/${name}`, bytes));
    };
}

/**
 * Offers what the run wrote in its working folder, such as a recording.
 * @param {Files} fs
 * @param {string} [folder]
 */
export function offerOutputs(fs, folder = '') {
    for (const entry of fs.readdir(`${WORK_FOLDER}/${folder}`).filter((name) => name[0] !== '.')) {
        const name = folder + entry;
        const path = `${WORK_FOLDER}/${name}`;

        if (!fs.isFile(fs.stat(path).mode)) {
            offerOutputs(fs, `${name}/`);
        } else if (fs.analyzePath(path).object.mtime > 0) {
            offerFile(name, fs.readFile(path));
        }
    }
}
