#include "audio/assets.h"

#include "audio/decoder.h"
#include "audio/state.h"
#include "core/refuse.h"
#include "data/file.h"
#include "dunlin/memory.h"

#include <string.h>

enum {
    SAMPLE_LIMIT = DN_FILE_SIZE_LIMIT / sizeof(int16_t),
    DEFAULT_VOICES = 4,
    SHORTEST_STREAMED_LOOP = 1024, /* frames */
};

typedef struct dn_sound_options {
    double loop_start, loop_end; /* in seconds; negative if the manifest gives none */
    int voices;
} dn_sound_options;

DN_TYPE_DEFINE(dn_sound_options,
               DN_FIELDS(DN_FIELD(dn_sound_options, loop_start, .max = 1e6),
                         DN_FIELD(dn_sound_options, loop_end, .max = 1e6),
                         DN_FIELD(dn_sound_options, voices, .min = 1, .max = DN_VOICE_LIMIT)),
               DN_DEFAULTS(dn_sound_options, {-1, -1, DEFAULT_VOICES}));

dn_audio_asset *dn_audio_asset_hold(dn_audio_asset *asset) {
    asset->holds++;
    return asset;
}

void dn_audio_asset_release(dn_audio_asset *asset) {
    if (asset && --asset->holds == 0) {
        dn_free(asset->samples);
        dn_free(asset->file);
        dn_free(asset);
    }
}

static dn_audio_asset *create_asset(dn_audio_format format, bool with_samples) {
    size_t most = format.channels == 2 ? SAMPLE_LIMIT / 2 : SAMPLE_LIMIT;
    if (with_samples && (uint64_t)format.frames > most) {
        dn_fail("the sound is over the limit of 256 MiB once decoded; play it as music");
        return NULL;
    }

    dn_audio_asset *asset = dn_alloc(sizeof *asset);
    *asset = (dn_audio_asset){.holds = 1, .voice_limit = DEFAULT_VOICES, .format = format};
    return asset;
}

static void allocate_samples(dn_audio_asset *asset) {
    size_t count = (size_t)asset->format.frames * (size_t)asset->format.channels;
    asset->samples = dn_alloc(count * sizeof *asset->samples);
}

/* A stretch of a file that has one rate. */
typedef struct stretch {
    dn_audio_decoder *decoder;
    int rate;
    size_t frames; /* read so far */
} stretch;

static size_t read_stretch(void *user, int16_t *samples, size_t frames) {
    stretch *from = user;
    bool goes_on = dn_decoder_rate(from->decoder) == from->rate;
    size_t count = goes_on ? dn_decoder_read(from->decoder, samples, frames) : 0;

    from->frames += count;
    return count;
}

/* Writes the next stretch at the asset's own rate, and returns how many frames that made. */
static size_t convert_stretch(stretch *from, const dn_audio_format *to, int16_t *out, size_t room) {
    dn_resampler resampler = {.read = read_stretch, .user = from, .channels = to->channels};
    double speed = (double)from->rate / to->rate;
    size_t done = 0;

    while (done < room && !dn_resampler_has_ended(&resampler)) {
        dn_stereo_block block;
        dn_resampler_run(&resampler, speed, &block, DN_MIX_BLOCK);

        for (int i = 0; i < DN_MIX_BLOCK && done < room; i++, done++) {
            for (int side = 0; side < to->channels; side++) {
                *out++ = dn_sample_of(side == 0 ? block.left[i] : block.right[i]);
            }
        }
    }

    return (size_t)fmin((double)from->frames / speed, (double)done);
}

static void decode_whole(dn_audio_decoder *decoder, dn_audio_asset *asset) {
    const dn_audio_format *format = &asset->format;
    size_t total = (size_t)format->frames;

    allocate_samples(asset);

    for (size_t done = 0; done < total && dn_decoder_rate(decoder) > 0;) {
        stretch next = {decoder, dn_decoder_rate(decoder), 0};
        int16_t *out = asset->samples + done * (size_t)format->channels;

        done += next.rate == format->rate ? dn_decoder_read(decoder, out, total - done)
                                          : convert_stretch(&next, format, out, total - done);
    }
}

/* A loop that has no end runs to the file's. */
static bool settle_loop(dn_audio_format *format) {
    format->loop_end = format->loop_end == 0 ? format->frames : format->loop_end;

    /* Some tools give the frame after the last. */
    format->loop_end -= format->loop_end == format->frames + 1;

    return (format->loop_start >= 0 && format->loop_start < format->loop_end &&
            format->loop_end <= format->frames) ||
           dn_fail("the loop from frame %lld to %lld is not within the sound's %lld frames",
                   (long long)format->loop_start, (long long)format->loop_end,
                   (long long)format->frames);
}

