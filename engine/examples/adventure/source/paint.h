/* Pixel art from shapes. All of it is drawn on the one page that is open. */
#ifndef ADVENTURE_PAINT_H
#define ADVENTURE_PAINT_H

#include <dunlin/bitmap.h>

#include <stdio.h>

enum {
    CELL = 16,
    SHADES = 5,
    INK = 0x231a2e,
};

/* Colours are 0xRRGGBB, and zero is clear. A ramp goes from dark to light. */
typedef uint32_t ramp[SHADES];

extern const ramp GRASS, LEAF, PINE, DIRT, SAND, SEA, STONE, SLATE, WOOD, PLASTER, RED, BLUE, FIRE,
    CRYSTAL;

/* The shade for a level of light from 0 to 1. */
uint32_t shade(const ramp shades, float light);

/* Each is from 0 to 1, and the same for the same place. */
float noise(int x, int y);
float smooth_noise(float x, float y);

/* The light on a wall or a floor of stones that are about this wide and tall. */
float stones(int x, int y, float width, float height);

void open_page(int width, int height);
void save_page(const char *name); /* as art/NAME.png */

/* Moves the origin to the right, for the frames of a sheet. */
void move_origin(int x);

void dot(int x, int y, uint32_t color);
void darken(int x, int y, float share);
void box(int x, int y, int width, int height, uint32_t color);
void oval(float x, float y, float half_width, float half_height, uint32_t color);

/* These are lit from the upper left. */
void ball(float x, float y, float half_width, float half_height, const ramp shades, float rough);
void slab(int x, int y, int width, int height, const ramp shades);
void masonry(int x, int y, int width, int height, const ramp shades);

/* Rows between spaces, in which a digit is one of `colors` and a dot is clear. */
void stamp(int x, int y, const uint32_t *colors, const char *rows);

/* Rings all that is on the page with a darker colour. */
void outline(void);

/* Each ends the program if it fails. */
FILE *create_file(const char *folder, const char *name, const char *suffix);
void finish_file(FILE *file);

#endif
