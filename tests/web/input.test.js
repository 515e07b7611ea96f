// Keys, text and pads, with probe/ as the game.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Server } from './server.js';
import { Tab, server, setUp, until } from './tab.js';

setUp('probe');

/** @type {[number, number]} */
const FIELD = [300, 318];

/** @param {import('playwright-core').BrowserContextOptions} [options] */
async function editField(options) {
    const tab = await (await Tab.create(options)).open('probe');

    await (options?.hasTouch ? tab.page.touchscreen.tap(...FIELD) : tab.page.mouse.click(...FIELD));
    await until('the field', () => tab.peek('document.activeElement.id === "text"'));
    return tab;
}

test("in another site's frame, a click gives it the keys, which do not scroll the page", async (context) => {
    const outer = await new Server().start();
    context.after(() => outer.stop());
    outer.extras.set('/outer.html', `<body style="margin: 0; height: 5000px"><input autofocus hidden>
        <iframe src="${server.origin}/probe/index.html?v=1" width="640" height="360" style="border: 0"
                sandbox="allow-scripts allow-same-origin" allow="autoplay; fullscreen; gamepad"></iframe>`);

    const tab = await Tab.create({ viewport: { width: 800, height: 500 } });
    await tab.page.goto(`${outer.origin}/outer.html`);
    await tab.page.frameLocator('iframe').locator('#panel').waitFor({ state: 'hidden' });

    await tab.page.mouse.click(750, 450);
    await tab.page.mouse.click(20, 30);
    await tab.hear('click 20 30');
    await tab.press('Space', 'jump 1');
    await tab.press('ArrowDown', 'jump 2');
    await tab.page.keyboard.press('PageDown');
    await tab.page.mouse.wheel(0, 300);

    // Nor while text is being typed.
    await tab.page.mouse.click(...FIELD);
    await tab.frames(5);
    await tab.page.keyboard.press('PageDown');
    await tab.page.keyboard.press('End');
    await tab.page.keyboard.type('a b');
    await tab.hear('text a b');

    await tab.frames(20);
    assert.equal(await tab.peek('scrollY'), 0);
});

test('a field takes typing, editing, copying and pasting, and then gives the keys back', async () => {
    const tab = await editField({ permissions: ['clipboard-read', 'clipboard-write'] });
    const { keyboard } = tab.page;
    const long = 'é'.repeat(40);

    await keyboard.type('sqk x');
    await tab.hear('text sqk x');
    await tab.press('Backspace', 'text sqk ');
    await keyboard.press('Home');
    await tab.press('A', 'text Asqk ');

    await keyboard.press('Control+a');
    await keyboard.press('Control+c');
    await until('a copy', async () => (await tab.peek('navigator.clipboard.readText()')) === 'Asqk ');

    await tab.page.evaluate((text) => navigator.clipboard.writeText(text), long);
    await tab.press('Control+v', `text ${long}`);

    await keyboard.press('Enter');
    await until('the canvas', () => tab.peek('document.activeElement.id === "canvas"'));
    await tab.press('s', 'saved');
});

test("an input method composes in a field, in a font that arrives late", async () => {
    const tab = await editField();
    const session = await tab.session;
    const empty = await tab.screenshot('field-empty');

    await session.send('Input.imeSetComposition', { text: 'ちどり', selectionStart: 3, selectionEnd: 3 });
    await tab.frames(5);
    assert.ok(!empty.data.equals((await tab.screenshot('field-composing')).data));
    assert.ok(!tab.lines.some((line) => line.startsWith('text')));

    await session.send('Input.insertText', { text: '千鳥' });
    await tab.hear('text 千鳥');
    await tab.screenshot('field-composed');
    tab.assertNoComplaints();
});

test("a phone's keyboard types and deletes, though it presses no keys", async () => {
    const tab = await editField({ hasTouch: true, isMobile: true });

    await tab.page.keyboard.insertText('hello');
    await tab.hear('text hello');

    for (const left of ['hell', 'hel']) {
        await tab.peek('document.execCommand("delete")');
        await tab.hear(`text ${left}`);
    }
});

test('a dropped file reaches the game, with its name and its bytes', async () => {
    const tab = await (await Tab.create()).open('probe');

    await tab.peek(`window.dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File(['three crabs'], 'my level.txt'));
        dispatchEvent(new DragEvent('drop', { dataTransfer }))`);
    await tab.hear('dropped my level.txt: three crabs');
});

// No browser can be given a pad from outside, so the page gets one in place of the system's.
const MAKE_PAD = `window.pad = {
        id: 'A pad', index: 0, mapping: 'standard', connected: true, timestamp: 1, axes: [0, 0, 0, 0],
        buttons: Array.from({ length: 17 }, () => ({ pressed: false, value: 0 })),
        vibrationActuator: { playEffect: async (kind, effect) => (window.shaken = effect) },
    };
    navigator.getGamepads = () => [pad]`;

test('a pad that is there before the game starts works', async () => {
    const tab = await Tab.create();

    await tab.page.addInitScript(MAKE_PAD);
    await tab.open('probe');
    await tab.frames(5);
    await tab.peek('pad.buttons[0] = { pressed: true, value: 1 }; pad.timestamp++');
    await tab.hear('jump 1');
});

test('a page that is denied pads is played without them', async () => {
    const tab = await Tab.create();

    await tab.page.addInitScript(`navigator.getGamepads = () => { throw new DOMException('', 'SecurityError'); }`);
    await tab.open('probe');
    await tab.hear(/pads will not work/);
    await tab.press('Space', 'jump 1');
});

test('a pad that is plugged in has its buttons, sticks and motors', async () => {
    const tab = await (await Tab.create()).open('probe');
    const change = (/** @type {string} */ code) => tab.peek(`${code}; pad.timestamp++`);

    await tab.peek(`${MAKE_PAD};
        dispatchEvent(Object.assign(new Event('gamepadconnected'), { gamepad: pad }))`);
    await tab.frames(5);

    await change('pad.buttons[0] = { pressed: true, value: 1 }');
    await tab.hear('jump 1');
    await until('a rumble', () => tab.peek('window.shaken?.weakMagnitude === 0.5 && shaken.duration === 250'));

    // SDL takes a stick's first reading for its place of rest.
    await change('pad.axes[0] = 0.01');
    await tab.frames(3);
    await change('pad.axes[0] = -1');
    await tab.hear('lean -1');
});
