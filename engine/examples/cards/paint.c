/* The beach and the cards, all from shapes and text. Play has only lists of cards; here each card
 * slides towards the place that its list gives it. */
#include "cards.h"

#include <math.h>

enum {
    OUTLINE_POINTS = 48
};

static const dn_rect stock_area = {500, 548, CARD_WIDTH, CARD_HEIGHT};
static const dn_vec2 waste_corner = {688, 548};

static const dn_color paper = {253, 249, 240, 255};
static const dn_color ink = {34, 40, 62, 255};
static const dn_color red = {204, 58, 58, 255};
static const dn_color gold = {250, 190, 88, 255};

static dn_vec2 *shown(const dn_scene *scene, Card card) {
    return &((Game *)scene->state)->shown[(int)card.suit * RANKS + card.rank - 1];
}

/* The stock is fanned, to show how much of it is left. */
static dn_vec2 stock_corner(int below_top) {
    return (dn_vec2){stock_area.x - 7 * (float)below_top, stock_area.y};
}

void gather_cards(dn_scene *scene) {
    for (int i = 0; i < DECK_SIZE; i++) {
        ((Game *)scene->state)->shown[i] = stock_corner(0);
    }
}

static void slide(dn_scene *scene, Card card, dn_vec2 goal) {
    dn_vec2 *at = shown(scene, card);
    *at = dn_vec2_lerp(goal, *at, dn_exp(-13 * scene->frame_seconds));
}

void slide_cards(dn_scene *scene) {
    const Position *now = &((const Game *)scene->state)->now;
    const dn_registry *world = scene->world;
    const Laid *dunes = DN_LIST_ITEMS(world, now->dunes);

    for (int i = 0, count = DN_LIST_COUNT(world, now->stock); i < count; i++) {
        slide(scene, *DN_LIST_GET(world, now->stock, i), stock_corner(count - 1 - i));
    }

    for (int i = 0; i < DN_LIST_COUNT(world, now->waste); i++) {
        slide(scene, *DN_LIST_GET(world, now->waste, i), waste_corner);
    }

    for (int i = 0; i < DN_LIST_COUNT(world, now->dunes); i++) {
        slide(scene, dunes[i].card, (dn_vec2){dunes[i].area.x, dunes[i].area.y});
    }
}

int card_at(const dn_scene *scene, dn_vec2 point) {
    const Position *now = &((const Game *)scene->state)->now;
    const Laid *dunes = DN_LIST_ITEMS(scene->world, now->dunes);
    int index = DN_LIST_COUNT(scene->world, now->dunes) - 1;

    while (index >= 0 && !dn_rect_contains(dunes[index].area, point)) {
        index--;
    }

    return index;
}

bool is_on_stock(const dn_scene *scene, dn_vec2 point) {
    int count = DN_LIST_COUNT(scene->world, ((const Game *)scene->state)->now.stock);
    float fan = stock_area.x - stock_corner(count - 1).x;

    return dn_rect_contains(
        (dn_rect){stock_area.x - fan, stock_area.y, CARD_WIDTH + fan, CARD_HEIGHT}, point);
}

/* A point of a symbol whose own units are `size` pixels. */
static dn_vec2 offset(dn_vec2 center, float size, float x, float y) {
    return (dn_vec2){center.x + x * size, center.y + y * size};
}

/* Two lobes and the point that touches them. A negative size turns it over. */
static void paint_heart(dn_canvas *canvas, dn_vec2 at, float size, dn_color color) {
    dn_vec2 point[] = {offset(at, size, -0.87f, -0.04f), offset(at, size, 0, -0.4f),
                       offset(at, size, 0.87f, -0.04f), offset(at, size, 0, 0.98f)};

    dn_draw_circle(canvas, offset(at, size, -0.47f, -0.38f), 0.53f * fabsf(size), color);
    dn_draw_circle(canvas, offset(at, size, 0.47f, -0.38f), 0.53f * fabsf(size), color);
    dn_draw_polygon(canvas, point, DN_COUNT_OF(point), color);
}

