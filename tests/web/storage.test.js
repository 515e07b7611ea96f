// Saves and settings, with probe/ as the game.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Tab, server, setUp, until } from './tab.js';

setUp('probe', 'tideline');

/**
 * The games' items, without the megabytes that a test fills the storage with.
 * @param {Tab} tab
 */
const stored = (tab) =>
    tab.peek('Object.fromEntries(Object.entries(localStorage).filter(([key]) => key !== "filler"))');

async function saveOneJump() {
    const tab = await (await Tab.create()).open('probe');

    await tab.press('Space', 'jump 1');
    await tab.press('s', 'saved');
    return tab;
}

/** @param {Tab} tab */
async function assertSlotHoldsOneJump(tab) {
    await tab.press('l', /^volume/);
    await tab.press('Space', /^jump/);
    assert.equal(tab.lines.findLast((line) => line.startsWith('jump')), 'jump 2');
}

test('a save, a setting and a user file survive a reload that comes at once', async () => {
    const tab = await saveOneJump();

    await tab.press('v', 'quieter');
    await tab.press('n', 'note 1');
    await tab.reload();
    await tab.hear('volume 0.25');
    await tab.press('n', 'note 2');
    await assertSlotHoldsOneJump(tab);

    assert.deepEqual(Object.keys(await stored(tab)).sort(), [
        'dunlin:<b>Probe & "co"/files/noté.json',
        'dunlin:<b>Probe & "co"/settings.json',
        'dunlin:<b>Probe & "co"/slot.save',
    ]);
    tab.assertNoComplaints();
});

test('another tab of the game sees a save', async () => {
    const first = await (await Tab.create()).open('probe');
    const second = await new Tab(await first.page.context().newPage()).open('probe');

    await first.press('Space', 'jump 1');
    await first.press('s', 'saved');

    // A save is stored in steps, and the other tab hears of each in its own time.
    const slot = JSON.stringify('/libsdl/<b>Probe & "co"/slot.save');
    await until('the file', () => second.peek(`dunlin.program.FS.analyzePath(${slot}).exists`));
    await second.hear('volume 1');
    await assertSlotHoldsOneJump(second);
});

test('another game on the same origin has its own settings', async () => {
    const tab = await saveOneJump();
    await tab.press('v', 'quieter');

    server.extras.set('/tideline/own.script', `click title.settings
        expect value settings.master 1
        run setting master_volume 0.75
        run quit`);
    await tab.visit('tideline', '--script=own.script');
    await tab.assertSuccess();

    await tab.open('probe');
    await tab.hear('volume 0.25');
});

test('with storage ever less full, a save fails and keeps the old one until it fits', async () => {
    const tab = await saveOneJump();
    const before = await stored(tab);
    const step = Math.ceil(Object.values(before).join('').length / 2);

    await tab.press('Space', 'jump 2');
    await tab.peek(`for (let filler = '', size = 1 << 23; size > 0; size >>= 1) {
        try { localStorage.filler = filler + 'x'.repeat(size); filler = localStorage.filler; } catch {}
    }`);

    await tab.press('s', /No space left/);
    await tab.hear('not saved');
    await tab.reload();
    await tab.hear('volume 1');
    await assertSlotHoldsOneJump(tab);

    // Each of a save's writes is the one that does not fit, in turn.
    const [slot] = Object.keys(before);
    for (let hasFitted = false; !hasFitted; ) {
        assert.equal((await stored(tab))[slot], before[slot]);

        await tab.peek(`localStorage.filler = localStorage.filler.slice(${step}), 0`);
        await tab.press('s', /^(not )?saved$/);
        hasFitted = tab.lines.at(-1) === 'saved';
    }

    assert.notEqual((await stored(tab))[slot], before[slot]);
    assert.ok(!Object.keys(await stored(tab)).some((key) => /\.(new|part|lock)$/.test(key)));
});

test('where storage is denied, the game runs and a save fails', async () => {
    const tab = await Tab.create();
    await tab.page.addInitScript(() => {
        Object.defineProperty(window, 'localStorage', {
            get() {
                throw new DOMException('Access is denied', 'SecurityError');
            },
        });
    });

    await tab.open('probe');
    await tab.press('s', /Permission denied/);
    await tab.hear('not saved');
    await tab.press('l', /no such file/);
    await tab.press('Space', 'jump 1');
});

test("a link's flags cannot reach the player's folder", async () => {
    const tab = await saveOneJump();
    const before = await stored(tab);
    const slot = `../libsdl/${Object.keys(before)[0].slice('dunlin:'.length)}`;

    await tab.visit('probe', `--frames=1&--stats=${encodeURIComponent(slot)}`);
    assert.match(await tab.message(), /cannot name the player's folder/);
    assert.deepEqual(await stored(tab), before);
});
