/* Checking steps, and making the asset from them. */
#include "sequence/sequence.h"

#include "core/array.h"
#include "core/causes.h"
#include "core/float_bits.h"
#include "core/hash.h"
#include "core/named_numbers.h"
#include "core/seconds.h"
#include "core/string.h"
#include "core/suggest.h"
#include "translation/placeholder.h"

#include <math.h>
#include <string.h>

static const char END[] = "end";

const char *const dn_verb_names[] = {"say", "walk", "fade",    "wait",  "until", "set",
                                     "run", "goto", "animate", "sound", NULL};

static const char *keep(dn_sequence *sequence, const char *text) {
    if (!text) {
        return NULL;
    }

    arrput(sequence->strings, dn_string_copy(text));
    return arrlast(sequence->strings);
}

dn_sequence *dn_sequence_create(const char *name) {
    dn_sequence *sequence = dn_alloc(sizeof *sequence);

    sequence->name = keep(sequence, name);
    return sequence;
}

void dn_sequence_destroy(void *sequence, void *user) {
    dn_sequence *self = sequence;
    (void)user;

    for (ptrdiff_t i = 0; i < arrlen(self->cues); i++) {
        dn_sequence_cue *cue = &self->cues[i];

        for (ptrdiff_t branch = 0; branch < arrlen(cue->branches); branch++) {
            dn_expression_free(&cue->branches[branch].when);
        }

        dn_expression_free(&cue->when);
        dn_expression_free(&cue->subject);
        arrfree(cue->branches);
    }

    for (ptrdiff_t i = 0; i < arrlen(self->strings); i++) {
        dn_free(self->strings[i]);
    }

    arrfree(self->cues);
    arrfree(self->values);
    arrfree(self->strings);
    dn_id_map_free(&self->labels);
    dn_free(self);
}

bool dn_sequence_add_value(dn_sequence *sequence, dn_sequence_value value) {
    if (arrlen(sequence->values) == DN_SEQUENCE_VALUE_LIMIT) {
        return dn_fail("a sequence can have up to %d values", DN_SEQUENCE_VALUE_LIMIT);
    }

    if (!value.path || !strchr(value.path, '.')) {
        return dn_fail("expected a field, such as app.gold or state.door");
    }

    value = (dn_sequence_value){keep(sequence, value.name), keep(sequence, value.path)};
    arrput(sequence->values, value);
    return true;
}

bool dn_text_names_value(const char *text, const char *name) {
    dn_placeholder place = dn_placeholder_first(text ? text : "");

    while (place.start && !dn_placeholder_is(place, name)) {
        place = dn_placeholder_next(place);
    }

    return place.start != NULL;
}

static bool find_verb(const dn_sequence_step *step, dn_verb *verb) {
    const bool given[DN_VERB_COUNT] = {
        [DN_VERB_SAY] = step->say != NULL,         [DN_VERB_WALK] = step->walk != NULL,
        [DN_VERB_FADE] = DN_IS_SOME(step->fade),   [DN_VERB_WAIT] = step->wait != 0,
        [DN_VERB_UNTIL] = step->until != NULL,     [DN_VERB_SET] = step->set != NULL,
        [DN_VERB_RUN] = step->run != NULL,         [DN_VERB_GOTO] = step->go_to != NULL,
        [DN_VERB_ANIMATE] = step->animate != NULL, [DN_VERB_SOUND] = step->sound != 0,
    };

    for (int i = DN_VERB_SAY; i < DN_VERB_COUNT; i++) {
        if (given[i] && *verb != DN_VERB_NONE) {
            return dn_fail("a step does one thing, but this has both \"%s\" and \"%s\"",
                           dn_verb_names[*verb - 1], dn_verb_names[i - 1]);
        }

        *verb = given[i] ? (dn_verb)i : *verb;
    }

    return true;
}

static bool check_options(const dn_sequence_step *step, dn_verb verb) {
    const struct {
        const char *name;
        bool is_given;
        dn_verb verb;
    } options[] = {
        {"speaker", step->speaker != NULL, DN_VERB_SAY},
        {"portrait", step->portrait != 0, DN_VERB_SAY},
        {"choices", step->choices != NULL, DN_VERB_SAY},
        {"context", step->context != NULL, DN_VERB_SAY},
        {"plural", step->plural != NULL, DN_VERB_SAY},
        {"to", step->to != NULL, DN_VERB_WALK},
        {"speed", DN_IS_SOME(step->speed), DN_VERB_WALK},
        {"within", step->within != 0, DN_VERB_WALK},
        {"meanwhile", step->meanwhile && verb != DN_VERB_FADE, DN_VERB_WALK},
        {"seconds", DN_IS_SOME(step->seconds), DN_VERB_FADE},
        {"color", DN_IS_SOME(step->color), DN_VERB_FADE},
        {"clip", step->clip != NULL, DN_VERB_ANIMATE},
    };

    for (size_t i = 0; i < DN_COUNT_OF(options); i++) {
        if (options[i].is_given && verb != options[i].verb) {
            return dn_fail("\"%s\" belongs with \"%s\"", options[i].name,
                           dn_verb_names[options[i].verb - 1]);
        }
    }

    if (!step->plural != !step->count) {
        return dn_fail("\"plural\" and \"count\" go together");
    }

    return !step->animate || step->clip || dn_fail("\"animate\" needs a \"clip\"");
}

