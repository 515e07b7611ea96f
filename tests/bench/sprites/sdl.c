/* SDL's opengl renderer with batching on, fed from plain arrays and one atlas. It neither sorts nor
 * interpolates, and culls only the wide world. A circle is a baked disc, and text a baked font.
 * sdl-copy makes a call for each quad, and sdl-geometry batches them by hand. */
#include "sprites.h"

#include "dunlin/log.h"
#include "dunlin/memory.h"
#include "platform/window.h"

#include <SDL.h>
#include <math.h>

enum {
    BATCH = 2048, /* quads for each SDL_RenderGeometryRaw: few enough to stay in the cache */
    ATLAS_SIDE = 512,
    GLYPH_SIDE = 16,

    /* The atlas's cells: each image's frames, and then these. */
    DISC_CELL = MOST_IMAGES * CLIP_FRAMES,
    SOLID_CELL,
    FIRST_GLYPH_CELL,
    CELLS = FIRST_GLYPH_CELL + 128,
};

typedef struct cell {
    dn_vec2 uvs[4];
    SDL_Rect source;
} cell;

typedef struct peer {
    SDL_Renderer *renderer;
    SDL_Texture *atlas;
    item_arrays items;
    bool batches;
    size_t drawn;
    cell cells[CELLS];

    int waiting;
    dn_vec2 corners[BATCH * 4];
    dn_vec2 uvs[BATCH * 4];
    dn_color colors[BATCH * 4];
    uint16_t indices[BATCH * 6];
} peer;

static void flush(peer *run) {
    static const SDL_Color white = {255, 255, 255, 255};
    bool tinted = run->items.colors != NULL;

    if (run->waiting > 0) {
        SDL_RenderGeometryRaw(run->renderer, run->atlas, &run->corners[0].x, sizeof(dn_vec2),
                              tinted ? (const SDL_Color *)run->colors : &white,
                              tinted ? sizeof(dn_color) : 0, &run->uvs[0].x, sizeof(dn_vec2),
                              run->waiting * 4, run->indices, run->waiting * 6, sizeof(uint16_t));
    }

    run->drawn += run->waiting;
    run->waiting = 0;
}

/* `across` and `down` go from the centre to the middles of two sides. */
static inline void batch(peer *run, int index, dn_vec2 center, dn_vec2 across, dn_vec2 down) {
    dn_vec2 *corners = &run->corners[run->waiting * 4];
    dn_vec2 top = dn_vec2_sub(center, down);
    dn_vec2 bottom = dn_vec2_add(center, down);

    corners[0] = dn_vec2_sub(top, across);
    corners[1] = dn_vec2_add(top, across);
    corners[2] = dn_vec2_sub(bottom, across);
    corners[3] = dn_vec2_add(bottom, across);
    memcpy(&run->uvs[run->waiting * 4], run->cells[index].uvs, sizeof run->cells[index].uvs);

    if (++run->waiting == BATCH) {
        flush(run);
    }
}

static inline SDL_FRect box_of(dn_vec2 center, dn_vec2 half) {
    return (SDL_FRect){center.x - half.x, center.y - half.y, 2 * half.x, 2 * half.y};
}

static inline void put(peer *run, int index, dn_vec2 center, dn_vec2 half) {
    if (run->batches) {
        batch(run, index, center, (dn_vec2){half.x, 0}, (dn_vec2){0, half.y});
    } else {
        SDL_FRect box = box_of(center, half);
        run->drawn += !SDL_RenderCopyF(run->renderer, run->atlas, &run->cells[index].source, &box);
    }
}

static inline void put_turned(peer *run, int index, dn_vec2 center, dn_vec2 half, float angle) {
    if (run->batches) {
        float sine = sinf(angle), cosine = cosf(angle);
        batch(run, index, center, (dn_vec2){cosine * half.x, sine * half.x},
              (dn_vec2){-sine * half.y, cosine * half.y});
    } else {
        SDL_FRect box = box_of(center, half);
        run->drawn += !SDL_RenderCopyExF(run->renderer, run->atlas, &run->cells[index].source, &box,
                                         angle * (180 / DN_PI), NULL, SDL_FLIP_NONE);
    }
}

/* Of the next quad. */
static inline void tint(peer *run, dn_color color) {
    if (run->batches) {
        dn_color *colors = &run->colors[run->waiting * 4];
        colors[0] = colors[1] = colors[2] = colors[3] = color;
    } else {
        SDL_SetTextureColorMod(run->atlas, color.r, color.g, color.b);
    }
}

static const dn_vec2 half_sprite = {SPRITE_SIDE / 2.0f, SPRITE_SIDE / 2.0f};

