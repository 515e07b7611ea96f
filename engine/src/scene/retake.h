/* --check-rewind: taking each tick twice from a snapshot, to find play that snapshots do not hold.
 */
#ifndef DUNLIN_SCENE_RETAKE_H
#define DUNLIN_SCENE_RETAKE_H

#include "dunlin/game.h"
#include "scene/stack.h"

/* All zero to begin with. */
typedef struct dn_retake {
    dn_game_snapshot *before, *first, *second;
    uint64_t ticks, compared;
} dn_retake;

/* In place of dn_scene_stack_tick. Fails, naming the first field in which the two takes differ. */
bool dn_retake_tick(dn_retake *retake, dn_scene_stack *stack, const dn_input_frame *input);

void dn_retake_free(dn_retake *retake);

#endif