static bool check_numbers(const dn_sequence_step *step) {
    float fade = DN_VALUE_OR(step->fade, 0);

    if (!dn_check_durations(
            DN_NUMBERS({"wait", step->wait}, {"seconds", DN_VALUE_OR(step->seconds, 0)},
                       {"speed", DN_VALUE_OR(step->speed, 0)}, {"within", step->within}))) {
        return false;
    }

    if (!isfinite(step->place.x) || !isfinite(step->place.y)) {
        return dn_fail("the place must be finite");
    }

    return (fade >= 0 && fade <= 1) || dn_fail("fade must be from 0 to 1");
}

static bool check_command(const char *line) {
    dn_words words = {0};
    bool is_sound = !line || (dn_words_split(&words, line, false) &&
                              (words.count > 0 || dn_fail("the command line is empty")));

    dn_words_free(&words);
    return is_sound;
}

static bool add_label(dn_sequence *sequence, dn_sequence_cue *cue) {
    const char *label = cue->step.label;
    if (!label) {
        return true;
    }

    if (!*label || strcmp(label, END) == 0) {
        return *label ? dn_fail("a label cannot be \"%s\"", END)
                      : dn_fail("a label cannot be empty");
    }

    ptrdiff_t other = dn_id_map_get_index(&sequence->labels, dn_id_of(label));
    if (other >= 0) {
        return dn_fail("steps[%d] has the label \"%s\" too", (int)other, label);
    }

    cue->section = dn_id_of(label);
    cue->offset = 0;
    dn_id_map_put_index(&sequence->labels, cue->section, (size_t)(cue - sequence->cues));
    return true;
}

static bool add_branches(dn_sequence *sequence, dn_sequence_cue *cue,
                         const dn_sequence_choice *choices) {
    for (int i = 0; choices && choices[i].text; i++) {
        if (i == DN_CHOICE_LIMIT) {
            return dn_fail("a line can have up to %d choices", DN_CHOICE_LIMIT);
        }

        dn_branch branch = {keep(sequence, choices[i].text),
                            .go_to = keep(sequence, choices[i].go_to)};
        arrput(cue->branches, branch);

        if (!dn_condition_parse(&arrlast(cue->branches).when, choices[i].when)) {
            return dn_fail_in("choices[%d]", i);
        }
    }

    return true;
}

/* Copies the step's strings, and hashes all of it but its label. */
static void adopt_step(dn_sequence *sequence, dn_sequence_cue *cue) {
    dn_sequence_step *step = &cue->step;
    const char **const texts[] = {&step->when,   &step->say,     &step->speaker, &step->walk,
                                  &step->to,     &step->until,   &step->set,     &step->run,
                                  &step->go_to,  &step->animate, &step->clip,    &step->context,
                                  &step->plural, &step->count};
    const float numbers[] = {step->place.x, step->place.y, step->wait, DN_VALUE_OR(step->fade, -1)};

    cue->key = dn_hash_number(DN_HASH_START, step->sound);

    for (size_t i = 0; i < DN_COUNT_OF(numbers); i++) {
        cue->key = dn_hash_number(cue->key, dn_float_bits(numbers[i]));
    }

    for (size_t i = 0; i < DN_COUNT_OF(texts); i++) {
        cue->key = dn_hash_number(cue->key, dn_id_hash(*texts[i]));
        *texts[i] = keep(sequence, *texts[i]);
    }

    for (const dn_sequence_choice *choice = step->choices; choice && choice->text; choice++) {
        cue->key = dn_hash_number(cue->key, dn_id_hash(choice->text));
    }

    cue->key |= 1;
    step->label = keep(sequence, step->label);
    step->choices = NULL;
}

