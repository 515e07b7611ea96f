/* The asset kind "sequence": JSON, read into the steps that a game could have written in C. */
#include "sequence/sequence.h"

#include "core/array.h"
#include "data/json.h"
#include "dunlin/log.h"
#include "text/markup.h"
#include "translation/placeholder.h"

enum {
    NEWEST_VERSION = 1,
    SPEAKER_LIMIT = 1024,
};

/* The keys that are not strings or lists. */
typedef struct step_values {
    dn_id portrait, sound;
    dn_rect source;
    float speed, within, fade, seconds, wait;
    dn_color color;
    bool meanwhile;
} step_values;

static const dn_type step_type = {
    .name = "step",
    .size = sizeof(step_values),
    DN_FIELDS(DN_ASSET_FIELD(step_values, portrait, "texture"),
              DN_ASSET_FIELD(step_values, sound, "sound"), DN_FIELD(step_values, source),
              DN_FIELD(step_values, speed), DN_FIELD(step_values, within),
              DN_FIELD(step_values, fade), DN_FIELD(step_values, seconds),
              DN_FIELD(step_values, wait), DN_FIELD(step_values, color),
              DN_FIELD(step_values, meanwhile)),
};

static const dn_type speaker_type = {
    .name = "speaker",
    .size = sizeof(dn_speaker),
    DN_FIELDS(DN_ASSET_FIELD(dn_speaker, portrait, "texture"), DN_FIELD(dn_speaker, source)),
};

static bool has(const dn_json *object, const char *key) {
    return dn_json_member(object, key).value != NULL;
}

static bool read_string(const dn_json *object, const char *key, const char **text) {
    dn_json at = dn_json_member(object, key);
    return !at.value || dn_json_string(&at, text);
}

static bool is_listed(const dn_json *at, dn_placeholder place) {
    const dn_json *root = at;
    while (root->parent) {
        root = root->parent;
    }

    return json_object_getn(json_object_get(root->value, "values"), place.start + 1,
                            place.size - 2);
}

/* What is wrong in a text is a fault only in a check. Otherwise it shows as it is written. */
static bool read_markup(const dn_json *object, const char *key, const char **text) {
    dn_json at = dn_json_member(object, key);
    if (!read_string(object, key, text)) {
        return false;
    }

    dn_markup_check_json(&at);

    for (dn_placeholder place = dn_placeholder_first(*text ? *text : ""); place.start;
         place = dn_placeholder_next(place)) {
        if (!is_listed(&at, place) &&
            !(has(object, "count") && dn_placeholder_is(place, "count"))) {
            dn_json_go_on(&at, dn_json_fail(&at, "%.*s is not one of the file's \"values\"",
                                            (int)place.size, place.start));
        }
    }

    return true;
}

static bool read_choice(const dn_json *at, dn_sequence_choice *choice) {
    static const char *const keys[] = {"text", "goto", "if", NULL};
    dn_json text = dn_json_member(at, "text");

    return dn_json_expect_keys(at, keys) && dn_json_string(&text, &choice->text) &&
           read_markup(at, "text", &choice->text) && read_string(at, "goto", &choice->go_to) &&
           read_string(at, "if", &choice->when);
}

/* One more than the limit is read, for dn_sequence_add to refuse. */
static bool read_choices(const dn_json *step, dn_sequence_choice choices[DN_CHOICE_LIMIT + 2]) {
    dn_json list = dn_json_member(step, "choices");
    if (list.value && !dn_json_expect_array(&list)) {
        return false;
    }

    for (size_t i = 0; i < json_array_size(list.value) && i <= DN_CHOICE_LIMIT; i++) {
        dn_json item = dn_json_item(&list, i);

        if (!read_choice(&item, &choices[i])) {
            return false;
        }
    }

    return true;
}

static bool read_goal(const dn_json *object, dn_sequence_step *step) {
    static const dn_field place = DN_FIELD(dn_sequence_step, place);
    dn_json at = dn_json_member(object, "to");

    if (!step->walk) {
        step->to = at.value ? "" : NULL; /* which is refused as out of place */
        return true;
    }

    if (json_is_array(at.value) || json_is_object(at.value)) {
        return dn_json_read_field(&at, &place, &step->place);
    }

    step->to = json_string_value(at.value);
    return step->to || dn_json_fail_expecting(&at, "an entity's name or [x, y]");
}

static dn_optional_number number_if(const dn_json *object, const char *key, float number) {
    return has(object, key) ? DN_SOME(number) : DN_NONE(number);
}