static void paint_suit(dn_canvas *canvas, Suit suit, dn_vec2 at, float size) {
    dn_vec2 diamond[] = {offset(at, size, 0, -1.08f), offset(at, size, 0.82f, 0),
                         offset(at, size, 0, 1.08f), offset(at, size, -0.82f, 0)};
    dn_vec2 stem[] = {offset(at, size, 0, -0.2f), offset(at, size, 0.14f, 0.66f),
                      offset(at, size, 0.38f, 1), offset(at, size, -0.38f, 1),
                      offset(at, size, -0.14f, 0.66f)};

    if (suit == DIAMONDS) {
        dn_draw_polygon(canvas, diamond, DN_COUNT_OF(diamond), red);
    } else if (suit == HEARTS) {
        paint_heart(canvas, at, size, red);
    } else if (suit == SPADES) {
        paint_heart(canvas, offset(at, size, 0, -0.16f), -0.92f * size, ink);
        dn_draw_polygon(canvas, stem, DN_COUNT_OF(stem), ink);
    } else {
        dn_draw_circle(canvas, offset(at, size, 0, -0.55f), 0.46f * size, ink);
        dn_draw_circle(canvas, offset(at, size, -0.52f, 0.18f), 0.46f * size, ink);
        dn_draw_circle(canvas, offset(at, size, 0.52f, 0.18f), 0.46f * size, ink);
        dn_draw_circle(canvas, at, 0.22f * size, ink);
        dn_draw_polygon(canvas, stem, DN_COUNT_OF(stem), ink);
    }
}

static void paint_face(dn_canvas *canvas, Card card, dn_vec2 corner) {
    static const char *const names[RANKS] = {"A", "2", "3",  "4", "5", "6", "7",
                                             "8", "9", "10", "J", "Q", "K"};
    dn_color color = card.suit == HEARTS || card.suit == DIAMONDS ? red : ink;
    dn_vec2 middle = offset(corner, 1, CARD_WIDTH / 2.0f, 80);
    bool is_court = card.rank > 10;

    dn_draw_text(canvas, names[card.rank - 1], offset(corner, 1, 9, 1),
                 &(dn_text_style){.size = DN_SOME(30), .color = DN_SOME(color)});
    paint_suit(canvas, card.suit, offset(corner, 1, CARD_WIDTH - 19, 22), 10);

    if (is_court) {
        dn_draw_circle(canvas, middle, 34, dn_color_lerp(paper, gold, 0.35f));
        dn_draw_circle_outline(canvas, middle, 34, 2.5f, gold);
    }

    paint_suit(canvas, card.suit, middle, is_court ? 20 : 27);
}

/* Ripples round a sun. */
static void paint_back(dn_canvas *canvas, dn_vec2 corner) {
    dn_rect field = {corner.x + 4, corner.y + 4, CARD_WIDTH - 8, CARD_HEIGHT - 8};
    dn_vec2 middle = offset(corner, 1, CARD_WIDTH / 2.0f, CARD_HEIGHT / 2.0f);

    dn_draw_rounded(canvas, field, 6, dn_rgb(0x1f6f86));
    dn_draw_rounded_outline(canvas, (dn_rect){field.x + 5, field.y + 5, field.w - 10, field.h - 10},
                            4, 1.5f, dn_rgb(0x5fb0bb));
    dn_draw_circle_outline(canvas, middle, 30, 2, dn_rgb(0x3d90a2));
    dn_draw_circle_outline(canvas, middle, 21, 2, dn_rgb(0x5fb0bb));
    dn_draw_circle(canvas, middle, 11, gold);
}

