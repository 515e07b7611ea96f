/* Ogg Vorbis files, through libvorbisfile. A chained file is several streams, its links, one after
 * another; each may have its own rate and channels. */
#include "audio/decoder.h"

#include "core/string.h"
#include "dunlin/log.h"
#include "dunlin/memory.h"

#include <stdio.h>
#include <string.h>

#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

typedef struct ogg {
    OggVorbis_File vorbis;
    const uint8_t *bytes;
    size_t size, at;
    bool is_past_end;
} ogg;

static size_t read_bytes(void *out, size_t size, size_t count, void *user) {
    ogg *self = user;
    size_t taken = size * count < self->size - self->at ? size * count : self->size - self->at;

    memcpy(out, self->bytes + self->at, taken);
    self->at += taken;
    return taken / size;
}

static int seek_bytes(void *user, ogg_int64_t offset, int whence) {
    ogg *self = user;
    int64_t from = whence == SEEK_SET ? 0 : (int64_t)(whence == SEEK_CUR ? self->at : self->size);

    if (offset < -from || offset > (int64_t)self->size - from) {
        return -1;
    }

    self->at = (size_t)(from + offset);
    return 0;
}

static long tell_bytes(void *user) {
    return (long)((const ogg *)user)->at;
}

/* Zero if the file lacks the tag, and -1 if it is no count. */
static int64_t frames_in_tag(ogg *self, const char *name) {
    const char *text = vorbis_comment_query(ov_comment(&self->vorbis, 0), name, 0);
    int64_t frames = 0;

    return !text || (dn_string_to_int(text, &frames) && frames >= 0 && frames <= INT32_MAX) ? frames
                                                                                            : -1;
}

static void read_loop(ogg *self, dn_audio_format *format) {
    int64_t length = frames_in_tag(self, "LOOPLENGTH");

    format->loop_start = frames_in_tag(self, "LOOPSTART");
    format->loop_end = length > 0 ? format->loop_start + length
                                  : (length < 0 ? length : frames_in_tag(self, "LOOPEND"));
}

/* Goes from page to page, counting the runs of those that begin a stream. */
static long count_links(const ogg *self) {
    enum {
        HEADER_SIZE = 27 /* the last of its bytes counts the segments, whose sizes follow */
    };
    long links = 0;
    bool did_begin = false;

    for (size_t at = 0; at + HEADER_SIZE + 255 <= self->size;) {
        const uint8_t *page = self->bytes + at;
        const uint8_t *body = page + HEADER_SIZE + page[HEADER_SIZE - 1];
        if (memcmp(page, "OggS", 4) != 0) {
            break;
        }

        links += (page[5] & 2) && !did_begin;
        did_begin = page[5] & 2;

        for (const uint8_t *size = page + HEADER_SIZE; size < body; size++) {
            at += *size;
        }

        at += (size_t)(body - page);
    }

    return links;
}

static bool read_links(ogg *self, dn_file_format *format) {
    dn_audio_format *audio = &format->audio;

    /* The library tells links apart by their serial numbers, and would play only a part. */
    if (count_links(self) > ov_streams(&self->vorbis)) {
        return dn_fail("the Ogg file joins streams that have the same serial number, which Ogg "
                       "forbids; encode them as one");
    }

    for (int link = 0; link < ov_streams(&self->vorbis); link++) {
        const vorbis_info *info = ov_info(&self->vorbis, link);
        int64_t frames = ov_pcm_total(&self->vorbis, link);

        if (!dn_check_channels(info->channels) || !dn_check_rate(info->rate)) {
            return false;
        }

        if (frames > INT32_MAX) {
            return dn_fail("the Ogg file is damaged: it gives an impossible length");
        }

        audio->rate = link == 0 ? (int)info->rate : audio->rate;
        audio->channels = info->channels > audio->channels ? info->channels : audio->channels;
        audio->frames += frames * audio->rate / info->rate;
        format->changes_rate |= info->rate != audio->rate;
    }

    return true;
}

