/* A scene's side of audio: its listener and its voices. */
#include "audio/state.h"

#include "core/causes.h"
#include "core/hash.h"
#include "dunlin/memory.h"

#include <string.h>

enum {
    DEFAULT_RANGE = 1000,
    LONGEST_BUFFER = 10, /* seconds */
};

bool dn_sounds_check(const dn_sounds *sounds, const dn_named_number *numbers, const char *call) {
    return !DN_REFUSED_NULL_FOR(call, sounds) &&
           (dn_check_finite(numbers) || dn_refuse_with_error(call));
}

static void for_each_effect(dn_sounds *sounds, void (*visit)(dn_effect *effect)) {
    dn_audio *audio = sounds->audio;
    dn_monitor_lock(audio->mixer.lock);

    for (int i = 0; audio->is_audible && i < DN_EFFECT_SLOTS; i++) {
        if (audio->effects[i].owner == sounds) {
            visit(&audio->effects[i]);
        }
    }

    dn_monitor_unlock(audio->mixer.lock);
}

static void restart_loop(dn_effect *old, dn_audio_asset *sound) {
    dn_effect was = *old;
    dn_effect_drop(old);

    dn_effect *fresh = dn_effect_make_room(was.owner, sound, &was.desc);
    if (fresh) {
        *fresh = was;
        fresh->desc.fade = DN_QUICKEST_RAMP;
        dn_effect_start(fresh, dn_audio_source_of_asset(sound, sound->format, true, 0),
                        was.voice.bus);
        fresh->voice.volume = was.voice.volume;
        fresh->voice.pitch = was.voice.pitch;
    }
}

/* One placeholder stands in for every missing file, so only the ID tells those apart. */
static bool plays_reloaded(const dn_effect *effect, const dn_reloaded *reloaded) {
    if (reloaded->previous) {
        return effect->voice.source.asset == reloaded->previous;
    }

    return dn_effect_awaits_file(effect) && effect->sound == reloaded->id &&
           strcmp(reloaded->kind, "sound") == 0;
}

/* A passing sound ends as it began, but a loop would never be heard to change. */
static void restart_loops(const dn_reloaded *reloaded) {
    dn_sounds *sounds = reloaded->user;
    dn_audio *audio = sounds->audio;

    if (strcmp(reloaded->kind, "music") == 0) {
        dn_music_reload(audio, reloaded->id, reloaded->asset);
    }

    dn_monitor_lock(audio->mixer.lock);

    for (int i = 0; i < DN_EFFECT_SLOTS; i++) {
        dn_effect *effect = &audio->effects[i];

        if (effect->owner == sounds && plays_reloaded(effect, reloaded) && effect->desc.loop &&
            !effect->voice.is_stopping) {
            restart_loop(effect, reloaded->asset);
        }
    }

    dn_monitor_unlock(audio->mixer.lock);
}

dn_sounds *dn_sounds_create(const dn_sounds_desc *desc) {
    dn_sounds *sounds = dn_alloc(sizeof *sounds);

    sounds->audio = desc->audio;
    sounds->assets = desc->assets;
    sounds->range = DEFAULT_RANGE;
    dn_assets_listen(desc->assets, restart_loops, sounds);
    return sounds;
}

static void leave_scene(dn_effect *effect) {
    if (!effect->desc.detached) {
        dn_effect_drop(effect);
    }

    effect->owner = NULL;
}

void dn_sounds_destroy(dn_sounds *sounds) {
    if (sounds) {
        for_each_effect(sounds, leave_scene);
        dn_assets_unlisten(sounds->assets, restart_loops, sounds);
        dn_free(sounds);
    }
}

void dn_sounds_set_paused(dn_sounds *sounds, bool paused) {
    if (sounds->paused != paused) {
        sounds->paused = paused;
        for_each_effect(sounds, dn_effect_follow_scene);
    }
}

void dn_sounds_set_listener(dn_sounds *sounds, dn_vec2 position) {
    if (dn_sounds_check(sounds, DN_NUMBERS({"position.x", position.x}, {"position.y", position.y}),
                        __func__)) {
        sounds->listener = position;
        for_each_effect(sounds, dn_effect_follow_scene);
    }
}

void dn_sounds_set_range(dn_sounds *sounds, float range) {
    if (!dn_sounds_check(sounds, DN_NUMBERS({"range", range}), __func__)) {
        return;
    }

    if (range <= 0) {
        dn_refuse(__func__, "the range must be above zero");
        return;
    }

    sounds->range = range;
    for_each_effect(sounds, dn_effect_follow_scene);
}

