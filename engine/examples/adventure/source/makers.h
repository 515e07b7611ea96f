/* What the files of the generator share. */
#ifndef ADVENTURE_MAKERS_H
#define ADVENTURE_MAKERS_H

#include "paint.h"

/* Collision layers, as in the prefabs. */
enum {
    TALL = 1, /* casts shadows */
    LOW = 2,
};

/* A piece of scenery. It stands on the middle of its lower edge, and blocks the way there. */
typedef struct prop {
    const char *name;
    char letter; /* in a plan */
    void (*paint)(int width, int height);
    int width, height;
    int foot_width, foot_depth, layer;
} prop;

/* Ends in one without a name. */
extern const prop props[];

/* A prop or a prefab, at the middle of a cell. */
typedef struct object {
    const char *kind;
    float column, row;
    const char *name;
    const char *properties; /* as "key=value key=value" */
} object;

typedef struct place {
    const char *name;
    char floor;              /* what is under the props of its plan */
    const char *const *plan; /* a letter for each cell; ends in NULL */
    const object *objects;   /* ends in one without a kind */
} place;

/* Ends in one without a name. */
extern const place places[];

int columns_of(const place *of);
int rows_of(const place *of);

/* The ground's letter. Outside the plan, it is that of the nearest cell. */
char ground_at(const place *of, int column, int row);

/* Paints on the open page. */
void paint_ground(const place *of);

void make_people(void);
void make_things(void);
void make_props(void);
void make_maps(void);

#endif
