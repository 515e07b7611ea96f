// Bytes as strings of one character each, for the parts of a browser that take only text.

/** @param {Uint8Array} bytes */
export function bytesToString(bytes) {
    const step = 8192; // a call takes only so many arguments
    let text = '';

    for (let at = 0; at < bytes.length; at += step) {
        text += String.fromCharCode(...bytes.subarray(at, at + step));
    }

    return text;
}

/** @param {string} text */
export function stringToBytes(text) {
    const bytes = new Uint8Array(text.length);

    for (let i = 0; i < text.length; i++) {
        bytes[i] = text.charCodeAt(i);
    }

    return bytes;
}