/* What dn_sound_play or dn_stream_play has been asked for. */
typedef struct request {
    dn_sound_desc desc;
    dn_id id;              /* zero for a stream */
    dn_audio_asset *sound; /* NULL for a stream */
    dn_stream_desc stream;
    int bus;
} request;

static bool check_request(const dn_sounds *sounds, request *asked, const char *call) {
    const dn_sound_desc *desc = &asked->desc;
    const dn_named_number *numbers = DN_NUMBERS(
        {"position.x", desc->position.x}, {"position.y", desc->position.y}, {"pan", desc->pan},
        {"volume_db", desc->volume_db}, {"semitones", desc->semitones}, {"spread", desc->spread},
        {"fade", desc->fade}, {"buffer", asked->stream.buffer});

    if (!dn_sounds_check(sounds, numbers, call)) {
        return false;
    }

    if (desc->loop && desc->detached) {
        return dn_refuse(call, "a detached sound cannot loop, since nothing could stop it");
    }

    asked->bus = dn_audio_find_bus(sounds->audio, desc->bus, DN_BUS_EFFECTS, call);
    return asked->bus >= 0;
}

static dn_audio_source open_source(const request *asked) {
    const dn_stream_desc *stream = &asked->stream;

    if (asked->sound) {
        dn_audio_format blank = {.rate = DN_MIX_RATE, .channels = 1, .loop_end = DN_MIX_RATE};
        dn_audio_format format = asked->sound->samples ? asked->sound->format : blank;

        return dn_audio_source_of_asset(asked->sound, format, asked->desc.loop, 0);
    }

    /* The resampler reads ahead, and a device takes a whole buffer at once. */
    float seconds = dn_clamp(stream->buffer > 0 ? stream->buffer : 0.1f, 0.05f, LONGEST_BUFFER);
    seconds *= fmaxf(dn_clamp_pitch(exp2f(asked->desc.semitones / 12)), 1);

    return dn_audio_source_of_ring(stream->rate, stream->stereo ? 2 : 1,
                                   (size_t)(seconds * (float)stream->rate) + DN_RESAMPLER_REACH);
}

/* A sound, with all that a voice cannot change once it has started. It is never zero. */
static dn_id identity_of(const request *asked) {
    const dn_sound_desc *desc = &asked->desc;
    int traits[] = {asked->bus,       desc->loop,         desc->detached,
                    desc->positional, asked->stream.rate, asked->stream.stereo};

    return dn_hash_bytes(dn_hash_number(DN_HASH_START, asked->id), traits, sizeof traits) | 1;
}

/* A loop that a rolled-back step had started and stopped starts anew, since it may not stop now. */
static void start(dn_sounds *sounds, const request *asked, dn_voice handle) {
    dn_cue cue;
    bool was_heard = dn_cue_repeats(sounds, identity_of(asked), &cue) && !asked->desc.loop;
    dn_effect *effect = dn_cue_effect(sounds, &cue);

    if (effect && !effect->voice.is_stopping) {
        effect->handle = handle;
        effect->stream = asked->stream;
        effect->cue = cue;
        dn_effect_correct(effect, &asked->desc);
        return;
    }

    effect = was_heard ? NULL : dn_effect_make_room(sounds, asked->sound, &asked->desc);
    if (effect) {
        *effect = (dn_effect){.owner = sounds,
                              .handle = handle,
                              .sound = asked->id,
                              .desc = asked->desc,
                              .stream = asked->stream,
                              .cue = cue};
        dn_effect_start(effect, open_source(asked), asked->bus);
    }
}

/* Handles only count the calls, so they are the same whatever could be played. A loop gets a voice
 * even without a file, so that it can be controlled until a reload brings one. */
static dn_voice play(dn_sounds *sounds, const request *asked) {
    dn_voice handle = {++sounds->voices_issued};
    bool is_loop = asked->desc.loop && (asked->sound || asked->stream.fill);
    bool is_passing = asked->sound && asked->sound->samples && !sounds->audio->is_held;

    if (sounds->audio->is_audible && (is_loop || is_passing)) {
        dn_monitor_lock(sounds->audio->mixer.lock);
        start(sounds, asked, handle);
        dn_monitor_unlock(sounds->audio->mixer.lock);
    }

    return handle;
}