static inline int frame_at(float seconds) {
    return (int)((unsigned)(seconds * (1000.0f / CLIP_FRAME_MS)) % CLIP_FRAMES);
}

static void draw_moving(peer *run, const item_arrays items) {
    for (size_t i = 0; i < items.count; i++) {
        dn_vec2 half = items.scales ? dn_vec2_scale(items.scales[i], half_sprite.x) : half_sprite;
        int index = items.images[i] * CLIP_FRAMES;

        items.positions[i].x += items.velocities[i].x * frame_seconds;
        items.positions[i].y += items.velocities[i].y * frame_seconds;

        if (items.phases) {
            items.phases[i] += frame_seconds;
            index += frame_at(items.phases[i]);
        }

        if (items.spins) {
            items.angles[i] += items.spins[i] * frame_seconds;
        }

        if (items.angles) {
            put_turned(run, index, items.positions[i], half, items.angles[i]);
        } else {
            put(run, index, items.positions[i], half);
        }
    }
}

/* One branch for each sprite, which is seldom taken. */
static void draw_standing(peer *run, const item_arrays items) {
    const dn_vec2 middle = {SCREEN_WIDTH / 2.0f, SCREEN_HEIGHT / 2.0f};
    const dn_vec2 reach = dn_vec2_add(middle, half_sprite);

    for (size_t i = 0; i < items.count; i++) {
        dn_vec2 at = items.positions[i];

        if ((fabsf(at.x - middle.x) < reach.x) & (fabsf(at.y - middle.y) < reach.y)) {
            put(run, items.images[i] * CLIP_FRAMES, at, half_sprite);
        }
    }
}

static void draw_textures(peer *run, const item_arrays items) {
    for (size_t i = 0; i < items.count; i++) {
        put(run, items.images[i] * CLIP_FRAMES, dn_vec2_add(items.positions[i], half_sprite),
            half_sprite);
    }
}

static void draw_circles(peer *run, const item_arrays items) {
    for (size_t i = 0; i < items.count; i++) {
        tint(run, items.colors[i]);
        put(run, DISC_CELL, items.positions[i], (dn_vec2){CIRCLE_RADIUS, CIRCLE_RADIUS});
    }
}

static void draw_lines(peer *run, const item_arrays items) {
    for (size_t i = 0; i < items.count; i++) {
        dn_vec2 along = dn_vec2_scale(dn_vec2_sub(items.ends[i], items.positions[i]), 0.5f);
        dn_vec2 center = dn_vec2_add(items.positions[i], along);
        dn_vec2 half = {sqrtf(along.x * along.x + along.y * along.y), LINE_WIDTH / 2.0f};

        tint(run, items.colors[i]);

        if (run->batches) {
            batch(run, SOLID_CELL, center, along,
                  dn_vec2_scale((dn_vec2){-along.y, along.x}, half.y / half.x));
        } else {
            put_turned(run, SOLID_CELL, center, half, atan2f(along.y, along.x));
        }
    }
}

static void draw_labels(peer *run, const item_arrays items) {
    for (size_t i = 0; i < items.count; i++) {
        dn_vec2 pen = items.positions[i];

        for (const char *at = items.labels[i]; *at; at++) {
            const SDL_Rect *glyph = &run->cells[FIRST_GLYPH_CELL + *at].source;
            dn_vec2 half = {glyph->w * 0.5f, glyph->h * 0.5f};

            if (*at != ' ') {
                tint(run, items.colors[i]);
                put(run, FIRST_GLYPH_CELL + *at, dn_vec2_add(pen, half), half);
            }

            pen.x += glyph->w + 1;
        }
    }
}

static void frame(void *self) {
    static void (*const draw[])(peer *, item_arrays) = {
        [MOVING_SPRITES] = draw_moving,
        [STANDING_SPRITES] = draw_standing,
        [TEXTURE_CALLS] = draw_textures,
        [CIRCLES] = draw_circles,
        [LINES] = draw_lines,
        [LABELS] = draw_labels,
    };
    peer *run = self;

    run->drawn = 0;
    SDL_RenderClear(run->renderer);
    draw[run->items.work.kind](run, run->items);
    flush(run);
    SDL_RenderPresent(run->renderer);
}

static dn_color *capture(void *self) {
    dn_color *pixels = dn_alloc(sizeof *pixels * SCREEN_WIDTH * SCREEN_HEIGHT);

    SDL_RenderReadPixels(((peer *)self)->renderer, NULL, SDL_PIXELFORMAT_RGBA32, pixels,
                         SCREEN_WIDTH * sizeof *pixels);
    return pixels;
}

