/* WAV files. Integers and floats are read where they lie, so that music needs no second copy. SDL
 * expands the compressed kinds: ADPCM, A-law and mu-law. */
#include "audio/decoder.h"

#include "dunlin/log.h"
#include "dunlin/memory.h"

#include <SDL.h>

enum {
    TAG_INTEGERS = 1,
    TAG_FLOATS = 3,
    TAG_EXTENSIBLE = 0xFFFE,
};

typedef struct chunk {
    const uint8_t *bytes;
    size_t size;
    bool is_cut_short;
} chunk;

typedef struct wav {
    chunk data;
    uint8_t *expanded; /* SDL's, or NULL */
    int rate, channels;
    int tag;
    size_t sample_size;
    uint32_t speaker_mask;
    size_t at; /* in the data */
} wav;

static uint64_t little_endian(const uint8_t *bytes, size_t size) {
    uint64_t value = 0;

    while (size-- > 0) {
        value = value << 8 | bytes[size];
    }

    return value;
}

/* Zero past the chunk's end. */
static uint32_t number_at(chunk in, size_t offset, size_t size) {
    return offset + size <= in.size ? (uint32_t)little_endian(in.bytes + offset, size) : 0;
}

/* The first of that name, or one without bytes. It ends with the file, if not before. */
static chunk find_chunk(chunk file, const char *name) {
    for (uint64_t at = 12; at + 8 <= file.size;) {
        uint64_t size = number_at(file, (size_t)at + 4, 4);
        size_t rest = file.size - (size_t)at - 8;

        /* A tool that streams a file, or dies, leaves its sizes huge, or as they were when it was
         * empty. */
        bool is_unknown = size >= 1 << 30 || (size == 0 && number_at(file, 4, 4) <= at);

        if (SDL_memcmp(file.bytes + at, name, 4) == 0) {
            return (chunk){file.bytes + at + 8, size < rest && !is_unknown ? (size_t)size : rest,
                           size > rest && !is_unknown};
        }

        at += 8 + size + size % 2;
    }

    return (chunk){0};
}

static bool read_header(wav *self, chunk file) {
    chunk header = find_chunk(file, "fmt ");
    bool is_extensible = number_at(header, 0, 2) == TAG_EXTENSIBLE;

    self->data = find_chunk(file, "data");
    if (SDL_memcmp(file.bytes, "RIFF", 4) != 0) {
        return dn_fail("the WAV file is %s; save it as a plain WAV",
                       SDL_memcmp(file.bytes, "RF64", 4) == 0   ? "RF64"
                       : SDL_memcmp(file.bytes, "RIFX", 4) == 0 ? "RIFX"
                                                                : "not RIFF");
    }

    if (header.size < 16 || !self->data.bytes) {
        return dn_fail("the start of the WAV file is damaged: it has no %s",
                       header.size < 16 ? "whole \"fmt \" chunk" : "\"data\" chunk");
    }

    self->tag = (int)number_at(header, is_extensible ? 24 : 0, 2);
    self->channels = (int)number_at(header, 2, 2);
    self->rate = (int)SDL_min(number_at(header, 4, 4), INT32_MAX);
    self->sample_size = (number_at(header, 14, 2) + 7) / 8;
    self->speaker_mask = is_extensible ? number_at(header, 20, 4) : 0;
    return dn_check_channels(self->channels) && dn_check_rate(self->rate);
}

static bool is_plain(const wav *self) {
    return self->tag == TAG_FLOATS
               ? self->sample_size == sizeof(float) || self->sample_size == sizeof(double)
               : self->tag == TAG_INTEGERS && self->sample_size >= 1 && self->sample_size <= 4;
}

static size_t frame_size(const wav *self) {
    return self->sample_size * (size_t)self->channels;
}

