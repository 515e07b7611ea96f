/* Handing a registry's sprites to the renderer. */
#include "sprite/system.h"

#include "core/array.h"
#include "dunlin/ecs.h"
#include "ecs/module_state.h"
#include "ecs/tasks.h"
#include "sprite/culling.h"

#include <string.h>

enum {
    GATHERED = 256
};

/* Copies of scattered rows, side by side as the renderer takes them. */
typedef struct gathered_rows {
    dn_entity entities[GATHERED];
    dn_sprite sprites[GATHERED];
    dn_transform transforms[GATHERED];
    dn_previous_transform previous[GATHERED];
    dn_world_transform world_transforms[GATHERED];
    dn_material materials[GATHERED];
} gathered_rows;

typedef struct sprite_drawing {
    dn_sprite_culler *cullers; /* by table; an array of core/array.h */
    gathered_rows *gathered;   /* made with the first of those */
} sprite_drawing;

/* Returns `to`, or NULL for a column that is absent. */
static inline const void *gather(void *to, const void *column, size_t size, dn_rows rows) {
    for (size_t i = 0; column && i < rows.count; i++) {
        memcpy((char *)to + i * size, (const char *)column + rows.list[i] * size, size);
    }

    return column ? to : NULL;
}

#define GATHER(to, from, column, rows) \
    .column = gather((to)->column, (from)->column, sizeof *(to)->column, rows)

static void draw_rows(dn_canvas *canvas, const dn_sprite_columns *table, dn_rows rows,
                      gathered_rows *into, const dn_tasks *tasks) {
    for (size_t first = 0; first < rows.count; first += GATHERED) {
        size_t left = rows.count - first;
        dn_rows some = {rows.list + first, left < GATHERED ? left : GATHERED};
        dn_sprite_columns columns = {
            GATHER(into, table, entities, some),         GATHER(into, table, sprites, some),
            GATHER(into, table, transforms, some),       GATHER(into, table, previous, some),
            GATHER(into, table, world_transforms, some), GATHER(into, table, materials, some),
        };

        dn_canvas_add_sprites(canvas, &columns, some.count, tasks);
    }
}

static dn_sprite_culler *culler_of(sprite_drawing *drawing, const dn_table *table) {
    while (arrlenu(drawing->cullers) <= table->index) {
        arrput(drawing->cullers, (dn_sprite_culler){0});
    }

    drawing->gathered = drawing->gathered ? drawing->gathered : dn_alloc(sizeof(gathered_rows));
    return &drawing->cullers[table->index];
}

static void draw_table(dn_registry *world, dn_canvas *canvas, const dn_iter *it) {
    sprite_drawing *drawing = dn_module_state_of(world, &dn_sprite_module);
    const dn_table *table = it->state_.table;
    dn_sprite_columns columns = {
        .entities = it->entities,
        .sprites = DN_COLUMN(it, dn_sprite),
        .transforms = DN_COLUMN(it, dn_transform),
        .previous = DN_COLUMN(it, dn_previous_transform),
        .world_transforms = DN_COLUMN(it, dn_world_transform),
        .materials = DN_COLUMN(it, dn_material),
    };
    dn_rows rows = table->writes ? dn_sprites_cull(culler_of(drawing, table), it, &columns, canvas)
                                 : (dn_rows){NULL, it->count};

    if (rows.list) {
        draw_rows(canvas, &columns, rows, drawing->gathered, dn_registry_tasks(world));
    } else {
        dn_canvas_add_sprites(canvas, &columns, rows.count, dn_registry_tasks(world));
    }
}

void dn_sprites_draw(dn_registry *world, dn_canvas *canvas) {
    static const dn_query_desc drawn = {{
        DN_READ(dn_sprite),
        DN_READ(dn_transform),
        DN_READ(dn_previous_transform),
        DN_OPTIONAL(dn_world_transform),
        DN_OPTIONAL(dn_material),
    }};

    if (!dn_canvas_ready(canvas, __func__)) {
        return;
    }

    dn_hierarchy_update(world);
    dn_canvas_begin_sprites(canvas, dn_query_count(world, &drawn));

    for (dn_iter it = dn_query(world, &drawn); dn_iter_next(&it);) {
        draw_table(world, canvas, &it);
    }
}

static void install(dn_registry *world, const dn_module_setup *setup) {
    (void)setup;
    DN_REQUIRE(world, dn_sprite, dn_transform);
    DN_REQUIRE(world, dn_sprite, dn_previous_transform);
    dn_writes_track(world, DN_TYPE(dn_sprite));
}

static void release(void *state) {
    sprite_drawing *drawing = state;

    for (size_t i = 0; i < arrlenu(drawing->cullers); i++) {
        dn_sprite_culler_free(&drawing->cullers[i]);
    }

    arrfree(drawing->cullers);
    dn_free(drawing->gathered);
}

const dn_module dn_sprite_module = {
    .components = DN_MODULE_TYPES(DN_TYPE(dn_sprite)),
    .state = {.name = "sprites", .size = sizeof(sprite_drawing), .release = release},
    .install = install,
    .draw = dn_sprites_draw,
};
