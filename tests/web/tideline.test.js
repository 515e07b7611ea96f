// Tideline's own zip, played with a real mouse, keyboard and fingers. Places are in a tab of 640 by 360.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { Tab, countColors, server, setUp, until, work } from './tab.js';

setUp('tideline');

/** @typedef {[x: number, y: number]} Place */

/** @satisfies {Record<string, Place>} */
const AT = {
    play: [172, 180],
    continue: [140, 191],
    settings: [172, 235],
    name: [300, 260],
    done: [320, 327],
    nextWave: [368, 345],
    save: [290, 193],
    firstPlot: [297, 222],
    lighthouseCard: [279, 275],
};

/** @satisfies {Record<string, Place>} */
const ON_PHONE = {
    play: [344, 150],
    lighthouseCard: [424, 232],
    pause: [578, 38],
    save: [262, 206],
};

/** @param {import('playwright-core').BrowserContextOptions} [options] */
const createTab = async (options) => (await Tab.create(options)).holdClock();

/**
 * A player's moves, and between them the checks that the game must come to pass. A script only
 * watches for those, and tells of each by writing a file.
 * @param {Tab} tab
 * @param {(string | (() => Promise<unknown>))[]} plan
 * @param {string} [flags]
 */
async function follow(tab, plan, flags = '') {
    const lines = plan.map((step, i) =>
        typeof step === 'string' ? `await 100000 ${step}\nscreenshot ${i}.png` : '');
    server.extras.set('/tideline/watch.script', `${lines.join('\n')}\n`);
    await tab.open('tideline', `--script=watch.script&--seed=0&${flags}`);

    for (const [i, step] of plan.entries()) {
        if (typeof step === 'string') {
            const isMet = `dunlin.program.FS.analyzePath('${i}.png').exists`;
            await until(() => `${step}\n${tab.lines.join('\n')}`, () => tab.play(100, isMet));
        } else {
            await step();
        }
    }
}

/** @param {Tab} tab */
function handsOn(tab) {
    const then = (/** @type {() => Promise<unknown>} */ move) => async () => {
        await move();
        await tab.play(1);
    };

    let scale = 1;

    const resize = async (/** @type {number} */ share) => {
        scale = share;
        await tab.page.setViewportSize({ width: 640 * scale, height: 360 * scale });
        await until('the new size', async () => (await tab.peek('canvas.width')) === 640 * scale);
    };

    return {
        resize: (/** @type {number} */ share) => then(() => resize(share)),
        click: (/** @type {Place} */ [x, y]) => then(() => tab.page.mouse.click(x * scale, y * scale)),
        tap: (/** @type {Place} */ place) => then(() => tab.page.touchscreen.tap(...place)),
        key: (/** @type {string} */ key) => then(() => tab.page.keyboard.press(key)),
        look: (/** @type {string} */ name) => () => tab.screenshot(name),

        // For a scene's transition, which takes no input.
        settle: () => tab.play(5),
    };
}

const sentSize = () => server.sent.reduce((sum, { size }) => sum + size, 0);

test('the title shows after at most 6 MB, and the rest comes once the player stirs', async (context) => {
    const tab = await (await createTab({ viewport: { width: 1280, height: 720 } })).open('tideline');

    await tab.play(5);
    assert.ok(countColors(await tab.screenshot('title')) > 10_000);

    const size = sentSize();
    context.diagnostic(`${size} bytes before the title`);
    assert.ok(size <= 6e6);

    const packs = fs
        .readdirSync(path.join(work, 'sites/tideline'), { recursive: true, encoding: 'utf8' })
        .filter((name) => name.endsWith('.pack'));
    await tab.page.mouse.move(5, 5);
    await tab.play(1);
    await until('every pack', () => packs.every((name) => server.sent.some(({ url }) => url.endsWith(name))));
    tab.assertNoComplaints();
});

test("the title does not wait for the font of the browser's language, and then follows it", async () => {
    const [x, y] = AT.play;
    const playButton = async (/** @type {Tab} */ tab) => {
        await tab.play(5);
        return tab.page.screenshot({ clip: { x: x - 20, y: y - 6, width: 40, height: 12 } });
    };

    // The CJK font is the only file of over 4 MB, and at first it gets no answer.
    server.meddler = (url) =>
        url.endsWith('.pack') && fs.statSync(path.join(work, 'sites', url)).size > 4e6;
    const waiting = await (await createTab({ locale: 'ja-JP' })).open('tideline');
    const inEnglish = await playButton(waiting);
    assert.ok(sentSize() <= 6e6);

    server.meddler = null;
    const tab = await (await createTab({ locale: 'ja-JP' })).open('tideline');
    await until('Japanese', async () => !inEnglish.equals(await playButton(tab)));
    await tab.screenshot('title-japanese');
    tab.assertNoComplaints();
});

