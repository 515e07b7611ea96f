#include "sequence/player.h"

#include "core/array.h"
#include "core/refuse.h"
#include "core/seconds.h"
#include "dunlin/animator.h"
#include "ecs/module_state.h"
#include "ecs/name.h"

#include <limits.h>
#include <stdlib.h>

enum {
    /* Steps at one go, which only a loop that never waits can reach. */
    RUNAWAY = 2 * DN_SEQUENCE_STEP_LIMIT,
    /* After the game's own systems, so that a walk overrides the velocity that they set. */
    SYSTEM_PRIORITY = INT_MIN,
};

static const float USUAL_FADE_SECONDS = 0.5f;

DN_TYPE_DEFINE(dn_fade,
               DN_FIELDS(DN_FIELD(dn_fade, from), DN_FIELD(dn_fade, to), DN_FIELD(dn_fade, seconds),
                         DN_FIELD(dn_fade, elapsed), DN_FIELD(dn_fade, color)));

DN_TYPE_DEFINE(dn_playhead,
               DN_FIELDS(DN_ASSET_FIELD(dn_playhead, sequence, DN_SEQUENCE_KIND),
                         DN_ID_FIELD(dn_playhead, label), DN_FIELD(dn_playhead, offset),
                         DN_FIELD(dn_playhead, key), DN_FIELD(dn_playhead, waiting),
                         DN_FIELD(dn_playhead, elapsed), DN_FIELD(dn_playhead, lines),
                         DN_FIELD(dn_playhead, offered), DN_FIELD(dn_playhead, answer),
                         DN_STRUCT_FIELD(dn_playhead, fade, dn_fade)));

DN_TYPE_DEFINE(dn_sequence_finished,
               DN_FIELDS(DN_ASSET_FIELD(dn_sequence_finished, sequence, DN_SEQUENCE_KIND),
                         DN_ID_FIELD(dn_sequence_finished, label)));

/* Finding the step */

static void move_to(dn_playhead *head, const dn_sequence *sequence, int index) {
    const dn_sequence_cue *cue = index < arrlen(sequence->cues) ? &sequence->cues[index] : NULL;

    head->label = cue ? cue->section : head->label;
    head->offset = cue ? cue->offset : 0;
    head->key = cue ? cue->key : 0;
    head->waiting = false;
    head->elapsed = 0;
    head->offered = 0;
    head->answer = 0;
}

/* The step with the playhead's key that is nearest to `guess`, or -1. */
static int find_by_key(const dn_playhead *head, const dn_sequence *sequence, int guess,
                       bool in_section) {
    int found = -1;

    for (int i = 0; i < arrlen(sequence->cues); i++) {
        const dn_sequence_cue *cue = &sequence->cues[i];

        if (cue->key == head->key && (!in_section || cue->section == head->label) &&
            (found < 0 || abs(i - guess) < abs(found - guess))) {
            found = i;
        }
    }

    return found;
}

/* Of a section that has become too short, only a last line or jump can safely be done again. */
static int find_stand_in(const dn_playhead *head, const dn_sequence *sequence, int first,
                         int place) {
    int end = first;

    while (end < arrlen(sequence->cues) && sequence->cues[end].section == head->label) {
        end++;
    }

    dn_verb last = end > first ? sequence->cues[end - 1].verb : DN_VERB_NONE;
    return place < end ? place : end - (last == DN_VERB_SAY || last == DN_VERB_GOTO);
}

/* In a file that has been edited, it is the same step under the same label; or else whatever is
 * now in its place; or, if the label has gone, the same step anywhere. Gives -1 if there is none.
 */
static int find_step(const dn_playhead *head, const dn_sequence *sequence) {
    int count = (int)arrlen(sequence->cues);
    if (head->key == 0) {
        return count;
    }

    int index = head->label ? (int)dn_id_map_get_index(&sequence->labels, head->label) : 0;
    if (index < 0) {
        return find_by_key(head, sequence, 0, false);
    }

    int place = head->offset >= 0 && head->offset < count - index ? index + head->offset : count;
    if (place < count && sequence->cues[place].key == head->key &&
        sequence->cues[place].section == head->label) {
        return place;
    }

    int moved = find_by_key(head, sequence, place, true);
    return moved >= 0 ? moved : find_stand_in(head, sequence, index, place);
}

