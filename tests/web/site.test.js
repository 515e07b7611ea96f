// The site of `./dev site`, served under a sub-path.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { Tab, countColors, server, setUp, until, work } from './tab.js';

const root = path.join(work, '../..');
const list = (/** @type {string} */ folder) => fs.readdirSync(path.join(root, 'engine/examples', folder));
const programsIn = (/** @type {string} */ folder) =>
    list(folder).filter((name) => /\.c(pp)?$/.test(name)).map((name) => path.parse(name).name);

const games = ['tideline', ...list('.').filter((name) => !/^(app|ecs)$|\./.test(name))];
const examples = programsIn('app');
const printers = programsIn('ecs');

const GAME = 'document.querySelector("iframe").contentWindow';

setUp();
server.folders.set('some', path.join(root, 'build'));

/** Its `lines` also get each error of the console, and each request that fails or leaves the site. */
async function createTab() {
    const tab = await (await Tab.create({ viewport: { width: 1000, height: 500 } })).holdClock();

    // Otherwise the browser clears a canvas once it has shown it.
    await tab.page.addInitScript(`{
        const { getContext } = HTMLCanvasElement.prototype;
        HTMLCanvasElement.prototype.getContext = function (kind, options) {
            return getContext.call(this, kind, { ...options, preserveDrawingBuffer: true });
        };
    }`);

    tab.page.on('console', (message) => message.type() === 'error' && tab.lines.push(`error: ${message.text()}`));
    tab.page.on('request', (request) => {
        if (!request.url().startsWith(`${server.origin}/some/site/`)) {
            tab.lines.push(`error: asked for ${request.url()}`);
        }
    });

    return tab;
}

/**
 * Opens a page, and checks each file that it shows.
 * @param {Tab} tab
 * @param {string} id
 */
async function visit(tab, id) {
    await tab.page.goto(`${server.origin}/some/site/${id}.html`);

    const shown = await tab.page.locator('.source section').evaluateAll((sections) =>
        sections.map((section) => ['h2', 'code'].map((part) => section.querySelector(part)?.textContent ?? '')));

    assert.ok(shown.length > 0);
    for (const [file, text] of shown) {
        assert.equal(text, fs.readFileSync(path.join(root, file), 'utf8'), file);
    }
}

/**
 * Runs two frames of the game, and returns its canvas as a PNG in base64.
 * @param {Tab} tab
 * @returns {Promise<string>}
 */
const play = (tab) => tab.peek(`(async (game) => {
    await game.runFrame(125);
    await game.runFrame(125);
    return game.canvas.toDataURL().split(',')[1];
})(${GAME})`);

/**
 * @param {Tab} tab
 * @param {string} id
 */
async function start(tab, id) {
    await visit(tab, id);
    await until(id, () => tab.peek(`${GAME}.panel?.hidden || ${GAME}.message?.textContent`));
    assert.equal(await tab.peek(`${GAME}.message.textContent`), '', tab.lines.join('\n'));
}

test('the front page has every game and example, with its picture', async () => {
    const tab = await createTab();
    await tab.visit('some/site');

    const pages = await tab.page.locator('.card').evaluateAll((all) => all.map((card) => card.getAttribute('href')));
    assert.deepEqual(pages.sort(), [...games, ...examples, ...printers].map((id) => `${id}.html`).sort());

    for (const image of await tab.page.locator('img').all()) {
        await image.evaluate((/** @type {HTMLImageElement} */ it) => Object.assign(it, { loading: 'eager' }).decode());
    }

    assert.equal(await tab.page.locator('.card img').count(), games.length + examples.length);
    tab.assertNoComplaints();
});

test('each game and example draws, beside its source', async () => {
    const tab = await createTab();

    for (const id of [...games, ...examples]) {
        await start(tab, id);
        const picture = PNG.sync.read(Buffer.from(await play(tab), 'base64'));

        assert.ok(countColors(picture) > 2, `${id} is blank`);
        tab.assertNoComplaints();
    }

    await tab.page.getByText('Licences').dispatchEvent('click');
    await tab.page.waitForURL(/licences/);
    assert.match(await tab.page.locator('pre').innerText(), /Permission is hereby granted.*FreeType.*default\.ttf/s);
});

test('an example that only prints has its output beside its source', async () => {
    const tab = await createTab();

    for (const id of printers) {
        const printed = execFileSync(path.join(root, `build/release/examples/example_${id}`), { encoding: 'utf8' });

        await visit(tab, id);
        assert.equal(await tab.page.locator('samp').textContent(), printed);
    }
});

test('keys go to the game or to the source, whichever was clicked, and the wheel to what is under it', async () => {
    const tab = await createTab();
    const { keyboard, mouse } = tab.page;
    const scrolled = () => tab.peek('document.querySelector(".listing").scrollTop');

    /** In this example nothing moves but by a key. */
    const movesBy = async (/** @type {string} */ key) => {
        const before = await play(tab);

        await keyboard.down(key);
        const after = await play(tab);
        await keyboard.up(key);
        return after !== before;
    };

    await start(tab, 'controls');
    assert.ok(await movesBy('ArrowDown'));
    assert.equal(await scrolled(), 0);

    await tab.peek(`${GAME}.addEventListener('wheel', () => (window.wasWheeled = true), true)`);
    await mouse.move(800, 300);
    await mouse.wheel(0, 100);
    await until('the wheel to scroll the source', async () => (await scrolled()) === 100);
    assert.equal(await tab.peek('window.wasWheeled'), undefined);

    await mouse.click(800, 300);
    assert.ok(!(await movesBy('ArrowDown')));
    await until('the key to scroll the source', async () => (await scrolled()) > 100);

    await mouse.click(200, 200);
    assert.ok(await movesBy('ArrowUp'));
});

test('choosing a file shows it, and leaves the game running', async () => {
    const tab = await createTab();

    await start(tab, 'first_game');
    await tab.peek(`${GAME}.isSame = true`);
    await tab.page.locator('nav').getByText('first_game.play').dispatchEvent('click');

    await until('the file', () => tab.page.getByText('# The crab is').isVisible());
    assert.equal(await tab.page.locator('code:visible').count(), 1);
    assert.ok(await tab.peek(`${GAME}.isSame`));
});
