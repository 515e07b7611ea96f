#include "unit/debug/lab.h"

#include "debug/panels/panels.h"

#include <stdio.h>
#include <string.h>

static const char *const moods[] = {"calm", "cross", NULL};

DN_TYPE_DEFINE(Slot, DN_FIELDS(DN_FIELD(Slot, amount), DN_FIELD(Slot, spot)));

// clang-format off
DN_TYPE_DEFINE(Specimen,
               DN_FIELDS(DN_FIELD(Specimen, awake),
                         DN_FIELD(Specimen, small),
                         DN_FIELD(Specimen, huge),
                         DN_FIELD(Specimen, level, .min = 1, .max = 9),
                         DN_FIELD(Specimen, ratio, .max = 1),
                         DN_FIELD(Specimen, exact),
                         DN_FIELD(Specimen, aim, .min = -5, .max = 5),
                         DN_FIELD(Specimen, area),
                         DN_FIELD(Specimen, shade),
                         DN_FIELD(Specimen, friend),
                         DN_FIELD(Specimen, motto),
                         DN_ID_FIELD(Specimen, kind),
                         DN_ASSET_FIELD(Specimen, data, "theme"),
                         DN_ENUM_FIELD(Specimen, mood, moods),
                         DN_STRUCT_FIELD(Specimen, slots, Slot),
                         DN_ARRAY_FIELD(Specimen, samples)),
               DN_DEFAULTS(Specimen, {.level = 1}));
// clang-format on

DN_TAG_DEFINE(Marked, .sparse = true);

DN_TYPE_DEFINE(Tally,
               DN_FIELDS(DN_FIELD(Tally, rate), DN_FIELD(Tally, total), DN_FIELD(Tally, roll)),
               DN_DEFAULTS(Tally, {.rate = 1}));

static bool enter(dn_scene *scene) {
    dn_ui_button(scene->ui, &(dn_node_desc){.id = "lab.button",
                                            .text = "Cover",
                                            .layout.anchor = DN_ANCHOR_TOP_LEFT,
                                            .command = "push cover"});

    return dn_set_name(scene->world, DN_SPAWN(scene->world, DN_DEFAULT(Specimen)), "ada");
}

static void step(dn_scene *scene) {
    Tally *tally = scene->state;

    tally->total += tally->rate;
    tally->roll = dn_random_float(scene->random, 0, 1);
}

static const dn_scene_desc lab = {
    .name = "lab", .enter = enter, .step = step, .state = DN_TYPE(Tally)};
static const dn_scene_desc cover = {.name = "cover", .draws_below = true};

const dn_app_desc lab_desc = {.scenes = {&lab, &cover}, .width = 1280, .height = 720};

dn_app *lab_open(void) {
    dn_app *app = rig_open(&lab_desc);

    dn_inspector_watch(app->inspector);
    return app;
}

dn_registry *lab_world(const dn_app *app) {
    return dn_scene_stack_at(app->stack, 0)->world;
}

Tally *lab_tally(const dn_app *app) {
    return dn_scene_stack_at(app->stack, 0)->state;
}

const Specimen *lab_ada(const dn_app *app) {
    return DN_GET(lab_world(app), dn_find_entity(lab_world(app), "ada"), Specimen);
}

uint64_t lab_hash(const dn_app *app) {
    uint64_t hash;

    assert_true(dn_scene_stack_hash(app->stack, &hash));
    return hash;
}

bool lab_try(dn_app *app, const char *line) {
    dn_words words = {0};
    bool succeeded = dn_words_split(&words, line, false) &&
                     dn_inspector_run(app->inspector, words.items, words.count);

    dn_words_free(&words);
    return succeeded;
}

void lab_tap(dn_app *app, const char *key) {
    rig_key(app, key, true);
    rig_key(app, key, false);
    rig_frames(app, 1);
}

void lab_type(dn_app *app, const char *text) {
    dn_app_send(app, &(dn_raw_event){.kind = DN_RAW_TEXT, .text = text});
    rig_frames(app, 1);
}

static dn_node find(dn_app *app, const char *id) {
    dn_ui *ui = dn_inspector_ui(app->inspector);
    assert_non_null(ui);
    dn_app_catch_up(app);

    dn_node node = dn_ui_find(ui, id);
    if (!dn_ui_alive(ui, node)) {
        fail_msg("%s", dn_error());
    }

    return node;
}

void lab_click_at(dn_app *app, float x, float y) {
    rig_click(app, (dn_vec2){x, y});
    rig_frames(app, 1);
}

void lab_click(dn_app *app, const char *id) {
    dn_vec2 point;

    if (!dn_ui_aim(dn_inspector_ui(app->inspector), find(app, id), &point)) {
        fail_msg("%s", dn_error());
    }

    lab_click_at(app, point.x, point.y);
}

void lab_fill(dn_app *app, const char *id, const char *text) {
    lab_click(app, id);
    lab_type(app, text);
    lab_tap(app, "Return");
}

dn_rect lab_rect(dn_app *app, const char *id) {
    return dn_ui_rect(dn_inspector_ui(app->inspector), find(app, id));
}

const char *lab_text(dn_app *app, const char *id) {
    return dn_ui_text(dn_inspector_ui(app->inspector), find(app, id));
}

const char *lab_rows(dn_app *app, const char *id) {
    static char text[32768];
    const dn_list *list =
        dn_ui_state(dn_inspector_ui(app->inspector), find(app, id), &dn_list_widget);
    size_t length = 0;

    text[0] = '\0';
    for (size_t i = 0; i < arrlenu(list->rows); i++) {
        const dn_list_row *row = &list->rows[i];
        length += (size_t)sprintf(text + length, "%.*s", (int)row->depth, "........");

        for (int cell = 0; cell < DN_LIST_COLUMNS && list->desc->columns[cell].title; cell++) {
            length += (size_t)sprintf(text + length, "%s%s", cell > 0 ? "|" : "", row->cells[cell]);
        }

        length += (size_t)sprintf(text + length, "\n");
    }

    return text;
}
