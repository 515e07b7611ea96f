// The page, with probe/ as its game: loading, the canvas, and what a browser can take away.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { launch } from './chromium.js';
import { Tab, colorAt, server, setUp, until, work } from './tab.js';

setUp('probe');

const openProbe = async () => (await Tab.create()).open('probe');

/**
 * @param {import('pngjs').PNG} picture
 * @param {number} [scale]
 */
const squaresOf = (picture, scale = 1) => [150, 320, 490].map((x) => colorAt(picture, x * scale, 100 * scale));
const SQUARES = [0xff0000, 0x00ff00, 0x0000ff];

test("main runs its own loop, and goes on after it with its stack whole", async () => {
    const tab = await openProbe();

    await tab.press('Space', 'jump 1');
    await tab.press('q', 'the scene was probe');
    await tab.assertSuccess();
    tab.assertNoComplaints();

    assert.match(await tab.message(), /^<b>Probe & "co"\s+Thanks for playing/);
    assert.equal(await tab.page.locator('b').count(), 0);
    await tab.screenshot('ended');
});

test('a bar shows how much has loaded', async () => {
    server.meddler = (url) => url.endsWith('/0.pack');
    const tab = await (await Tab.create()).visit('probe');

    const share = () => tab.page.locator('#bar').getAttribute('value').then(Number);
    await until('most of the bar', async () => (await share()) > 0.7);
    assert.ok((await share()) < 1);
    assert.ok(await tab.page.locator('#bar').isVisible());
    await tab.screenshot('loading');
});

for (const file of ['main.js', 'program.js', 'code.pack', '0.pack']) {
    test(`it says so if ${file} is missing`, async () => {
        server.meddler = (url, response) => url.endsWith(`/${file}`) && !!response.writeHead(404).end();
        const tab = await (await Tab.create()).visit('probe');

        assert.match(await tab.message(), /could not be loaded/);
        await tab.screenshot('not-loaded');
    });
}

test('it says so if a pack is damaged', async () => {
    server.meddler = (url, response) => url.endsWith('/0.pack') && !!response.end('half of it');
    assert.match(await (await (await Tab.create()).visit('probe')).message(), /0\.pack is damaged/);
});

test('it works on a host that marks gzip as an encoding', async () => {
    server.meddler = (url, response) => {
        const bytes = url.endsWith('.pack') && fs.readFileSync(path.join(work, 'sites', url));
        return bytes && bytes[0] === 0x1f && !!response.setHeader('content-encoding', 'gzip').end(bytes);
    };

    await (await openProbe()).press('Space', 'jump 1');
});

test('it says so if WebGL 2 is missing, and downloads no game', async (context) => {
    const browser = await launch(['--disable-webgl2']);
    context.after(() => browser.close());
    const tab = await new Tab(await browser.newPage()).visit('probe');

    assert.match(await tab.message(), /needs WebGL 2/);
    assert.ok(!server.sent.some(({ url }) => url.endsWith('.pack')));
    await tab.screenshot('no-webgl');
});

test('it says so if the game crashes, or refuses its flags', async () => {
    const tab = await openProbe();
    await tab.page.keyboard.press('k');
    assert.match(await tab.message(), /stopped because of an error[^]*unreachable/);

    await tab.visit('probe', '--scene=<i>x');
    assert.match(await tab.message(), /stopped because of an error[^]*"<i>x"/);
    await tab.screenshot('failed');
});

test('the canvas follows its frame and the pixel density, and so does the pointer', async () => {
    const tab = await (await Tab.create({ deviceScaleFactor: 2 })).open('probe');
    const size = () => tab.peek('`${canvas.width} ${canvas.height}`');

    assert.equal(await size(), '1280 720');
    assert.deepEqual(squaresOf(await tab.screenshot('dense'), 2), SQUARES);

    await tab.page.setViewportSize({ width: 320, height: 380 });
    await until('a new size', async () => (await size()) === '640 760');
    await tab.page.mouse.click(160, 190);
    await tab.hear('click 320 180');

    const session = await tab.session;
    const metrics = { width: 320, height: 380, deviceScaleFactor: 1.5, mobile: false };
    await session.send('Emulation.setDeviceMetricsOverride', metrics);
    await until('a new density', async () => (await size()) === '480 570');
});

test('the button gives the full screen, and the setting follows it both ways', async () => {
    const tab = await openProbe();
    const setting = () => tab.peek('Object.values(localStorage).join()');

    await tab.page.click('#fullscreen');
    await until('the full screen', () => tab.peek('!!document.fullscreenElement'));
    await until('the setting', async () => /"fullscreen": true/.test(await setting()));

    // A new page must wait for a gesture.
    await tab.reload();
    await tab.press('Space', 'jump 1');
    await until('the full screen again', () => tab.peek('!!document.fullscreenElement'));

    await tab.peek('document.exitFullscreen()');
    await until('the setting to end', async () => !/"fullscreen": true/.test(await setting()));
});

test('textures, targets, shaders and glyphs come back after each lost context', async () => {
    const tab = await openProbe();
    await tab.frames(5);
    const before = await tab.screenshot('before-loss');
    assert.deepEqual(squaresOf(before), SQUARES);

    await tab.peek('window.loser = canvas.getContext("webgl2").getExtension("WEBGL_lose_context"), 0');

    for (const jumps of [1, 2]) {
        await tab.peek('loser.loseContext()');
        assert.match(await tab.message(), /paused/);
        await tab.frames(3);

        await tab.peek('loser.restoreContext()');
        await tab.awaitStart();
        await tab.press('Space', `jump ${jumps}`);
        assert.ok(before.data.equals((await tab.screenshot('after-loss')).data));
    }

    tab.assertNoComplaints();
});

// A headless browser hides no tab, so this makes the page believe that it has.
test('a hidden tab stands still and is silent, lets go of keys, and then goes on', async () => {
    const tab = await openProbe();
    const sound = () => tab.peek('dunlin.program.SDL2.audioContext.state');
    const setHidden = (/** @type {boolean} */ hidden) =>
        tab.peek(`Object.defineProperty(document, 'hidden', { value: ${hidden}, configurable: true });
            dispatchEvent(new FocusEvent('${hidden ? 'blur' : 'focus'}'));
            document.dispatchEvent(new Event('visibilitychange', { bubbles: true }))`);

    await tab.page.keyboard.down('Space');
    await tab.hear('jump 1');
    await until('sound', async () => (await sound()) === 'running');

    await setHidden(true);
    await until('silence', async () => (await sound()) === 'suspended');
    await tab.frames(10);
    assert.ok(!tab.lines.includes('released'));

    await setHidden(false);
    await tab.hear('released');
    await until('sound again', async () => (await sound()) === 'running');
    await tab.press('ArrowDown', 'jump 2');
    tab.assertNoComplaints();
});
