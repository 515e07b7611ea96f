#include "audio/device.h"

#include "dunlin/log.h"

#include <SDL.h>
#include <stdarg.h>
#include <string.h>

static void fill(void *mixer, Uint8 *bytes, int size) {
    dn_mixer_render(mixer, (void *)bytes, (size_t)size / (2 * sizeof(int16_t)));
}

static dn_audio_device open_default(dn_mixer *mixer) {
    SDL_AudioSpec spec = {.freq = DN_MIX_RATE,
                          .format = AUDIO_S16SYS,
                          .channels = 2,
                          .samples = DN_DEVICE_FRAMES,
                          .callback = fill,
                          .userdata = mixer};

    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) {
        dn_fail("%s", SDL_GetError());
        return 0;
    }

    /* Allowing no changes makes SDL convert to whatever the hardware wants. */
    SDL_AudioDeviceID device = SDL_OpenAudioDevice(NULL, 0, &spec, NULL, 0);
    if (device == 0) {
        dn_fail("%s", SDL_GetError());
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
        return 0;
    }

    SDL_PauseAudioDevice(device, 0);
    return device;
}

typedef void alsa_log_fn(const char *file, int line, const char *function, int error,
                         const char *format, va_list values);
typedef alsa_log_fn *alsa_set_log_fn(alsa_log_fn *log);

static void drop_alsa_message(const char *file, int line, const char *function, int error,
                              const char *format, va_list values) {
    (void)file;
    (void)line;
    (void)function;
    (void)error;
    (void)format;
    (void)values;
}

/* Without a sound card, ALSA prints a page of complaints. SDL's error already has the cause. */
dn_audio_device dn_device_open(dn_mixer *mixer) {
    if (DN_IN_BROWSER) {
        return open_default(mixer);
    }

    void *alsa = SDL_LoadObject("libasound.so.2");
    void *symbol = alsa ? SDL_LoadFunction(alsa, "snd_lib_error_set_local") : NULL;

    /* ISO C has no cast from a data pointer to a function pointer. */
    alsa_set_log_fn *set_log;
    memcpy((void *)&set_log, (const void *)&symbol, sizeof set_log);

    alsa_log_fn *usual_log = set_log ? set_log(drop_alsa_message) : NULL;
    dn_audio_device opened = open_default(mixer);

    if (set_log) {
        set_log(usual_log);
    }

    SDL_UnloadObject(alsa);
    return opened;
}

void dn_device_close(dn_audio_device device) {
    if (device != 0) {
        SDL_CloseAudioDevice(device);
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
    }
}

bool dn_device_is_lost(dn_audio_device device) {
    return SDL_GetAudioDeviceStatus(device) == SDL_AUDIO_STOPPED;
}
