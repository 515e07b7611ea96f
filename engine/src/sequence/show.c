/* What a sequence shows is worked out from the playhead in each frame, so a load, a rewind and a
 * reload need no code of their own. */
#include "sequence/player.h"

#include "core/array.h"
#include "core/field.h"
#include "core/float_bits.h"
#include "core/hash.h"
#include "dunlin/log.h"
#include "dunlin/ui_dialogue.h"
#include "ecs/module_state.h"
#include "ui/host.h"

static const char BOX_ID[] = "dialogue";
static const char COMMAND[] = "answer";

static void close_box(dn_sequencer *self) {
    dn_ui *ui = self->stage.ui;

    if (self->made_box) {
        dn_ui_remove(ui, self->box);
    } else if (self->shown != 0) {
        /* By its ID, since its file may just have been reloaded. */
        dn_ui_take_back_line(ui, dn_ui_find(ui, BOX_ID), COMMAND);
    }

    self->box = DN_NO_NODE;
    self->made_box = false;
    self->shown = 0;
}

/* The game's own, if it has one. */
static void open_box(dn_sequencer *self) {
    dn_ui *ui = self->stage.ui;
    dn_node named = dn_ui_find(ui, BOX_ID);

    self->made_box = !dn_ui_is_dialogue(ui, named);
    self->box =
        self->made_box
            ? dn_ui_dialogue(ui, &(dn_node_desc){.id = dn_ui_alive(ui, named) ? NULL : BOX_ID})
            : named;
    self->shown = 0;
}

static bool names_value(const dn_sequence_cue *cue, const char *name) {
    bool names = dn_text_names_value(cue->step.say, name) ||
                 dn_text_names_value(cue->step.plural, name) ||
                 dn_text_names_value(cue->step.speaker, name);

    for (ptrdiff_t i = 0; !names && i < arrlen(cue->branches); i++) {
        names = dn_text_names_value(cue->branches[i].text, name);
    }

    return names;
}

/* Its text may lie in `speller`. A field that cannot be shown is logged, and shows as "?". */
static dn_phrase_value read_value(const dn_sequencer *self, const dn_sequence *sequence,
                                  dn_sequence_value named, dn_speller *speller) {
    dn_phrase_value value = {.name = named.name, .text = "?"};
    dn_place place;

    if (!dn_scope_find(&self->scope, named.path, false, &place) ||
        !(dn_form_of(&place.field) <= DN_FORM_WORD || dn_fail("it is not a number or a word"))) {
        dn_log(DN_LOG_ERROR, "%s: %s: %s", sequence->name, named.path, dn_error());
    } else if (dn_form_of(&place.field) == DN_FORM_NUMBER) {
        value.text = NULL;
        value.number = dn_field_get_number(&place.field, place.at);
    } else {
        *speller = (dn_speller){&place.field, place.at, DN_SPELL_DATA, .pool = place.pool};

        const char *text = dn_kind_of(&place.field)->spell(speller);
        value.text = text ? text : value.text;
        value.translates = place.field.translate;
    }

    return value;
}

static int64_t read_count(const dn_sequencer *self, const dn_sequence *sequence, const char *path) {
    const double most = 1e15;
    dn_speller speller;
    double count =
        path ? read_value(self, sequence, (dn_sequence_value){"", path}, &speller).number : 0;

    return count > -most && count < most ? (int64_t)dn_round_double(count) : 0;
}

static void say(const dn_sequencer *self, const dn_sequence *sequence, const dn_sequence_cue *cue,
                uint32_t offered) {
    dn_phrase_value values[DN_SEQUENCE_VALUE_LIMIT + 1] = {0};
    dn_speller spellers[DN_SEQUENCE_VALUE_LIMIT];
    const char *choices[DN_CHOICE_LIMIT + 1] = {0};
    const dn_sequence_step *step = &cue->step;

    for (int i = 0, count = 0; i < arrlen(cue->branches); i++) {
        if ((offered >> i & 1) != 0) {
            choices[count++] = cue->branches[i].text;
        }
    }

    for (int i = 0, count = 0; i < arrlen(sequence->values); i++) {
        if (names_value(cue, sequence->values[i].name)) {
            values[count++] = read_value(self, sequence, sequence->values[i], &spellers[i]);
        }
    }

    dn_phrase phrase = {step->say, step->context, step->plural,
                        read_count(self, sequence, step->count), values};
    dn_ui_say(self->stage.ui, self->box,
              &(dn_dialogue_line){step->say, step->speaker, step->portrait, step->source, choices,
                                  .command = COMMAND, .markup = true, .phrase = &phrase});
}

/* It covers the box's text, since a line that the game had replaced could never be answered. */
static uint64_t hash_line(const dn_sequencer *self, const dn_sequence_cue *cue,
                          const dn_playhead *head) {
    uint64_t hash = dn_hash_number(dn_hash_number(cue->key, head->lines), head->offered);

    hash = dn_hash_number(hash, dn_id_hash(dn_ui_text(self->stage.ui, self->box)));
    hash = dn_hash_number(hash, cue->step.portrait);
    return dn_hash_bytes(hash, &cue->step.source, sizeof cue->step.source) | 1;
}

static void show_line(dn_sequencer *self, const dn_sequence *sequence, const dn_sequence_cue *cue,
                      const dn_playhead *head) {
    if (!dn_ui_alive(self->stage.ui, self->box)) {
        open_box(self);
    }

    if (self->shown != hash_line(self, cue, head)) {
        say(self, sequence, cue, head->offered);
        self->shown = hash_line(self, cue, head);
    }

    dn_ui_set_visible(self->stage.ui, self->box, true);
}

void dn_sequences_show(dn_registry *world) {
    dn_sequencer *self = dn_module_state_of(world, &dn_sequence_module);
    const dn_playhead *head = DN_SINGLETON(world, dn_playhead);
    const dn_sequence *sequence = NULL;
    const dn_sequence_cue *cue = dn_sequencer_line(self, &sequence);

    if (cue) {
        show_line(self, sequence, cue, head);
    } else {
        close_box(self);
    }

    dn_ui_set_curtain(self->stage.ui,
                      head ? dn_color_fade(head->fade.color, dn_fade_level(&head->fade))
                           : (dn_color){0});
}
