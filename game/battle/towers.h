/* Building, upgrading and selling. Each tier of a tower is a prefab in prefabs/towers/. */
#ifndef TIDELINE_BATTLE_TOWERS_H
#define TIDELINE_BATTLE_TOWERS_H

#include <dunlin/dunlin.h>

enum {
    TOWER_KIND_COUNT = 4
};

/* As commands and prefabs spell them. It ends in NULL. */
extern const char *const tower_kinds[TOWER_KIND_COUNT + 1];

/* Which enemy in range a tower shoots at. */
typedef enum Aim {
    AIM_FIRST, /* the nearest to the nests */
    AIM_STRONGEST
} Aim;

/* A place to build, from the map. */
typedef struct Plot {
    dn_entity tower;
    int spent; /* on that tower, in all */
} Plot;
DN_TYPE_DECLARE(Plot);

typedef struct Tower {
    int kind; /* an index of tower_kinds */
    dn_string name, about;
    dn_id portrait; /* a clip of art/portraits.clips.json */
    int price;      /* to build it, or to upgrade to it */
    dn_id upgrade;  /* the next tier's prefab, or zero */
    Aim aim;        /* the player's choice, which an upgrade keeps */
} Tower;
DN_TYPE_DECLARE(Tower);

/* The prefab of a kind's first tier. */
dn_id tower_prefab(int kind);

/* Plots count from 1, in the map's order. Null if there is no such plot. */
dn_entity plot_numbered(dn_registry *world, int number);

/* Null if the plot is empty, or is not a plot. */
dn_entity tower_on(const dn_registry *world, dn_entity plot);

/* What selling would bring. Before the first wave, that is all that was spent. */
int refund_for(const dn_scene *scene, dn_entity plot);

/* Each returns whether it was done. If it was not, and `plot` is one, Refused says why. */
bool build_tower(dn_scene *scene, dn_entity plot, int kind);
bool upgrade_tower(dn_scene *scene, dn_entity plot);
bool sell_tower(dn_scene *scene, dn_entity plot);
bool switch_aim(dn_scene *scene, dn_entity plot);

/* Changes the damage type of every tower of a kind, standing or still to be built. */
void set_damage_type(dn_scene *scene, int kind, dn_id type);

#endif