dn_voice dn_sound_play(dn_sounds *sounds, dn_id sound, const dn_sound_desc *desc) {
    request asked = {.desc = desc ? *desc : (dn_sound_desc){0}, .id = sound};
    if (!check_request(sounds, &asked, __func__)) {
        return (dn_voice){0};
    }

    asked.sound = dn_assets_get(sounds->assets, "sound", sound);
    return play(sounds, &asked);
}

dn_voice dn_stream_play(dn_sounds *sounds, const dn_stream_desc *stream,
                        const dn_sound_desc *desc) {
    if (DN_REFUSED_NULL(stream) || DN_REFUSED_NULL(stream->fill)) {
        return (dn_voice){0};
    }

    request asked = {.desc = desc ? *desc : (dn_sound_desc){0}, .stream = *stream};

    asked.desc.loop = true;
    asked.stream.rate = stream->rate ? stream->rate : DN_MIX_RATE;

    if (!dn_check_rate(asked.stream.rate)) {
        dn_refuse(__func__, "%s", dn_error());
        return (dn_voice){0};
    }

    return check_request(sounds, &asked, __func__) ? play(sounds, &asked) : (dn_voice){0};
}

/* Returns with the lock held, unless the call is refused or the voice has ended: then with NULL. */
static dn_effect *lock_effect(dn_sounds *sounds, dn_voice voice, const dn_named_number *numbers,
                              const char *call) {
    if (!dn_sounds_check(sounds, numbers, call) || !sounds->audio->is_audible) {
        return NULL;
    }

    for (int i = 0; i < DN_EFFECT_SLOTS; i++) {
        dn_effect *effect = &sounds->audio->effects[i];

        if (effect->owner == sounds && effect->handle.generation == voice.generation) {
            dn_monitor_lock(sounds->audio->mixer.lock);
            return effect;
        }
    }

    return NULL;
}

static void fade_out(dn_sounds *sounds, dn_voice voice, float seconds, const char *call) {
    dn_effect *effect = lock_effect(sounds, voice, DN_NUMBERS({"seconds", seconds}), call);
    if (!effect) {
        return;
    }

    if (seconds > 0) {
        dn_mixer_voice_stop(&effect->voice, seconds);
    } else {
        dn_effect_drop(effect);
    }

    dn_monitor_unlock(sounds->audio->mixer.lock);
}

void dn_voice_stop(dn_sounds *sounds, dn_voice voice) {
    fade_out(sounds, voice, 0, __func__);
}

void dn_voice_fade_out(dn_sounds *sounds, dn_voice voice, float seconds) {
    fade_out(sounds, voice, seconds, __func__);
}

static void fade_to(dn_sounds *sounds, dn_voice voice, float volume, float seconds,
                    const char *call) {
    dn_effect *effect =
        lock_effect(sounds, voice, DN_NUMBERS({"volume", volume}, {"seconds", seconds}), call);

    if (effect) {
        dn_mixer_voice_set(&effect->voice, &effect->voice.volume, dn_clamp(volume, 0, 1), seconds);
        dn_monitor_unlock(sounds->audio->mixer.lock);
    }
}

void dn_voice_set_volume(dn_sounds *sounds, dn_voice voice, float volume) {
    fade_to(sounds, voice, volume, 0, __func__);
}

void dn_voice_fade_to(dn_sounds *sounds, dn_voice voice, float volume, float seconds) {
    fade_to(sounds, voice, volume, seconds, __func__);
}

void dn_voice_set_pitch(dn_sounds *sounds, dn_voice voice, float pitch) {
    dn_effect *effect = lock_effect(sounds, voice, DN_NUMBERS({"pitch", pitch}), __func__);

    if (effect) {
        effect->voice.pitch = dn_clamp_pitch(pitch * effect->spread);
        dn_monitor_unlock(sounds->audio->mixer.lock);
    }
}

void dn_voice_set_position(dn_sounds *sounds, dn_voice voice, dn_vec2 position) {
    dn_effect *effect =
        lock_effect(sounds, voice,
                    DN_NUMBERS({"position.x", position.x}, {"position.y", position.y}), __func__);

    if (effect) {
        effect->desc.positional = true;
        effect->desc.position = position;
        dn_effect_follow_scene(effect);
        dn_monitor_unlock(sounds->audio->mixer.lock);
    }
}
