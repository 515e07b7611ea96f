#include "studio.h"

#include "audio/system.h"
#include "data/file.h"
#include "dunlin/memory.h"
#include "resource/owners.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    WAV_HEADER_SIZE = 44
};

/* Of the last take. */
static int16_t last_frames[2][2];

static studio create(dn_audio_desc desc, int pipe) {
    studio room = {.pipe = pipe, .has_device = !desc.silent && pipe >= 0};

    desc.resources = dn_resources_create(&(dn_resources_desc){.root = test_folder()});
    room.resources = desc.resources;
    room.audio = dn_audio_create(&desc);
    room.scene = studio_enter(&room);
    memset(last_frames, 0, sizeof last_frames);
    return room;
}

studio studio_open(void) {
    const char *output = test_path("output.wav");
    studio room = create((dn_audio_desc){.silent = true, .wav_path = output}, -1);

    room.pipe = studio_open_file(output);
    lseek(room.pipe, WAV_HEADER_SIZE, SEEK_SET);
    return room;
}

studio studio_open_device(void) {
    int pipe = studio_open_pipe();

    test_set_variable("SDL_AUDIODRIVER", "disk");

    studio room = create((dn_audio_desc){0}, pipe);
    assert_int_equal(test_count_logged("no sound device"), 0);
    return room;
}

studio studio_open_deaf(bool silent) {
    test_set_variable("SDL_AUDIODRIVER", "absent");
    return create((dn_audio_desc){.silent = silent}, -1);
}

void studio_close(studio *room) {
    /* This frees the mixer's thread, which is waiting to write. */
    if (room->pipe >= 0) {
        close(room->pipe);
    }

    studio_leave(&room->scene);
    dn_audio_destroy(room->audio);
    dn_resources_destroy(room->resources);
}

studio_scene studio_enter(studio *room) {
    dn_assets *assets = dn_assets_create(room->resources);
    return (studio_scene){assets, dn_sounds_create(&(dn_sounds_desc){room->audio, assets})};
}

void studio_leave(studio_scene *scene) {
    dn_sounds_destroy(scene->sounds);
    dn_assets_destroy(scene->assets);
    *scene = (studio_scene){0};
}

void studio_manifest(studio *room, const char *json) {
    test_write("manifest.json", json);
    assert_true(dn_resources_load_manifest(room->resources, "manifest.json"));
}

static void put(FILE *file, long value, int bytes) {
    for (int i = 0; i < bytes; i++) {
        fputc((int)((unsigned long)value >> (8 * i) & 0xFF), file);
    }
}

static dn_id write_wav(const char *name, int hertz, float level, double seconds, int rate) {
    long frames = lround(seconds * rate);
    FILE *file = fopen(test_path(name), "wb");

    fputs("RIFF", file);
    put(file, 36 + frames * 2, 4);
    fputs("WAVEfmt ", file);
    put(file, 16, 4);       /* the size of the next six fields */
    put(file, 1, 2);        /* PCM */
    put(file, 1, 2);        /* channels */
    put(file, rate, 4);     /* frames a second */
    put(file, rate * 2, 4); /* bytes a second */
    put(file, 2, 2);        /* bytes a frame */
    put(file, 16, 2);       /* bits a sample */
    fputs("data", file);
    put(file, frames * 2, 4);

    for (long i = 0; i < frames; i++) {
        put(file, lround(32768 * level + 8192 * sin(2 * M_PI * hertz * i / rate)), 2);
    }

    fclose(file);
    return dn_asset(name);
}

dn_id tone_at_rate(const char *name, int hertz, double seconds, int rate) {
    return write_wav(name, hertz, 0, seconds, rate);
}

dn_id steady(const char *name, float level, double seconds) {
    return write_wav(name, 0, level, seconds, 44100);
}

dn_id tone(const char *name, int hertz, double seconds) {
    return tone_at_rate(name, hertz, seconds, 44100);
}

dn_id copy_fixture(const char *name, size_t size) {
    char path[1024];
    snprintf(path, sizeof path, "%s/tests/unit/audio/files/%s", PROJECT_DIR, name);

    size_t whole;
    uint8_t *bytes = dn_file_read(path, &whole);
    assert_non_null(bytes);

    test_write_bytes(name, bytes, size ? size : whole);
    dn_free(bytes);
    return dn_asset(name);
}

take listen_on(studio *room) {
    take heard;

    for (int frame = 0; !room->has_device && frame < 6; frame++) {
        dn_audio_update(room->audio, 1.0 / 60);
        fflush(NULL);
    }

    for (size_t done = 0; done < sizeof heard;) {
        ssize_t count = read(room->pipe, (char *)&heard + done, sizeof heard - done);
        assert_true(count > 0);
        done += count;
    }

    dn_audio_update(room->audio, 0);
    memcpy(last_frames, heard.frames[TAKE_FRAMES - 2], sizeof last_frames);
    return heard;
}

void skip_takes(studio *room, int count) {
    for (int i = 0; i < count; i++) {
        listen_on(room);
    }
}

take hear(studio *room) {
    skip_takes(room, 1);
    return listen_on(room);
}

double level(const take *heard, int side, int hertz) {
    double in_phase = 0;
    double across = 0;

    for (int i = 0; i < TAKE_FRAMES; i++) {
        double angle = 2 * M_PI * hertz * i / 44100;
        in_phase += heard->frames[i][side] * cos(angle);
        across += heard->frames[i][side] * sin(angle);
    }

    return hypot(in_phase, across) * 2 / TAKE_FRAMES / 32768;
}

int peak(const take *heard) {
    int highest = 0;

    for (int i = 0; i < TAKE_FRAMES; i++) {
        highest = fmax(highest, fmax(abs(heard->frames[i][0]), abs(heard->frames[i][1])));
    }

    return highest;
}

/* The left side of the next take, after the two frames before it. */
static void listen_with_last(studio *room, double samples[TAKE_FRAMES + 2]) {
    samples[0] = last_frames[0][0];
    samples[1] = last_frames[1][0];

    take heard = listen_on(room);
    for (int i = 0; i < TAKE_FRAMES; i++) {
        samples[i + 2] = heard.frames[i][0];
    }
}

int largest_step(studio *room, int takes) {
    double samples[TAKE_FRAMES + 2];
    double largest = 0;

    while (takes-- > 0) {
        listen_with_last(room, samples);

        for (int i = 2; i < TAKE_FRAMES + 2; i++) {
            largest = fmax(largest, fabs(samples[i] - samples[i - 1]));
        }
    }

    return (int)largest;
}

double worst_click(studio *room, double hertz, int takes) {
    double factor = 2 * cos(2 * M_PI * hertz / 44100);
    double samples[TAKE_FRAMES + 2];
    double worst = 0;

    while (takes-- > 0) {
        double loudest = 0;
        listen_with_last(room, samples);

        for (int i = 1; i <= TAKE_FRAMES; i++) {
            worst = fmax(worst, fabs(samples[i - 1] + samples[i + 1] - factor * samples[i]));
            loudest = fmax(loudest, samples[i]);
        }

        assert_true(loudest > 7500);
    }

    return worst / 32768;
}

double seconds_of_sound(studio *room, int takes) {
    int frames = 0;

    while (takes-- > 0) {
        take heard = listen_on(room);

        for (int at = 0; at < TAKE_FRAMES; at++) {
            frames += heard.frames[at][0] != 0;
        }
    }

    return frames / 44100.0;
}

void run_tool(const char *format, ...) {
    char command[2048];
    va_list values;

    va_start(values, format);
    vsnprintf(command, sizeof command, format, values);
    va_end(values);

    assert_true(test_run_shell(command));
}
