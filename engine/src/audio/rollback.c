/* Sound when a scene goes back to a snapshot, and takes steps again.
 *
 * Rollback takes those steps at once, and the player has already heard them. So each sound that a
 * step asks for is remembered as a cue, and going back marks the later cues as undone. A step that
 * asks for an undone cue again starts nothing, and takes over the voice if that is still playing.
 * At the end of the frame the voices that are still undone stop, and the cues are forgotten: after
 * a rewind that plays on in real time, each sound is heard anew, and once. */
#include "audio/state.h"

/* A corrected input moves a sound by a step or two, and it is still the same sound. */
enum {
    STEP_TOLERANCE = 3
};

void dn_sounds_begin_step(dn_sounds *sounds, uint64_t step) {
    dn_audio_begin_play(sounds->audio);
    sounds->is_in_step = true;
    sounds->step = step;
}

void dn_sounds_end_step(dn_sounds *sounds) {
    dn_audio_end_play(sounds->audio);
    sounds->is_in_step = false;
}

/* Stand-in steps are past any real one, and too far apart to be taken for each other. */
static const uint64_t first_stand_in = UINT64_MAX / 2;

void dn_audio_begin_takes(dn_audio *audio, uint64_t tick) {
    audio->stand_in_step = first_stand_in + tick * (STEP_TOLERANCE + 1);
}

void dn_audio_end_takes(dn_audio *audio) {
    audio->stand_in_step = 0;
}

static void forget_stale_cues(dn_sounds *sounds) {
    if (sounds->rolled_back_until == 0 || sounds->audio->frame < sounds->rolled_back_until) {
        return;
    }

    for (int i = 0; i < DN_CUE_LIMIT; i++) {
        sounds->cues[i] = sounds->cues[i].is_undone ? (dn_cue){0} : sounds->cues[i];
    }

    sounds->rolled_back_until = 0;
}

static void undo_from(const dn_audio *audio, dn_cue *cue, uint64_t step) {
    bool is_later =
        cue->step < first_stand_in ? cue->step >= step : cue->step == audio->stand_in_step;

    cue->is_undone |= cue->sound != 0 && is_later;
}

void dn_sounds_roll_back(dn_sounds *sounds, uint64_t step) {
    forget_stale_cues(sounds);
    sounds->rolled_back_until = sounds->audio->frame + 1;

    for (int i = 0; i < DN_CUE_LIMIT; i++) {
        undo_from(sounds->audio, &sounds->cues[i], step);
    }

    for (int i = 0; i < DN_EFFECT_SLOTS; i++) {
        if (sounds->audio->effects[i].owner == sounds) {
            undo_from(sounds->audio, &sounds->audio->effects[i].cue, step);
        }
    }
}

/* The earliest that fits, so that a burst of shots is matched one for one. */
static bool fits_better(const dn_cue *cue, const dn_cue *wanted, const dn_cue *best) {
    return cue->is_undone && cue->sound == wanted->sound &&
           cue->step + STEP_TOLERANCE >= wanted->step &&
           cue->step <= wanted->step + STEP_TOLERANCE && (!best || cue->step < best->step);
}

bool dn_cue_repeats(dn_sounds *sounds, dn_id sound, dn_cue *cue) {
    uint64_t step = sounds->is_in_step ? sounds->step : sounds->audio->stand_in_step;

    *cue = (dn_cue){.sound = sounds->is_in_step || step != 0 ? sound : 0, .step = step};
    if (cue->sound == 0) {
        return false;
    }

    dn_cue *best = NULL;
    forget_stale_cues(sounds);

    for (int i = 0; sounds->rolled_back_until > 0 && i < DN_CUE_LIMIT; i++) {
        best = fits_better(&sounds->cues[i], cue, best) ? &sounds->cues[i] : best;
    }

    *(best ? best : &sounds->cues[sounds->cue_count++ % DN_CUE_LIMIT]) = *cue;
    return best != NULL;
}

dn_effect *dn_cue_effect(dn_sounds *sounds, const dn_cue *cue) {
    dn_effect *best = NULL;

    for (int i = 0; sounds->rolled_back_until > 0 && i < DN_EFFECT_SLOTS; i++) {
        dn_effect *effect = &sounds->audio->effects[i];

        if (effect->owner == sounds && fits_better(&effect->cue, cue, best ? &best->cue : NULL)) {
            best = effect;
        }
    }

    return best;
}
