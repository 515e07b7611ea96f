/* The player as a developer, with the inspector. */
#include "endurance/player.h"

#include "core/list_field.h"
#include "debug/state.h"
#include "debug/subject.h"
#include "ui/host.h"

#include <stdio.h>
#include <string.h>

enum {
    PATH_SIZE = 256
};

/* The linker sends every edit here, whether it is a command's or a panel's. */
typedef bool edit_fn(dn_live_scene *live, dn_entity entity, const char *path, const char *text);
edit_fn on_edit __asm__("__wrap_dn_subject_set");
edit_fn real_edit __asm__("__real_dn_subject_set");

bool on_edit(dn_live_scene *live, dn_entity entity, const char *path, const char *text) {
    for (const char *const *field = game_guide.trusted_fields; *field; field++) {
        if (strstr(path, *field) == path) {
            return dn_fail("the game trusts %s", path);
        }
    }

    return real_edit(live, entity, path, text);
}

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
                                        "help save",
                                        "debug.get scene time.time_scale",
                                        "debug.select 3",
                                        "debug.select scene",
                                        "debug.timeline 1",
                                        "debug.timeline 32",
                                        "debug.step",
                                        "debug.trace trace.json",
                                        "debug.get scene state",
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
    case DN_KIND_STRING:
    case DN_KIND_ID:
    case DN_KIND_ASSET:
        return ANY_OF(self, names);
    default:
        return ANY_OF(self, numbers);
    }
}

static void edit_list(player *self, const char *target, const char *path, const dn_field *list) {
    dn_field item = dn_field_item(list);
    int index = below(self, 3);

    if (one_in(self, 3)) {
        self->deeds[DID_EDIT_LIST] += run_command(self, "debug.add %s %s", target, path);
    } else if (one_in(self, 2)) {
        self->deeds[DID_EDIT_LIST] +=
            run_command(self, "debug.remove %s %s[%d]", target, path, index);
    } else {
        const char *value = choose_value(self, &item);
        self->deeds[DID_EDIT] +=
            run_command(self, "debug.set %s %s[%d] %s", target, path, index, value);
    }
}

/* Any field of any entity or of the scene, to a value that makes sense or does not. */
void edit_field(player *self) {
    dn_live_scene *live = (dn_live_scene *)top_scene(self);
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
        self->has_edited = true;

        if (field.kind == DN_KIND_LIST) {
            edit_list(self, target, path, &field);
        } else {
            const char *value = choose_value(self, &field);
            self->deeds[DID_EDIT] += run_command(self, "debug.set %s %s %s", target, path, value);
        }
    }

    arrfree(subjects);
}

/* It changes whenever a scene enters or leaves. */
static uint64_t count_changes(const player *self) {
    uint64_t entries = 0;

    for (size_t i = 0; i < MOST_SCENES; i++) {
        entries += self->entries[i];
    }

    return 2 * entries - (uint64_t)dn_scene_stack_count(self->app->stack);
}

void rewind_scene(player *self) {
    static const char *const seconds[] = {"0", "0.02", "0.5", "2", "60"};
    static const char *const scenes[] = {"", "", "0", "1"};
    const char *how_far = ANY_OF(self, seconds);
    uint64_t changes = count_changes(self);

    self->deeds[DID_REWIND] +=
        run_command(self, "debug.rewind %s %s", how_far, ANY_OF(self, scenes));
    self->deeds[DID_REWIND_ACROSS] += count_changes(self) != changes;
}
