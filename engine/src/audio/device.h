/* The system's default sound device, which takes the mixer's sound on a thread of its own. */
#ifndef DUNLIN_AUDIO_DEVICE_H
#define DUNLIN_AUDIO_DEVICE_H

#include "audio/mixer.h"

enum {
    DN_DEVICE_FRAMES = 1024 /* that it asks for at a time */
};

/* Zero is none. */
typedef uint32_t dn_audio_device;

/* Fails with zero. */
dn_audio_device dn_device_open(dn_mixer *mixer);
void dn_device_close(dn_audio_device device);

/* Whether it has been unplugged, or has failed. */
bool dn_device_is_lost(dn_audio_device device);

#endif
