/* Where things are in the picture of a scene. */
#ifndef DUNLIN_DEBUG_PICK_H
#define DUNLIN_DEBUG_PICK_H

#include "dunlin/sprite.h"
#include "scene/stack_state.h"

/* The box of a sprite's picture, in its entity's own space. */
dn_rect dn_sprite_box(dn_assets *assets, const dn_sprite *sprite);

#endif