static bool expand(wav *self, chunk file) {
    SDL_AudioSpec spec;
    Uint32 size = 0;

    if (!SDL_LoadWAV_RW(SDL_RWFromConstMem(file.bytes, (int)file.size), 1, &spec, &self->expanded,
                        &size)) {
        return dn_fail("the WAV file cannot be decoded: %s", SDL_GetError());
    }

    self->tag = TAG_INTEGERS;
    self->sample_size = (size_t)SDL_AUDIO_BITSIZE(spec.format) / 8;

    /* ADPCM fills up its last block, which would be a gap in a loop. A block holds up to two
     * samples a byte, and a fact chunk that would take off more than that is wrong. */
    uint64_t stated = number_at(find_chunk(file, "fact"), 0, 4) * (uint64_t)frame_size(self);
    uint64_t block = number_at(find_chunk(file, "fmt "), 12, 2) * self->sample_size * 2;

    self->data.bytes = self->expanded;
    self->data.size = stated > 0 && stated < size && stated + block > size ? (size_t)stated : size;
    return true;
}

static void close_wav(void *file) {
    SDL_FreeWAV(((wav *)file)->expanded);
    dn_free(file);
}

static void *open_wav(const uint8_t *bytes, size_t size, dn_file_format *format) {
    chunk file = {.bytes = bytes, .size = size};
    wav *self = dn_alloc(sizeof *self);

    if (!read_header(self, file) || !(is_plain(self) || expand(self, file))) {
        close_wav(self);
        return NULL;
    }

    format->audio = (dn_audio_format){self->rate, self->channels,
                                      (int64_t)(self->data.size / frame_size(self)), 0, 0};

    /* A sampler chunk gives a loop's first and last frames. */
    chunk sampler = find_chunk(file, "smpl");
    if (number_at(sampler, 28, 4) > 0 && sampler.size >= 52) {
        format->audio.loop_start = number_at(sampler, 44, 4);
        format->audio.loop_end = (int64_t)number_at(sampler, 48, 4) + 1;
    }

    format->is_cut_short = self->data.is_cut_short;
    return self;
}

static void seek_wav(void *file, int64_t frame) {
    wav *self = file;
    self->at = (size_t)SDL_min((uint64_t)frame * frame_size(self), self->data.size);
}

static float sample_at(const wav *self, const uint8_t *bytes) {
    uint64_t bits = little_endian(bytes, self->sample_size);

    if (self->tag == TAG_INTEGERS) {
        uint32_t raised = (uint32_t)bits << (32 - 8 * self->sample_size);

        /* Single bytes are unsigned. */
        return (float)(int32_t)(self->sample_size == 1 ? raised ^ 1u << 31 : raised) / 0x1p31f;
    }

    union {
        uint64_t bits;
        double number;
    } wide = {bits};
    union {
        uint32_t bits;
        float number;
    } narrow = {(uint32_t)bits};

    double number = self->sample_size == sizeof(float) ? narrow.number : wide.number;
    return number >= -1 ? (float)SDL_min(number, 1) : (number < -1 ? -1.0f : 0.0f);
}

/* The channels are those of the mask's bits, in order, or else the usual ones for their number. */
static void name_speakers(const wav *self, char *speakers) {
    static const char *const usual[] = {"C",     "LR",     "LRC",     "LRlr",
                                        "LRClr", "LRCBlr", "LRCBclr", "LRCBlrlr"};
    static const char by_bit[] = "LRCBlrLRclrclcrlcr";
    int count = 0;

    SDL_strlcpy(speakers, usual[self->channels - 1], DN_CHANNEL_LIMIT + 1);

    for (int bit = 0; by_bit[bit] && self->channels > 2 && count < self->channels; bit++) {
        if (self->speaker_mask >> bit & 1) {
            speakers[count++] = by_bit[bit];
        }
    }
}

static bool read_wav(void *file, dn_sample_run *run) {
    wav *self = file;

    run->rate = self->rate;
    run->channels = self->channels;
    run->frames = (int)SDL_min((self->data.size - self->at) / frame_size(self), DN_RUN_FRAMES);
    name_speakers(self, run->speakers);

    for (int i = 0; i < run->frames * run->channels; i++, self->at += self->sample_size) {
        run->samples[i] = sample_at(self, self->data.bytes + self->at);
    }

    return run->frames > 0;
}

const dn_codec dn_wav_codec = {open_wav, close_wav, seek_wav, read_wav};
