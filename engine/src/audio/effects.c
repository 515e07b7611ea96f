/* Sharing the voices among sound effects. */
#include "audio/state.h"

/* The gain of each side. Pan only turns the far one down. */
static dn_vec2 sides_of(const dn_sounds *owner, const dn_sound_desc *desc) {
    float pan = dn_clamp(desc->pan, -1, 1);
    float gain = 1;

    if (desc->positional) {
        dn_vec2 away = dn_vec2_sub(desc->position, owner->listener);
        gain = fmaxf(0, 1 - dn_vec2_length(away) / owner->range);
        pan = dn_clamp(away.x / owner->range, -1, 1);
    }

    return (dn_vec2){gain * fminf(1, 1 - pan), gain * fminf(1, 1 + pan)};
}

void dn_effect_follow_scene(dn_effect *effect) {
    dn_mixer_voice *voice = &effect->voice;
    dn_vec2 sides = sides_of(effect->owner, &effect->desc);
    bool is_held = effect->owner->paused && !effect->desc.detached;

    dn_mixer_voice_set(voice, &voice->left, sides.x, 0);
    dn_mixer_voice_set(voice, &voice->right, sides.y, 0);
    dn_mixer_voice_set(voice, &voice->running, is_held ? 0 : 1, 0);
}

static float first_pitch(const dn_effect *effect) {
    return dn_clamp_pitch(exp2f(effect->desc.semitones / 12) * effect->spread);
}

void dn_effect_start(dn_effect *effect, dn_audio_source source, int bus) {
    dn_audio *audio = effect->owner->audio;
    const dn_sound_desc *desc = &effect->desc;
    dn_mixer_voice *voice = &effect->voice;

    effect->order = ++audio->effects_played;
    effect->spread =
        exp2f(dn_clamp(desc->spread, -48, 48) * dn_random_float(&audio->spreads, -1, 1) / 12);

    dn_mixer_add(&audio->mixer, voice, source, bus, desc->fade);
    voice->volume = dn_ramp_at(dn_volume_of_decibels(desc->volume_db));
    voice->pitch = first_pitch(effect);
    dn_effect_follow_scene(effect);
}

/* What is asked for as before stays as later steps left it, since those will follow again. */
void dn_effect_correct(dn_effect *effect, const dn_sound_desc *desc) {
    dn_mixer_voice *voice = &effect->voice;

    if (desc->volume_db != effect->desc.volume_db) {
        effect->desc.volume_db = desc->volume_db;
        dn_mixer_voice_set(voice, &voice->volume, dn_volume_of_decibels(desc->volume_db), 0);
    }

    if (desc->semitones != effect->desc.semitones) {
        effect->desc.semitones = desc->semitones;
        voice->pitch = first_pitch(effect);
    }

    effect->desc.pan = desc->pan;
    effect->desc.position = desc->positional ? desc->position : effect->desc.position;
    dn_effect_follow_scene(effect);
}

void dn_effect_drop(dn_effect *effect) {
    dn_mixer_voice_stop(&effect->voice, 0);
    effect->owner = NULL;
    effect->has_given_way = true;
}

bool dn_effect_awaits_file(const dn_effect *effect) {
    return effect->owner && effect->voice.source.asset == &effect->owner->audio->silence;
}

static dn_effect *older(dn_effect *oldest, dn_effect *other) {
    return !oldest || other->order < oldest->order ? other : oldest;
}

/* A free slot, or else the quietest of those that are falling silent. */
static dn_effect *take_slot(dn_audio *audio) {
    dn_effect *best = NULL;

    for (int i = 0; i < DN_EFFECT_SLOTS; i++) {
        dn_effect *effect = &audio->effects[i];

        if (!dn_mixer_voice_is_live(&effect->voice)) {
            best = effect;
            break;
        }

        if (effect->has_given_way &&
            (!best || effect->voice.presence.value < best->voice.presence.value)) {
            best = effect;
        }
    }

    if (best) {
        dn_mixer_remove(&audio->mixer, &best->voice);
        *best = (dn_effect){0};
    }

    return best;
}

