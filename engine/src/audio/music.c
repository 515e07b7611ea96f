/* The app's music. A track is a voice for its file and one for each layer. They start together and
 * share one loop, so they stay in step. Anything that moves the music, such as a seek, cross-fades
 * to a new track. */
#include "audio/state.h"

#include "core/refuse.h"

enum {
    MOST_FADING = DN_TRACK_SLOTS / 2 /* beyond these the quietest is hurried out */
};

static const dn_audio_format *format_of(const dn_music *music) {
    return &music->layers[0].asset->format;
}

/* A loop whose own file has not loaded is a track without voices, until a reload brings that. */
static bool awaits_file(const dn_music *music) {
    return format_of(music)->frames == 0;
}

static double position_of(const dn_music *music) {
    return awaits_file(music) ? 0 : dn_wrap_seconds(format_of(music), music->loops, music->seconds);
}

static void free_track(dn_audio *audio, dn_music_track *track) {
    for (int i = 0; i < DN_TRACK_VOICES; i++) {
        dn_mixer_remove(&audio->mixer, &track->voices[i]);
        dn_audio_asset_release(track->music.layers[i].asset);
    }

    track->music = (dn_music){0};
    audio->track = audio->track == track ? NULL : audio->track;
}

void dn_music_free(dn_audio *audio) {
    for (int i = 0; i < DN_TRACK_SLOTS; i++) {
        free_track(audio, &audio->tracks[i]);
    }
}

/* Paused music is silent already, and nothing would resume it. */
static void fade_out(dn_music_track *track, float seconds) {
    for (int i = 0; i < DN_TRACK_VOICES; i++) {
        if (dn_mixer_voice_is_live(&track->voices[i])) {
            dn_mixer_voice_stop(&track->voices[i], track->music.is_paused ? 0 : seconds);
        }
    }

    track->music.is_stopped = true;
}

static void fade_all_out(dn_audio *audio, float seconds) {
    for (int i = 0; i < DN_TRACK_SLOTS; i++) {
        fade_out(&audio->tracks[i], seconds);
    }

    audio->track = NULL;
}

static double presence_of(const dn_music_track *track) {
    return dn_mixer_voice_is_live(&track->voices[0]) ? track->voices[0].presence.value : -1;
}

/* The least audible, having hurried out any that might crowd out the next. */
static dn_music_track *take_slot(dn_audio *audio) {
    dn_music_track *least = &audio->tracks[0];

    for (int i = 0; i < DN_TRACK_SLOTS; i++) {
        dn_music_track *track = &audio->tracks[i];
        int louder = 0;

        for (int other = 0; other < DN_TRACK_SLOTS; other++) {
            double gap = presence_of(&audio->tracks[other]) - presence_of(track);
            louder += gap > 0 || (gap == 0 && other < i);
        }

        if (louder >= MOST_FADING) {
            fade_out(track, 0);
        }

        least = presence_of(track) < presence_of(least) ? track : least;
    }

    free_track(audio, least);
    return least;
}

/* A layer takes the track's length and loop, to the nearest of its own frames. */
static dn_audio_source open_layer(const dn_music *music, dn_audio_asset *asset) {
    const dn_audio_format *lead = format_of(music);
    dn_audio_format format = asset->format;
    double scale = (double)format.rate / lead->rate;

    format.frames = llround((double)lead->frames * scale);
    format.loop_start = llround((double)lead->loop_start * scale);
    format.loop_end =
        format.loop_start + llround(fmax((double)(lead->loop_end - lead->loop_start) * scale, 1));

    return dn_audio_source_of_asset(asset, format, music->loops,
                                    llround(position_of(music) * format.rate));
}

static void start_voices(dn_audio *audio, dn_music_track *track, const dn_audio_source *sources,
                         float fade) {
    const dn_music *music = &track->music;
    const dn_audio_format *lead = format_of(music);
    double loop_frames = (double)(lead->loop_end - lead->loop_start) * DN_MIX_RATE / lead->rate;

    for (int i = 0; i < DN_TRACK_VOICES; i++) {
        dn_mixer_voice *voice = &track->voices[i];
        const dn_audio_format *format = &sources[i].format;
        if (!sources[i].asset) {
            continue;
        }

        dn_mixer_add(&audio->mixer, voice, sources[i], music->layers[i].bus, fade);
        voice->volume = dn_ramp_at(music->layers[i].volume);
        voice->running = dn_ramp_at(music->is_paused ? 0 : 1);
        voice->pitch = music->pitch;

        /* Its speed makes up for that rounding, which would add up over the repeats. */
        if (music->loops && format->rate != lead->rate) {
            voice->speed = (double)(format->loop_end - format->loop_start) / loop_frames;
        }
    }
}

