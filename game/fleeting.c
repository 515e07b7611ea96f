#include "fleeting.h"

DN_TYPE_DEFINE(Fleeting,
               DN_FIELDS(DN_FIELD(Fleeting, seconds, .min = 0.01), DN_FIELD(Fleeting, fades),
                         DN_FIELD(Fleeting, age)),
               DN_DEFAULTS(Fleeting, {.seconds = 1}));

static const float fading_share = 0.5f;

float opacity_of(const Fleeting *fleeting) {
    float left = 1 - fleeting->age / fleeting->seconds;
    return fleeting->fades ? dn_clamp(left / fading_share, 0, 1) : 1;
}

static void fade_away(const dn_step *step) {
    Fleeting *fleeting = DN_COLUMN_MUT(step->batch, Fleeting);
    dn_sprite *sprites = DN_COLUMN_MUT(step->batch, dn_sprite);
    dn_light *lights = DN_COLUMN_MUT(step->batch, dn_light);

    for (size_t i = 0; i < step->batch->count; i++) {
        fleeting[i].age += step->dt;

        if (sprites) {
            sprites[i].tint.a = dn_color_fade(DN_WHITE, opacity_of(&fleeting[i])).a;
        }

        if (lights) {
            lights[i].color.a = dn_color_fade(DN_WHITE, opacity_of(&fleeting[i])).a;
        }

        if (fleeting[i].age >= fleeting[i].seconds) {
            dn_defer_destroy(step->world, step->batch->entities[i]);
        }
    }
}

void add_fading(dn_registry *world) {
    dn_system_add(world, &(dn_system_desc){
                             .name = "fading",
                             .run = fade_away,
                             .query = {{DN_WRITE(Fleeting), DN_OPTIONAL_WRITE(dn_sprite),
                                        DN_OPTIONAL_WRITE(dn_light)}},
                         });
}

void leave_remains(dn_registry *world, dn_entity enemy) {
    const dn_animator *living = DN_GET(world, enemy, dn_animator);
    if (!living) {
        return;
    }

    dn_sprite sprite = *DN_GET(world, enemy, dn_sprite);
    sprite.flash.a = 0;
    sprite.tint = DN_WHITE;

    DN_DEFER_SPAWN(world, DN_VALUE(dn_transform, *DN_GET(world, enemy, dn_transform)),
                   DN_VALUE(dn_sprite, sprite), DN_ANIMATOR(living->clips, "die"),
                   DN_VALUE(Fleeting, {.seconds = 0.66f}));
}
