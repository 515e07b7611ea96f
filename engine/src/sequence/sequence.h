/* `sequence` plays cutscenes and conversations. A sequence is an asset that never changes, and all
 * that changes as it plays is described data: a singleton, dn_playhead, and a dn_walker on each
 * entity that is on its way somewhere. So saves, snapshots and hashes need to know nothing of it.
 *
 *     sequence.c     checks steps and makes the asset; file.c reads them from JSON
 *     expression.h   conditions and assignments, on the game's described state
 *     player.c       the playhead, and the system that carries out steps; walk.c moves entities
 *     show.c         makes the dialogue box and the fade agree with the playhead, in each frame
 *
 * The box answers with a command, as any widget acts on play. Nothing else of it reaches the
 * playhead, so the language, the fonts and the reveal cannot change what happens. */
#ifndef DUNLIN_SEQUENCE_SEQUENCE_H
#define DUNLIN_SEQUENCE_SEQUENCE_H

#include "core/id_map.h"
#include "core/module.h"
#include "dunlin/sequence.h"
#include "sequence/expression.h"

#define DN_SEQUENCE_KIND "sequence"

enum {
    DN_SEQUENCE_STEP_LIMIT = 100000,
    DN_SEQUENCE_VALUE_LIMIT = 64,
    DN_CHOICE_LIMIT = 32, /* of one line */
};

typedef enum dn_verb {
    DN_VERB_NONE,
    DN_VERB_SAY,
    DN_VERB_WALK,
    DN_VERB_FADE,
    DN_VERB_WAIT,
    DN_VERB_UNTIL,
    DN_VERB_SET,
    DN_VERB_RUN,
    DN_VERB_GOTO,
    DN_VERB_ANIMATE,
    DN_VERB_SOUND,
    DN_VERB_COUNT,
} dn_verb;

/* As files spell them, from DN_VERB_SAY on. It ends in NULL. */
extern const char *const dn_verb_names[];

typedef struct dn_branch {
    const char *text;
    const char *go_to;
    dn_expression when;
} dn_branch;

/* A step, checked and ready to play. */
typedef struct dn_sequence_cue {
    dn_sequence_step step; /* with the sequence's own strings, and no `choices` */
    dn_verb verb;
    dn_expression when;
    dn_expression subject; /* of `until` or `set` */
    dn_branch *branches;   /* an array */

    dn_id section; /* the last label at or above it, or zero */
    int offset;    /* from that label */
    uint64_t key;  /* a hash of what it does, by which it is found in an edited file; never zero */
} dn_sequence_cue;

typedef struct dn_sequence {
    const char *name;      /* for messages */
    dn_sequence_cue *cues; /* arrays */
    dn_sequence_value *values;
    char **strings;
    dn_id_map labels; /* their steps */
} dn_sequence;

/* Making one. Its values come first, then its steps, and then each step is linked. One that fails
 * to be added does nothing, but has its place. `speakers` may be NULL. */
dn_sequence *dn_sequence_create(const char *name);
bool dn_sequence_add_value(dn_sequence *sequence, dn_sequence_value value);
bool dn_sequence_add(dn_sequence *sequence, const dn_sequence_step *step,
                     const dn_speaker *speakers);
bool dn_sequence_link(const dn_sequence *sequence, int index);
void dn_sequence_destroy(void *sequence, void *user);

/* The step that a label names. For "end" it is their count. Fails with the nearest name. */
bool dn_sequence_find_label(const dn_sequence *sequence, const char *label, int *index);

/* Whether a text names a value, in braces. */
bool dn_text_names_value(const char *text, const char *name);

/* Logs each field that a step names and that neither the app's state nor any scene's has. Any of
 * the types may be NULL. */
void dn_sequence_check_fields(const dn_sequence *sequence, const dn_type *app,
                              const dn_type *const *scenes, size_t scene_count);

extern const struct dn_loader_desc dn_sequence_loader;
extern const dn_module dn_sequence_module;

#endif