/* The manifest's points come before the file's, which another tool may have left wrong. */
static bool choose_loop(const dn_load *load, dn_audio_format *format) {
    const dn_sound_options *options = load->options;
    bool is_given = options->loop_start >= 0 || options->loop_end >= 0;

    if (is_given) {
        format->loop_start = llround(fmax(options->loop_start, 0) * format->rate);
        format->loop_end = llround(fmax(options->loop_end, 0) * format->rate);
        return settle_loop(format) || dn_fail_in("the manifest's loop_start and loop_end");
    }

    if (!settle_loop(format)) {
        dn_log(DN_LOG_WARNING, "%s: %s; the whole file will loop", load->path, dn_error());
        format->loop_start = 0;
        format->loop_end = format->frames;
    }

    return true;
}

static bool accept_cut(const dn_load *load) {
    if (load->replaces) {
        return dn_fail("the file is cut short");
    }

    dn_log(DN_LOG_WARNING, "%s: the file is cut short; what is there will play", load->path);
    return true;
}

/* Music that changes its rate is decoded whole too, so that a voice has only one. So is music with
 * a tiny loop, for which a decoder could not seek often enough to keep up. */
static void *decode(const dn_load *load, bool is_music) {
    const dn_audio *audio = load->user;
    dn_file_format format;
    dn_audio_decoder *decoder = dn_decoder_open(load->bytes, load->size, &format);

    bool is_sound =
        decoder && (!format.is_cut_short || accept_cut(load)) && choose_loop(load, &format.audio);
    bool is_whole = !is_music || format.changes_rate ||
                    format.audio.loop_end - format.audio.loop_start < SHORTEST_STREAMED_LOOP;
    dn_audio_asset *asset = is_sound ? create_asset(format.audio, is_whole) : NULL;

    if (asset && audio->is_audible && is_whole) {
        decode_whole(decoder, asset);
    } else if (asset && audio->is_audible) {
        asset->file = memcpy(dn_realloc(NULL, load->size), load->bytes, load->size);
        asset->file_size = load->size;
    }

    dn_decoder_close(decoder);
    return asset;
}

static void *decode_sound(const dn_load *load) {
    return decode(load, false);
}

static void *decode_music(const dn_load *load) {
    return decode(load, true);
}

static void *finish_asset(const dn_load *load) {
    const dn_sound_options *options = load->options;
    dn_audio_asset *sound = load->decoded;

    sound->voice_limit = options->voices;
    return sound;
}

static void discard_asset(void *decoded) {
    dn_audio_asset_release(decoded);
}

static void destroy_asset(void *asset, void *user) {
    (void)user;
    dn_audio_asset_release(asset);
}

bool dn_audio_add_loaders(dn_audio *audio, dn_resources *resources) {
    dn_loader_desc sound = {
        .kind = "sound",
        .suffixes = ".wav",
        .options = DN_TYPE(dn_sound_options),
        .decode = decode_sound,
        .discard = discard_asset,
        .create = finish_asset,
        .destroy = destroy_asset,
        .placeholder = &audio->silence,
        .user = audio,
    };
    dn_loader_desc music = sound;

    audio->silence = (dn_audio_asset){.holds = 1, .voice_limit = DN_VOICE_LIMIT};
    music.kind = "music";
    music.suffixes = ".ogg .mp3";
    music.decode = decode_music;

    return dn_resources_add_loader(resources, &sound) && dn_resources_add_loader(resources, &music);
}

static bool check_samples(const dn_samples_desc *desc, dn_audio_format *format) {
    if (!desc || !desc->name || !desc->samples) {
        return dn_fail("%s is NULL", !desc ? "desc" : desc->name ? "`samples`" : "`name`");
    }

    if (desc->frames == 0) {
        return dn_fail("`frames` is zero");
    }

    if (desc->voices < 0 || desc->voices > DN_VOICE_LIMIT) {
        return dn_fail("%d voices are not from 1 to %d", desc->voices, DN_VOICE_LIMIT);
    }

    *format = (dn_audio_format){desc->rate ? desc->rate : DN_MIX_RATE, desc->stereo ? 2 : 1,
                                (int64_t)desc->frames, (int64_t)desc->loop_start,
                                (int64_t)desc->loop_end};
    return dn_check_rate(format->rate) && settle_loop(format);
}

dn_id dn_sound_define(dn_assets *assets, const dn_samples_desc *desc) {
    dn_audio_format format = {0};
    dn_audio_asset *sound = check_samples(desc, &format) ? create_asset(format, true) : NULL;

    if (!sound) {
        (void)DN_REFUSE("%s", dn_error());
        return 0;
    }

    allocate_samples(sound);
    for (size_t i = 0; i < desc->frames * (size_t)format.channels; i++) {
        sound->samples[i] = dn_sample_of(desc->samples[i] * 32768);
    }

    sound->voice_limit = desc->voices ? desc->voices : DEFAULT_VOICES;

    dn_id id = dn_assets_put(assets, "sound", desc->name, sound);
    if (id == 0) {
        (void)DN_REFUSE("%s", dn_error());
        dn_audio_asset_release(sound);
    }

    return id;
}
