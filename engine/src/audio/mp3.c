/* MP3 files, through dr_mp3's frame decoder. A file is a row of packets (the format calls them
 * frames) with no index and no trustworthy length, so opening it lists them all. */
#include "audio/decoder.h"

#include "core/array.h"
#include "dunlin/log.h"

#include <dr_mp3.h>
#include <string.h>

enum {
    SEARCH_SIZE = 1 << 16, /* bytes in which the next packet must start */
    DECODER_DELAY = 529,   /* frames */

    /* A packet borrows up to 511 bytes from those before it, and overlaps the last one's sound. */
    BORROWED_SIZE = 2048,
    OVERLAP_PACKETS = 2,
};

typedef struct packet {
    uint32_t offset, size;
    int64_t first; /* frame */
} packet;

typedef struct mp3 {
    drmp3dec decoder;
    const uint8_t *bytes;
    packet *packets; /* an array of core/array.h */
    size_t next;

    /* In decoded frames: what is the sound itself, and where the next read starts. */
    int64_t start, end, wanted;
} mp3;

/* An ID3v2 tag may hold a picture, in which anything can look like a packet. */
static size_t leading_tag_size(const uint8_t *bytes, size_t size) {
    if (size < 10 || memcmp(bytes, "ID3", 3) != 0) {
        return 0;
    }

    size_t body = 0;
    for (int i = 6; i < 10; i++) {
        body = body << 7 | (bytes[i] & 0x7Fu);
    }

    return 10 + body < size ? 10 + body : size;
}

/* The decoder takes a packet only if another follows it, or nothing does. So an ID3v1 or APE tag at
 * the end would cost the last. */
static size_t size_without_trailing_tags(const uint8_t *bytes, size_t size) {
    size -= size >= 128 && memcmp(bytes + size - 128, "TAG", 3) == 0 ? 128 : 0;
    if (size < 32 || memcmp(bytes + size - 32, "APETAGEX", 8) != 0) {
        return size;
    }

    const uint8_t *footer = bytes + size - 32;
    size_t tag =
        (size_t)(footer[12] | footer[13] << 8 | footer[14] << 16) + (footer[23] >> 7) * 32u;
    return tag < size ? size - tag : size;
}

static int frames_in(const drmp3dec_frame_info *info) {
    return info->layer == 1 ? 384 : (info->layer == 3 && info->hz < 32000 ? 576 : 1152);
}

/* Returns false if it finds none. `at` moves past it. */
static bool list_packet(mp3 *self, size_t *at, size_t size, dn_file_format *format) {
    drmp3dec_frame_info info = {0};
    size_t window = size - *at < SEARCH_SIZE ? size - *at : SEARCH_SIZE;

    drmp3dec_decode_frame(&self->decoder, self->bytes + *at, (int)window, NULL, &info);
    if (info.hz == 0) {
        return false;
    }

    dn_audio_format *audio = &format->audio;
    arrput(self->packets, ((packet){(uint32_t)*at, (uint32_t)info.frame_bytes, self->end}));
    *at += (size_t)info.frame_bytes;
    self->end += frames_in(&info);

    audio->rate = audio->rate ? audio->rate : info.hz;
    audio->channels = info.channels > audio->channels ? info.channels : audio->channels;
    audio->frames += (int64_t)frames_in(&info) * audio->rate / info.hz;
    format->changes_rate |= info.hz != audio->rate;
    return true;
}

/* Returns what follows the name of a Xing header, whose place depends on the kind of packet. */
static const uint8_t *find_xing_header(const uint8_t *bytes, size_t size) {
    for (size_t at = 13; at <= 38 && at + 8 <= size; at++) {
        if (memcmp(bytes + at, "Xing", 4) == 0 || memcmp(bytes + at, "Info", 4) == 0) {
            return bytes + at + 4;
        }
    }

    return NULL;
}

/* An encoder puts silence before and after the sound, which would be a gap in a loop. A first
 * packet with a Xing header has no sound, and its LAME tag says how much silence there is. */
