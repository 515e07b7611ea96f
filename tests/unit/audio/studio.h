/* Audio whose real mixed output a test can hear.
 *
 * It is mixed into a file as the test listens, or by SDL's disk driver into a small pipe. Either
 * way no result depends on how fast the machine is. */
#ifndef TESTS_AUDIO_STUDIO_H
#define TESTS_AUDIO_STUDIO_H

#include "audio/system.h"
#include "dunlin/audio.h"
#include "support/test.h"

typedef struct studio_scene {
    dn_assets *assets;
    dn_sounds *sounds;
} studio_scene;

typedef struct studio {
    dn_resources *resources;
    dn_audio *audio;
    studio_scene scene;
    int pipe; /* or the file; negative if there is no output */
    bool has_device;
} studio;

/* A tenth of a second, in which tones at multiples of 10 Hz do not disturb each other's measure. */
enum {
    TAKE_FRAMES = 4410
};

typedef struct take {
    int16_t frames[TAKE_FRAMES][2];
} take;

studio studio_open(void);
studio studio_open_device(void);

/* For those two, in pipe_posix.c and pipe_windows.c. Each returns a descriptor to read from. The
 * disk driver that opens next writes to the pipe. */
int studio_open_file(const char *path);
int studio_open_pipe(void);

/* Has no output, and names an audio driver that does not exist. */
studio studio_open_deaf(bool silent);

void studio_close(studio *room);

studio_scene studio_enter(studio *room);
void studio_leave(studio_scene *scene);

void studio_manifest(studio *room, const char *json);

/* Writes a mono WAV file of a sine wave of amplitude 0.25. */
dn_id tone(const char *name, int hertz, double seconds);
dn_id tone_at_rate(const char *name, int hertz, double seconds, int rate);

/* The same with a constant level. */
dn_id steady(const char *name, float level, double seconds);

/* Copies one of the files in files/, or only its first `size` bytes if that is not zero. */
dn_id copy_fixture(const char *name, size_t size);

/* The very next output. From a device, up to all of it was mixed before the latest call. */
take listen_on(studio *room);

/* Skips what may be stale, then listens. */
take hear(studio *room);

void skip_takes(studio *room, int count);

/* The amplitude of one frequency, where 1 is full scale, on the left (0) or right (1). */
double level(const take *heard, int side, int hertz);

int peak(const take *heard);

/* The largest step between two samples of the coming output, counting that from the last take. */
int largest_step(studio *room, int takes);

/* A sine wave obeys x[n-1] + x[n+1] = 2 cos(w) x[n]. A gap or a jump shows as a large remainder,
 * of which this is the worst in the coming output, where 1 is full scale. */
double worst_click(studio *room, double hertz, int takes);

/* Counts the frames of sound in the coming output. Only a tone's zero crossings go uncounted. */
double seconds_of_sound(studio *room, int takes);

/* Runs a command in the scratch folder, which must succeed. */
void run_tool(const char *format, ...) DN_PRINTF(1, 2);

#define assert_levels(heard, hertz, left, right)              \
    do {                                                      \
        assert_near(level(&(heard), 0, hertz), left, 0.004);  \
        assert_near(level(&(heard), 1, hertz), right, 0.004); \
    } while (0)

#define assert_hears(room, hertz, left, right)     \
    do {                                           \
        take heard_ = hear(room);                  \
        assert_levels(heard_, hertz, left, right); \
    } while (0)

#define assert_silent(room)                 \
    do {                                    \
        take heard_ = hear(room);           \
        assert_int_equal(peak(&heard_), 0); \
    } while (0)

#endif
