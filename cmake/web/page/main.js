// Loads the game and starts it, or says why it cannot.
import { GameFiles, fetchCompressed, fetchOrFail, ownUrl } from './files.js';
import { fetchInputs, flags, needsDisplay, offerOutputs } from './flags.js';
import { Host } from './host.js';
import { element, showMessage, showProgress } from './panel.js';
import { keepUserFolder } from './storage.js';

const LINES_SHOWN = 40;

/** @type {string[]} the last that the program printed */
const lines = [];

/** @param {string} line */
function print(line) {
    console.log(line);
    lines.push(line);
    lines.splice(0, lines.length - LINES_SHOWN);
}

function findWhatIsMissing() {
    if (typeof WebAssembly === 'undefined' || typeof DecompressionStream === 'undefined') {
        return 'This game needs a newer browser, with WebAssembly turned on.';
    }

    if (!needsDisplay) {
        return null;
    }

    const trial = document.createElement('canvas').getContext('webgl2');
    trial?.getExtension('WEBGL_lose_context')?.loseContext();

    return trial
        ? null
        : 'This game needs WebGL 2, which this browser lacks or has turned off. Try turning on ' +
              'graphics acceleration in its settings, or another browser.';
}

async function download() {
    /** @type {import('./files.js').Manifest} */
    const manifest = await (await fetchOrFail(ownUrl('manifest.json'))).json();
    const total = manifest.code.size + manifest.packs[0].size;
    let arrived = 0;

    const count = (/** @type {number} */ bytes) => showProgress((arrived += bytes) / total);
    const [script, code, firstPack, placeInputs] = await Promise.all([
        import(ownUrl('program.js').href),
        fetchCompressed(manifest.code, count),
        fetchCompressed(manifest.packs[0], count),
        fetchInputs(),
    ]);

    return { manifest, createProgram: script.default, code, firstPack, placeInputs };
}

/**
 * Emscripten does this itself only for a `main` that never waits.
 * @param {Program} program
 */
async function exitAfterMain(program) {
    if (program.Asyncify.currData) {
        program.exitJS(await program.Asyncify.whenDone());
    }
}

/**
 * Resolves to the exit status, or rejects if the program crashes.
 * @param {Awaited<ReturnType<typeof download>>} game
 * @returns {Promise<number>}
 */
function run({ manifest, createProgram, code, firstPack, placeInputs }) {
    /** @type {Host | undefined} */
    let host;

    /** @param {Program} program */
    const prepare = (program) => {
        host = new Host(program, new GameFiles(program.FS, manifest.packs, firstPack));
        Object.assign(program, { host });
        window.dunlin.program = program;

        keepUserFolder(program.FS);
        placeInputs(program.FS);
    };

    return new Promise((resolve, reject) => {
        // A trap in a frame or in a callback ends up as one of these.
        const onError = (/** @type {unknown} */ error) =>
            error instanceof WebAssembly.RuntimeError || error instanceof RangeError
                ? reject(error)
                : undefined;
        addEventListener('error', (event) => onError(event.error));
        addEventListener('unhandledrejection', (event) => onError(event.reason));

        createProgram({
            thisProgram: manifest.name,
            arguments: [...flags],
            canvas: element('canvas'),
            wasmBinary: code,
            preRun: [prepare],
            print,
            printErr: print,
            onExit: resolve,
            onAbort: reject,
        })
            .then(exitAfterMain)
            .catch(reject);
    }).finally(() => host?.stop());
}

/** Returns the exit status. */
async function play() {
    const missing = findWhatIsMissing();
    if (missing) {
        showMessage(missing, { canRestart: false });
        return 1;
    }

    let status = 1;
    let failure = 'The game could not be loaded.';

    try {
        const game = await download();

        failure = 'The game has stopped because of an error.';
        status = await run(game);
    } catch (error) {
        print(error instanceof Error ? error.message : String(error));
    }

    const details = status !== 0 || flags.length > 0 ? lines.join('\n') : '';
    showMessage(status === 0 ? 'Thanks for playing.' : failure, { details });

    if (window.dunlin.program) {
        offerOutputs(window.dunlin.program.FS);
    }

    return status;
}

window.dunlin = { ended: play() };