/* A scene's limit for a sound leaves alone the voices of the scenes paused beneath it. */
dn_effect *dn_effect_make_room(dn_sounds *owner, const dn_audio_asset *sound,
                               const dn_sound_desc *desc) {
    dn_effect *oldest_alike = NULL;
    dn_effect *oldest_passing = NULL;
    dn_effect *oldest_silent = NULL;
    int alike = 0;
    int playing = 0;

    for (int i = 0; i < DN_EFFECT_SLOTS; i++) {
        dn_effect *effect = &owner->audio->effects[i];
        if (!dn_mixer_voice_is_live(&effect->voice) || effect->has_given_way) {
            continue;
        }

        playing++;

        if (sound && effect->voice.source.asset == sound && effect->owner == owner) {
            oldest_alike = older(oldest_alike, effect);
            alike++;
        }

        if (!effect->desc.loop || effect->voice.is_stopping) {
            oldest_passing = older(oldest_passing, effect);
        }

        if (dn_effect_awaits_file(effect)) {
            oldest_silent = older(oldest_silent, effect);
        }
    }

    bool has_its_share = sound && alike >= sound->voice_limit;
    if (has_its_share || playing >= DN_VOICE_LIMIT) {
        /* A loop without a file is the first to give way, and displaces only its like. */
        bool is_silent = sound == &owner->audio->silence;
        dn_effect *least_missed = oldest_silent || is_silent ? oldest_silent : oldest_passing;
        dn_effect *loser = has_its_share ? oldest_alike : least_missed;
        dn_vec2 sides = sides_of(owner, desc);
        float loudness = (sides.x + sides.y) * dn_volume_of_decibels(desc->volume_db);

        /* A passing sound that cannot be heard must not take the place of another. */
        if (!loser || (loudness == 0 && !desc->loop)) {
            return NULL;
        }

        dn_effect_drop(loser);
    }

    return take_slot(owner->audio);
}

void dn_effects_collect(dn_audio *audio) {
    dn_monitor_lock(audio->mixer.lock);

    for (int i = 0; i < DN_EFFECT_SLOTS; i++) {
        dn_effect *effect = &audio->effects[i];

        /* No step has asked for it again since the scene was rolled back. */
        if (effect->cue.is_undone) {
            dn_effect_drop(effect);
        }

        if (effect->voice.has_ended) {
            dn_mixer_remove(&audio->mixer, &effect->voice);
            *effect = (dn_effect){0};
        }
    }

    dn_monitor_unlock(audio->mixer.lock);
}

static size_t room_in_ring(dn_audio *audio, const dn_effect *effect) {
    const dn_sample_ring *ring = &effect->voice.source.ring;

    dn_monitor_lock(audio->mixer.lock);
    size_t room = effect->voice.has_ended ? 0 : ring->capacity - ring->count;
    dn_monitor_unlock(audio->mixer.lock);
    return room;
}

/* The room that the device makes meanwhile is left for the next frame, or a game that is slower
 * than the device would never end this one. The game is called without the lock, so it may do
 * anything with sound, and even stop this stream. */
static void fill_ring(dn_audio *audio, dn_effect *effect) {
    enum {
        MOST_FRAMES = 4096
    };
    uint64_t order = effect->order;

    for (size_t room = room_in_ring(audio, effect); room > 0 && effect->owner;) {
        float samples[2 * MOST_FRAMES] = {0};
        size_t frames = room < MOST_FRAMES ? room : MOST_FRAMES;

        effect->stream.fill(&(dn_stream_fill){samples, frames, effect->stream.user});
        if (effect->order != order) {
            return;
        }

        dn_monitor_lock(audio->mixer.lock);
        dn_audio_source_write(&effect->voice.source, samples, frames);
        dn_monitor_unlock(audio->mixer.lock);
        room -= frames;
    }
}

void dn_streams_fill(dn_audio *audio) {
    for (int i = 0; i < DN_EFFECT_SLOTS; i++) {
        dn_effect *effect = &audio->effects[i];

        if (effect->owner && effect->stream.fill) {
            fill_ring(audio, effect);
        }
    }
}
