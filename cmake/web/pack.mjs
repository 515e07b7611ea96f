// Makes a site for any static host from a game that `cmake --install` has put in a folder.
//
//     node pack.mjs INSTALLED SITE
//
// The game's files are joined into packs. The first holds the smallest, and arrives before the game
// starts. The rest arrive while it runs; page/files.js is the other end.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';

/** @typedef {{name: string, bytes: Buffer}} File */

const FIRST_PACK_SIZE = 3_000_000;

// Hosts limit how many files an upload has: itch.io, to 1,000.
const LEAST_PACK_SIZE = 250_000;
const MOST_PACKS = 500;

// Each pack starts with this. A late one may be read as text, which a byte order mark at its start
// would garble.
const SIGNATURE = Buffer.from('DNPK');

const pageFolder = fileURLToPath(new URL('page', import.meta.url));

/**
 * Every file under a folder, in order, named by its path from `root`.
 * @param {string} root
 * @param {string} [folder]
 * @returns {File[]}
 */
function readTree(root, folder = '') {
    return fs.readdirSync(path.join(root, folder)).sort().flatMap((entry) => {
        const name = path.posix.join(folder, entry);
        const place = path.join(root, name);

        return fs.statSync(place).isDirectory()
            ? readTree(root, name)
            : [{ name, bytes: fs.readFileSync(place) }];
    });
}

/** @param {File[]} files */
const sizeOf = (files) => files.reduce((sum, file) => sum + file.bytes.length, 0);

/** @param {File} file */
const isFallbackFont = (file) => file.name.startsWith('dunlin-fonts/fallback-');

/** @param {File[]} files */
function chooseFirstPack(files) {
    const chosen = new Set(files.filter((file) => file.name === 'dunlin-fonts/default.ttf'));
    const assets = files.filter((file) => file.name.startsWith('assets/'));
    let size = sizeOf([...chosen]);

    for (const file of assets.sort((a, b) => a.bytes.length - b.bytes.length)) {
        size += file.bytes.length;
        if (size <= FIRST_PACK_SIZE) {
            chosen.add(file);
        }
    }

    return chosen;
}

/**
 * Neighbours share a pack, since they tend to be wanted together. A large file has its own.
 * @param {File[]} files
 */
function groupLatePacks(files) {
    const goal = Math.max(LEAST_PACK_SIZE, (2 * sizeOf(files)) / MOST_PACKS);
    /** @type {File[][]} */
    const packs = [];
    let size = Infinity;

    for (const file of files) {
        size += file.bytes.length;
        if (size > goal || isFallbackFont(file)) {
            packs.push([]);
            size = file.bytes.length;
        }

        packs[packs.length - 1].push(file);
    }

    return packs;
}

/**
 * @param {string} name
 * @param {File[]} files
 * @param {boolean} isCompressed
 */
function makePack(name, files, isCompressed) {
    const joined = Buffer.concat([SIGNATURE, ...files.map((file) => file.bytes)]);
    const bytes = isCompressed ? gzipSync(joined, { level: 9 }) : joined;

    /** @type {import('./page/files.js').Pack} */
    const listing = {
        url: name,
        size: bytes.length,
        files: files.map((file) => [file.name, file.bytes.length]),
    };

    return { name, bytes, listing };
}

/**
 * The files of the game's own folder in the site.
 * @param {string} name
 * @param {{script: File, wasm: File, data: File[]}} game
 * @returns {File[]}
 */
function layOut(name, { script, wasm, data }) {
    const first = chooseFirstPack(data);
    const late = groupLatePacks(data.filter((file) => !first.has(file)));

    // Not every host compresses, so what the player waits for is compressed here. A late pack is not,
    // because it may have to be read with no chance to wait for a decompressor.
    const code = makePack('code.pack', [wasm], true);
    const packs = [[...first], ...late].map((files, i) => makePack(`${i}.pack`, files, i === 0));
    const manifest = { name, code: code.listing, packs: packs.map((pack) => pack.listing) };

    return [
        { name: 'manifest.json', bytes: Buffer.from(JSON.stringify(manifest)) },
        { name: 'program.js', bytes: script.bytes },
        code,
        ...packs,
        ...readTree(pageFolder).filter((file) => file.name.endsWith('.js')),
    ];
}

/** @param {string} text */
const escapeHtml = (text) => text.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);

/**
 * @param {string} installed
 * @returns {File[]}
 */
function makeSite(installed) {
    const files = readTree(installed);
    const wasm = files.find((file) => /^[^/]+\.wasm$/.test(file.name));
    const name = wasm ? path.basename(wasm.name, '.wasm') : '';
    const script = files.find((file) => file.name === `${name}.js`);
    if (!wasm || !script) {
        throw new Error(`${installed} holds no program for the web`);
    }

    const data = files.filter((file) => /^(assets\/|dunlin-fonts\/.*\.ttf$)/.test(file.name));
    const packed = new Set([wasm, script, ...data]);
    const game = layOut(name, { script, wasm, data });

    // Named for its contents, so that no cache can mix two versions.
    const hash = game.reduce((sum, file) => sum.update(file.bytes), createHash('sha256'));
    const folder = `game-${hash.digest('hex').slice(0, 10)}`;
    const page = fs
        .readFileSync(path.join(pageFolder, 'index.html'), 'utf8')
        .replace(/@(NAME|FOLDER)@/g, (_, word) => (word === 'NAME' ? escapeHtml(name) : folder));

    return [
        ...files.filter((file) => !packed.has(file)),
        ...game.map((file) => ({ ...file, name: `${folder}/${file.name}` })),
        { name: 'index.html', bytes: Buffer.from(page) },
    ];
}

const [installed, site, ...rest] = process.argv.slice(2);
if (!site || rest.length > 0) {
    console.error('Usage: node pack.mjs INSTALLED SITE');
    process.exit(2);
}

try {
    for (const file of makeSite(installed)) {
        const place = path.join(site, file.name);

        fs.mkdirSync(path.dirname(place), { recursive: true });
        fs.writeFileSync(place, file.bytes);
    }
} catch (error) {
    console.error(`error: ${error instanceof Error ? error.message : error}`);
    process.exit(1);
}
