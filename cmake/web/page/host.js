// What the engine asks of the page while it runs. engine/src/platform/browser.h explains each call.
import { Fullscreen } from './fullscreen.js';
import { element, hidePanel, showMessage } from './panel.js';
import { TextInput } from './text.js';

/** The rest of the game is fetched once the player stirs, or else after this long. */
const IDLE_MS = 15_000;

/** A frame that comes this much early still counts, or a cap would halve an equal refresh rate. */
const SLACK_MS = 2;

/** The shorter side of a small tablet's screen, in CSS pixels. */
const TABLET_SIDE = 600;

/** Browsers refuse a longer one. */
const LONGEST_RUMBLE_MS = 5000;

/** A request to start or stop the sound is refused if the game closes its audio meanwhile. */
const dropRequest = () => {};

export class Host {
    #text = new TextInput((...values) => this.#send(...values));
    #fullscreen = new Fullscreen();
    #hasStarted = false;
    #hasStirred = false;
    #isContextLost = false;
    #isFetching = false;
    #startTime = 0;
    #deadline = 0;
    #pixelRatio = devicePixelRatio;
    #drops = 0;

    /** @type {Set<number>} the pads' indices, in the order in which they came, as SDL has them */
    #pads = new Set();

    /** @type {((hasFrame: boolean) => void) | null} */
    #resume = null;
    #program;
    #files;
    #listening = new AbortController();

    /**
     * Make it before the program starts, so that its listeners come before SDL's.
     * @param {Program} program
     * @param {import('./files.js').GameFiles} files
     */
    constructor(program, files) {
        this.#program = program;
        this.#files = files;

        this.#watchInput();
        this.#watchDrops();
        this.#watchVisibility();
        this.#watchContext();
    }

    /**
     * @template {keyof WindowEventMap | 'visibilitychange' | `webglcontext${string}`} Name
     * @param {Name[]} names
     * @param {(event: Name extends keyof WindowEventMap ? WindowEventMap[Name] : Event) => void} listener
     */
    #listen(names, listener) {
        const options = { capture: true, signal: this.#listening.signal };

        for (const name of names) {
            addEventListener(name, /** @type {EventListener} */ (listener), options);
        }
    }

