// The site's HTML. Every address in it is relative, so the site works under any path.
import fs from 'node:fs';
import path from 'node:path';
import highlighter from 'highlight.js';
import { root } from './exhibits.js';

/** @typedef {import('./exhibits.js').Exhibit} Exhibit */

/**
 * An exhibit, and what the build made of it: the address of its game, or what it printed.
 * @typedef {Exhibit & {game?: string, output?: string}} Built
 */

/** @type {Record<string, string>} */
const LANGUAGES = { '.c': 'c', '.h': 'c', '.cpp': 'cpp', '.json': 'json', '.txt': 'cmake' };

class Markup {
    /** @param {string} text */
    constructor(text) {
        this.text = text;
    }
}

/** @typedef {string | Markup | Markup[]} Content */

/**
 * @param {Content} content
 * @returns {string}
 */
export function toHtml(content) {
    if (typeof content === 'string') {
        return content.replace(/[&<>"'\r]/g, (mark) => `&#${mark.charCodeAt(0)};`);
    }

    return Array.isArray(content) ? content.map(toHtml).join('\n') : content.text;
}

/**
 * A template in which every string is text.
 * @param {TemplateStringsArray} parts
 * @param {Content[]} contents
 */
const html = (parts, ...contents) => new Markup(String.raw({ raw: parts }, ...contents.map(toHtml)));

/**
 * @param {string} title
 * @param {Markup} body
 */
const page = (title, body) => toHtml(html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<link rel="icon" href="icon.png">
<link rel="stylesheet" href="style.css">
</head>
${body}
</html>
`);

const home = html`<a class="home" href="index.html" title="Dunlin"><img src="icon.png" alt=""><span>Dunlin</span></a>`;

/** @param {Built} exhibit */
function card({ id, title, about, output }) {
    const picture = output === undefined
        ? html`<img class="picture" src="pictures/${id}.webp" alt="" loading="lazy">`
        : html`<pre class="picture" aria-hidden="true">${output}</pre>`;

    return html`<a class="card" href="${id}.html">${picture}<h3>${title}</h3><p>${summarise(about)}</p></a>`;
}

/**
 * The first sentence, or the first two if that is very short.
 * @param {string} about
 */
const summarise = (about) => /^.{25,}?\.(?= |$)/.exec(about)?.[0] ?? about;

/** @param {Built[]} exhibits */
export function frontPage(exhibits) {
    const cards = (/** @type {Exhibit['kind']} */ kind) => exhibits.filter((one) => one.kind === kind).map(card);

    return page('Dunlin: play the games, read their source', html`<body class="front">
<header>
    <img src="icon.png" alt="">
    <h1>Dunlin</h1>
    <p>A 2D game engine in C. Play its games here in your browser, each beside the source that makes it.</p>
</header>
<main>
    <h2>Games</h2>
    <div class="cards games">${cards('game')}</div>
    <h2>Examples</h2>
    <p>One idea each, in one file.</p>
    <div class="cards">${cards('example')}</div>
    <h2>The ECS alone</h2>
    <p>These need no window, so you see what they print.</p>
    <div class="cards printed">${cards('console')}</div>
</main>
<footer>
    Dunlin, its games and their generated art are under the <a href="licence.html">MIT licence</a>.
    Each game's page links to the notices of its libraries and fonts.
</footer>
</body>`);
}

/**
 * The file list, with a row for each folder.
 * @param {string[]} files
 */
function fileList(files) {
    const folders = [...new Set(files.map(path.posix.dirname))];
    const link = (/** @type {string} */ name) => html`<a href="#${name}">${path.basename(name)}</a>`;

    return folders.map((folder) => html`<p>
${folder === '.' ? '' : html`<span>${folder}/</span>`}
${files.filter((name) => path.posix.dirname(name) === folder).map(link)}
</p>`);
}

/**
 * @param {Exhibit} exhibit
 * @param {string} name
 */
function listing({ folder, files }, name) {
    const text = fs.readFileSync(path.join(root, folder, name), 'utf8');
    const language = LANGUAGES[path.extname(name)];
    const code = language ? new Markup(highlighter.highlight(text, { language }).value) : text;
    const numbers = text.trimEnd().split('\n').map((_, i) => i + 1).join('\n');

    return html`<section data-file="${name}" ${name === files[0] ? '' : 'hidden'}>
<h2>${folder}/<b>${name}</b></h2>
<div class="listing" tabindex="0">
<pre class="numbers" aria-hidden="true">${numbers}</pre>
<pre><code>${code}</code></pre>
</div>
</section>`;
}

/** @param {Built} exhibit */
function stage({ title, target, game, output = '' }) {
    return game
        ? html`<iframe src="${game}" title="${title}" allow="fullscreen; gamepad"></iframe>
<p class="keys"><span>The game has the keys.</span><span>Click the game to give it the keys.</span></p>`
        : html`<pre class="output"><span>$ ${target}</span>\n<samp>${output}</samp></pre>`;
}

/**
 * @param {Built} exhibit
 * @param {string} licences their page
 * @param {Exhibit} next
 */
export function exhibitPage(exhibit, licences, next) {
    const { id, title, about, help, files } = exhibit;

    return page(`${title} · Dunlin`, html`<body class="exhibit" data-id="${id}">
<header>
    ${home}
    <h1>${title}</h1>
    <a href="${licences}">Licences</a>
    <a href="${next.id}.html" title="${next.title}">Next</a>
</header>
<main>
<div class="play">
    ${stage(exhibit)}
    <p>${about}</p>
    ${help ? html`<p class="help">${help}</p>` : ''}
    <nav aria-label="Source files">${fileList(files)}</nav>
</div>
<div class="source">${files.map((name) => listing(exhibit, name))}</div>
</main>
<script type="module" src="viewer.js"></script>
</body>`);
}

/** @param {string} text */
export const licencePage = (text) => page('Licences · Dunlin', html`<body class="licences">
<header>${home}<h1>Licences</h1></header>
<main><pre>${text}</pre></main>
</body>`);
