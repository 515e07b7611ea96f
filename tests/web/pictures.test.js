// The renderer's picture tests, on WebGL.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Tab, setUp } from './tab.js';

setUp('pictures');

test('shapes, masks, shaders, targets and lights have the pixels worked out for them', async () => {
    const tab = await (await Tab.create()).visit('pictures');

    await tab.hear(/pictures are wrong$/);
    assert.ok(tab.lines.includes('0 pictures are wrong'), tab.lines.join('\n'));
});
