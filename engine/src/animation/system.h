/* The systems and hooks that play animators. */
#ifndef DUNLIN_ANIMATION_SYSTEM_H
#define DUNLIN_ANIMATION_SYSTEM_H

#include "core/id_map.h"
#include "dunlin/registry.h"
#include "dunlin/resource.h"
#include "dunlin/sprite.h"

typedef struct dn_previewed_sprite {
    dn_sprite *sprite;
    dn_sprite original;
} dn_previewed_sprite;

typedef struct dn_animation {
    dn_assets *assets;
    dn_id_map in_use;   /* this step's clips, for workers, which may not ask the assets */
    dn_id_map reported; /* clips that were asked for and do not exist */
    bool reloaded;      /* some clips have been, since the last step */
    dn_previewed_sprite *previewed; /* an array of core/array.h */
} dn_animation;

/* `animation` must stay where it is for as long as the registry lives. */
void dn_animation_install(dn_animation *animation, dn_registry *world, dn_assets *assets);
void dn_animation_free(dn_animation *animation);

/* Between these, a sprite whose animator or flips have changed since the last step holds the frame
 * that they call for. The second puts it back, because sprites are state and frames must leave that
 * alone. Nothing structural may happen in between. */
void dn_animation_begin_drawing(dn_animation *animation, dn_registry *world);
void dn_animation_end_drawing(dn_animation *animation);

#endif
