// A static host on loopback that sends no special headers and compresses nothing.
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';

/** @type {Record<string, string>} */
const TYPES = {
    '.css': 'text/css',
    '.html': 'text/html',
    '.js': 'text/javascript',
    '.json': 'application/json',
};

/**
 * Returns true if it has dealt with the request.
 * @typedef {(url: string, response: http.ServerResponse) => boolean} Meddler
 */

export class Server {
    /** @type {Map<string, string>} by the first step of their URLs */
    folders = new Map();
    /** @type {Map<string, string>} files that are in no folder, by URL */
    extras = new Map();
    /** @type {{url: string, size: number}[]} */
    sent = [];
    /** @type {Meddler | null} */
    meddler = null;

    #server = http.createServer((request, response) => this.#answer(request, response));

    async start() {
        await new Promise((resolve) => this.#server.listen(0, '127.0.0.1', () => resolve(null)));
        return this;
    }

    get origin() {
        const { port } = /** @type {import('node:net').AddressInfo} */ (this.#server.address());
        return `http://127.0.0.1:${port}`;
    }

    stop() {
        this.#server.close();
        this.#server.closeAllConnections();
    }

    /** @param {string} url */
    #read(url) {
        const [, site, ...steps] = url.split('/');
        const folder = this.folders.get(site);
        const file = folder && !steps.includes('..') && path.join(folder, ...steps);

        return file && fs.existsSync(file) && fs.statSync(file).isFile() ? fs.readFileSync(file) : null;
    }

    /**
     * @param {http.IncomingMessage} request
     * @param {http.ServerResponse} response
     */
    #answer(request, response) {
        const url = decodeURIComponent(new URL(request.url ?? '', this.origin).pathname);
        if (this.meddler?.(url, response)) {
            return;
        }

        const body = this.extras.get(url) ?? this.#read(url);
        if (body === null) {
            response.writeHead(404).end();
            return;
        }

        this.sent.push({ url, size: body.length });
        response.setHeader('content-type', TYPES[path.extname(url)] ?? 'application/octet-stream');
        response.end(body);
    }
}
