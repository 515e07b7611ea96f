/* The system's default sound device, which takes the mixer's sound on a thread of its own. */
#ifndef DUNLIN_AUDIO_DEVICE_H
#define DUNLIN_AUDIO_DEVICE_H

#include "audio/mixer.h"
#include "platform/browser.h"

enum {
    /* What it asks for at a time. A browser asks between frames, so a slow one must not run it dry.
     */
    DN_DEVICE_FRAMES = DN_IN_BROWSER ? 2048 : 1024
};

/* Zero is none. */
typedef uint32_t dn_audio_device;

/* Fails with zero. */
dn_audio_device dn_device_open(dn_mixer *mixer);
void dn_device_close(dn_audio_device device);

/* Whether it has been unplugged, or has failed. */
bool dn_device_is_lost(dn_audio_device device);

#endif
