/* The app's side of audio: its life, its frame, and the player's volumes. */
#include "audio/state.h"

#include "core/refuse.h"
#include "dunlin/memory.h"

enum {
    SILENT_DECIBELS = -200,
    PITCH_RANGE = 16,
};

static bool open_output(dn_audio *audio, const dn_audio_desc *desc) {
    if (desc->silent) {
        audio->is_audible = desc->wav_path != NULL;
        return !desc->wav_path || dn_output_open_file(&audio->output, desc->wav_path);
    }

    audio->is_audible = dn_output_open_device(&audio->output);
    if (!audio->is_audible) {
        dn_log(DN_LOG_WARNING, "no sound device, so the game is silent: %s", dn_error());
    }

    return true;
}

dn_audio *dn_audio_create(const dn_audio_desc *desc) {
    dn_audio *audio = dn_alloc(sizeof *audio);

    dn_mixer_init(&audio->mixer);
    audio->output.mixer = &audio->mixer;

    if (!dn_audio_add_loaders(audio, desc->resources) || !open_output(audio, desc)) {
        dn_audio_destroy(audio);
        return NULL;
    }

    return audio;
}

void dn_audio_destroy(dn_audio *audio) {
    if (audio) {
        dn_output_close(&audio->output);
        dn_music_free(audio);
        dn_mixer_free(&audio->mixer);
        dn_free(audio);
    }
}

void dn_audio_update(dn_audio *audio, double seconds) {
    if (audio->is_audible) {
        dn_effects_collect(audio);
        dn_streams_fill(audio);
        dn_output_advance(&audio->output, seconds);
    }

    dn_music_update(audio, seconds);
    audio->frame++;
}

bool dn_audio_finish(dn_audio *audio) {
    return !audio->output.path || dn_output_close(&audio->output);
}

void dn_audio_set_volumes(dn_audio *audio, float master, float music, float effects) {
    float volumes[DN_STOCK_BUS_COUNT] = {
        [DN_BUS_MASTER] = master, [DN_BUS_MUSIC] = music, [DN_BUS_EFFECTS] = effects};

    dn_monitor_lock(audio->mixer.lock);

    for (int i = 0; i < DN_STOCK_BUS_COUNT; i++) {
        dn_audio_bus *bus = &audio->mixer.buses[i];
        dn_ramp_set(&bus->player_volume, volumes[i], 0, bus->is_heard);
    }

    dn_monitor_unlock(audio->mixer.lock);
}

void dn_audio_begin_play(dn_audio *audio) {
    audio->play_depth++;
}

void dn_audio_end_play(dn_audio *audio) {
    audio->play_depth--;
}

/* A NaN stays one, to be refused where it is used. */
float dn_decibels(float volume) {
    return volume <= 1e-10f ? SILENT_DECIBELS : 20 * log10f(volume);
}

float dn_semitones(float pitch) {
    return 12 * log2f(isnan(pitch) ? pitch : dn_clamp_pitch(pitch));
}

float dn_volume_of_decibels(float decibels) {
    return decibels <= SILENT_DECIBELS ? 0 : powf(10, fminf(decibels, 0) / 20);
}

float dn_clamp_pitch(float pitch) {
    return dn_clamp(pitch, 1.0f / PITCH_RANGE, PITCH_RANGE);
}
