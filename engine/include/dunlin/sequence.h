/* Cutscenes and conversations as data. A sequence is a list of steps, in a file or in C.
 *
 *     {"version": 1, "steps": [
 *         {"walk": "ada", "to": "hero", "within": 20},
 *         {"say": "Need a lamp?", "speaker": "Ada", "choices": [
 *             {"text": "Yes", "if": "app.gold >= 5"}, {"text": "No", "goto": "end"}]},
 *         {"set": "app.gold -= 5"}]}
 *
 *     dn_sequence_play(scene->world, dn_asset("ada.sequence.json"), NULL);
 *
 * A scene plays one at a time. How far it has got is part of play, so a save or a rewind resumes
 * it, with its dialogue box. docs/sequences.md has the steps and the conditions. */
#ifndef DUNLIN_SEQUENCE_H
#define DUNLIN_SEQUENCE_H

#include "dunlin/optional.h"
#include "dunlin/registry.h"
#include "dunlin/resource.h"

DN_BEGIN_API

/* Starts at a label or, with NULL, at the top, when the system "sequences" next runs. Fails,
 * changing nothing, while another is playing. A sequence that does not load, and an unknown label,
 * are refused. */
bool dn_sequence_play(dn_registry *world, dn_id sequence, const char *label);

/* The sequence that is playing, or zero. A game usually ignores the player's input meanwhile. */
dn_id dn_sequence_playing(const dn_registry *world);

/* Ends any sequence where it is, with its walks and its fade, and posts nothing. */
void dn_sequence_stop(dn_registry *world);

/* Posted when a sequence reaches its end. */
typedef struct dn_sequence_finished {
    dn_id sequence;
    dn_id label; /* the last one at or above its last step, or zero */
} dn_sequence_finished;
DN_TYPE_DECLARE(dn_sequence_finished);

/* Sequences in C. The fields are a file's keys, with `when` for `if` and `go_to` for `goto`. */

typedef struct dn_sequence_choice {
    const char *text;
    const char *go_to; /* a label, or "end"; default: the next step */
    const char *when;  /* a condition, without which it is not offered */
} dn_sequence_choice;

/* The choices of a line: DN_CHOICES({.text = "Yes"}, {.text = "No", .go_to = "end"}). */
#define DN_CHOICES(...) DN_ARRAY(dn_sequence_choice, __VA_ARGS__, {NULL, NULL, NULL})

/* A step does at most one thing: it says, walks, fades, or does one of the last group. */
typedef struct dn_sequence_step {
    const char *label;
    const char *when; /* a condition, without which it is skipped */

    const char *say; /* markup */
    const char *speaker;
    dn_id portrait;                    /* default: the speaker's */
    dn_rect source;                    /* the part of that to show */
    const dn_sequence_choice *choices; /* up to 32, and then one that has no text */
    const char *context;               /* of its translations */
    const char *plural, *count;        /* the text for when the field at that path is not 1 */

    const char *walk;         /* an entity's name */
    const char *to;           /* another's; without it, the walk is to `place` */
    dn_vec2 place;            /* in the world */
    dn_optional_number speed; /* pixels a second; default 60 */
    float within;             /* it stops this far short */

    dn_optional_number fade;    /* how far the scene and its UI are covered, from 0 to 1 */
    dn_optional_number seconds; /* that the fade takes; default 0.5 */
    dn_optional_color color;    /* default: that of the last fade, or black */
    bool meanwhile;             /* the steps go on during this walk or fade */

    float wait;          /* seconds */
    const char *until;   /* waits for a condition */
    const char *set;     /* such as "app.gold += 5" */
    const char *run;     /* a command line */
    const char *go_to;   /* a label, or "end" */
    const char *animate; /* an entity's name */
    const char *clip;    /* that it plays */
    dn_id sound;
} dn_sequence_step;

typedef struct dn_speaker {
    const char *name;
    dn_id portrait;
    dn_rect source;
} dn_speaker;

/* "{NAME}" in a line stands for the field at a path, such as "app.gold". */
typedef struct dn_sequence_value {
    const char *name, *path;
} dn_sequence_value;

typedef struct dn_sequence_desc {
    const char *name; /* required; the ID is dn_asset(name) */
    const dn_sequence_step *steps;
    int step_count;

    /* Each is optional, and ends with an item that has no name. */
    const dn_speaker *speakers;
    const dn_sequence_value *values;
} dn_sequence_desc;

/* Copies the description, and returns an ID that is good for as long as `assets` lives, or zero if
 * it is refused, as for a name in use. Call it in `enter`, so that a loaded scene has the sequence
 * too. */
dn_id dn_sequence_define(dn_assets *assets, const dn_sequence_desc *desc);

DN_END_API

#endif