static void paint_card(dn_scene *scene, Card card, bool face_up, bool lifted) {
    dn_canvas *canvas = scene->canvas;
    dn_vec2 corner = offset(*shown(scene, card), 1, 0, lifted ? -6 : 0);
    dn_rect area = {corner.x, corner.y, CARD_WIDTH, CARD_HEIGHT};

    dn_draw_rounded(canvas, (dn_rect){area.x - 1.5f, area.y - 1, area.w + 3, area.h + 4}, 10,
                    dn_color_fade(ink, 0.28f));
    dn_draw_rounded(canvas, area, 9, paper);

    if (face_up) {
        paint_face(canvas, card, corner);
    } else {
        paint_back(canvas, corner);
    }

    if (lifted) {
        dn_draw_rounded_outline(canvas, area, 9, 3, gold);
    }
}

/* A band from `top` to `bottom`, which shades from one colour to another. */
static void paint_band(dn_scene *scene, float top, float bottom, dn_color from, dn_color to) {
    float right = scene->screen.x;
    dn_vertex corners[] = {{{0, top}, .color = from},
                           {{right, top}, .color = from},
                           {{right, bottom}, .color = to},
                           {{0, bottom}, .color = to}};

    dn_draw_triangles(scene->canvas, &(dn_triangles){.vertices = corners,
                                                     .vertex_count = 4,
                                                     .indices = DN_ARRAY(int, 0, 1, 2, 0, 2, 3),
                                                     .index_count = 6});
}

static void paint_sand(dn_scene *scene, float level, float phase, dn_color color) {
    dn_vec2 outline[OUTLINE_POINTS + 2] = {scene->screen, {0, scene->screen.y}};

    for (int i = 0; i < OUTLINE_POINTS; i++) {
        float along = (float)i / (OUTLINE_POINTS - 1);
        outline[i + 2] = (dn_vec2){along * scene->screen.x, level + 20 * dn_sin(phase + 7 * along)};
    }

    dn_draw_polygon(scene->canvas, outline, DN_COUNT_OF(outline), color);
}

static void paint_beach(dn_scene *scene) {
    paint_band(scene, 0, 220, dn_rgb(0x23305c), dn_rgb(0x8d5f83));
    paint_band(scene, 220, 360, dn_rgb(0x8d5f83), dn_rgb(0xf6ad72));
    dn_draw_circle(scene->canvas, (dn_vec2){1190, 340}, 46, dn_rgb(0xffe3a6));
    paint_band(scene, 360, 520, dn_rgb(0x3c7391), dn_rgb(0x58b1b0));

    paint_sand(scene, 462, 0.4f, dn_rgb(0xd9f0e6));
    paint_sand(scene, 470, 0.5f, dn_rgb(0xe6c48e));
    paint_sand(scene, 560, 2.6f, dn_rgb(0xdcb47d));
    paint_sand(scene, 660, 4.6f, dn_rgb(0xcfa26d));
}

void paint_table(dn_scene *scene) {
    const Position *now = &((const Game *)scene->state)->now;
    const dn_registry *world = scene->world;
    int pointed = card_at(scene, dn_input_pointer(scene->input));
    int wasted = DN_LIST_COUNT(world, now->waste);

    paint_beach(scene);
    dn_draw_rounded(scene->canvas, stock_area, 9, dn_color_fade(ink, 0.15f));

    for (int i = 0; i < DN_LIST_COUNT(world, now->stock); i++) {
        paint_card(scene, *DN_LIST_GET(world, now->stock, i), false, false);
    }

    for (int i = 0; i < DN_LIST_COUNT(world, now->dunes); i++) {
        paint_card(scene, DN_LIST_GET(world, now->dunes, i)->card, is_free(scene, i),
                   i == pointed && can_take(scene, i));
    }

    /* The rest are hidden, and their shadows would add up. */
    for (int i = wasted > 3 ? wasted - 3 : 0; i < wasted; i++) {
        paint_card(scene, *DN_LIST_GET(world, now->waste, i), true, false);
    }
}
