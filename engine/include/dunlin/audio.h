/* Sound effects and streamed music, from WAV, Ogg Vorbis and MP3 files or made in code.
 *
 *     dn_sound_play(scene->sounds, dn_asset("splash.wav"), &(dn_sound_desc){.spread = 1});
 *     dn_music_play(scene->sounds, dn_asset("shore.ogg"), &(dn_music_desc){.fade = 2});
 *
 * Each scene has a dn_sounds, and the player's volumes are in dn_settings. Game logic cannot learn
 * what is audible, so a game runs the same with a device, without one and in a replay.
 *
 * A desc gives volume in decibels and pitch in semitones, so that zero is "as recorded". Functions
 * take factors, where 1 is "as recorded". Every change takes at least 10 ms, so none clicks.
 *
 * A missing or corrupt file is reported once and is silent. The `desc` of a sound or of music may
 * be NULL, and a number that is not finite is refused. Use all of this from the main thread. */
#ifndef DUNLIN_AUDIO_H
#define DUNLIN_AUDIO_H

#include "dunlin/resource.h"

DN_BEGIN_API

enum {
    DN_VOICE_LIMIT = 64,
    DN_MUSIC_LAYER_LIMIT = 7,
    DN_AUDIO_BUS_LIMIT = 32, /* with the three stock ones */
    DN_LOW_PASS_OFF = 20000, /* in hertz */
};

typedef struct dn_sounds dn_sounds;

/* Turn a factor of amplitude into a desc's `volume_db`, and one of speed into its `semitones`. Zero
 * gives silence, and the lowest pitch. */
float dn_decibels(float volume);
float dn_semitones(float pitch);

/* One playing of a sound; zero is null. A dn_sounds never gives the same handle twice. A game
 * cannot know when a sound ends, so using the handle after that does nothing, quietly. */
typedef struct dn_voice {
    uint64_t generation;
} dn_voice;

typedef struct dn_sound_desc {
    const char *bus; /* default: "effects" */
    float pan;       /* from -1, left, to 1, right */
    bool positional; /* take pan and loudness from `position` and the listener */
    dn_vec2 position;
    bool loop;
    bool detached; /* plays to its end even if the scene pauses or leaves, as a click should */

    float volume_db; /* up to 0; -6 halves the amplitude */
    float semitones; /* from -48 to 48; 12 is an octave up, and twice as fast */
    float spread;    /* moves the pitch at random, by up to this many semitones either way */
    float fade;      /* seconds over which it rises from silence */
} dn_sound_desc;

/* Where positional sounds are heard from, and the distance at which they fall silent, which starts
 * at 1000. A range that is not above zero is refused. */
void dn_sounds_set_listener(dn_sounds *sounds, dn_vec2 position);
void dn_sounds_set_range(dn_sounds *sounds, float range);

/* Past a sound's limit of voices, its oldest gives way. A detached loop and an unknown bus are
 * refused, with null. */
dn_voice dn_sound_play(dn_sounds *sounds, dn_id sound, const dn_sound_desc *desc);

/* Each ends the voice: at once, or after fading it out. */
void dn_voice_stop(dn_sounds *sounds, dn_voice voice);
void dn_voice_fade_out(dn_sounds *sounds, dn_voice voice, float seconds);

/* A volume is from 0 to 1. The second call moves to it over `seconds`. */
void dn_voice_set_volume(dn_sounds *sounds, dn_voice voice, float volume);
void dn_voice_fade_to(dn_sounds *sounds, dn_voice voice, float volume, float seconds);

/* From 1/16 to 16. The voice keeps what its `spread` gave it. */
void dn_voice_set_pitch(dn_sounds *sounds, dn_voice voice, float pitch);

/* Also makes the voice positional. */
void dn_voice_set_position(dn_sounds *sounds, dn_voice voice, dn_vec2 position);

/* A sound made in code. A frame is one sample for each channel, left first. */
typedef struct dn_samples_desc {
    const char *name;
    const float *samples; /* from -1 to 1; they are copied */
    size_t frames;
    int rate; /* frames a second; default 44,100 */
    bool stereo;
    size_t loop_start, loop_end; /* in frames; by default the whole */
    int voices;                  /* how many may play at once; default 4 */
} dn_samples_desc;

