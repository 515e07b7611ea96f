/* Images, sounds, fonts and shaders. */
#include "fuzz/fuzz.h"

#include "audio/decoder.h"
#include "core/array.h"
#include "text/font.h"

#include <string.h>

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

static void try_font(const dn_font *font, const char *name) {
    dn_text_style style = {.font = dn_asset(name), .wrap = DN_SOME(60)};
    dn_glyph_image images[2] = {{0}};

    dn_text_measure(fuzz_assets(), "AVa fi ä\n海 لَا", &style);

    for (const char *letter = "AV?"; *letter; letter++) {
        dn_glyph_form form = {.index = dn_face_glyph(font->face, (uint32_t)*letter), .size = 12};
        dn_face_draw(font->face, form, &images[0], &images[1]);
    }

    arrfree(images[0].pixels);
    arrfree(images[1].pixels);
}

/* No font is committed, so `./dev fuzz font` adds the default one to the seeds. */
FUZZ_TARGET(font) {
    const dn_font *font = fuzz_load("font", "font.ttf", data, size);

    if (font) {
        try_font(font, "font.ttf");
    }
}

/* The seeds name the image of tests/fuzz/assets/. */
FUZZ_TARGET(bitmap_font) {
    const dn_font *font = fuzz_load("font", "font.fnt", data, size);

    if (font) {
        try_font(font, "font.fnt");
    }
}

/* Any bytes as a text, which goes through the bidirectional algorithm. */
FUZZ_TARGET(text) {
    char *text = memcpy(dn_alloc(size + 1), data, size);
    dn_text_style style = {.wrap = DN_SOME(60), .direction = (dn_text_direction)(size % 3)};
    size_t offset = dn_text_offset_at(fuzz_assets(), text, (dn_vec2){30, 30}, &style);

    dn_text_caret(fuzz_assets(), text, offset, &style);
    dn_text_selection(fuzz_assets(), text, offset, size, &style, NULL, 0);
    fuzz_note_loaded();
    dn_free(text);
}

/* The app is headless, so this covers the loader, and not the driver's compiler. */
FUZZ_TARGET(shader) {
    fuzz_load("shader", "shader.frag", data, size);
}
