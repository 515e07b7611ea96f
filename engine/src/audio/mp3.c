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
    uint32_t offset;
    int16_t skipped, frames; /* the encoder's silence at its start, and then the sound */
    int64_t first;           /* the frame of the file at which that comes */
} packet;

typedef struct mp3 {
    drmp3dec decoder;
    const uint8_t *bytes;
    size_t size;
    packet *packets; /* an array of core/array.h */
    size_t next;
    int64_t wanted; /* the frame at which the next read starts */
} mp3;

/* An encoder puts silence before and after the sound, which would be a gap in a loop. A packet with
 * a Xing header says how much, for those that follow it. Joined files have one each. */
typedef struct trimming {
    int64_t at; /* all are in frames, from the end of that packet */
    int64_t start, end, total;
} trimming;

/* An ID3v2 tag may hold a picture, in which anything can look like a packet. */
static size_t skip_tags(const mp3 *self, size_t at) {
    while (at + 10 <= self->size) {
        const uint8_t *tag = self->bytes + at;

        if (memcmp(tag, "TAG", 3) == 0) {
            at += 128;
        } else if (memcmp(tag, "ID3", 3) == 0) {
            at += 10u + (size_t)((tag[6] & 127) << 21 | tag[7] << 14 | tag[8] << 7 | tag[9]);
        } else {
            break;
        }
    }

    return at;
}

/* The size of a whole layer III packet that starts there, or zero. The free format gives none. */
static size_t packet_size(const mp3 *self, size_t at) {
    static const int kilobits[2][16] = {
        {0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160},
        {0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320}};
    static const int rates[4][4] = {
        {11025, 12000, 8000}, {0}, {22050, 24000, 16000}, {44100, 48000, 32000}};

    if (at + 4 > self->size || self->bytes[at] != 0xFF || (self->bytes[at + 1] & 0xE6) != 0xE2) {
        return 0;
    }

    const uint8_t *header = self->bytes + at;
    int version = header[1] >> 3 & 3;
    int rate = rates[version][header[2] >> 2 & 3];
    int bytes = (version == 3 ? 144000 : 72000) * kilobits[version == 3][header[2] >> 4];
    size_t size = rate && bytes ? (size_t)(bytes / rate + (header[2] >> 1 & 1)) : 0;

    return at + size <= self->size ? size : 0;
}

/* The decoder takes a packet only if another follows it, or nothing does, so a tag or junk would
 * cost the packet before it. It is shown only `size` bytes, or else searches. */
static int decode_at(mp3 *self, size_t at, size_t size, float *samples, drmp3dec_frame_info *info) {
    size_t rest = self->size - at < SEARCH_SIZE ? self->size - at : SEARCH_SIZE;

    *info = (drmp3dec_frame_info){0};
    return drmp3dec_decode_frame(&self->decoder, self->bytes + at, (int)(size ? size : rest),
                                 samples, info);
}

/* Moves `at` to the next packet, and returns its size, or zero if there is none. */
static size_t find_packet(mp3 *self, size_t *at, drmp3dec_frame_info *info) {
    for (*at = skip_tags(self, *at); *at < self->size; *at += SEARCH_SIZE / 2) {
        size_t size = packet_size(self, *at);
        bool is_sure = (self->packets && info->hz != 0) || packet_size(self, *at + size) > 0;

        decode_at(self, *at, is_sure ? size : 0, NULL, info);
        size_t end = *at + (size_t)info->frame_bytes;

        if (info->hz != 0) {
            size_t start = *at; /* after any junk that the search passed */

            while (start < end && packet_size(self, start) != end - start) {
                start++;
            }

            *at = start < end ? start : *at;
            return end - *at;
        }

        /* Any file at all comes here, and one that does not start as an MP3 is not one. */
        if (!self->packets) {
            break;
        }
    }

    return 0;
}

static int frames_in(const drmp3dec_frame_info *info) {
    return info->layer == 1 ? 384 : (info->layer == 3 && info->hz < 32000 ? 576 : 1152);
}

/* Returns what follows the name of a Xing header, whose place depends on the kind of packet. Only
 * zeros come before it, which tells it from the same letters in a packet of sound. */
static const uint8_t *find_xing_header(const uint8_t *bytes, size_t size) {
    for (size_t at = 6; at <= 38 && at + 12 <= size; at++) {
        if (bytes[at] != 0) {
            bool is_xing = memcmp(bytes + at, "Xing", 4) == 0 || memcmp(bytes + at, "Info", 4) == 0;
            return is_xing ? bytes + at + 4 : NULL;
        }
    }

    return NULL;
}

