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

DN_TAG_DEFINE(dn_hosted_sprite);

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
    gathered_rows *gathered;   /* made when it is first needed */
    dn_sprite_host *host;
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

static dn_sprite_columns gather_all(gathered_rows *into, const dn_sprite_columns *table,
                                    dn_rows rows) {
    return (dn_sprite_columns){
        GATHER(into, table, entities, rows),         GATHER(into, table, sprites, rows),
        GATHER(into, table, transforms, rows),       GATHER(into, table, previous, rows),
        GATHER(into, table, world_transforms, rows), GATHER(into, table, materials, rows),
    };
}

static void draw_rows(dn_canvas *canvas, const dn_sprite_columns *table, dn_rows rows,
                      gathered_rows *into, const dn_tasks *tasks) {
    for (size_t first = 0; first < rows.count; first += GATHERED) {
        size_t left = rows.count - first;
        dn_rows some = {rows.list + first, left < GATHERED ? left : GATHERED};
        dn_sprite_columns columns = gather_all(into, table, some);

        dn_canvas_add_sprites(canvas, &columns, some.count, tasks);
    }
}

static gathered_rows *gathered_of(sprite_drawing *drawing) {
    drawing->gathered = drawing->gathered ? drawing->gathered : dn_alloc(sizeof(gathered_rows));
    return drawing->gathered;
}

static void shift_row(gathered_rows *rows, size_t row, dn_vec2 shift) {
    dn_vec2 *places[] = {&rows->transforms[row].position, &rows->previous[row].transform.position,
                         &rows->world_transforms[row].current.origin,
                         &rows->world_transforms[row].previous.origin};

    for (size_t i = 0; i < DN_COUNT_OF(places); i++) {
        *places[i] = dn_vec2_add(*places[i], shift);
    }
}

/* They are not where the culler would look for them, so it is left out. */
static void draw_hosted(dn_registry *world, dn_canvas *canvas, const dn_sprite_columns *table,
                        size_t count) {
    sprite_drawing *drawing = dn_module_state_of(world, &dn_sprite_module);
    gathered_rows *into = gathered_of(drawing);
    uint32_t list[GATHERED];
    dn_vec2 shifts[GATHERED];

    for (size_t first = 0; first < count; first += GATHERED) {
        dn_rows some = {list, count - first < GATHERED ? count - first : GATHERED};

        for (size_t i = 0; i < some.count; i++) {
            list[i] = (uint32_t)(first + i);
        }

        dn_sprite_columns columns = gather_all(into, table, some);

        drawing->host(world, canvas, into->entities, into->sprites, shifts, some.count);
        for (size_t i = 0; i < some.count; i++) {
            shift_row(into, i, shifts[i]);
        }

        dn_canvas_add_sprites(canvas, &columns, some.count, dn_registry_tasks(world));
    }
}

void dn_sprites_set_host(dn_registry *world, dn_sprite_host *host) {
    sprite_drawing *drawing = dn_module_state_of(world, &dn_sprite_module);

    if (drawing) {
        drawing->host = host;
    }
}

dn_vec2 dn_hosted_shift(dn_registry *world, dn_canvas *canvas, dn_entity entity) {
    dn_vec2 shift = {0, 0};
    if (!DN_HAS(world, entity, dn_hosted_sprite)) {
        return shift;
    }

    const sprite_drawing *drawing = dn_module_state_of(world, &dn_sprite_module);
    const dn_sprite *own = DN_GET(world, entity, dn_sprite);
    dn_sprite sprite = own ? *own : dn_sprite_of(0);

    if (drawing && drawing->host) {
        drawing->host(world, canvas, &entity, &sprite, &shift, 1);
    }

    return shift;
}

static dn_sprite_culler *culler_of(sprite_drawing *drawing, const dn_table *table) {
    while (arrlenu(drawing->cullers) <= table->index) {
        arrput(drawing->cullers, (dn_sprite_culler){0});
    }

    gathered_of(drawing);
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

    if (drawing->host && DN_HAS(world, it->entities[0], dn_hosted_sprite)) {
        draw_hosted(world, canvas, &columns, it->count);
        return;
    }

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
