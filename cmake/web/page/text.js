// Typing for the game's text fields. While one is being edited, an unseen <input> has the focus,
// because only that brings up a phone's keyboard, starts an input method, or can be pasted into.
import { element } from './panel.js';

/** The input always holds this. Without it, a phone's Backspace would make no event. */
const FILLER = '\u200b';

/** @typedef {(name: string, ...values: (string | number)[]) => void} Send */

export class TextInput {
    #input = /** @type {HTMLInputElement} */ (element('text'));
    #isComposing = false;
    #send;

    /** @param {Send} send */
    constructor(send) {
        this.#send = send;

        this.#input.addEventListener('compositionstart', () => (this.#isComposing = true));
        this.#input.addEventListener('input', () => this.#take());
        this.#input.addEventListener('compositionend', () => {
            this.#isComposing = false;
            send('composition', '', 0);
            this.#take();
        });

        // SDL would send the same text again.
        addEventListener('keypress', (event) => event.stopImmediatePropagation(), true);
        addEventListener('keydown', (event) => this.#route(event), true);
    }

    get isActive() {
        return !this.#input.hidden;
    }

    /**
     * An input method shows its candidates beside this place.
     * @param {number} x
     * @param {number} y
     * @param {number} height
     */
    start(x, y, height) {
        Object.assign(this.#input.style, { left: `${x}px`, top: `${y}px`, height: `${height}px` });

        if (!this.isActive) {
            this.#input.hidden = false;
            this.#reset();
            this.focus();
        }
    }

    stop() {
        if (this.isActive) {
            this.#isComposing = false;
            this.#reset();
            this.#input.hidden = true;
            this.focus();
        }
    }

    /** Gives the game the keyboard. */
    focus() {
        (this.isActive ? this.#input : element('canvas')).focus({ preventScroll: true });
    }

    /** A phone may show its keyboard only for a focus that is given during a touch. */
    offerKeyboard() {
        if (this.isActive) {
            this.#input.blur();
            this.focus();
        }
    }

    #reset() {
        this.#input.value = FILLER;
        this.#input.setSelectionRange(FILLER.length, FILLER.length);
    }

    #take() {
        const { value, selectionEnd } = this.#input;
        const text = value.replace(FILLER, '');

        if (this.#isComposing) {
            const before = value.slice(0, selectionEnd ?? value.length).replace(FILLER, '');
            this.#send('composition', text, [...before].length);
            return;
        }

        this.#reset();
        if (value === '') {
            this.#send('key', 'Backspace');
        } else {
            this.#send('text', text);
        }
    }

    /**
     * Decides whether a key is the input's or the game's. SDL listens after this.
     * @param {KeyboardEvent} event
     */
    #route(event) {
        if (!this.isActive) {
            return;
        }

        const isCharacter = [...event.key].length === 1;
        const isShortcut = (event.ctrlKey || event.metaKey) && !event.altKey;
        const isPaste = isShortcut ? event.keyCode === 86 : event.shiftKey && event.key === 'Insert';

        // Windows gives AltGr as Ctrl and Alt, with which SDL would cancel the character.
        const isAltGraph = isCharacter && event.ctrlKey && event.altKey;
        const isForInputMethod = event.isComposing || event.keyCode === 229 || event.key === 'Dead';

        if (isPaste || isAltGraph || isForInputMethod) {
            event.stopImmediatePropagation();
        } else if (isShortcut || !isCharacter) {
            event.preventDefault();

            // A phone's keys have no place on a keyboard, which is all that SDL goes by.
            if (!event.code && ['Enter', 'Backspace'].includes(event.key)) {
                this.#send('key', event.key === 'Enter' ? 'Return' : event.key);
            }
        }
    }
}
