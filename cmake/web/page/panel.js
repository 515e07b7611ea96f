// What covers the canvas while the game loads, and when it cannot go on. All of it is set as text.

/** @param {string} id */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

element('again').addEventListener('click', () => location.reload());

/** @param {number} share from 0 to 1 */
export function showProgress(share) {
    element('bar').setAttribute('value', String(share));
}

/**
 * @param {string} message
 * @param {{details?: string, canRestart?: boolean}} [options]
 */
export function showMessage(message, { details = '', canRestart = true } = {}) {
    element('title').textContent = document.title;
    element('message').textContent = message;
    element('details').textContent = details;

    element('details').hidden = !details;
    element('again').hidden = !canRestart;
    element('bar').hidden = true;
    element('panel').hidden = false;
}

export function hidePanel() {
    element('panel').hidden = true;
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function offerFile(name, bytes) {
    const link = document.createElement('a');

    link.href = URL.createObjectURL(new Blob([bytes]));
    link.download = link.textContent = name;
    element('results').append(link);
    element('results').hidden = false;
}
