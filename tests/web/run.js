// Runs a web build in headless Chromium as if it were a program, and exits with its status.
//
//     node run.js SITE [file=PATH...] FLAG...
//
// SITE is an unpacked zip. Write flags as --name=value. The files of --script, --replay and file= are
// read from the working folder, by relative paths, and what the game writes is put there.
import fs from 'node:fs';
import path from 'node:path';
import { launch } from './chromium.js';
import { Server } from './server.js';

const [site, ...words] = process.argv.slice(2);
const query = new URLSearchParams(words.map((word) => word.split(/=(.*)/s).concat('').slice(0, 2)));

const server = await new Server().start();
server.folders.set('game', site);
/** @type {import('./server.js').Meddler} */
const serveInputs = (url, response) => {
    const name = url.slice('/game/'.length);
    const isInput = ['--script', '--replay', 'file'].some((key) => query.getAll(key).includes(name));

    return isInput && fs.existsSync(name) && Boolean(response.end(fs.readFileSync(name)));
};

server.meddler = serveInputs;

const browser = await launch();
try {
    const page = await browser.newPage();
    page.on('console', (message) => console.error(message.text()));
    await page.goto(`${server.origin}/game/index.html?${query}`, { waitUntil: 'commit' });
    await page.waitForFunction(() => window.dunlin, null, { polling: 100 });
    process.exitCode = await page.evaluate(() => window.dunlin.ended);

    for (const link of await page.locator('#results a').all()) {
        const name = path.normalize(await link.innerText());
        const [download] = await Promise.all([page.waitForEvent('download'), link.click()]);
        await download.saveAs(name);
    }
} finally {
    await browser.close();
    server.stop();
}
