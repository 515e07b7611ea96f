/* The state of the sequence that a scene is playing. */
#ifndef DUNLIN_SEQUENCE_PLAYER_H
#define DUNLIN_SEQUENCE_PLAYER_H

#include "dunlin/system.h"
#include "sequence/sequence.h"

typedef struct dn_fade {
    float from, to, seconds;
    double elapsed;
    dn_color color;
} dn_fade;

/* A singleton, from the first time that the scene plays a sequence. */
typedef struct dn_playhead {
    dn_id sequence; /* zero if none is playing */

    /* The step, as in dn_sequence_cue, so that it is still found after the file has been edited. */
    dn_id label;
    int32_t offset;
    uint64_t key; /* zero at the end */

    bool waiting; /* the step has begun */
    double elapsed;
    uint32_t lines;   /* said so far in this scene, which tells a line from its repeat */
    uint32_t offered; /* a bit for each choice whose condition held as the line began */
    int32_t answer;   /* zero, or one more than the index of the choice */
    dn_fade fade;
} dn_playhead;
DN_TYPE_DECLARE(dn_playhead);

/* On an entity until it arrives, or gives up. */
typedef struct dn_walker {
    dn_entity target; /* null for a walk to a place */
    dn_vec2 place;
    float speed, within;
    float nearest; /* that it has been to the goal */
    float stuck;   /* seconds since it came nearer */
} dn_walker;
DN_TYPE_DECLARE(dn_walker);

/* The module's state, none of which is part of play. */
typedef struct dn_sequencer {
    dn_scope scope;
    dn_stage stage;
    dn_assets *assets;
    uint64_t restarts; /* by dn_sequence_play and dn_sequence_stop, which a step may call */

    dn_node box;    /* that shows a line, or null */
    bool made_box;  /* rather than the game */
    uint64_t shown; /* a hash of that line */
} dn_sequencer;

/* The line that waits for an answer, or NULL. `sequence` is given the one that it is in. */
const dn_sequence_cue *dn_sequencer_line(const dn_sequencer *self, const dn_sequence **sequence);

float dn_fade_level(const dn_fade *fade);

bool dn_walk_start(dn_registry *world, const dn_sequence_step *step);
void dn_walks_stop(dn_registry *world);
void dn_walks_step(dn_registry *world, float dt);

#endif
