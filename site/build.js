// Makes build/site. `./dev site` runs it, with the presets `web` and `release` configured.
import { execFile, execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import { listExhibits, root } from './exhibits.js';
import { exhibitPage, frontPage, licencePage, toHtml } from './pages.js';

/** @typedef {import('./exhibits.js').Exhibit} Exhibit */

const site = path.join(root, 'build/site');
const draft = path.join(root, 'build/site-draft');
const cores = os.cpus().length;

/** Twice the width of a card, for a dense display. */
const PICTURE_WIDTHS = { game: 1120, example: 560, console: 0 };

const run = promisify(execFile);
const read = (/** @type {string} */ file) => fs.readFileSync(file, 'utf8');
const write = (/** @type {string} */ name, /** @type {string} */ text) =>
    fs.writeFileSync(path.join(draft, name), text);

/**
 * Its program for the web. CMakeLists.txt joins the examples into one.
 * @param {Exhibit} exhibit
 */
const programOf = ({ kind, target }) => (kind === 'example' ? 'examples' : target);

/**
 * @param {string} preset
 * @param {string[]} targets
 */
function build(preset, targets) {
    const words = ['--build', path.join(root, 'build', preset), '--parallel', `${cores}`, '--target', ...targets];
    execFileSync('cmake', words, { stdio: ['ignore', process.stderr, process.stderr] });
}

/**
 * Puts in play/ what the program's zip would hold.
 * @param {string} program
 */
async function pack(program) {
    const folder = path.join(draft, 'play', program);

    await run('cmake', [
        '-DDUNLIN_TARGET=web', `-DPROJECT=${root}`, `-DBUILD=${path.join(root, 'build/web')}`,
        `-DGAME=${program}`, `-DUNPACKED=${folder}`, '-P', path.join(root, 'cmake/package/Package.cmake'),
    ]);
    write(`${program}-licences.html`, licencePage(read(path.join(folder, 'dunlin.license'))));
}

/**
 * Runs its release build.
 * @param {Exhibit} exhibit
 * @param {string[]} flags
 */
const start = ({ target }, flags) => run(path.join(root, 'build/release/examples', target), flags);

/** @param {Exhibit} exhibit */
async function makePicture(exhibit) {
    const picture = path.join(draft, 'pictures', exhibit.id);
    const screenshot = `${picture}.png`;

    if (!exhibit.picture) {
        await start(exhibit, ['--headless', `--screenshot=${screenshot}`, ...(exhibit.flags ?? ['--frames=150'])]);
    }

    await run('cwebp', [
        '-q', '82', '-resize', `${PICTURE_WIDTHS[exhibit.kind]}`, '0', '-o', `${picture}.webp`,
        exhibit.picture ? path.join(root, exhibit.picture) : screenshot,
    ]);
    fs.rmSync(screenshot, { force: true });
}

/**
 * Copies the package's page with the exhibit's title for the program's name, and returns its address.
 * @param {Exhibit} exhibit
 */
function addGamePage(exhibit) {
    const program = programOf(exhibit);
    const name = `play/${program}/${exhibit.id}.html`;
    const packaged = read(path.join(draft, 'play', program, 'index.html'));

    write(name, packaged.replaceAll(`>${program}<`, () => `>${toHtml(exhibit.title)}<`));
    return exhibit.kind === 'example' ? `${name}?--example=${exhibit.id}` : name;
}

/**
 * @param {Exhibit} exhibit
 * @returns {Promise<import('./pages.js').Built>}
 */
async function prepare(exhibit) {
    if (exhibit.kind === 'console') {
        return { ...exhibit, output: (await start(exhibit, [])).stdout };
    }

    await makePicture(exhibit);
    return { ...exhibit, game: addGamePage(exhibit) };
}

/** @param {import('./pages.js').Built[]} exhibits */
function writePages(exhibits) {
    exhibits.forEach((exhibit, i) => {
        const licences = exhibit.game ? `${programOf(exhibit)}-licences.html` : 'licence.html';
        write(`${exhibit.id}.html`, exhibitPage(exhibit, licences, exhibits[(i + 1) % exhibits.length]));
    });

    write('index.html', frontPage(exhibits));
    write('licence.html', licencePage(read(path.join(root, 'LICENSE'))));
    fs.copyFileSync(path.join(root, 'cmake/windows/icon256.png'), path.join(draft, 'icon.png'));
    fs.cpSync(path.join(root, 'site/static'), draft, { recursive: true });
}

async function makeSite() {
    const exhibits = listExhibits();
    const programs = [...new Set(exhibits.filter(({ kind }) => kind !== 'console').map(programOf))];

    build('release', exhibits.filter(({ picture }) => !picture).map(({ target }) => target));
    build('web', programs.map((program) => `${program}_packaged`));

    fs.rmSync(draft, { recursive: true, force: true });
    fs.mkdirSync(path.join(draft, 'pictures'), { recursive: true });
    for (const program of programs) {
        await pack(program);
    }

    writePages(await Promise.all(exhibits.map(prepare)));

    // An earlier site stays until the new one is whole.
    fs.rmSync(site, { recursive: true, force: true });
    fs.renameSync(draft, site);
}

try {
    await makeSite();
    console.log(`Made ${site}. To try it, serve it and open http://localhost:8000:`);
    console.log('  python3 -m http.server --bind 127.0.0.1 --directory build/site');
} catch (error) {
    console.error(`error: ${error instanceof Error ? error.message : error}`);
    process.exitCode = 1;
}
