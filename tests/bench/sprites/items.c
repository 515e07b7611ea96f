/* What the subjects are given to draw. */
#include "sprites.h"

#include "dunlin/memory.h"
#include "dunlin/random.h"

#include <math.h>
#include <stdio.h>

enum {
    TOP_SPEED = 16,
    IN_VIEW = 2000,
    LONGEST_LINE = 64,
    LONGEST_LABEL = 240, /* in pixels */
    PHASES = 48,         /* frames of the screen in one lap of a clip */
};

static dn_rect area_of(item_kind kind, size_t count) {
    if (kind == STANDING_SPRITES) {
        float screens = sqrtf(fmaxf((float)count / IN_VIEW, 1));
        dn_vec2 size = {(SCREEN_WIDTH + SPRITE_SIDE) * screens,
                        (SCREEN_HEIGHT + SPRITE_SIDE) * screens};

        return (dn_rect){(SCREEN_WIDTH - size.x) / 2, (SCREEN_HEIGHT - size.y) / 2, size.x, size.y};
    }

    float right = kind == LABELS ? LONGEST_LABEL : SPRITE_SIDE;
    return (dn_rect){SPRITE_SIDE, SPRITE_SIDE, SCREEN_WIDTH - SPRITE_SIDE - right,
                     SCREEN_HEIGHT - 2 * SPRITE_SIDE};
}

static dn_vec2 point_in(dn_random *random, dn_rect area) {
    float x = dn_random_float(random, area.x, area.x + area.w);
    return (dn_vec2){x, dn_random_float(random, area.y, area.y + area.h)};
}

static void write_label(char label[LABEL_SIZE], size_t index, dn_random *random) {
    static const char *const names[] = {"Crab",   "Gull", "Heron", "Limpet",
                                        "Plover", "Eel",  "Whelk", "Tern"};
    const char *name = names[dn_random_bits(random) % DN_COUNT_OF(names)];

    snprintf(label, LABEL_SIZE, "%s %u hp %d", name, (unsigned)(index % 100000),
             dn_random_int(random, 100, 999));
}

static void choose_motion(item_arrays *items, size_t i, dn_random *random) {
    items->velocities[i] = dn_vec2_scale(dn_random_direction(random), TOP_SPEED);

    if (items->scales) {
        items->scales[i] = point_in(random, (dn_rect){0.5f, 0.5f, 1, 1});
    }

    if (items->angles) {
        items->angles[i] = dn_random_float(random, 0, 2 * DN_PI);
    }

    if (items->spins) {
        items->spins[i] = dn_random_float(random, -4, 4);
    }

    /* Between two steps, so that rounding cannot put subjects on different frames. */
    if (items->phases) {
        float step = (float)(dn_random_bits(random) % PHASES);
        items->phases[i] = (step + dn_random_float(random, 0.1f, 0.9f)) * frame_seconds;
    }
}

static void choose_item(item_arrays *items, size_t i, dn_random *random) {
    items->images[i] = (uint8_t)(dn_random_bits(random) % items->work.images);

    if (items->velocities) {
        choose_motion(items, i, random);
    }

    if (items->colors) {
        uint64_t bits = dn_random_bits(random);
        items->colors[i] = (dn_color){(uint8_t)bits, (uint8_t)(bits >> 8), bits >> 16 & 255, 255};
    }

    if (items->ends) {
        float length = dn_random_float(random, LONGEST_LINE / 4.0f, LONGEST_LINE);
        items->ends[i] =
            dn_vec2_add(items->positions[i], dn_vec2_scale(dn_random_direction(random), length));
    }

    if (items->labels) {
        write_label(items->labels[i], i, random);
    }
}

static void *array_if(bool wanted, size_t count, size_t size) {
    return wanted ? dn_alloc(count * size) : NULL;
}

item_arrays make_items(workload work, size_t count) {
    work.images = work.images > 0 ? work.images : 1;

    item_arrays items = {
        .work = work,
        .count = count,
        .positions = dn_alloc(count * sizeof(dn_vec2)),
        .images = dn_alloc(count),
        .velocities = array_if(work.kind == MOVING_SPRITES, count, sizeof(dn_vec2)),
        .scales = array_if(work.scaled, count, sizeof(dn_vec2)),
        .angles = array_if(work.rotated, count, sizeof(float)),
        .spins = array_if(work.spins, count, sizeof(float)),
        .phases = array_if(work.animated, count, sizeof(float)),
        .colors = array_if(work.kind >= CIRCLES, count, sizeof(dn_color)),
        .ends = array_if(work.kind == LINES, count, sizeof(dn_vec2)),
        .labels = array_if(work.kind == LABELS, count, LABEL_SIZE),
    };
    dn_rect area = area_of(work.kind, count);
    dn_random random = {0};

    for (size_t i = 0; i < count; i++) {
        items.positions[i] = point_in(&random, area);
        choose_item(&items, i, &random);
    }

    return items;
}

void free_items(item_arrays *items) {
    void *arrays[] = {items->positions, items->images, items->velocities, items->scales,
                      items->angles,    items->spins,  items->phases,     items->colors,
                      items->ends,      items->labels};

    for (size_t i = 0; i < DN_COUNT_OF(arrays); i++) {
        dn_free(arrays[i]);
    }
}

static size_t count_glyphs(const char *label) {
    size_t count = 0;

    for (; *label; label++) {
        count += *label != ' ';
    }

    return count;
}

size_t count_shown(const item_arrays *items) {
    size_t shown = 0;

    for (size_t i = 0; i < items->count; i++) {
        shown += items->labels ? count_glyphs(items->labels[i])
                               : is_within(items->positions[i], SPRITE_SIDE / 2.0f);
    }

    return shown;
}

void paint_image(int image, int frame, dn_color *pixels, int pitch) {
    for (int y = 0; y < SPRITE_SIDE; y++) {
        for (int x = 0; x < SPRITE_SIDE; x++) {
            dn_color color = {30 * image, 8 * x, 8 * y, 255};
            pixels[y * pitch + x] = dn_color_fade(color, 16 - frame - hypotf(x - 15.5f, y - 15.5f));
        }
    }
}
