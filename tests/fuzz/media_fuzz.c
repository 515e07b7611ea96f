/* Images, sounds, fonts and shaders. */
#include "fuzz/fuzz.h"

#include "audio/decoder.h"

enum {
    FRAMES_READ = 1024
};

FUZZ_TARGET(image) {
    fuzz_load("texture", "image.png", data, size);
}

/* A headless app decodes no samples, so they are read here: from the start, and after a seek. */
FUZZ_TARGET(sound) {
    static int16_t samples[2 * FRAMES_READ];
    dn_file_format format;

    fuzz_load("sound", "sound.wav", data, size);
    dn_audio_decoder *decoder = dn_decoder_open(data, size, &format);

    if (decoder) {
        dn_decoder_read(decoder, samples, FRAMES_READ);
        dn_decoder_seek(decoder, format.audio.frames * (int64_t)(size % 9) / 7);
        dn_decoder_read(decoder, samples, FRAMES_READ);
        dn_decoder_close(decoder);
    }
}

/* No font is committed, so `./dev fuzz font` adds the default one to the seeds. */
FUZZ_TARGET(font) {
    if (fuzz_load("font", "font.ttf", data, size)) {
        dn_text_style style = {.font = dn_asset("font.ttf"), .wrap = DN_SOME(60)};
        dn_text_measure(fuzz_assets(), "AVa fi ä\n海", &style);
    }
}

/* The app is headless, so this covers the loader, and not the driver's compiler. */
FUZZ_TARGET(shader) {
    fuzz_load("shader", "shader.frag", data, size);
}
