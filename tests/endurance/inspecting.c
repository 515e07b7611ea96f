/* The player as a developer, with the inspector. */
#include "endurance/player.h"

#include "core/field.h"
#include "debug/state.h"
#include "debug/subject.h"
#include "ui/host.h"

#include <stdio.h>
#include <string.h>

enum {
    PATH_SIZE = 256
};

void toggle_inspector(player *self) {
    static const char *const keys[] = {"F1", "F2", "F3", "F3", "F4"};

    tap_key(self, self->app->inspector->open ? ANY_OF(self, keys) : "F1");
}

static dn_ui *open_panels(player *self) {
    if (!self->app->inspector->open) {
        tap_key(self, "F1");
    }

    return dn_inspector_ui(self->app->inspector);
}

void use_panel(player *self) {
    self->has_edited = true;
    self->deeds[DID_USE_PANEL] += click_within(self, open_panels(self));
}

void use_console(player *self) {
    static const char *const lines[] = {"help",
                                        "help build",
                                        "debug.get scene time.time_scale",
                                        "debug.select 3",
                                        "debug.select scene",
                                        "debug.timeline 1",
                                        "debug.timeline 32",
                                        "debug.step",
                                        "debug.trace trace.json",
                                        "build ice 2",
                                        "debug.",
                                        "nonsense \"unclosed"};
    dn_ui *ui = open_panels(self);

    if (dn_ui_visible(ui, dn_ui_find(ui, "inspector.command"))) {
        tap_key(self, "F4");
    }

    tap_key(self, "F4");
    dn_app_send(self->app, &(dn_raw_event){.kind = DN_RAW_TEXT, .text = ANY_OF(self, lines)});
    tap_key(self, one_in(self, 6) ? "Tab" : "Return");
    self->deeds[DID_TYPE]++;
}

static size_t count_of(const dn_field *fields) {
    size_t count = 0;

    while (fields && fields[count].name) {
        count++;
    }

    return count;
}

/* Goes inwards until it meets a field that has no parts, and appends the way to `path`. */
static dn_field choose_leaf(player *self, const dn_field *fields, char path[PATH_SIZE]) {
    dn_field field = {0};

    for (; count_of(fields) > 0; fields = dn_field_members(&field)) {
        field = fields[below(self, count_of(fields))];
        snprintf(path + strlen(path), PATH_SIZE - strlen(path), ".%s", field.name);

        if (field.count > 0) {
            int index = one_in(self, 2) ? 0 : below(self, field.count);
            snprintf(path + strlen(path), PATH_SIZE - strlen(path), "[%d]", index);
            field.count = 0;
        }
    }

    return field;
}

static const char *choose_value(player *self, const dn_field *field) {
    static const char *const numbers[] = {"0", "1", "-1", "2", "5", "40", "0.01", "-900", "100000"};
    static const char *const names[] = {"\"\"", "walk", "crab", "art/glow.png", "nonsense"};

    switch (field->kind) {
    case DN_KIND_BOOL:
        return one_in(self, 2) ? "true" : "false";
    case DN_KIND_ENUM:
        return field->names[field->names[1] && one_in(self, 2)];
    case DN_KIND_TEXT:
    case DN_KIND_ID:
    case DN_KIND_ASSET:
        return ANY_OF(self, names);
    default:
        return ANY_OF(self, numbers);
    }
}

/* Any field of any entity or of the scene, to a value that makes sense or does not. */
void edit_field(player *self) {
    dn_live_scene *live = (dn_live_scene *)dn_app_scene(self->app, 0);
    dn_debug_subject *subjects = NULL;
    char target[16] = "scene";
    char path[PATH_SIZE];

    size_t index = below(self, dn_entity_count(live->scene.world) + 1);
    dn_entity entity = one_in(self, 4) ? DN_NO_ENTITY : dn_entity_at(live->scene.world, index);
    if (!dn_entity_is_null(entity)) {
        snprintf(target, sizeof target, "#%zu", index);
    }

    dn_subjects_of(live, entity, &subjects);
    if (subjects) {
        const dn_debug_subject *subject = &subjects[below(self, arrlenu(subjects))];
        snprintf(path, sizeof path, "%s", subject->name);

        dn_field field = choose_leaf(self, subject->type->fields, path);
        const char *value = choose_value(self, &field);

        self->has_edited = true;
        self->deeds[DID_EDIT] += run_command(self, "debug.set %s %s %s", target, path, value);
    }

    arrfree(subjects);
}

void rewind_scene(player *self) {
    static const char *const seconds[] = {"0", "0.02", "0.5", "2", "60"};
    static const char *const scenes[] = {"", "", "0", "1"};
    const char *how_far = ANY_OF(self, seconds);

    run_command(self, "debug.rewind %s %s", how_far, ANY_OF(self, scenes));
}
