// The games that a newcomer makes: that of `dunlin new`, and the tutorial's.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { Tab, colorAt, server, setUp, until, work } from './tab.js';

setUp('new', 'bricks');

test('a new project is at most 2 MB, and passes its own script', async (context) => {
    const zipSize = fs.statSync(path.join(work, 'new-web.zip')).size;
    const script = fs.readFileSync(path.join(work, 'round.script'), 'utf8');

    server.extras.set('/new/round.script', `${script}\nscreenshot last.png\n`);
    const tab = await (await Tab.create()).visit('new', '--headless&--script=round.script');
    await tab.assertSuccess();
    assert.deepEqual(await tab.page.locator('#results a').allInnerTexts(), ['last.png']);
    tab.assertNoComplaints();

    const sentSize = server.sent.reduce((sum, { size }) => sum + size, 0);
    context.diagnostic(`a zip of ${zipSize} bytes; ${sentSize} sent`);
    assert.ok(Math.max(zipSize, sentSize) <= 2e6);

    await tab.open('new');
    await tab.frames(30);
    await tab.screenshot('new');
});

test("the tutorial's game starts with a key, and shows its bricks", async () => {
    const tab = await (await Tab.create()).open('bricks');
    const brick = async () => colorAt(await tab.screenshot('bricks'), 300, 60);

    await tab.frames(30);
    const onTitle = await brick();
    await tab.page.keyboard.press('Enter');
    await until('a brick', async () => (await brick()) !== onTitle);
    tab.assertNoComplaints();
});