/* Returns an ID for dn_sound_play, good for as long as `assets` lives, or zero. */
dn_id dn_sound_define(dn_assets *assets, const dn_samples_desc *desc);

/* What a stream's `fill` is given. */
typedef struct dn_stream_fill {
    float *samples; /* all zero, for the callback to write */
    size_t frames;
    void *user;
} dn_stream_fill;

/* Sound that the game makes as it plays. `fill` runs on the main thread, after each frame's steps,
 * for as much as has been heard: never in a run without sound. So, like `draw`, it must not change
 * play. */
typedef struct dn_stream_desc {
    void (*fill)(const dn_stream_fill *fill);
    void *user;
    int rate; /* default 44,100 */
    bool stereo;
    float buffer; /* seconds that are made ahead, to outlast a slow frame; default 0.1, up to 10 */
} dn_stream_desc;

/* The voice lasts until it is stopped or its scene leaves, so it cannot be detached. `fill` is not
 * called after that. */
dn_voice dn_stream_play(dn_sounds *sounds, const dn_stream_desc *stream, const dn_sound_desc *desc);

/* A file that plays in step with a track, whose loop and length it takes. */
typedef struct dn_music_layer {
    dn_id music;
    float volume_db;
    const char *bus; /* default: the track's */
} dn_music_layer;

typedef struct dn_music_desc {
    float fade;      /* seconds over which it rises while the music before it falls */
    const char *bus; /* default: "music" */
    bool once;       /* instead of looping */
    float volume_db; /* up to 0; its layers have their own */
    double start;    /* seconds into the file */
    dn_music_layer layers[DN_MUSIC_LAYER_LIMIT];
} dn_music_desc;

/* Replaces the app's music, which outlives the scene. Looping music that is already playing goes on
 * from where it is, with the new volumes and layers. */
void dn_music_play(dn_sounds *sounds, dn_id music, const dn_music_desc *desc);

/* Fades the music out over `fade` seconds. */
void dn_music_stop(dn_sounds *sounds, float fade);

/* Holds the music where it is, until this or dn_music_play resumes it. */
void dn_music_set_paused(dn_sounds *sounds, bool paused);

/* Moves the volume of the playing track, or of one of its layers, over `seconds`. It does nothing
 * for any other file. */
void dn_music_fade_to(dn_sounds *sounds, dn_id music, float volume, float seconds);

/* As for a voice. It lasts until other music starts. */
void dn_music_set_pitch(dn_sounds *sounds, float pitch);

/* Moves the music and its layers to a time in the file. Past the end, a loop wraps round. */
void dn_music_seek(dn_sounds *sounds, double seconds);

/* Seconds into the file, and its length; zero when there is no music. They are for drawing and the
 * UI, and are refused in play: in a step, a command, or a hook such as `enter`. */
double dn_music_position(const dn_sounds *sounds);
double dn_music_length(const dn_sounds *sounds);

/* An audio bus is a mixer group: sounds that share a volume, a filter and ducking. "music" and
 * "effects" are under "master". Buses belong to the app, and keep their settings when a scene
 * leaves.
 *
 * This adds one under `parent`, or "effects" for NULL. Defining it again changes nothing. Another
 * parent is refused. A name has up to 31 bytes. */
bool dn_audio_bus_define(dn_sounds *sounds, const char *name, const char *parent);

/* Each moves to its value over `seconds`. A volume is from 0 to 1, on top of the player's. The
 * filter lets through what is below `hertz`, and DN_LOW_PASS_OFF or more turns it off. */
void dn_audio_bus_set_volume(dn_sounds *sounds, const char *bus, float volume, float seconds);
void dn_audio_bus_set_low_pass(dn_sounds *sounds, const char *bus, float hertz, float seconds);

typedef struct dn_duck_desc {
    const char *by;        /* the bus whose sound turns this one down */
    float volume_db;       /* how far, such as -12 */
    float attack, release; /* seconds to go down, and to come back */
} dn_duck_desc;

/* Turns `bus` down while another is heard; NULL ends that. It is refused if `by` is the bus itself
 * or one that holds it, or is held by it. */
bool dn_audio_bus_duck(dn_sounds *sounds, const char *bus, const dn_duck_desc *desc);

DN_END_API

#endif