/* If `from` is playing that layer's file, silences it there, and gives the volume with which to go
 * on: from its present level, and through what is left of any fade. */
static bool hand_over(dn_music_track *from, const dn_track_layer *layer, float fade,
                      dn_ramp *volume) {
    for (int i = 0; from && i < DN_TRACK_VOICES; i++) {
        dn_mixer_voice *voice = &from->voices[i];

        if (from->music.layers[i].id == layer->id && dn_mixer_voice_is_live(voice)) {
            float rising = voice->is_stopping ? 0 : dn_ramp_seconds_left(&voice->presence);
            float moving = dn_ramp_seconds_left(&voice->volume);

            *volume = dn_ramp_at(dn_mixer_voice_level(voice));
            dn_ramp_to(volume, layer->volume, fmaxf(fade, fmaxf(rising, moving)));
            dn_mixer_voice_set(voice, &voice->volume, 0, 0);
            return true;
        }
    }

    return false;
}

/* `from` is the track of which this is a continuation, or NULL. Decoders are opened before the lock
 * is taken, so that the device does not wait for them. */
static void start_track(dn_audio *audio, dn_music music, float fade, dn_music_track *from) {
    dn_audio_source sources[DN_TRACK_VOICES] = {0};
    bool is_heard = audio->is_audible && !awaits_file(&music);
    dn_ramp volumes[DN_TRACK_VOICES];
    bool goes_on[DN_TRACK_VOICES];

    music.seconds = position_of(&music);
    for (int i = 0; i < DN_TRACK_VOICES; i++) {
        dn_audio_asset *asset = music.layers[i].asset;

        if (asset) {
            dn_audio_asset_hold(asset);
            sources[i] = is_heard ? open_layer(&music, asset) : (dn_audio_source){0};
        }
    }

    dn_monitor_lock(audio->mixer.lock);

    for (int i = 0; i < DN_TRACK_VOICES; i++) {
        goes_on[i] = sources[i].asset && hand_over(from, &music.layers[i], fade, &volumes[i]);
    }

    /* Moving the present music leaves alone whatever is fading out behind it. */
    if (from && from == audio->track) {
        fade_out(from, fade);
    } else {
        fade_all_out(audio, fade);
    }

    dn_music_track *track = take_slot(audio);
    track->music = music;
    audio->track = track;

    /* Only the start of a file can be trusted not to click. */
    if (is_heard) {
        start_voices(audio, track, sources,
                     music.seconds > 0 ? fmaxf(fade, DN_QUICKEST_RAMP) : fade);
    }

    for (int i = 0; i < DN_TRACK_VOICES; i++) {
        if (goes_on[i]) {
            track->voices[i].volume = volumes[i];
            dn_ramp_to(&track->voices[i].presence, 1, 0);
        }
    }

    dn_monitor_unlock(audio->mixer.lock);
}

/* Hold the lock. The mixer is ahead of what has been heard. */
static double mixed_seconds(const dn_music_track *track) {
    return dn_mixer_voice_is_live(&track->voices[0]) ? track->voices[0].seconds
                                                     : track->music.seconds;
}

static bool has_same_files(const dn_music *a, const dn_music *b) {
    for (int i = 0; i < DN_TRACK_VOICES; i++) {
        if (a->layers[i].id != b->layers[i].id || a->layers[i].bus != b->layers[i].bus) {
            return false;
        }
    }

    return awaits_file(a) == awaits_file(b);
}

/* The track in which that file is looping, even if it is fading out, or NULL. Hold the lock. */
static dn_music_track *find_loop(dn_audio *audio, dn_id id) {
    dn_music_track *found = NULL;

    for (int i = 0; i < DN_TRACK_SLOTS; i++) {
        dn_music_track *track = &audio->tracks[i];

        if (track->music.loops && track->music.layers[0].id == id &&
            (track == audio->track || (!found && dn_mixer_voice_is_live(&track->voices[0])))) {
            found = track;
        }
    }

    return found;
}

static void bring_back(dn_audio *audio, dn_music_track *track, const dn_music *wanted, float fade) {
    for (int i = 0; i < DN_TRACK_SLOTS; i++) {
        if (&audio->tracks[i] != track) {
            fade_out(&audio->tracks[i], fade);
        }
    }

    for (int i = 0; i < DN_TRACK_VOICES; i++) {
        dn_mixer_voice *voice = &track->voices[i];

        track->music.layers[i].volume = wanted->layers[i].volume;
        voice->is_stopping = false;
        dn_mixer_voice_set(voice, &voice->presence, 1, fade * (1 - (float)voice->presence.value));
        dn_mixer_voice_set(voice, &voice->volume, wanted->layers[i].volume, fade);
        dn_mixer_voice_set(voice, &voice->running, 1, 0);
    }

    track->music.is_paused = track->music.is_stopped = false;
    audio->track = track;
}

