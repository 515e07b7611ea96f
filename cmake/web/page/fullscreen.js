// The full screen, which the game's setting and the page's button both ask for. The whole page takes
// it, so the canvas only follows its frame as ever.
import { element } from './panel.js';

export class Fullscreen {
    /** A browser grants it only during a gesture, so a wish may have to wait for one. */
    isWanted = false;

    constructor() {
        const button = element('fullscreen');

        button.hidden = !document.fullscreenEnabled;
        button.addEventListener('click', () => this.set(true));

        document.addEventListener('fullscreenchange', () => {
            this.isWanted = button.hidden = document.fullscreenElement !== null;
        });
    }

    /** @param {boolean} isWanted */
    set(isWanted) {
        this.isWanted = isWanted && document.fullscreenEnabled;
        this.apply();
    }

    apply() {
        if (this.isWanted && !document.fullscreenElement) {
            document.documentElement.requestFullscreen().catch(() => {});
        } else if (!this.isWanted && document.fullscreenElement) {
            void document.exitFullscreen();
        }
    }
}