/* A whole file ends with a page that says so. */
static bool is_cut_short(const ogg *self) {
    size_t tail = self->size < 1 << 17 ? self->size : 1 << 17;
    ogg_sync_state sync;
    ogg_page page;
    bool has_ended = false;

    ogg_sync_init(&sync);
    memcpy(ogg_sync_buffer(&sync, (long)tail), self->bytes + self->size - tail, tail);
    ogg_sync_wrote(&sync, (long)tail);

    for (int found; (found = ogg_sync_pageout(&sync, &page)) != 0;) {
        has_ended = found > 0 ? ogg_page_eos(&page) : has_ended;
    }

    ogg_sync_clear(&sync);
    return !has_ended;
}

static void close_ogg(void *file) {
    ov_clear(&((ogg *)file)->vorbis);
    dn_free(file);
}

/* The first packet names the codec. It follows the first page's header and table of segments. */
static bool starts_with(const ogg *self, const char *signature) {
    enum {
        PAGE_HEADER_SIZE = 27
    };
    size_t at = self->size < PAGE_HEADER_SIZE
                    ? self->size
                    : (size_t)PAGE_HEADER_SIZE + self->bytes[PAGE_HEADER_SIZE - 1];

    return at + strlen(signature) <= self->size &&
           memcmp(self->bytes + at, signature, strlen(signature)) == 0;
}

static void explain_failure_to_open(ogg *self) {
    if (starts_with(self, "OpusHead")) {
        dn_fail("the Ogg file holds Opus; save it as Ogg Vorbis");
    } else if (starts_with(self, "\177FLAC")) {
        dn_fail("the Ogg file holds FLAC; save it as Ogg Vorbis");
    } else if (is_cut_short(self)) {
        dn_fail("the Ogg file is cut short, after %zu bytes", self->size);
    } else if (starts_with(self, "\001vorbis")) {
        dn_fail("the start of the Ogg file is damaged");
    } else {
        dn_fail("the Ogg file is not Vorbis; save it as Ogg Vorbis");
    }
}

static void *open_ogg(const uint8_t *bytes, size_t size, dn_file_format *format) {
    ov_callbacks memory = {read_bytes, seek_bytes, NULL, tell_bytes};
    ogg *self = dn_alloc(sizeof *self);

    self->bytes = bytes;
    self->size = size;

    int status = ov_open_callbacks(self, &self->vorbis, NULL, 0, memory);
    if (status != 0) {
        explain_failure_to_open(self);
    }

    if (status != 0 || !read_links(self, format)) {
        close_ogg(self);
        return NULL;
    }

    /* Opening a chain of short links leaves the library at the last one. */
    self->is_past_end = ov_streams(&self->vorbis) > 1 && ov_pcm_seek(&self->vorbis, 0) != 0;

    read_loop(self, &format->audio);
    format->is_cut_short = is_cut_short(self);
    return self;
}

static void seek_ogg(void *file, int64_t frame) {
    ogg *self = file;
    self->is_past_end = ov_pcm_seek(&self->vorbis, frame) != 0;
}

static bool read_ogg(void *file, dn_sample_run *run) {
    /* Section 4.3.9 of the Vorbis I specification. */
    static const char speakers[][DN_CHANNEL_LIMIT + 1] = {"C",     "LR",     "LCR",     "LRlr",
                                                          "LCRlr", "LCRlrB", "LCRlrcB", "LCRlrlrB"};
    ogg *self = file;
    float **rows = NULL;
    int link = 0;

    /* A hole is a damaged page, after which the file goes on. */
    long frames = self->is_past_end ? 0 : ov_read_float(&self->vorbis, &rows, DN_RUN_FRAMES, &link);
    if (frames <= 0) {
        return frames == OV_HOLE;
    }

    const vorbis_info *info = ov_info(&self->vorbis, link);
    run->rate = (int)info->rate;
    run->channels = info->channels;
    run->frames = (int)frames;
    memcpy(run->speakers, speakers[info->channels - 1], sizeof run->speakers);

    for (int i = 0; i < run->frames; i++) {
        for (int channel = 0; channel < run->channels; channel++) {
            run->samples[i * run->channels + channel] = rows[channel][i];
        }
    }

    return true;
}

const dn_codec dn_ogg_codec = {open_ogg, close_ogg, seek_ogg, read_ogg};
