/* What the pads' motors have been asked for. It is only felt, so it is no part of play. */
#ifndef DUNLIN_INPUT_RUMBLE_H
#define DUNLIN_INPUT_RUMBLE_H

#include "input/pads.h"

/* The player's setting, from 0 to 1. It reaches a rumble that is under way too. */
void dn_controls_scale_rumble(dn_controls *controls, float scale);

/* Call it after each tick. New wishes go to the devices, unless `is_muted`. */
void dn_controls_update_rumble(dn_controls *controls, float seconds, bool is_muted);

/* As the player feels it. All zero if that device is still, or unknown. */
dn_rumble dn_controls_rumble(const dn_controls *controls, int device);

#endif