const dn_sequence_cue *dn_sequencer_line(const dn_sequencer *self, const dn_sequence **sequence) {
    const dn_playhead *head = DN_SINGLETON(self->scope.world, dn_playhead);
    if (!head || head->sequence == 0 || !head->waiting) {
        return NULL;
    }

    *sequence = dn_assets_require(self->assets, DN_SEQUENCE_KIND, head->sequence);

    int index = *sequence ? find_step(head, *sequence) : -1;
    if (index < 0 || index == arrlen((*sequence)->cues)) {
        return NULL;
    }

    const dn_sequence_cue *cue = &(*sequence)->cues[index];
    return cue->verb == DN_VERB_SAY && cue->key == head->key ? cue : NULL;
}

/* Carrying out steps */

typedef struct performance {
    dn_sequencer *self;
    dn_playhead *head;
    const dn_sequence *sequence;
    int index;
    int next;
    bool rests; /* the next step is not to begin in this one of the scene's */
} performance;

/* A step that goes wrong is passed over, so that the player is not left stuck. */
static bool report(const performance *run, bool went_well) {
    if (!went_well) {
        dn_log(DN_LOG_ERROR, "%s: steps[%d]: %s", run->sequence->name, run->index, dn_error());
    }

    return went_well;
}

static bool holds(const performance *run, const dn_expression *condition) {
    bool result;
    return report(run, dn_condition_test(condition, &run->self->scope, &result)) && result;
}

static void jump(performance *run, const char *label) {
    int target;

    if (label && report(run, dn_sequence_find_label(run->sequence, label, &target))) {
        run->next = target;
    }
}

float dn_fade_level(const dn_fade *fade) {
    double seconds = dn_exact_seconds(fade->seconds);
    return fade->elapsed < seconds - DN_TIME_SLACK
               ? dn_lerp(fade->from, fade->to, (float)(fade->elapsed / seconds))
               : fade->to;
}

static void begin_line(const performance *run, const dn_sequence_cue *cue) {
    run->head->lines++;

    for (int i = 0; i < arrlen(cue->branches); i++) {
        run->head->offered |= (uint32_t)holds(run, &cue->branches[i].when) << i;
    }
}

static void begin_fade(dn_fade *fade, const dn_sequence_step *step) {
    *fade = (dn_fade){.from = dn_fade_level(fade),
                      .to = DN_VALUE_OR(step->fade, 0),
                      .seconds = DN_VALUE_OR(step->seconds, USUAL_FADE_SECONDS),
                      .color = DN_VALUE_OR(step->color, fade->color)};
}

static bool animate(dn_registry *world, const dn_sequence_step *step) {
    dn_entity actor = dn_entity_named(world, step->animate);

    return DN_HAS(world, actor, dn_animator)
               ? dn_animator_play(world, actor, step->clip)
               : dn_fail("no entity named \"%s\" has an animator", step->animate);
}

static bool begin(performance *run, const dn_sequence_cue *cue) {
    const dn_stage *stage = &run->self->stage;
    const dn_scope *scope = &run->self->scope;

    switch (cue->verb) {
    case DN_VERB_SAY:
        begin_line(run, cue);
        return true;
    case DN_VERB_WALK:
        return dn_walk_start(scope->world, &cue->step);
    case DN_VERB_FADE:
        begin_fade(&run->head->fade, &cue->step);
        return true;
    case DN_VERB_SET:
        return dn_assignment_apply(&cue->subject, scope);
    case DN_VERB_RUN:
        return stage->run(stage->user, cue->step.run, &run->rests);
    case DN_VERB_ANIMATE:
        return animate(scope->world, &cue->step);
    case DN_VERB_SOUND:
        dn_sound_play(stage->sounds, cue->step.sound, NULL);
        return true;
    default:
        return true;
    }
}

