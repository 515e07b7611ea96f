/* What the audio module's files share. system.h explains the whole. */
#ifndef DUNLIN_AUDIO_STATE_H
#define DUNLIN_AUDIO_STATE_H

#include "audio/output.h"
#include "core/named_numbers.h"
#include "dunlin/random.h"

enum {
    /* A voice that gives way takes a moment to fall silent, beside the one that replaces it. */
    DN_EFFECT_SLOTS = 2 * DN_VOICE_LIMIT,
    DN_TRACK_SLOTS = 8,
    DN_TRACK_VOICES = 1 + DN_MUSIC_LAYER_LIMIT,
    DN_CUE_LIMIT = 256,
};

/* A step's call for a sound, as rollback.c remembers it. */
typedef struct dn_cue {
    dn_id sound; /* zero if the call was not a step's */
    uint64_t step;
    bool is_undone;
} dn_cue;

/* A sound or a stream that is playing. */
typedef struct dn_effect {
    dn_mixer_voice voice;
    dn_sounds *owner; /* NULL once it has given way, or its scene has left */
    dn_voice handle;
    dn_id sound;        /* as it was asked for; zero for a stream */
    uint64_t order;     /* among all that were ever played */
    bool has_given_way; /* it no longer counts against any limit */
    dn_sound_desc desc;
    float spread; /* the factor of pitch that chance gave it */
    dn_stream_desc stream;
    dn_cue cue;
} dn_effect;

/* A file of a track. The first is the track's own, and the rest are its layers. */
typedef struct dn_track_layer {
    dn_id id;
    dn_audio_asset *asset; /* NULL if there is no such layer */
    int bus;
    float volume;
} dn_track_layer;

/* The music that was last asked for. It keeps its place in a run without sound too. */
typedef struct dn_music {
    dn_track_layer layers[DN_TRACK_VOICES];
    bool loops, is_paused, is_stopped;
    double seconds; /* counted through every repeat */
    float pitch;
} dn_music;

/* Music that can be heard: the present one, or an earlier one as it fades out. */
typedef struct dn_music_track {
    dn_music music;
    dn_mixer_voice voices[DN_TRACK_VOICES];
} dn_music_track;

struct dn_audio {
    bool is_audible; /* otherwise nothing is decoded, and no voice is made */
    dn_mixer mixer;
    dn_audio_output output;
    dn_audio_asset silence; /* stands in for a file that has not loaded */
    int play_depth;

    /* Scenes leave and enter only to take new code. The music ignores them, and of their sounds
     * only loops start. */
    bool is_held;

    dn_effect effects[DN_EFFECT_SLOTS];
    uint64_t effects_played;
    dn_random spreads;

    dn_music_track tracks[DN_TRACK_SLOTS];
    dn_music_track *track; /* the present one, or NULL */

    uint64_t frame; /* counts dn_audio_update */

    /* While a tick is taken twice, the step that its sounds have if no step made them; else zero.
     */
    uint64_t stand_in_step;
};

struct dn_sounds {
    dn_audio *audio;
    dn_assets *assets;
    dn_vec2 listener;
    float range;
    bool paused;
    uint64_t voices_issued;

    bool is_in_step;
    uint64_t step;
    dn_cue cues[DN_CUE_LIMIT]; /* a ring of the latest */
    size_t cue_count;
    uint64_t rolled_back_until; /* the frame from which its undone cues no longer count */
};

/* Refuses NULL sounds, and any of the call's numbers that is not finite. `numbers` may be NULL. */
bool dn_sounds_check(const dn_sounds *sounds, const dn_named_number *numbers, const char *call);

/* From a desc's units, or a factor, to a factor within the limits. */
float dn_volume_of_decibels(float decibels);
float dn_clamp_pitch(float pitch);

/* The bus of that name, or `usual` for NULL. Refuses an unknown one, with -1. */
int dn_audio_find_bus(const dn_audio *audio, const char *name, int usual, const char *call);

/* effects.c. Hold the lock for these. */

/* Finds room for a sound, or for a stream if that is NULL, and if need be has an older one give
 * way. Returns NULL if it should not play. */
dn_effect *dn_effect_make_room(dn_sounds *owner, const dn_audio_asset *sound,
                               const dn_sound_desc *desc);

/* Whether it is a loop that runs in silence until its file can be loaded. */
bool dn_effect_awaits_file(const dn_effect *effect);

/* The effect's own members have been set. */
void dn_effect_start(dn_effect *effect, dn_audio_source source, int bus);

/* A step that is taken again asks for it once more, perhaps in another way. */
void dn_effect_correct(dn_effect *effect, const dn_sound_desc *desc);

/* Brings its pan, distance and pause up to date with its scene. */
void dn_effect_follow_scene(dn_effect *effect);

/* Stops it at once, and takes it from its owner. */
void dn_effect_drop(dn_effect *effect);

/* Once a frame. These take the lock themselves. */
void dn_effects_collect(dn_audio *audio);
void dn_streams_fill(dn_audio *audio);
void dn_music_update(dn_audio *audio, double seconds);

/* music.c */
void dn_music_reload(dn_audio *audio, dn_id id, dn_audio_asset *asset);
void dn_music_free(dn_audio *audio);

/* rollback.c. Notes that a sound is asked for. Returns whether the step has already made it heard,
 * before the scene was rolled back. */
bool dn_cue_repeats(dn_sounds *sounds, dn_id sound, dn_cue *cue);

/* The voice which that left playing, if any. Hold the lock. */
dn_effect *dn_cue_effect(dn_sounds *sounds, const dn_cue *cue);

#endif
