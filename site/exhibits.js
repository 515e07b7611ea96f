// What the site shows. The games are listed here. The examples are found, and described by their
// opening comments.
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

/**
 * Paths are from the checkout's root.
 * @typedef {object} Exhibit
 * @property {'game' | 'example' | 'console'} kind
 * @property {string} id names its page
 * @property {string} title
 * @property {string} about the front page has the first sentence
 * @property {string} target its program in CMake
 * @property {string} folder
 * @property {string[]} files from that folder; the first is shown first
 * @property {string} [help] what a visitor can do
 * @property {string} [picture] without it, the program takes a screenshot
 * @property {string[]} [flags] for that screenshot
 */

export const root = fileURLToPath(new URL('..', import.meta.url));

const EXAMPLES = 'engine/examples';

const GAMES = [
    {
        id: 'tideline',
        title: 'Tideline',
        about: 'A tower defence of four levels: raiders come out of the sea, and you keep them from nine eggs.',
        help: 'Click or tap a plot to build on it. N calls the next wave, F changes the speed, and Escape pauses.',
        picture: 'docs/images/tideline.png',
        target: 'tideline',
        folder: 'game',
        first: 'tideline.c',
    },
    {
        id: 'adventure',
        title: 'The Last Ember',
        about: "A top-down adventure: the harbour's beacon has gone out, and the boats are still at sea.",
        help: 'Walk with the arrows, WASD or a finger. Space talks and takes, B opens the bag, and Escape the menu.',
        picture: 'docs/images/adventure.jpg',
    },
    {
        id: 'platformer',
        title: 'Platformer',
        about: 'Run and jump over slopes, planks and rafts, and gather coins on the way to the lighthouse.',
        help: 'It needs keys or a pad. Run with the arrows or WASD, and jump with Space. Down drops through a plank.',
        picture: 'docs/images/platformer.png',
    },
    {
        id: 'dungeon',
        title: 'Dungeon',
        about: 'Take every gem and stay out of sight, on a map that is made in code.',
        help: 'Click to walk. A right click digs or builds a wall that is in sight.',
    },
    {
        id: 'cards',
        title: 'Dunes',
        about: 'A game of patience, with undo and high scores, drawn from shapes alone.',
        help: 'Click or tap a card that is one above or below the open one. Space turns a card, and Z undoes a move.',
    },
];

// Only this back end runs shaders. It draws every frame, so it is given few.
const WITH_SHADERS = ['--renderer=gl', '--frames=3'];

/** @type {Record<string, Partial<Exhibit>>} what an example's own file does not tell */
const NOTES = {
    asteroids: {
        help: 'Turn with A and D, thrust with W, and fire with Space.',
        picture: 'docs/images/asteroids.png',
    },
    desktop: { help: "A browser keeps the window's icon, size and display to itself, and will not paste." },
    dialogue: { picture: 'docs/images/dialogue.png' },
    first_game: { about: 'A whole game in one short file: a bird chases a crab.', help: 'Fly with WASD.' },
    lights: { flags: WITH_SHADERS },
    prefabs: { help: 'Editing the files needs a checkout: a browser has only copies.' },
    shaders: { flags: WITH_SHADERS },
    uniforms: { flags: WITH_SHADERS },
};

/**
 * A game's code, and then its data. Its `source` folder only generates assets.
 * @param {string} folder
 * @param {string} first
 */
function listGameFiles(folder, first) {
    /** @type {(within: string) => string[]} */
    const walk = (within) =>
        fs.readdirSync(path.join(root, folder, within), { withFileTypes: true }).flatMap((entry) => {
            const name = path.posix.join(within, entry.name);
            return entry.isDirectory() ? walk(name) : [name];
        });

    const files = walk('').filter((name) => !name.startsWith('source/') && name !== first).sort();
    const kinds = [/\.[ch]$/, /\.(txt|play|json)$/];

    return [first, ...kinds.flatMap((kind) => files.filter((name) => kind.test(name)))];
}

/** @param {string} text */
const capitalise = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * The first paragraph of a file's opening comment, without a heading that repeats the title.
 * @param {string} file
 * @param {string} title
 */
function readAbout(file, title) {
    const text = fs.readFileSync(path.join(root, file), 'utf8');
    const [, comment = ''] = /^\/\*(.*?)(\n \*\n|\*\/)/s.exec(text) ?? [];
    const about = comment.replace(/\s*\n \*?\s*/g, ' ').trim();

    return capitalise(about.replace(new RegExp(`^${title}[:.] `), ''));
}

/**
 * @param {Exhibit['kind']} kind
 * @param {string} folder
 * @returns {Exhibit[]}
 */
function findExamples(kind, folder) {
    const names = fs.readdirSync(path.join(root, folder)).sort();

    return names.filter((name) => /\.c(pp)?$/.test(name)).map((name) => {
        const id = path.parse(name).name;
        const title = capitalise(id.replaceAll('_', ' '));

        return {
            kind,
            id,
            title,
            about: readAbout(`${folder}/${name}`, title),
            target: `example_${id}`,
            folder,
            files: [name, ...names.filter((other) => other === `${id}.play`)],
            ...NOTES[id],
        };
    });
}

/**
 * @param {(typeof GAMES)[number]} game
 * @returns {Exhibit}
 */
function describeGame(game) {
    const { id, target = `example_${id}`, folder = `${EXAMPLES}/${id}`, first = 'main.c' } = game;
    return { ...game, kind: 'game', target, folder, files: listGameFiles(folder, first) };
}

export function listExhibits() {
    const exhibits = [
        ...GAMES.map(describeGame),
        ...findExamples('example', `${EXAMPLES}/app`),
        ...findExamples('console', `${EXAMPLES}/ecs`),
    ];

    const silent = exhibits.find(({ about }) => !about);
    if (silent) {
        throw new Error(`${silent.folder}/${silent.files[0]} must open with a comment that says what it shows`);
    }

    return exhibits;
}