/* Whether a step that has begun is over. If so, it has said which is next. */
static bool is_over(performance *run, const dn_sequence_cue *cue) {
    const dn_playhead *head = run->head;
    const dn_sequence_step *step = &cue->step;
    dn_registry *world = run->self->scope.world;
    bool is_met;

    switch (cue->verb) {
    case DN_VERB_SAY:
        if (head->offered != 0 && head->answer > 0 && head->answer <= arrlen(cue->branches)) {
            jump(run, cue->branches[head->answer - 1].go_to);
        }

        return head->answer != 0;
    case DN_VERB_WALK:
        return step->meanwhile || !DN_HAS(world, dn_entity_named(world, step->walk), dn_walker);
    case DN_VERB_FADE:
        return step->meanwhile ||
               head->elapsed >= dn_exact_seconds(head->fade.seconds) - DN_TIME_SLACK;
    case DN_VERB_WAIT:
        return head->elapsed >= dn_exact_seconds(step->wait) - DN_TIME_SLACK;
    case DN_VERB_UNTIL:
        return !report(run, dn_condition_test(&cue->subject, &run->self->scope, &is_met)) || is_met;
    case DN_VERB_GOTO:
        jump(run, step->go_to);
        return true;
    default:
        return true;
    }
}

/* Returns whether the playhead has moved on. */
static bool perform(performance *run) {
    const dn_sequence_cue *cue = &run->sequence->cues[run->index];
    uint64_t restarts = run->self->restarts;
    bool is_live = true;

    run->next = run->index + 1;

    if (!run->head->waiting) {
        run->head->waiting = true;
        is_live = holds(run, &cue->when) && report(run, begin(run, cue));
    }

    if (run->self->restarts != restarts || (is_live && !is_over(run, cue))) {
        return false;
    }

    run->index = run->next;
    move_to(run->head, run->sequence, run->index);
    return true;
}

static void clear(dn_playhead *head) {
    *head = (dn_playhead){.lines = head->lines};
}

static bool resume(performance *run) {
    dn_playhead *head = run->head;

    run->sequence = dn_assets_require(run->self->assets, DN_SEQUENCE_KIND, head->sequence);
    if (!run->sequence) {
        return false;
    }

    run->index = find_step(head, run->sequence);
    if (run->index < 0) {
        return dn_fail("%s: the label \"%s\" has gone, and so has the step that was playing",
                       run->sequence->name, dn_id_name(head->label));
    }

    if (run->index < arrlen(run->sequence->cues) &&
        run->sequence->cues[run->index].key != head->key) {
        move_to(head, run->sequence, run->index);
    }

    return true;
}

static void advance(dn_sequencer *self, dn_playhead *head) {
    performance run = {.self = self, .head = head};

    if (!resume(&run)) {
        dn_log_error();
        dn_sequence_stop(self->scope.world);
        return;
    }

    for (int taken = 0; run.index < arrlen(run.sequence->cues); taken++) {
        if (taken == RUNAWAY) {
            report(&run, dn_fail("the sequence loops without ever waiting, so it was stopped"));
            dn_sequence_stop(self->scope.world);
            return;
        }

        if (!perform(&run) || run.rests) {
            return;
        }
    }

    DN_POST(dn_registry_bus(self->scope.world), dn_sequence_finished,
            {head->sequence, head->label});
    clear(head);
}

static void run_system(const dn_step *step) {
    dn_playhead *head = DN_SINGLETON_MUT(step->world, dn_playhead);
    if (!head) {
        return;
    }

    if (head->sequence != 0) {
        head->elapsed += head->waiting ? dn_exact_seconds(step->dt) : 0;
        head->fade.elapsed += dn_exact_seconds(step->dt);
        advance(step->user, head);
    }

    dn_walks_step(step->world, step->dt);
}

/* The API */