/* A line that gives only a `source` shows another part of the speaker's picture. */
static void adopt_portrait(dn_sequence_step *step, const dn_speaker *speakers) {
    for (; step->speaker && step->portrait == 0 && speakers && speakers->name; speakers++) {
        if (strcmp(speakers->name, step->speaker) == 0) {
            step->portrait = speakers->portrait;
            step->source = step->source.w != 0 ? step->source : speakers->source;
        }
    }
}

static bool check_source(dn_rect source) {
    return dn_check_between(DN_NUMBERS({"source.x", source.x}, {"source.y", source.y},
                                       {"source.w", source.w}, {"source.h", source.h}),
                            0, 1e6);
}

bool dn_sequence_add(dn_sequence *sequence, const dn_sequence_step *step,
                     const dn_speaker *speakers) {
    dn_sequence_cue added = {.step = *step};

    if (arrlen(sequence->cues) > 0) {
        added.section = arrlast(sequence->cues).section;
        added.offset = arrlast(sequence->cues).offset + 1;
    }

    adopt_step(sequence, &added);
    adopt_portrait(&added.step, speakers);
    arrput(sequence->cues, added);

    dn_sequence_cue *cue = &arrlast(sequence->cues);
    dn_verb verb = DN_VERB_NONE;
    bool is_sound = add_label(sequence, cue) && find_verb(step, &verb) &&
                    check_options(step, verb) && check_numbers(step) &&
                    check_source(cue->step.source) && check_command(step->run) &&
                    dn_condition_parse(&cue->when, step->when) &&
                    (step->set ? dn_assignment_parse(&cue->subject, step->set)
                               : dn_condition_parse(&cue->subject, step->until)) &&
                    add_branches(sequence, cue, step->choices);

    cue->verb = is_sound ? verb : DN_VERB_NONE;
    return is_sound;
}

bool dn_sequence_find_label(const dn_sequence *sequence, const char *label, int *index) {
    *index = strcmp(label, END) == 0 ? (int)arrlen(sequence->cues)
             : *label ? (int)dn_id_map_get_index(&sequence->labels, dn_id_hash(label))
                      : -1;
    if (*index >= 0) {
        return true;
    }

    dn_suggestion suggestion = {.word = label};
    dn_suggest(&suggestion, END);

    for (ptrdiff_t i = 0; i < arrlen(sequence->cues); i++) {
        if (sequence->cues[i].step.label) {
            dn_suggest(&suggestion, sequence->cues[i].step.label);
        }
    }

    return dn_fail_unknown("label", &suggestion);
}

bool dn_sequence_link(const dn_sequence *sequence, int index) {
    const dn_sequence_cue *cue = &sequence->cues[index];
    int target;

    for (int i = 0; i < arrlen(cue->branches); i++) {
        const char *label = cue->branches[i].go_to;

        if (label && !dn_sequence_find_label(sequence, label, &target)) {
            return dn_fail_in("choices[%d]", i);
        }
    }

    return !cue->step.go_to || dn_sequence_find_label(sequence, cue->step.go_to, &target);
}

static bool add_steps(dn_sequence *sequence, const dn_sequence_desc *desc) {
    for (const dn_sequence_value *value = desc->values; value && value->name; value++) {
        if (!dn_sequence_add_value(sequence, *value)) {
            return dn_fail_in("the value \"%s\"", value->name);
        }
    }

    for (int i = 0; i < desc->step_count; i++) {
        if (!dn_sequence_add(sequence, &desc->steps[i], desc->speakers)) {
            return dn_fail_in("steps[%d]", i);
        }
    }

    for (int i = 0; i < desc->step_count; i++) {
        if (!dn_sequence_link(sequence, i)) {
            return dn_fail_in("steps[%d]", i);
        }
    }

    return true;
}

dn_id dn_sequence_define(dn_assets *assets, const dn_sequence_desc *desc) {
    if (DN_REFUSED_NULL(assets) || DN_REFUSED_NULL(desc) || DN_REFUSED_NULL(desc->name) ||
        DN_REFUSED(!*desc->name, "desc->name is empty") || DN_REFUSED_NULL(desc->steps) ||
        DN_REFUSED(desc->step_count < 1 || desc->step_count > DN_SEQUENCE_STEP_LIMIT,
                   "step_count is %d; it takes from 1 to %d steps", (int)desc->step_count,
                   DN_SEQUENCE_STEP_LIMIT)) {
        return false;
    }

    dn_sequence *sequence = dn_sequence_create(desc->name);
    dn_id id = add_steps(sequence, desc)
                   ? dn_assets_put(assets, DN_SEQUENCE_KIND, desc->name, sequence)
                   : 0;

    if (id == 0) {
        DN_REFUSE("%s: %s", desc->name, dn_error());
        dn_sequence_destroy(sequence, NULL);
    }

    return id;
}