test('music is silent until the first gesture, and is then heard', async () => {
    const tab = await (await Tab.create({ hasTouch: true })).open('tideline');

    await tab.frames(10);
    assert.equal(await tab.peek('dunlin.program.SDL2.audioContext.state'), 'suspended');

    await tab.peek(`window.ear = dunlin.program.SDL2.audioContext.createAnalyser();
        dunlin.program.SDL2.audio.scriptProcessorNode.connect(ear), 0`);
    await tab.page.touchscreen.tap(500, 50);
    await until('music', () => tab.peek(`{
        const samples = new Float32Array(ear.fftSize);
        ear.getFloatTimeDomainData(samples);
        Math.max(...samples) > 0.01;
    }`));
});

test('a name is set, a level is begun and saved, and after a reload it is won', async () => {
    const tab = await createTab();
    const { click, key, look, resize, settle } = handsOn(tab);

    /** @type {(plot: Place, shortcut: string) => (() => Promise<void>)[]} */
    const at = (plot, shortcut) => [click(plot), key(shortcut)];

    await follow(tab, [
        ...[settle, click(AT.settings), 'scene settings', settle, click(AT.name)],
        ...[() => tab.page.keyboard.type('Ada'), key('Enter'), 'text settings.name Ada'],
        ...[look('settings'), click(AT.done), 'scene title', settle],
        ...[click(AT.play), 'scene game', settle, click(AT.firstPlot), look('plot-menu')],
        ...[click(AT.lighthouseCard), ...at([293, 172], '4'), 'text hud.gold 60'],
        ...[key('Escape'), 'scene pause', settle, click(AT.save), 'text pause.save Saved', look('saved')],
    ]);
    assert.match(await tab.peek('localStorage["dunlin:Tideline/settings.json"]'), /Ada/);

    // Drawing in software takes most of the time, so the battle is fought in a small tab.
    await follow(tab, [
        ...[settle, look('continue'), click(AT.continue), 'scene game', 'text hud.gold 60', settle],
        ...[resize(0.25), click(AT.nextWave), key('f'), key('f')],
        ...['text hud.wave 2', ...at([407, 243], '3')],
        ...['text hud.wave 3', ...at([507, 181], '1')],
        ...['text hud.wave 5', ...at([407, 193], '2'), ...at([188, 243], '4')],
        ...['text hud.wave 6', ...at(AT.firstPlot, 'u'), resize(1), look('battle'), resize(0.25)],
        ...['text hud.wave 7', ...at([293, 172], 'u'), ...at([407, 243], 'u'), ...at([507, 181], 'u')],
        ...['text hud.wave 8', ...at([407, 193], 'u'), ...at([188, 243], 'u')],
        ...['scene result', resize(1), settle, look('result'), 'text result.outcome Victory'],
    ]);
    tab.assertNoComplaints();
});

test('on a phone, menus are twice the size, fingers build, zoom and save, and the recording of it replays', async () => {
    const tab = await createTab({ hasTouch: true, isMobile: true });
    const { tap, look, settle } = handsOn(tab);
    const session = await tab.session;

    /** @type {(type: 'touchStart' | 'touchMove' | 'touchEnd', gap: number) => () => Promise<void>} */
    const pinch = (type, gap) => async () => {
        const [x, y] = AT.firstPlot;
        const touchPoints = gap ? [-1, 1].map((side, id) => ({ id, x: x + side * gap, y })) : [];

        await session.send('Input.dispatchTouchEvent', { type, touchPoints });
        await tab.play(1);
    };

    // Twice as close, the plot above the first is twice as far from it.
    await follow(tab, [
        ...[settle, look('phone-title'), tap(ON_PHONE.play), 'scene game', settle, tap(AT.firstPlot)],
        ...[tap(ON_PHONE.lighthouseCard), 'text hud.gold 120'],
        ...[pinch('touchStart', 50), pinch('touchMove', 100), pinch('touchEnd', 0)],
        ...[settle, tap([289, 122]), 'text menu.title "Build a tower"', look('touch')],
        ...[tap(ON_PHONE.pause), 'scene pause', settle, tap(ON_PHONE.save), 'text pause.save Saved'],
    ], '--record=touch.rec');

    const recording = await tab.peek("dunlin.program.FS.readFile('touch.rec', { encoding: 'utf8' })");
    assert.match(recording, /finger/);
    server.extras.set('/tideline/touch.rec', recording);

    await tab.visit('tideline', '--headless&--replay=touch.rec');
    await tab.assertSuccess();
    await tab.hear(/hashes agreed$/);
});

test('the settings wait for no font, and if a level cannot be fetched, the player is asked to try again', async () => {
    const tab = await createTab();
    const { click, settle } = handsOn(tab);

    /** @type {string[]} */
    const questions = [];
    tab.page.on('dialog', (dialog) => {
        questions.push(dialog.message());
        server.meddler = null;
        void dialog.accept();
    });

    const cutTheLine = async () => (server.meddler = (_, response) => !!response.writeHead(503).end());
    await follow(tab, [
        ...[cutTheLine, settle, click(AT.settings), 'scene settings', settle, click(AT.done), 'scene title'],
        ...[async () => assert.deepEqual(questions, []), settle, click(AT.play), 'scene game'],
    ]);

    assert.equal(questions.length, 1);
    assert.match(questions[0], /could not be loaded/);
    tab.assertNoComplaints();
});
