/* What a game can do with buses. Only the main thread changes their names and parents. */
#include "audio/state.h"

#include "core/causes.h"
#include "core/refuse.h"
#include "core/suggest.h"

#include <string.h>

static const float lowest_cutoff = 10; /* in hertz */

static int index_of(const dn_mixer *mixer, const char *name) {
    int index = mixer->bus_count - 1;

    while (index >= 0 && strcmp(mixer->buses[index].name, name) != 0) {
        index--;
    }

    return index;
}

int dn_audio_find_bus(const dn_audio *audio, const char *name, int usual, const char *call) {
    int index = name ? index_of(&audio->mixer, name) : usual;

    if (index < 0) {
        dn_suggestion suggestion = {.word = name ? name : ""};

        for (int i = 0; i < audio->mixer.bus_count; i++) {
            dn_suggest(&suggestion, audio->mixer.buses[i].name);
        }

        dn_fail_unknown("bus", &suggestion);
        dn_refuse(call, "%s", dn_error());
    }

    return index;
}

/* NULL if the call is refused. */
static dn_audio_bus *find(dn_sounds *sounds, const char *name, const dn_named_number *numbers,
                          const char *call) {
    int index = dn_sounds_check(sounds, numbers, call)
                    ? dn_audio_find_bus(sounds->audio, name, -1, call)
                    : -1;
    return index >= 0 ? &sounds->audio->mixer.buses[index] : NULL;
}

bool dn_audio_bus_define(dn_sounds *sounds, const char *name, const char *parent) {
    const dn_audio_bus *above = find(sounds, parent ? parent : "effects", NULL, __func__);
    if (!above) {
        return false;
    }

    if (DN_REFUSED_NULL(name) || DN_REFUSED(!*name || strlen(name) >= sizeof above->name,
                                            "a bus's name must be 1 to %d bytes long, not %zu",
                                            (int)sizeof above->name - 1, strlen(name))) {
        return false;
    }

    dn_mixer *mixer = &sounds->audio->mixer;
    int known = index_of(mixer, name);

    if (known >= 0) {
        const dn_audio_bus *usual = &mixer->buses[mixer->buses[known].parent];
        return usual == above || DN_REFUSE("\"%s\" is already under \"%s\"", name, usual->name);
    }

    if (mixer->bus_count == DN_AUDIO_BUS_LIMIT) {
        return DN_REFUSE("there are already %d buses, which is the limit", DN_AUDIO_BUS_LIMIT);
    }

    dn_monitor_lock(mixer->lock);
    mixer->buses[mixer->bus_count++] = dn_audio_bus_of(name, (int)(above - mixer->buses));
    dn_monitor_unlock(mixer->lock);
    return true;
}

static void set_level(dn_sounds *sounds, dn_audio_bus *bus, dn_ramp *level, double target,
                      float seconds) {
    dn_monitor_lock(sounds->audio->mixer.lock);
    dn_ramp_set(level, target, seconds, bus->is_heard);
    dn_monitor_unlock(sounds->audio->mixer.lock);
}

void dn_audio_bus_set_volume(dn_sounds *sounds, const char *bus, float volume, float seconds) {
    dn_audio_bus *found =
        find(sounds, bus, DN_NUMBERS({"volume", volume}, {"seconds", seconds}), __func__);

    if (found) {
        set_level(sounds, found, &found->volume, dn_clamp(volume, 0, 1), seconds);
    }
}

void dn_audio_bus_set_low_pass(dn_sounds *sounds, const char *bus, float hertz, float seconds) {
    dn_audio_bus *found =
        find(sounds, bus, DN_NUMBERS({"hertz", hertz}, {"seconds", seconds}), __func__);

    if (found) {
        float octaves = log2f(DN_LOW_PASS_OFF / dn_clamp(hertz, lowest_cutoff, DN_LOW_PASS_OFF));
        set_level(sounds, found, &found->cutoff, octaves, seconds);
    }
}

static bool is_within(const dn_mixer *mixer, const dn_audio_bus *bus, const dn_audio_bus *outer) {
    while (bus > outer) {
        bus = &mixer->buses[bus->parent];
    }

    return bus == outer;
}

bool dn_audio_bus_duck(dn_sounds *sounds, const char *bus, const dn_duck_desc *desc) {
    const dn_named_number *numbers =
        desc ? DN_NUMBERS({"volume_db", desc->volume_db}, {"attack", desc->attack},
                          {"release", desc->release})
             : NULL;
    dn_audio_bus *ducked = find(sounds, bus, numbers, __func__);
    const dn_audio_bus *by = ducked && desc ? find(sounds, desc->by, NULL, __func__) : NULL;
    if (!ducked || (desc && !by)) {
        return false;
    }

    dn_mixer *mixer = &sounds->audio->mixer;
    if (by && (is_within(mixer, ducked, by) || is_within(mixer, by, ducked))) {
        return DN_REFUSE("\"%s\" cannot duck \"%s\", since one plays through the other", by->name,
                         ducked->name);
    }

    dn_monitor_lock(mixer->lock);

    if (by) {
        ducked->ducking =
            (dn_ducking){(int)(by - mixer->buses), dn_volume_of_decibels(desc->volume_db),
                         desc->attack, desc->release};
    } else {
        ducked->ducking.by = DN_BUS_MASTER;
    }

    dn_monitor_unlock(mixer->lock);
    return true;
}
