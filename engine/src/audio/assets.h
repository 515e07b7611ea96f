/* The asset kinds "sound" and "music". Whatever plays one holds it too, and so can outlive the
 * scene that loaded it. */
#ifndef DUNLIN_AUDIO_ASSETS_H
#define DUNLIN_AUDIO_ASSETS_H

#include "audio/samples.h"
#include "audio/system.h"

typedef struct dn_audio_asset {
    int holds;
    int voice_limit;
    dn_audio_format format; /* all zero if it failed to load */

    /* A sound is decoded as it loads, and music as it plays. A run without sound keeps neither. */
    int16_t *samples;
    uint8_t *file;
    size_t file_size;
} dn_audio_asset;

bool dn_audio_add_loaders(dn_audio *audio, dn_resources *resources);

dn_audio_asset *dn_audio_asset_hold(dn_audio_asset *asset);
void dn_audio_asset_release(dn_audio_asset *asset); /* does nothing with NULL */

#endif
