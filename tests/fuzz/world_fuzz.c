/* Clip sets in both formats, and particle effects. What loads is also played. */
#include "fuzz/fuzz.h"

#include "animation/playback.h"
#include "core/array.h"
#include "particles/particles.h"

enum {
    MOST_PLAYED = 8
};

static void play_clips(const uint8_t *data, size_t size) {
    const dn_clips *set = fuzz_load("clips", "sheet.json", data, size);

    for (size_t i = 0; set && i < arrlenu(set->clips) && i < MOST_PLAYED; i++) {
        dn_animator animator = {dn_asset("sheet.json"), set->clips[i].name, .time = 12.3};
        dn_playback_catch_up(&animator, &set->clips[i], NULL);

        for (size_t j = 0; j < arrlenu(set->slices) && j < MOST_PLAYED; j++) {
            dn_sheet_slice slice;
            dn_animator_get_slice(fuzz_assets(), &animator, dn_id_name(set->slices[j].name),
                                  &slice);
        }
    }
}

FUZZ_TARGET(clips) {
    play_clips(data, size);
}

FUZZ_TARGET(aseprite) {
    play_clips(data, size);
}

FUZZ_TARGET(texture_packer) {
    play_clips(data, size);
}

FUZZ_TARGET(particles) {
    const dn_particle_effect *effect = fuzz_load("particles", "effect.json", data, size);
    if (!effect) {
        return;
    }

    dn_particles particles = {.assets = fuzz_assets()};
    dn_particles_burst_with(&particles, dn_asset("effect.json"),
                            &(dn_burst_desc){.count = DN_SOME(MOST_PLAYED)});

    for (size_t i = 0; i < arrlenu(particles.pools[0].particles); i++) {
        dn_stamp stamp;
        dn_particle_stamp(&particles.pools[0].particles[i], effect, 0.01 * (double)i, &stamp);
    }

    dn_particles_advance(&particles, 0.5);
    dn_particles_module.state.release(&particles);
}
