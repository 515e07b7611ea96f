/* What only a check of the whole game can find: fields that its state does not have. */
#include "sequence/sequence.h"

#include "core/array.h"
#include "core/field_path.h"
#include "dunlin/log.h"

typedef struct known_types {
    const dn_type *app;
    const dn_type *const *scenes;
    size_t scene_count;
} known_types;

static bool has_field(const dn_type *type, const char *path) {
    dn_field found;
    return type && (dn_field_try_find(type, path, DN_FIND_STRICT).outcome == DN_SEARCH_IN_LIST ||
                    dn_field_find(type, path, DN_FIND_STRICT, &found));
}

static bool check_path(const char *path, const known_types *types) {
    const char *in_app = dn_path_below(path, "app");
    const char *in_scene = dn_path_below(path, "state");

    for (size_t i = 0; in_scene && i < types->scene_count; i++) {
        if (has_field(types->scenes[i], in_scene)) {
            return true;
        }
    }

    if (in_app) {
        return types->app ? has_field(types->app, in_app) : dn_fail("the app has no state");
    }

    return !in_scene || dn_fail("no scene's state has this field");
}

static void check_step_path(const dn_sequence *sequence, int index, const char *path,
                            const known_types *types) {
    if (path && !check_path(path, types)) {
        dn_log(DN_LOG_ERROR, "%s: steps[%d]: %s: %s", sequence->name, index, path, dn_error());
    }
}

static void check_paths(const dn_sequence *sequence, int index, const dn_expression *expression,
                        const known_types *types) {
    for (ptrdiff_t i = 0; i < arrlen(expression->clauses); i++) {
        const dn_clause *clause = &expression->clauses[i];

        if (clause->op != DN_OPERATOR_EXISTS) {
            check_step_path(sequence, index, clause->path, types);
        }
    }
}

void dn_sequence_check_fields(const dn_sequence *sequence, const dn_type *app,
                              const dn_type *const *scenes, size_t scene_count) {
    known_types types = {app, scenes, scene_count};

    for (ptrdiff_t i = 0; i < arrlen(sequence->values); i++) {
        dn_sequence_value value = sequence->values[i];

        if (!check_path(value.path, &types)) {
            dn_log(DN_LOG_ERROR, "%s: values.%s: %s", sequence->name, value.name, dn_error());
        }
    }

    for (int i = 0; i < arrlen(sequence->cues); i++) {
        const dn_sequence_cue *cue = &sequence->cues[i];

        check_step_path(sequence, i, cue->step.count, &types);
        check_paths(sequence, i, &cue->when, &types);
        check_paths(sequence, i, &cue->subject, &types);

        for (ptrdiff_t branch = 0; branch < arrlen(cue->branches); branch++) {
            check_paths(sequence, i, &cue->branches[branch].when, &types);
        }
    }
}
