// Starts the system's Chromium without a display, drawing in software and staying off the network.
import fs from 'node:fs';
import path from 'node:path';
import { chromium } from 'playwright-core';

function findChromium() {
    const folders = (process.env.PATH ?? '').split(path.delimiter);
    const found = ['chromium', 'chromium-browser', 'google-chrome']
        .flatMap((name) => folders.map((folder) => path.join(folder, name)))
        .find((file) => fs.existsSync(file));

    const program = process.env.CHROMIUM ?? found;
    if (!program) {
        throw new Error('Chromium is not on the PATH. Install it, or set CHROMIUM to its program.');
    }

    return program;
}

/** @param {string[]} [flags] */
export function launch(flags = []) {
    return chromium.launch({
        executablePath: findChromium(),
        args: [
            '--use-angle=swiftshader',
            '--enable-unsafe-swiftshader',
            '--autoplay-policy=document-user-activation-required',
            '--disable-quic',
            '--disable-background-networking',
            '--disable-component-update',
            '--disable-sync',
            ...flags,
        ],
    });
}
