#include "audio/output.h"

#include "core/refuse.h"
#include "data/disk.h"
#include "data/file.h"

#include <errno.h>
#include <string.h>

enum {
    FRAME_SIZE = 2 * sizeof(int16_t),
    HEADER_SIZE = 44,
    MOST_FILE_FRAMES = (INT32_MAX - HEADER_SIZE) / FRAME_SIZE,
};

static const double retry_seconds = 1;

bool dn_output_open_device(dn_audio_output *output) {
    output->device = dn_device_open(output->mixer);
    return output->device != 0;
}

static bool write_number(FILE *file, uint32_t number, int size) {
    bool written = true;

    for (int i = 0; i < size; i++) {
        written = fputc((int)(number >> 8 * i & 0xFF), file) != EOF && written;
    }

    return written;
}

static bool write_header(FILE *file, uint32_t frames) {
    return fputs("RIFF", file) >= 0 &&
           write_number(file, HEADER_SIZE - 8 + frames * FRAME_SIZE, 4) &&
           fputs("WAVEfmt ", file) >= 0 && write_number(file, 16, 4) && /* the size of these six */
           write_number(file, 1, 2) &&                                  /* integers */
           write_number(file, 2, 2) &&                                  /* channels */
           write_number(file, DN_MIX_RATE, 4) && write_number(file, DN_MIX_RATE * FRAME_SIZE, 4) &&
           write_number(file, FRAME_SIZE, 2) && write_number(file, 16, 2) && /* bits in a sample */
           fputs("data", file) >= 0 && write_number(file, frames * FRAME_SIZE, 4);
}

static bool fail_to_write(const dn_audio_output *output) {
    return dn_fail("%s: cannot write: %s", output->path, strerror(errno));
}

/* Until it is closed the header claims the most, so a pipe, or a crashed run's file, still plays.
 */
bool dn_output_open_file(dn_audio_output *output, const char *path) {
    output->path = path;

    /* This makes any folders. */
    if (!dn_disk_is_stream(path) && !dn_file_write(path, "", 0)) {
        return false;
    }

    output->file = dn_disk_open(path, "wb");
    return (output->file && write_header(output->file, MOST_FILE_FRAMES)) || fail_to_write(output);
}

static void close_file(dn_audio_output *output, bool is_whole) {
    uint32_t frames = (uint32_t)fmin((double)output->mixer->frames_mixed, MOST_FILE_FRAMES);
    bool can_seek = fseek(output->file, 0, SEEK_SET) == 0;
    bool has_header = !can_seek || write_header(output->file, frames);
    bool closed = fclose(output->file) == 0;

    output->file = NULL;
    output->has_failed = !is_whole || !((has_header && closed) || fail_to_write(output));

    if (output->has_failed) {
        dn_log_error();
    }
}

static bool write_block(dn_audio_output *output, const int16_t *samples, size_t frames) {
    if (output->mixer->frames_mixed > MOST_FILE_FRAMES) {
        return dn_fail("%s: the file ends here, at its limit of 2 GiB", output->path);
    }

    uint8_t bytes[DN_MIX_BLOCK * FRAME_SIZE];
    for (size_t i = 0; i < 2 * frames; i++) {
        bytes[2 * i] = (uint8_t)samples[i];
        bytes[2 * i + 1] = (uint8_t)((uint16_t)samples[i] >> 8);
    }

    return fwrite(bytes, FRAME_SIZE, frames, output->file) == frames || fail_to_write(output);
}

/* No other thread uses the mixer meanwhile. */
static void mix_up_to_clock(dn_audio_output *output) {
    int16_t samples[2 * DN_MIX_BLOCK];

    for (double owed; (owed = round(output->clock) - (double)output->mixer->frames_mixed) > 0;) {
        size_t frames = (size_t)fmin(owed, DN_MIX_BLOCK);
        dn_mixer_render(output->mixer, samples, frames);

        if (output->file && !write_block(output, samples, frames)) {
            close_file(output, false);
        }
    }
}

static void replace_lost_device(dn_audio_output *output, double seconds) {
    if (output->device != 0 && dn_device_is_lost(output->device)) {
        dn_log(DN_LOG_WARNING, "the sound device was lost; sound will go on with the default one");
        dn_device_close(output->device);
        output->device = 0;
    }

    output->seconds_to_retry -= seconds;

    if (output->device == 0 && output->seconds_to_retry <= 0) {
        output->seconds_to_retry = retry_seconds;
        dn_output_open_device(output);
    }
}

void dn_output_advance(dn_audio_output *output, double seconds) {
    if (!output->path) {
        replace_lost_device(output, seconds);

        /* After a stall there is no call to mix all that nobody heard. */
        seconds = fmin(seconds, retry_seconds);
    }

    output->clock += seconds * DN_MIX_RATE;

    /* Sounds that a browser holds back must not pile up, and then all play at once. */
    if (output->device == 0 || (DN_IN_BROWSER && !dn_browser_plays_sound())) {
        mix_up_to_clock(output);
        return;
    }

    dn_monitor_lock(output->mixer->lock);
    double mixed = (double)output->mixer->frames_mixed;
    dn_monitor_unlock(output->mixer->lock);

    output->clock = fmin(fmax(output->clock, mixed - 3 * DN_DEVICE_FRAMES), mixed);
}

bool dn_output_close(dn_audio_output *output) {
    dn_device_close(output->device);
    output->device = 0;

    if (output->file) {
        close_file(output, true);
    }

    return !output->has_failed;
}