static void trim_silence(mp3 *self, dn_file_format *format) {
    const uint8_t *bytes = self->bytes + self->packets[0].offset;
    const uint8_t *end = bytes + self->packets[0].size;
    const uint8_t *xing = find_xing_header(bytes, self->packets[0].size);
    if (!xing || arrlenu(self->packets) < 2) {
        return;
    }

    int flags = xing[3];
    int tag_at = 4 + (flags & 1) * 4 + (flags & 2) * 2 + (flags & 4) * 25 + (flags & 8) / 2;
    self->start = self->packets[1].first;

    if (end - xing < tag_at + 24 || xing[tag_at] == 0) {
        return;
    }

    const uint8_t *counts = xing + tag_at + 21;
    int padding = (counts[1] & 15) << 8 | counts[2];
    size_t promised = flags & 1 ? (size_t)(xing[5] << 16 | xing[6] << 8 | xing[7]) : 0;

    format->is_cut_short = promised > arrlenu(self->packets);
    self->start += (counts[0] << 4 | counts[1] >> 4) + DECODER_DELAY;
    self->end -= padding > DECODER_DELAY && !format->is_cut_short ? padding - DECODER_DELAY : 0;
}

static void close_mp3(void *file) {
    arrfree(((mp3 *)file)->packets);
    dn_free(file);
}

static void seek_mp3(void *file, int64_t frame) {
    mp3 *self = file;
    size_t low = 0;

    self->wanted = self->start + frame;
    for (size_t high = arrlenu(self->packets); low + 1 < high;) {
        size_t middle = (low + high) / 2;
        *(self->packets[middle].first <= self->wanted ? &low : &high) = middle;
    }

    low -= low < OVERLAP_PACKETS ? low : OVERLAP_PACKETS;
    self->next = low;

    while (self->next > 0 &&
           self->packets[low].offset - self->packets[self->next].offset < BORROWED_SIZE) {
        self->next--;
    }

    drmp3dec_init(&self->decoder);
}

static void *open_mp3(const uint8_t *bytes, size_t size, dn_file_format *format) {
    mp3 *self = dn_alloc(sizeof *self);

    self->bytes = bytes;
    size = size_without_trailing_tags(bytes, size);

    size_t at = leading_tag_size(bytes, size);
    while (list_packet(self, &at, size, format)) {
        at += leading_tag_size(bytes + at, size - at);
    }

    if (!self->packets) {
        close_mp3(self);
        dn_fail("not a WAV, Ogg or MP3 file, or its start is damaged");
        return NULL;
    }

    int64_t decoded = self->end;
    trim_silence(self, format);
    format->audio.frames -= self->start + decoded - self->end;
    seek_mp3(self, 0);
    return self;
}

static bool read_mp3(void *file, dn_sample_run *run) {
    mp3 *self = file;
    if (self->next >= arrlenu(self->packets)) {
        return false;
    }

    /* The decoder confirms a packet by those that follow it, so it is shown some of them too. */
    const packet *in = &self->packets[self->next++];
    const packet *last = &arrlast(self->packets);
    size_t window = last->offset + last->size - in->offset;
    drmp3dec_frame_info info = {0};

    int decoded = drmp3dec_decode_frame(&self->decoder, self->bytes + in->offset,
                                        (int)(window < SEARCH_SIZE ? window : SEARCH_SIZE),
                                        run->samples, &info);
    if (info.hz == 0) {
        return true;
    }

    int64_t end =
        in->first + frames_in(&info) < self->end ? in->first + frames_in(&info) : self->end;
    int64_t first = in->first > self->wanted ? in->first : self->wanted;
    size_t frame_size = (size_t)info.channels * sizeof(float);

    run->rate = info.hz;
    run->channels = info.channels;
    run->frames = end > first ? (int)(end - first) : 0;
    memcpy(run->speakers, info.channels == 1 ? "C" : "LR", 2);

    /* A damaged packet keeps its time, in silence. */
    if (decoded == 0) {
        memset(run->samples, 0, (size_t)run->frames * frame_size);
    } else if (run->frames > 0) {
        memmove(run->samples, run->samples + (first - in->first) * info.channels,
                (size_t)run->frames * frame_size);
    }

    return true;
}

const dn_codec dn_mp3_codec = {open_mp3, close_mp3, seek_mp3, read_mp3};