bool dn_sequence_play(dn_registry *world, dn_id sequence, const char *label) {
    dn_sequencer *self = world ? dn_module_state_of(world, &dn_sequence_module) : NULL;
    if (!self || !self->stage.run) {
        return DN_REFUSE("the registry is not a scene's");
    }

    if (dn_sequence_playing(world) != 0) {
        return dn_fail("\"%s\" is still playing", dn_id_name(dn_sequence_playing(world)));
    }

    const dn_sequence *steps = dn_assets_require(self->assets, DN_SEQUENCE_KIND, sequence);
    if (!steps) {
        return dn_refuse_with_error(__func__);
    }

    int first = 0;
    if (label && !dn_sequence_find_label(steps, label, &first)) {
        return DN_REFUSE("%s: %s", steps->name, dn_error());
    }

    const dn_playhead *last = DN_SINGLETON(world, dn_playhead);
    dn_playhead head = {sequence, .lines = last ? last->lines : 0, .fade.color = DN_BLACK};

    move_to(&head, steps, first);
    self->restarts++;
    return DN_SINGLETON_SET(world, dn_playhead, head);
}

bool dn_sequences_hand_over(dn_registry *world, dn_id sequence, const char *label) {
    dn_playhead *head = DN_SINGLETON_MUT(world, dn_playhead);
    if (!head) {
        return dn_sequence_play(world, sequence, label);
    }

    dn_id interrupted = head->sequence;
    head->sequence = 0;

    if (!dn_sequence_play(world, sequence, label)) {
        head->sequence = interrupted;
        return false;
    }

    dn_walks_stop(world);
    return true;
}

dn_id dn_sequence_playing(const dn_registry *world) {
    const dn_playhead *head = DN_SINGLETON(world, dn_playhead);
    return head ? head->sequence : 0;
}

void dn_sequence_stop(dn_registry *world) {
    dn_playhead *head = DN_SINGLETON_MUT(world, dn_playhead);
    dn_sequencer *self = head ? dn_module_state_of(world, &dn_sequence_module) : NULL;

    if (self) {
        self->restarts++;
        clear(head);
        dn_walks_stop(world);
    }
}

bool dn_sequences_await_answer(dn_registry *world) {
    const dn_sequence *sequence;
    return dn_sequencer_line(dn_module_state_of(world, &dn_sequence_module), &sequence) != NULL;
}

bool dn_sequences_answer(dn_registry *world, int choice) {
    dn_playhead *head = DN_SINGLETON_MUT(world, dn_playhead);
    int answer = head->offered == 0 && choice == -1 ? 1 : 0;
    int offered = 0;

    for (int i = 0; i < DN_CHOICE_LIMIT; i++) {
        if ((head->offered >> i & 1) != 0 && offered++ == choice) {
            answer = i + 1;
        }
    }

    if (answer == 0) {
        return offered > 0 ? dn_fail("expected a choice from 0 to %d", offered - 1)
                           : dn_fail("the line has no choices");
    }

    head->answer = head->answer != 0 ? head->answer : answer;
    return true;
}

void dn_sequences_set_stage(dn_registry *world, const dn_stage *stage) {
    ((dn_sequencer *)dn_module_state_of(world, &dn_sequence_module))->stage = *stage;
}

static void install(dn_registry *world, const dn_module_setup *setup) {
    dn_sequencer *self = setup->state;

    self->scope = (dn_scope){world, setup->catalog, &self->stage};
    self->assets = setup->assets;
    dn_system_add(world, &(dn_system_desc){.name = "sequences",
                                           .run = run_system,
                                           .user = self,
                                           .phase = DN_PHASE_MOVE,
                                           .priority = SYSTEM_PRIORITY});
}

const dn_module dn_sequence_module = {
    .inner_types =
        DN_MODULE_TYPES(DN_TYPE(dn_playhead), DN_TYPE(dn_walker), DN_TYPE(dn_sequence_finished)),
    .loaders = DN_MODULE_LOADERS(&dn_sequence_loader),
    .state = {.name = "sequences", .size = sizeof(dn_sequencer)},
    .install = install,
};
