#include "sprite/culling.h"

#include "core/array.h"
#include "core/min_max.h"
#include "dunlin/hierarchy.h"
#include "dunlin/sprite.h"
#include "dunlin/texture.h"

#include <math.h>
#include <string.h>

enum {
    ROWS_FOR_EACH_FOUND = 3, /* with more in view, it is quicker to read the table in order */
    MOST_PATIENCE = 1024,
};

typedef struct dn_measured_texture {
    dn_id id;
    dn_vec2 size;
} dn_measured_texture;

/* The table that is being drawn. */
typedef struct sprite_table {
    const dn_sprite_columns *columns;
    size_t count, capacity;
    dn_table_writes *writes;
    dn_assets *assets;
} sprite_table;

static dn_vec2 texture_size(dn_sprite_culler *culler, dn_assets *assets, dn_id texture) {
    ptrdiff_t place = texture ? dn_id_map_get_index(&culler->texture_places, texture) : -1;
    if (place >= 0) {
        return culler->textures[place].size;
    }

    dn_vec2 size = dn_texture_size(assets, texture);

    if (texture) {
        dn_id_map_put_index(&culler->texture_places, texture, arrlenu(culler->textures));
        arrput(culler->textures, ((dn_measured_texture){texture, size}));
    }

    return size;
}

/* By a reload, or by being defined again. */
static bool has_resized_texture(const dn_sprite_culler *culler, dn_assets *assets) {
    for (size_t i = 0; i < arrlenu(culler->textures); i++) {
        dn_vec2 size = dn_texture_size(assets, culler->textures[i].id);

        if (size.x != culler->textures[i].size.x || size.y != culler->textures[i].size.y) {
            return true;
        }
    }

    return false;
}

static dn_vec2 size_of(dn_sprite_culler *culler, dn_assets *assets, const dn_sprite *sprite) {
    if (sprite->size.x != DN_AUTO_ || sprite->size.y != DN_AUTO_) {
        return sprite->size;
    }

    if (sprite->source.w != DN_AUTO_ || sprite->source.h != DN_AUTO_) {
        return (dn_vec2){sprite->source.w, sprite->source.h};
    }

    return texture_size(culler, assets, sprite->texture);
}

static dn_footprint footprint_of(const dn_sprite *sprite, dn_vec2 size, dn_affine pose) {
    dn_vec2 middle = {sprite->offset.x + (0.5f - sprite->pivot.x) * size.x,
                      sprite->offset.y + (0.5f - sprite->pivot.y) * size.y};
    float width = fabsf(pose.x_axis.x * size.x) + fabsf(pose.y_axis.x * size.y);
    float height = fabsf(pose.x_axis.y * size.x) + fabsf(pose.y_axis.y * size.y);

    return (dn_footprint){dn_affine_apply(pose, middle), dn_max(width, height) / 2, sprite->layer};
}

static void file_row(dn_sprite_culler *culler, const sprite_table *table, uint32_t row) {
    const dn_sprite *sprite = &table->columns->sprites[row];

    if (row >= table->count || !sprite->visible || sprite->tint.a == 0) {
        dn_sprite_grid_put(&culler->grid, row, NULL);
        return;
    }

    const dn_transform *local = &table->columns->transforms[row];
    dn_affine pose = table->columns->world_transforms
                         ? table->columns->world_transforms[row].current
                         : dn_affine_from(local->position, local->rotation, local->scale);
    dn_footprint place = footprint_of(sprite, size_of(culler, table->assets, sprite), pose);

    dn_sprite_grid_put(&culler->grid, row, &place);
}

static void build(dn_sprite_culler *culler, const sprite_table *table, dn_rect view) {
    culler->capacity = table->capacity;
    arrclear(culler->textures);
    dn_id_map_clear(&culler->texture_places);
    dn_sprite_grid_reset(&culler->grid, table->capacity, view);

    for (uint32_t row = 0; row < table->count; row++) {
        file_row(culler, table, row);
    }
}

/* Building costs as much as several passes without a grid. So each one that is lost doubles the
 * wait for the next, and a table that is rewritten every so often soon goes without. */
static void discard(dn_sprite_culler *culler) {
    if (culler->capacity > 0) {
        culler->patience = dn_min_int(2 * culler->patience + 1, MOST_PATIENCE);
    }

    culler->capacity = 0;
    culler->quiet_passes = 0;
}

/* Returns whether there is a grid, which then has every row but the written ones in its place. */
static bool update(dn_sprite_culler *culler, const sprite_table *table, dn_rect view) {
    dn_row_set *settled = &table->writes->settled;
    bool is_busy = table->writes->written.all;

    if (is_busy || settled->all ||
        (culler->capacity > 0 && has_resized_texture(culler, table->assets))) {
        discard(culler);
    }

    if (culler->capacity == table->capacity) {
        for (size_t i = 0; i < arrlenu(settled->rows); i++) {
            file_row(culler, table, settled->rows[i]);
        }
    } else if (!is_busy && (culler->capacity > 0 || culler->quiet_passes++ >= culler->patience)) {
        build(culler, table, view);
    }

    dn_row_set_clear(settled);
    return culler->capacity > 0;
}

dn_rows dn_sprites_cull(dn_sprite_culler *culler, const dn_iter *table,
                        const dn_sprite_columns *columns, dn_canvas *canvas) {
    dn_table_writes *writes = dn_writes_of(table);
    sprite_table drawn = {columns, table->count, table->state_.table->capacity, writes,
                          dn_canvas_assets(canvas)};

    if (!update(culler, &drawn, dn_canvas_view(canvas)) ||
        !dn_sprite_grid_search(&culler->grid, canvas, table->count / ROWS_FOR_EACH_FOUND)) {
        return (dn_rows){NULL, table->count};
    }

    /* The written rows, wherever they are, take the place of what the grid says of them. */
    const dn_row_set *written = &writes->written;
    uint32_t *rows = culler->grid.found;
    size_t count = 0;

    for (size_t i = 0; i < arrlenu(rows); i++) {
        rows[count] = rows[i];
        count += rows[i] < table->count && !written->has[rows[i]];
    }

    memcpy(rows + count, written->rows, arrlenu(written->rows) * sizeof *rows);
    return (dn_rows){rows, count + arrlenu(written->rows)};
}

void dn_sprite_culler_free(dn_sprite_culler *culler) {
    dn_sprite_grid_free(&culler->grid);
    arrfree(culler->textures);
    dn_id_map_free(&culler->texture_places);
}