    /**
     * @param {string} name
     * @param {(string | number)[]} values
     */
    #send(name, ...values) {
        if (!this.#listening.signal.aborted) {
            const types = values.map((value) => typeof value);
            this.#program.ccall(`dn_browser_send_${name}`, null, types, values);
        }
    }

    #watchInput() {
        // SDL cancels every press, and so a click would not give a frame the focus.
        this.#listen(['pointerdown', 'click'], () => this.#text.focus());
        this.#listen(['touchend'], () => this.#text.offerKeyboard());
        this.#listen(['contextmenu'], (event) => event.preventDefault());

        this.#listen(['keydown', 'keyup'], (event) => {
            const isBrowsers = event.metaKey && !this.#text.isActive && event.type === 'keydown';

            if (isBrowsers || event.key === 'F11' || event.key === 'F12') {
                event.stopImmediatePropagation();
            }
        });

        this.#listen(['pointermove', 'pointerdown', 'keydown', 'gamepadconnected'], () => {
            this.#hasStirred = true;
        });

        this.#listen(['gamepadconnected'], (event) => this.#pads.add(event.gamepad.index));
        this.#listen(['gamepaddisconnected'], (event) => this.#pads.delete(event.gamepad.index));

        this.#listen(['keydown', 'pointerup', 'touchend'], () => {
            this.#resumeSound();
            this.#fullscreen.apply();
        });
    }

    // Left to itself, the browser would leave the game to show the file.
    #watchDrops() {
        this.#listen(['dragover'], (event) => event.preventDefault());
        this.#listen(['drop'], (event) => {
            event.preventDefault();
            void this.#sendFiles(Array.from(event.dataTransfer?.files ?? []));
        });
    }

    /** @param {File[]} files */
    async #sendFiles(files) {
        for (const file of files) {
            const folder = `/tmp/dropped/${++this.#drops}`;
            const path = `${folder}/${file.name}`;

            // A folder has no bytes. The game is told that it could not be read.
            const bytes = await file.arrayBuffer().catch(() => null);
            if (bytes) {
                this.#program.FS.mkdirTree(folder);
                this.#program.FS.writeFile(path, new Uint8Array(bytes), { canOwn: true });
            }

            this.#send('file', path);
        }
    }

    #watchVisibility() {
        this.#listen(['visibilitychange', 'pagehide'], (event) => {
            if (document.hidden || event.type === 'pagehide') {
                this.#program.SDL2?.audioContext?.suspend().catch(dropRequest);
                this.#wake(false);
            } else {
                this.#resumeSound();
            }
        });

        this.#listen(['pageshow'], () => this.#resumeSound());
    }

    // The game waits meanwhile, since nobody can see to play it.
    #watchContext() {
        this.#listen(['webglcontextlost'], (event) => {
            event.preventDefault();
            this.#isContextLost = true;
            showMessage('The game is paused until the browser gives its graphics back.');
        });

        this.#listen(['webglcontextrestored'], () => {
            this.#isContextLost = false;
            this.#send('device_reset');
            hidePanel();
        });
    }

    #resumeSound() {
        const sound = this.#program.SDL2?.audioContext;

        if (sound && sound.state !== 'running' && !document.hidden) {
            sound.resume().catch(dropRequest);
        }
    }

    /** @param {boolean} hasFrame */
    #wake(hasFrame) {
        this.#resume?.(hasFrame);
        this.#resume = null;
    }

    /**
     * @param {number} now
     * @param {number} periodMs
     */
    #onFrame(now, periodMs) {
        // Moving to another display changes it with no resize, which is all that SDL listens for.
        if (this.#pixelRatio !== devicePixelRatio) {
            this.#pixelRatio = devicePixelRatio;
            dispatchEvent(new UIEvent('resize'));
        }

        const canDraw = !this.#isContextLost && !this.#program.ctx?.isContextLost();

        if (canDraw && !document.hidden && now >= this.#deadline - SLACK_MS) {
            this.#deadline = Math.max(this.#deadline + periodMs, now);
            this.#wake(true);
        }

        if (!this.#isFetching && (this.#hasStirred || now > this.#startTime + IDLE_MS)) {
            this.#isFetching = true;
            void this.#files.fetchTheRest();
        }

        // A pad makes no event, though a browser may count its buttons as gestures.
        if (navigator.userActivation?.isActive) {
            this.#resumeSound();
        }
    }

    /** @param {number} periodMs */
    #start(periodMs) {
        const onFrame = (/** @type {number} */ now) => {
            if (!this.#listening.signal.aborted) {
                requestAnimationFrame(onFrame);
                this.#onFrame(now, periodMs);
            }
        };

        this.#hasStarted = true;
        this.#startTime = performance.now();
        requestAnimationFrame(onFrame);
        hidePanel();
        this.#text.focus();
    }

    /** For when the program has ended. */
    stop() {
        this.#listening.abort();
        this.#text.stop();
        this.#fullscreen.set(false);
        element('fullscreen').hidden = true;
    }

    /**
     * @param {number} period
     * @returns {Promise<boolean>}
     */
    waitForFrame(period) {
        if (!this.#hasStarted) {
            this.#start(period * 1000);
        }

        return new Promise((resolve) => (this.#resume = resolve));
    }

    /** A timer would do, but a hidden tab slows those down. */
    yield() {
        const { port1, port2 } = new MessageChannel();

        port2.postMessage(null);
        return new Promise((resolve) => (port1.onmessage = resolve));
    }

    /** @param {string} path */
    hasFile(path) {
        return this.#files.has(path);
    }

    playsSound() {
        return this.#program.SDL2?.audioContext?.state === 'running';
    }

    isOnPhone() {
        return matchMedia('(pointer: coarse)').matches && Math.min(screen.width, screen.height) < TABLET_SIDE;
    }

    /** @param {boolean} isWanted */
    setFullscreen(isWanted) {
        this.#fullscreen.set(isWanted);
    }

    wantsFullscreen() {
        return this.#fullscreen.isWanted;
    }

    /** @param {Parameters<TextInput['start']>} place */
    startText(...place) {
        this.#text.start(...place);
    }

    stopText() {
        this.#text.stop();
    }

    /**
     * A frame may be denied the clipboard, and a page that is not secure has none.
     * @param {string} text
     */
    copy(text) {
        navigator.clipboard?.writeText(text).catch(() => {});
    }

    /**
     * Some browsers and some pads have no rumble.
     * @param {number} pad
     * @param {number} strongMagnitude
     * @param {number} weakMagnitude
     * @param {number} seconds
     */
    rumble(pad, strongMagnitude, weakMagnitude, seconds) {
        const motors = navigator.getGamepads()[[...this.#pads][pad]]?.vibrationActuator;
        const duration = Math.min(seconds * 1000, LONGEST_RUMBLE_MS);

        motors?.playEffect('dual-rumble', { strongMagnitude, weakMagnitude, duration }).catch(() => {});
    }
}
