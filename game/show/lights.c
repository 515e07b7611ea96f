/* Towers, shots and lanterns get their lights from their prefabs, and only a level that has an
 * ambient light shows them. This makes them move. */
#include "show/show.h"

#include "battle/damage.h"
#include "battle/enemies.h"

DN_TYPE_DEFINE(Lamp,
               DN_FIELDS(DN_FIELD(Lamp, intensity, .max = 8), DN_FIELD(Lamp, flicker, .max = 1),
                         DN_FIELD(Lamp, sweep)),
               DN_DEFAULTS(Lamp, {.intensity = 1}));

static const float kindling_rate = 1;

/* Each entity has a phase of its own, so no two flames or beams keep time. */
static void tend_lamps(const dn_step *step) {
    const dn_scene *scene = step->user;
    const Lamp *lamps = DN_COLUMN(step->batch, Lamp);
    dn_light *lights = DN_COLUMN_MUT(step->batch, dn_light);

    for (size_t i = 0; i < step->batch->count; i++) {
        float time = (float)scene->steps * scene->dt + 2.4f * (float)step->batch->entities[i].index;
        float waver = dn_sin(7 * time) * dn_sin(11.3f * time);

        lights[i].intensity = lamps[i].intensity * (1 + lamps[i].flicker * waver);
        lights[i].direction = lamps[i].sweep * time;
    }
}

static void light_burning_enemies(const dn_step *step) {
    dn_light *lights = DN_COLUMN_MUT(step->batch, dn_light);

    for (size_t i = 0; i < step->batch->count; i++) {
        float goal = DN_HAS(step->world, step->batch->entities[i], Burning) ? 0.25f : 0;
        lights[i].intensity = dn_approach(lights[i].intensity, goal, kindling_rate * step->dt);
    }
}

void add_lights(dn_scene *scene) {
    dn_system_add(scene->world, &(dn_system_desc){.name = "lamps",
                                                  .run = tend_lamps,
                                                  .user = scene,
                                                  .query = {{DN_READ(Lamp), DN_WRITE(dn_light)}}});
    dn_system_add(scene->world, &(dn_system_desc){.name = "burning lights",
                                                  .run = light_burning_enemies,
                                                  .query = {{DN_WITH(Enemy), DN_WRITE(dn_light)}}});
}
