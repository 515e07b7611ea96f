/* The horde: an archer among boulders, and `count` enemies that all make for her. Each one that
 * falls is replaced at the edge of the arena, so the load stays the same. */
#ifndef TIDELINE_HORDE_HORDE_H
#define TIDELINE_HORDE_HORDE_H

#include <dunlin/dunlin.h>

enum {
    HORDE_CELL = 64 /* pixels */
};

/* A bit of the prefabs' collider layers. Missiles are on the next. */
enum {
    COLLIDER_SWARMER = 1
};

/* The scene's state. */
typedef struct Horde {
    dn_entity grid;
    dn_entity archer;
    float side; /* of the square arena */
    int stopped, replaced;

    /* Seconds until each is due. */
    float arrows, fireball, frost;
    float wander; /* the archer chooses her own way again */
} Horde;
DN_TYPE_DECLARE(Horde);

/* The data table horde.json. */
typedef struct Swarm {
    float head_start;      /* no enemy begins nearer the archer; the smallest arena allows 320 */
    DN_LIST(dn_id) breeds; /* prefabs that have a Swarmer */
} Swarm;
DN_TYPE_DECLARE(Swarm);

/* The prefabs of these two are in prefabs/horde/. */

typedef struct Swarmer {
    int health;
    int share; /* of the horde, against the other breeds' */
} Swarmer;
DN_TYPE_DECLARE(Swarmer);

/* Harms each enemy that its collider comes to touch. */
typedef struct Missile {
    int damage;
    int hits; /* before it is spent; zero is any number */
    float speed;
    float growth; /* of its scale, in a second */
    float reload; /* seconds until the archer fires another */
    dn_id burst;  /* a prefab: the missile that it leaves when it is spent */
} Missile;
DN_TYPE_DECLARE(Missile);

extern const dn_scene_desc horde_scene;

/* arena.c: it has the same room for each enemy, whatever their number. */
void arena_build(dn_scene *scene, int count);
void arena_draw(dn_scene *scene);

/* A random point in `area` from which the archer can be reached, or failing that, any. */
dn_vec2 arena_find_place(dn_scene *scene, dn_rect area);

/* archer.c */
void horde_archer_spawn(dn_scene *scene);
void horde_archer_move(dn_scene *scene);

/* swarm.c */
void swarm_install(dn_scene *scene, int count);
void swarm_harm(dn_scene *scene, dn_entity enemy, int damage);

/* missiles.c */
void missiles_install(dn_scene *scene);
void missiles_fire(dn_scene *scene);

static inline dn_vec2 horde_archer_position(const dn_scene *scene) {
    const Horde *horde = scene->state;
    return dn_world_affine(scene->world, horde->archer).origin;
}

#endif