/* A file that is already looping goes on from where it is. */
static void play_loop(dn_audio *audio, dn_music *music, float fade) {
    dn_monitor_lock(audio->mixer.lock);

    dn_music_track *track = find_loop(audio, music->layers[0].id);
    bool is_same = track && has_same_files(&track->music, music);

    if (is_same) {
        bring_back(audio, track, music, fade);
    } else if (track) {
        music->seconds = mixed_seconds(track);
        music->pitch = track->music.pitch;
    }

    dn_monitor_unlock(audio->mixer.lock);

    if (!is_same) {
        start_track(audio, *music, fade, track);
    }
}

static bool read_layer(dn_sounds *sounds, const dn_music_layer *desc, int usual_bus,
                       dn_track_layer *layer) {
    const char *call = "dn_music_play";
    if (!dn_sounds_check(sounds, DN_NUMBERS({"volume_db", desc->volume_db}), call)) {
        return false;
    }

    dn_audio_asset *asset =
        desc->music ? dn_assets_get(sounds->assets, "music", desc->music) : NULL;

    *layer = (dn_track_layer){
        .id = desc->music,
        .asset = asset && asset->format.frames > 0 ? asset : NULL,
        .bus = dn_audio_find_bus(sounds->audio, desc->bus, usual_bus, call),
        .volume = dn_volume_of_decibels(desc->volume_db),
    };

    return layer->bus >= 0;
}

void dn_music_play(dn_sounds *sounds, dn_id music, const dn_music_desc *desc) {
    dn_music_desc how = desc ? *desc : (dn_music_desc){0};
    dn_music wanted = {.loops = !how.once, .seconds = how.start, .pitch = 1};
    dn_music_layer own = {music, how.volume_db, how.bus};

    bool is_valid =
        dn_sounds_check(sounds, DN_NUMBERS({"start", how.start}, {"fade", how.fade}), __func__) &&
        read_layer(sounds, &own, DN_BUS_MUSIC, &wanted.layers[0]);

    for (int i = 0; is_valid && i < DN_MUSIC_LAYER_LIMIT; i++) {
        is_valid = read_layer(sounds, &how.layers[i], wanted.layers[0].bus, &wanted.layers[i + 1]);
    }

    if (!is_valid || sounds->audio->is_held) {
        return;
    }

    dn_audio *audio = sounds->audio;
    dn_cue cue;

    if (!wanted.layers[0].asset && music != 0 && wanted.loops) {
        wanted.layers[0].asset = &audio->silence;
    }

    if (!wanted.layers[0].asset) {
        dn_music_stop(sounds, how.fade);
    } else if (how.once) {
        bool is_playing = audio->track && audio->track->music.layers[0].id == music;

        if (!dn_cue_repeats(sounds, music, &cue) || !is_playing) {
            start_track(audio, wanted, how.fade, NULL);
        }
    } else {
        play_loop(audio, &wanted, how.fade);
    }
}

void dn_music_stop(dn_sounds *sounds, float fade) {
    if (dn_sounds_check(sounds, DN_NUMBERS({"fade", fade}), __func__) && !sounds->audio->is_held) {
        dn_monitor_lock(sounds->audio->mixer.lock);
        fade_all_out(sounds->audio, fade);
        dn_monitor_unlock(sounds->audio->mixer.lock);
    }
}

void dn_music_set_paused(dn_sounds *sounds, bool paused) {
    if (!dn_sounds_check(sounds, NULL, __func__) || sounds->audio->is_held) {
        return;
    }

    dn_monitor_lock(sounds->audio->mixer.lock);

    for (int i = 0; i < DN_TRACK_SLOTS * DN_TRACK_VOICES; i++) {
        dn_music_track *track = &sounds->audio->tracks[i / DN_TRACK_VOICES];
        dn_mixer_voice *voice = &track->voices[i % DN_TRACK_VOICES];

        track->music.is_paused = paused;
        dn_mixer_voice_set(voice, &voice->running, paused ? 0 : 1, 0);
    }

    dn_monitor_unlock(sounds->audio->mixer.lock);
}

/* NULL if the call is refused, or there is no music. */
static dn_music_track *present_track(const dn_sounds *sounds, const dn_named_number *numbers,
                                     const char *call) {
    return dn_sounds_check(sounds, numbers, call) && !sounds->audio->is_held ? sounds->audio->track
                                                                             : NULL;
}

