#include "show/show.h"

#include "battle/damage.h"
#include "battle/enemies.h"
#include "battle/nests.h"

#include <math.h>

DN_TYPE_DEFINE(Caption, DN_FIELDS(DN_FIELD(Caption, text), DN_FIELD(Caption, color),
                                  DN_FIELD(Caption, size, .max = 200)));

/* Blue laid over a red shell makes grey, so the tint takes the red out first. */
static const dn_color frost = {140, 205, 255, 140};
static const dn_color frost_tint = {110, 255, 255, 255};

static const float flash_seconds = 0.2f;
static const float surfacing_distance = 30;

/* The flash of a hit dies away to nothing or, on an enemy that is slowed, to a coat of frost. */
static void fade_flash(dn_color *flash, bool slowed, float dt) {
    flash->a = (uint8_t)dn_fmax((float)flash->a - 255 * dt / flash_seconds, 0);

    if (slowed && flash->a < frost.a) {
        *flash = frost;
    }
}

static void dress_enemies(const dn_step *step) {
    const dn_follower *followers = DN_COLUMN(step->batch, dn_follower);
    dn_sprite *sprites = DN_COLUMN_MUT(step->batch, dn_sprite);
    dn_animator *animators = DN_COLUMN_MUT(step->batch, dn_animator);
    dn_emitter *flames = DN_COLUMN_MUT(step->batch, dn_emitter);

    for (size_t i = 0; i < step->batch->count; i++) {
        dn_entity enemy = step->batch->entities[i];

        /* Straight up or down, it keeps the way that it faced. */
        if (fabsf(followers[i].heading.x) > 0.2f) {
            sprites[i].flip_x = followers[i].heading.x < 0;
        }

        bool slowed = DN_HAS(step->world, enemy, Slowed);
        float surfaced = followers[i].distance / surfacing_distance;

        fade_flash(&sprites[i].flash, slowed, step->dt);
        sprites[i].tint = dn_color_fade(slowed ? frost_tint : DN_WHITE, surfaced);
        animators[i].speed = followers[i].pace;

        if (flames) {
            flames[i].paused = !DN_HAS(step->world, enemy, Burning);
        }
    }
}

static void dress_nests(const dn_step *step) {
    static const char *const clips[] = {"nest_empty", "nest_one", "nest_two", "nest"};
    const Nest *nests = DN_COLUMN(step->batch, Nest);
    dn_animator *animators = DN_COLUMN_MUT(step->batch, dn_animator);

    for (size_t i = 0; i < step->batch->count; i++) {
        size_t eggs = (size_t)nests[i].eggs;
        size_t shown = eggs < DN_COUNT_OF(clips) ? eggs : DN_COUNT_OF(clips) - 1;

        dn_animator_switch(&animators[i], dn_id_of(clips[shown]));
    }
}

void add_looks(dn_scene *scene) {
    static const dn_system_desc systems[] = {
        {.name = "enemy looks",
         .run = dress_enemies,
         .phase = DN_PHASE_LATE,
         .query = {{DN_WITH(Enemy), DN_READ(dn_follower), DN_WRITE(dn_sprite),
                    DN_WRITE(dn_animator), DN_OPTIONAL_WRITE(dn_emitter)}}},
        {.name = "nest looks",
         .run = dress_nests,
         .query = {{DN_READ(Nest), DN_WRITE(dn_animator)}}},
    };

    add_fading(scene->world);
    DN_REQUIRE(scene->world, Caption, dn_previous_transform);
    dn_camera_rule_for(scene->camera, LAYER_GROUND)->y_sort = true;

    for (size_t i = 0; i < DN_COUNT_OF(systems); i++) {
        dn_system_add(scene->world, &systems[i]);
    }
}