static bool read_step(const dn_json *at, dn_sequence_step *step) {
    static const char *const own_keys[] = {
        "label", "if",   "say",  "speaker", "choices", "walk",    "to",     "set",   "until",
        "run",   "goto", "clip", "animate", "note",    "context", "plural", "count", NULL};
    step_values values = {0};

    if (!dn_json_read(at, &step_type, &values, own_keys)) {
        return false;
    }

    *step = (dn_sequence_step){
        .portrait = values.portrait,
        .source = values.source,
        .speed = number_if(at, "speed", values.speed),
        .within = values.within,
        .fade = number_if(at, "fade", values.fade),
        .seconds = number_if(at, "seconds", values.seconds),
        .color = has(at, "color") ? DN_SOME(values.color) : DN_NONE(color),
        .meanwhile = values.meanwhile,
        .wait = values.wait,
        .sound = values.sound,
    };

    return read_string(at, "label", &step->label) && read_string(at, "if", &step->when) &&
           read_markup(at, "say", &step->say) && read_markup(at, "speaker", &step->speaker) &&
           read_markup(at, "plural", &step->plural) && read_string(at, "count", &step->count) &&
           read_string(at, "context", &step->context) && read_string(at, "walk", &step->walk) &&
           read_goal(at, step) && read_string(at, "until", &step->until) &&
           read_string(at, "set", &step->set) && read_string(at, "run", &step->run) &&
           read_string(at, "goto", &step->go_to) && read_string(at, "animate", &step->animate) &&
           read_string(at, "clip", &step->clip);
}

/* In a check, a step with a fault keeps its label, so that the jumps to it are not faults too. */
static bool add_step(dn_sequence *sequence, const dn_json *at, const dn_speaker *speakers) {
    dn_sequence_choice choices[DN_CHOICE_LIMIT + 2] = {0};
    dn_sequence_step step = {0};
    size_t earlier = dn_json_faults_passed();

    if (!dn_json_go_on(at, read_step(at, &step) && read_choices(at, choices))) {
        return false;
    }

    step.choices = has(at, "choices") ? choices : NULL;

    if (dn_json_faults_passed() != earlier) {
        step = (dn_sequence_step){.label = json_string_value(dn_json_member(at, "label").value)};
    }

    return dn_json_go_on(at, dn_sequence_add(sequence, &step, speakers) || dn_json_fail_here(at));
}

static bool read_speakers(const dn_json *root, dn_speaker **speakers) {
    dn_json listed = dn_json_member(root, "speakers");
    const char *name;
    json_t *unused;

    if (listed.value && !dn_json_expect_object(&listed)) {
        return false;
    }

    if (json_object_size(listed.value) > SPEAKER_LIMIT) {
        return dn_json_fail(&listed, "there can be up to %d", SPEAKER_LIMIT);
    }

    json_object_foreach (listed.value, name, unused) {
        dn_json at = dn_json_member(&listed, name);
        dn_speaker speaker = {.name = name};

        if (!dn_json_go_on(root, dn_json_read(&at, &speaker_type, &speaker, NULL))) {
            return false;
        }

        arrput(*speakers, speaker);
    }

    return true;
}

static bool read_values(dn_sequence *sequence, const dn_json *root) {
    dn_json listed = dn_json_member(root, "values");
    dn_sequence_value value;
    json_t *unused;

    if (listed.value && !dn_json_expect_object(&listed)) {
        return false;
    }

    json_object_foreach (listed.value, value.name, unused) {
        dn_json at = dn_json_member(&listed, value.name);
        bool is_added = dn_json_string(&at, &value.path) &&
                        (dn_sequence_add_value(sequence, value) || dn_json_fail_here(&at));

        if (!dn_json_go_on(root, is_added)) {
            return false;
        }
    }

    return true;
}

static bool read_steps(dn_sequence *sequence, const dn_json *root, const dn_speaker *speakers) {
    dn_json steps = dn_json_member(root, "steps");
    size_t count = json_array_size(steps.value);
    bool goes_on = dn_json_expect_array(&steps) &&
                   (count <= DN_SEQUENCE_STEP_LIMIT ||
                    dn_json_fail(&steps, "there can be up to %d", DN_SEQUENCE_STEP_LIMIT));

    for (size_t i = 0; goes_on && i < count; i++) {
        dn_json at = dn_json_item(&steps, i);
        goes_on = add_step(sequence, &at, speakers);
    }

    for (size_t i = 0; goes_on && i < count; i++) {
        dn_json at = dn_json_item(&steps, i);
        goes_on = dn_json_go_on(root, dn_sequence_link(sequence, (int)i) || dn_json_fail_here(&at));
    }

    return goes_on;
}

static bool read_file(dn_sequence *sequence, const dn_json *root) {
    static const char *const keys[] = {"version", "speakers", "values", "steps", NULL};
    dn_speaker *speakers = NULL;

    bool is_read = dn_json_expect_object(root) && dn_json_version(root, NEWEST_VERSION, NULL) &&
                   dn_json_expect_keys(root, keys) && read_values(sequence, root) &&
                   read_speakers(root, &speakers);

    arrput(speakers, (dn_speaker){0});
    is_read = is_read && read_steps(sequence, root, speakers);
    arrfree(speakers);
    return is_read;
}

static void *create(const dn_load *load) {
    dn_json root;
    if (!dn_json_parse(load->path, load->bytes, load->size, &root)) {
        return NULL;
    }

    dn_sequence *sequence = dn_sequence_create(load->path);
    root.can_go_on = true;

    if (!read_file(sequence, &root)) {
        dn_sequence_destroy(sequence, NULL);
        sequence = NULL;
    }

    dn_json_free(&root);
    return sequence;
}

const dn_loader_desc dn_sequence_loader = {
    .kind = DN_SEQUENCE_KIND,
    .suffixes = ".sequence.json",
    .create = create,
    .destroy = dn_sequence_destroy,
    .json_keys = "steps",
};