static size_t drawn(void *self) {
    return ((peer *)self)->drawn;
}

static double checksum(void *self) {
    const item_arrays *items = &((peer *)self)->items;
    double sum = 0;

    for (size_t i = 0; items->work.kind <= STANDING_SPRITES && i < items->count; i++) {
        sum += (double)items->positions[i].x + items->positions[i].y +
               (items->phases ? frame_at(items->phases[i]) : 0);
    }

    return sum;
}

/* Each cell has a square of the atlas, and shows its top left. */
static dn_color *add_cell(peer *run, dn_color *atlas, int index, int width, int height) {
    const int columns = ATLAS_SIDE / SPRITE_SIDE;
    SDL_Rect source = {index % columns * SPRITE_SIDE, index / columns * SPRITE_SIDE, width, height};

    run->cells[index].source = source;

    for (int i = 0; i < 4; i++) {
        run->cells[index].uvs[i] = (dn_vec2){(float)(source.x + i % 2 * width) / ATLAS_SIDE,
                                             (float)(source.y + (i >= 2) * height) / ATLAS_SIDE};
    }

    return atlas + source.y * ATLAS_SIDE + source.x;
}

static void paint_white(dn_color *pixels, int side, float radius) {
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            float distance = hypotf(x + 0.5f - side * 0.5f, y + 0.5f - side * 0.5f);
            pixels[y * ATLAS_SIDE + x] = dn_color_fade(DN_WHITE, radius + 0.5f - distance);
        }
    }
}

/* The font's glyphs are blots of a letter's size, which cost as much to draw. */
static void bake_atlas(peer *run) {
    dn_color *atlas = dn_alloc(sizeof *atlas * ATLAS_SIDE * ATLAS_SIDE);

    for (int i = 0; i < DISC_CELL; i++) {
        paint_image(i / CLIP_FRAMES, i % CLIP_FRAMES,
                    add_cell(run, atlas, i, SPRITE_SIDE, SPRITE_SIDE), ATLAS_SIDE);
    }

    paint_white(add_cell(run, atlas, DISC_CELL, 2 * CIRCLE_RADIUS, 2 * CIRCLE_RADIUS),
                2 * CIRCLE_RADIUS, CIRCLE_RADIUS);
    paint_white(add_cell(run, atlas, SOLID_CELL, 1, 1), SPRITE_SIDE, SPRITE_SIDE);

    for (int i = FIRST_GLYPH_CELL; i < CELLS; i++) {
        paint_white(add_cell(run, atlas, i, 6 + i % 5, 12), GLYPH_SIDE, 6);
    }

    run->atlas = SDL_CreateTexture(run->renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC,
                                   ATLAS_SIDE, ATLAS_SIDE);
    SDL_SetTextureBlendMode(run->atlas, SDL_BLENDMODE_BLEND);
    SDL_UpdateTexture(run->atlas, NULL, atlas, ATLAS_SIDE * sizeof *atlas);
    dn_free(atlas);
}

static void measure(bench_trial *trial, SDL_Renderer *renderer, item_arrays *items, bool batches) {
    static const int order[] = {0, 1, 2, 2, 1, 3};
    peer *run = dn_alloc(sizeof *run);

    run->renderer = renderer;
    run->items = *items;
    run->batches = batches;

    for (int i = 0; i < BATCH * 6; i++) {
        run->indices[i] = i / 6 * 4 + order[i % 6];
    }

    bake_atlas(run);
    time_frames(trial, items, &(subject){run, frame, capture, drawn, checksum});
    dn_free(run);
}

static void run_sdl(bench_trial *trial, item_arrays *items, bool batches) {
    dn_window *window = dn_window_open(
        &(dn_window_desc){.width = SCREEN_WIDTH, .height = SCREEN_HEIGHT, .headless = true});
    if (!window) {
        trial->error = dn_error();
        return;
    }

    SDL_SetHint(SDL_HINT_RENDER_DRIVER, "opengl");
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");

    SDL_Renderer *renderer =
        SDL_CreateRenderer(dn_window_sdl(window), -1, SDL_RENDERER_ACCELERATED);
    if (renderer) {
        measure(trial, renderer, items, batches);
        SDL_DestroyRenderer(renderer);
    } else {
        trial->error = "SDL's opengl renderer is not available";
    }

    dn_window_close(window);
}

void run_sdl_copy(bench_trial *trial, item_arrays *items) {
    run_sdl(trial, items, false);
}

void run_sdl_geometry(bench_trial *trial, item_arrays *items) {
    run_sdl(trial, items, true);
}
