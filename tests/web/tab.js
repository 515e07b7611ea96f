// What the tests share: the packages, served, and a tab to play them in.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { after, afterEach, before } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { PNG } from 'pngjs';
import { launch } from './chromium.js';
import { Server } from './server.js';

/** `check` leaves each game's zip here. Screenshots go here too. */
export const work = fileURLToPath(new URL('../../build/web-tests', import.meta.url));
export const server = new Server();

/** Only a failure waits this long. */
const PATIENCE_MS = 180_000;

/** The most that a game catches up in one frame. */
const LONGEST_FRAME_MS = 125;

/** @type {import('playwright-core').Browser} */
let browser;

/**
 * Unpacks and serves those games for this file's tests.
 * @param {string[]} games
 */
export function setUp(...games) {
    before(async () => {
        for (const game of games) {
            const folder = path.join(work, 'sites', game);

            fs.rmSync(folder, { recursive: true, force: true });
            fs.mkdirSync(folder, { recursive: true });
            execFileSync('cmake', ['-E', 'tar', 'xf', path.join(work, `${game}-web.zip`)], { cwd: folder });
            server.folders.set(game, folder);
        }

        await server.start();
        browser = await launch();
    });

    afterEach(async () => {
        await Promise.all(browser.contexts().map((context) => context.close()));
        server.meddler = null;
        server.sent = [];
    });

    after(async () => {
        await browser?.close();
        server.stop();
    });
}

/**
 * @template T
 * @param {string | (() => string)} what
 * @param {() => T | Promise<T>} check
 */
export async function until(what, check) {
    for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await sleep(100)) {
        const result = await check();
        if (result) {
            return result;
        }
    }

    return assert.fail(`waited in vain for ${typeof what === 'string' ? what : what()}`);
}

export class Tab {
    /** @type {string[]} all that the page has logged */
    lines = [];
    #read = 0;

    /** @param {import('playwright-core').Page} page */
    constructor(page) {
        this.page = page;
        this.session = page.context().newCDPSession(page);
        page.setDefaultTimeout(PATIENCE_MS);
        page.on('console', (message) => this.lines.push(message.text()));
        page.on('pageerror', (error) => this.lines.push(`uncaught: ${error.message}`));
    }

    /**
     * In a profile of its own.
     * @param {import('playwright-core').BrowserContextOptions} [options]
     */
    static async create(options) {
        const context = await browser.newContext({ viewport: { width: 640, height: 360 }, ...options });
        return new Tab(await context.newPage());
    }

    /**
     * Returns once the page has loaded, and the game may have started.
     * @param {string} game
     * @param {string} [query]
     */
    async visit(game, query = '') {
        await this.page.goto(`${server.origin}/${game}/index.html?${query}`);
        return this;
    }

    /**
     * Returns once the game is showing.
     * @param {string} game
     * @param {string} [query]
     */
    async open(game, query) {
        await this.visit(game, query);
        await this.awaitStart();
        return this;
    }

    async reload() {
        await this.page.reload();
        await this.awaitStart();
    }

    // Playwright's own waits count as a gesture, which a test of sound must not make.
    async awaitStart() {
        const hasStarted = 'document.getElementById("panel").hidden';
        await until(() => `the game to start:\n${this.lines.join('\n')}`, () => this.peek(hasStarted));
    }

    /**
     * Evaluates JavaScript without making a gesture.
     * @param {string} expression
     */
    async peek(expression) {
        const { result } = await (await this.session).send('Runtime.evaluate', {
            expression,
            returnByValue: true,
            awaitPromise: true,
        });

        return result.value;
    }

    /** @param {number} count */
    async frames(count) {
        await this.peek(`(async () => {
            for (let i = 0; i < ${count}; i++) await new Promise(requestAnimationFrame);
        })()`);
    }

    /**
     * From the next page on, time stands still and no frame comes, except in `play`. So the game
     * goes the same way however slow the machine is, and waits for the test.
     */
    async holdClock() {
        await this.page.addInitScript(() => {
            /** @type {FrameRequestCallback[]} */
            const waiting = [];
            let now = 0;

            // SDL tells a double click by the date, so a quick machine would make one of any two.
            const start = Date.now();
            Date.now = () => start + now;
            performance.now = () => now;
            window.requestAnimationFrame = (callback) => waiting.push(callback);

            const runFrame = (/** @type {number} */ ms) => {
                now += ms;
                waiting.splice(0).forEach((callback) => callback(now));
                return new Promise((resolve) => setTimeout(resolve));
            };

            Object.assign(window, { runFrame });
        });

        return this;
    }

    /**
     * Runs that many of the longest frames. It stops early if the expression `goal` comes true, and
     * returns whether it has.
     * @param {number} count
     */
    play(count, goal = 'false') {
        return this.peek(`(async () => {
            for (let i = 0; i < ${count} && !(${goal}); i++) await runFrame(${LONGEST_FRAME_MS});
            return ${goal};
        })()`);
    }

    /**
     * Waits for a line after the last that was waited for.
     * @param {string | RegExp} wanted
     */
    async hear(wanted) {
        const matches = (/** @type {string} */ line, /** @type {number} */ i) =>
            i >= this.#read && (typeof wanted === 'string' ? line === wanted : wanted.test(line));

        this.#read = await until(
            () => `"${wanted}" in:\n${this.lines.join('\n')}`,
            () => this.lines.findIndex(matches) + 1,
        );
    }

    /**
     * @param {string} key
     * @param {string | RegExp} answer
     */
    async press(key, answer) {
        await this.page.keyboard.press(key);
        await this.hear(answer);
    }

    /** Waits for the game to end, and for it to have succeeded. */
    async assertSuccess() {
        await this.message();
        assert.equal(await this.peek('dunlin.ended'), 0, this.lines.join('\n'));
    }

    /** The text that the page shows in place of the game, once it does. */
    async message() {
        await this.page.locator('#message:not(:empty)').waitFor();
        return this.page.locator('#panel').innerText();
    }

    /** @param {string} name */
    async screenshot(name) {
        const file = path.join(work, 'screenshots', `${name}.png`);
        return PNG.sync.read(await this.page.screenshot({ path: file }));
    }

    assertNoComplaints() {
        assert.deepEqual(this.lines.filter((line) => /^(error|warning|uncaught):|GL_INVALID/.test(line)), []);
    }
}

/**
 * As 0xRRGGBB.
 * @param {PNG} picture
 * @param {number} x
 * @param {number} y
 */
export const colorAt = (picture, x, y) => picture.data.readUIntBE(4 * (y * picture.width + x), 3);

/** @param {PNG} picture */
export function countColors(picture) {
    const colors = new Set();

    for (let at = 0; at < picture.data.length; at += 4) {
        colors.add(picture.data.readUIntBE(at, 3));
    }

    return colors.size;
}