void dn_music_fade_to(dn_sounds *sounds, dn_id music, float volume, float seconds) {
    dn_music_track *track =
        present_track(sounds, DN_NUMBERS({"volume", volume}, {"seconds", seconds}), __func__);

    for (int i = 0; track && i < DN_TRACK_VOICES; i++) {
        dn_track_layer *layer = &track->music.layers[i];

        if (layer->id == music) {
            layer->volume = dn_clamp(volume, 0, 1);

            dn_monitor_lock(sounds->audio->mixer.lock);
            dn_mixer_voice_set(&track->voices[i], &track->voices[i].volume, layer->volume, seconds);
            dn_monitor_unlock(sounds->audio->mixer.lock);
        }
    }
}

void dn_music_set_pitch(dn_sounds *sounds, float pitch) {
    dn_music_track *track = present_track(sounds, DN_NUMBERS({"pitch", pitch}), __func__);
    if (!track) {
        return;
    }

    double most = DN_RESAMPLER_TOP_SPEED;
    dn_monitor_lock(sounds->audio->mixer.lock);

    /* No layer may be held to a top speed that the others are not. */
    for (int i = 0; i < DN_TRACK_VOICES; i++) {
        most = fmin(most, DN_RESAMPLER_TOP_SPEED / fmax(track->voices[i].speed, 1));
    }

    track->music.pitch = fminf(dn_clamp_pitch(pitch), (float)most);
    for (int i = 0; i < DN_TRACK_VOICES; i++) {
        track->voices[i].pitch = track->music.pitch;
    }

    dn_monitor_unlock(sounds->audio->mixer.lock);
}

void dn_music_seek(dn_sounds *sounds, double seconds) {
    dn_music_track *track = present_track(sounds, DN_NUMBERS({"seconds", seconds}), __func__);

    if (track) {
        dn_music music = track->music;
        music.seconds = seconds;
        start_track(sounds->audio, music, DN_QUICKEST_RAMP, track);
    }
}

void dn_music_reload(dn_audio *audio, dn_id id, dn_audio_asset *asset) {
    dn_music music = audio->track ? audio->track->music : (dn_music){0};
    bool has_changed = false;

    for (int i = 0; music.loops && i < DN_TRACK_VOICES; i++) {
        if (music.layers[i].id == id && music.layers[i].asset != asset) {
            music.layers[i].asset = asset;
            has_changed = true;
        }
    }

    if (has_changed) {
        music.seconds = 0;
        start_track(audio, music, DN_QUICKEST_RAMP, audio->track);
    }
}

static const dn_music *shown_music(const dn_sounds *sounds, const char *call) {
    if (!dn_sounds_check(sounds, NULL, call)) {
        return NULL;
    }

    if (sounds->audio->play_depth > 0) {
        dn_refuse(call, "play cannot depend on sound; ask in `update` or `draw`");
        return NULL;
    }

    const dn_music_track *track = sounds->audio->track;
    return track && !awaits_file(&track->music) ? &track->music : NULL;
}

double dn_music_position(const dn_sounds *sounds) {
    const dn_music *music = shown_music(sounds, __func__);
    return music ? position_of(music) : 0;
}

double dn_music_length(const dn_sounds *sounds) {
    const dn_music *music = shown_music(sounds, __func__);
    return music ? (double)format_of(music)->frames / format_of(music)->rate : 0;
}

/* Returns whether the track goes on. Its place never moves back, although the output's lag varies.
 */
static bool follow_track(const dn_audio *audio, dn_music_track *track, double seconds) {
    dn_music *music = &track->music;

    if (awaits_file(music)) {
        return !music->is_stopped;
    }

    if (audio->is_audible) {
        double lag = ((double)audio->mixer.frames_mixed - audio->output.clock) / DN_MIX_RATE;
        double heard = mixed_seconds(track) - (music->is_paused ? 0 : lag * music->pitch);

        music->seconds = fmax(music->seconds, heard);
        return dn_mixer_voice_is_live(&track->voices[0]);
    }

    music->seconds += music->is_paused ? 0 : seconds * music->pitch;
    return !music->is_stopped && (music->loops || music->seconds * format_of(music)->rate <
                                                      (double)format_of(music)->frames);
}

void dn_music_update(dn_audio *audio, double seconds) {
    dn_monitor_lock(audio->mixer.lock);

    for (int i = 0; i < DN_TRACK_SLOTS; i++) {
        dn_music_track *track = &audio->tracks[i];

        if (track->music.layers[0].asset && !follow_track(audio, track, seconds)) {
            free_track(audio, track);
        }
    }

    dn_monitor_unlock(audio->mixer.lock);
}