/* The amounts of silence are in LAME's tag, which follows the header's optional fields. */
static trimming read_trimming(const uint8_t *xing, const uint8_t *end, int packet_frames) {
    int flags = xing[3];
    int tag_at = 4 + (flags & 1) * 4 + (flags & 2) * 2 + (flags & 4) * 25 + (flags & 8) / 2;
    trimming trim = {.at = -packet_frames};

    if (end - xing >= tag_at + 24 && xing[tag_at] != 0) {
        const uint8_t *counts = xing + tag_at + 21;
        int64_t packets = flags & 1 ? xing[5] << 16 | xing[6] << 8 | xing[7] : 0;

        trim.total = packets * packet_frames;
        trim.start = (counts[0] << 4 | counts[1] >> 4) + DECODER_DELAY;
        trim.end = trim.total - ((counts[1] & 15) << 8 | counts[2]) + DECODER_DELAY;
    }

    return trim;
}

/* What of the next `frames` is sound. */
static packet trim_packet(trimming *trim, int frames) {
    int64_t from = trim->start - trim->at;
    int64_t to = trim->at >= 0 && trim->at < trim->total ? trim->end - trim->at : frames;

    from = from < 0 ? 0 : (from > frames ? frames : from);
    to = to < from ? from : (to > frames ? frames : to);
    trim->at += frames;
    return (packet){.skipped = (int16_t)from, .frames = (int16_t)(to - from)};
}

static void list_packets(mp3 *self, dn_file_format *format) {
    dn_audio_format *audio = &format->audio;
    drmp3dec_frame_info info = {0};
    trimming trim = {0};
    double frames = 0; /* at the first packet's rate */

    for (size_t at = 0, size; (size = find_packet(self, &at, &info)) > 0; at += size) {
        const uint8_t *xing = find_xing_header(self->bytes + at, size);
        if (xing) {
            trim = read_trimming(xing, self->bytes + at + size, frames_in(&info));
        }

        packet found = trim_packet(&trim, frames_in(&info));
        found.offset = (uint32_t)at;
        found.first = (int64_t)frames;
        arrput(self->packets, found);

        audio->rate = audio->rate ? audio->rate : info.hz;
        audio->channels = info.channels > audio->channels ? info.channels : audio->channels;
        frames += (double)found.frames * audio->rate / info.hz;
        format->changes_rate |= info.hz != audio->rate;

        /* Some encoders count the header's own packet. */
        format->is_cut_short = trim.at + frames_in(&info) < trim.total;
    }

    audio->frames = (int64_t)frames;
}

static void close_mp3(void *file) {
    arrfree(((mp3 *)file)->packets);
    dn_free(file);
}

static void seek_mp3(void *file, int64_t frame) {
    mp3 *self = file;
    size_t low = 0;

    self->wanted = frame;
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

/* Any file without the signature of another format comes here. */
static const char *explain_lack_of_packets(const uint8_t *bytes, size_t size) {
    if (size == 0) {
        return "the file is empty";
    }

    if (size >= 4 && memcmp(bytes, "fLaC", 4) == 0) {
        return "the file is FLAC; save it as Ogg Vorbis";
    }

    bool starts_as_mp3 = size >= 3 && (memcmp(bytes, "ID3", 3) == 0 ||
                                       (bytes[0] == 0xFF && (bytes[1] & 0xE6) == 0xE2));
    return starts_as_mp3 ? "the MP3 file is damaged: it has no whole frame"
                         : "not a WAV, Ogg or MP3 file";
}

static void *open_mp3(const uint8_t *bytes, size_t size, dn_file_format *format) {
    mp3 *self = dn_alloc(sizeof *self);

    self->bytes = bytes;
    self->size = size;
    list_packets(self, format);

    if (!self->packets) {
        close_mp3(self);
        dn_fail("%s", explain_lack_of_packets(bytes, size));
        return NULL;
    }

    seek_mp3(self, 0);
    return self;
}

static bool read_mp3(void *file, dn_sample_run *run) {
    mp3 *self = file;
    if (self->next >= arrlenu(self->packets)) {
        return false;
    }

    const packet *in = &self->packets[self->next++];
    drmp3dec_frame_info info;

    int decoded = decode_at(self, in->offset, packet_size(self, in->offset), run->samples, &info);
    if (info.hz == 0) {
        return true;
    }

    int64_t unwanted = self->wanted > in->first ? self->wanted - in->first : 0;
    size_t frame_size = (size_t)info.channels * sizeof(float);

    run->rate = info.hz;
    run->channels = info.channels;
    run->frames = in->frames > unwanted ? (int)(in->frames - unwanted) : 0;
    memcpy(run->speakers, info.channels == 1 ? "C" : "LR", 2);

    /* A damaged packet keeps its time, in silence. */
    if (decoded == 0) {
        memset(run->samples, 0, (size_t)run->frames * frame_size);
    } else if (run->frames > 0) {
        memmove(run->samples, run->samples + (in->skipped + unwanted) * info.channels,
                (size_t)run->frames * frame_size);
    }

    return true;
}

const dn_codec dn_mp3_codec = {open_mp3, close_mp3, seek_mp3, read_mp3};
