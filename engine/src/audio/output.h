/* Where the mixer's sound goes. A device takes it at its own pace. A WAV file takes as much as the
 * app's clock says, and so does nothing at all while a lost device is being replaced, so that what
 * is played meanwhile does not come out together afterwards. */
#ifndef DUNLIN_AUDIO_OUTPUT_H
#define DUNLIN_AUDIO_OUTPUT_H

#include "audio/device.h"

#include <stdio.h>

typedef struct dn_audio_output {
    dn_mixer *mixer;
    double clock; /* frames that have been heard: it moves smoothly, and stays near those mixed */

    dn_audio_device device;
    double seconds_to_retry; /* while the device is lost */

    FILE *file;
    const char *path;
    bool has_failed;
} dn_audio_output;

/* Each starts from an output that has only its mixer. */
bool dn_output_open_device(dn_audio_output *output);
bool dn_output_open_file(dn_audio_output *output, const char *path);

void dn_output_advance(dn_audio_output *output, double seconds);

/* Returns false, having logged why, if a file is not whole. It may be repeated. */
bool dn_output_close(dn_audio_output *output);

#endif
