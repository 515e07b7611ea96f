/* What a scene does for its sequences. */
#ifndef DUNLIN_SEQUENCE_STAGE_H
#define DUNLIN_SEQUENCE_STAGE_H

#include "dunlin/audio.h"
#include "dunlin/registry.h"
#include "dunlin/ui.h"

/* A described value to read and write. All zero is none. */
typedef struct dn_state_view {
    const dn_type *type;
    void *value;
    dn_pool *pool;
} dn_state_view;

typedef struct dn_stage {
    dn_ui *ui;
    dn_sounds *sounds;
    dn_state_view scene, app;

    /* Runs a command line, and says whether that asked for a change of scene. */
    bool (*run)(void *user, const char *line, bool *changes_scene);
    void *user;
} dn_stage;

/* Until this is called, the registry plays no sequences. */
void dn_sequences_set_stage(dn_registry *world, const dn_stage *stage);

/* Plays a sequence in the place of any other, which goes on if this fails. */
bool dn_sequences_hand_over(dn_registry *world, dn_id sequence, const char *label);

/* Call it in each frame, before the UI is updated. */
void dn_sequences_show(dn_registry *world);

/* Whether a line is being said. Answering it takes the index of one of the choices that are
 * offered, or -1 if there are none. Of the answers that come before a step, the first counts. */
bool dn_sequences_await_answer(dn_registry *world);
bool dn_sequences_answer(dn_registry *world, int choice);

#endif
