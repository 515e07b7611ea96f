#include "scene/ui_data.h"

#include "dunlin/list.h"
#include "dunlin/log.h"
#include "ecs/component.h"
#include "ecs/name.h"
#include "scene/stack_state.h"

#include <stdio.h>
#include <string.h>

enum {
    NAME_SIZE = 128
};

/* Takes a name and its dot from the front of the path. */
static bool take_name(dn_ui_data *data, char name[NAME_SIZE]) {
    size_t length = strcspn(data->path, ".");
    if (data->path[length] == '\0' || length >= NAME_SIZE) {
        return dn_fail("items: expected state.FIELD, app.FIELD, SINGLETON.FIELD or "
                       "ENTITY.COMPONENT.FIELD");
    }

    snprintf(name, NAME_SIZE, "%.*s", (int)length, data->path);
    data->path += length + 1;
    return true;
}

/* An entity, a component or a singleton may come and go, so its absence is no fault. */
static bool find_in_world(dn_registry *world, const char *name, dn_ui_data *data) {
    dn_entity entity = dn_entity_named(world, name);
    char component[NAME_SIZE];

    if (dn_entity_is_null(entity)) {
        const dn_type *type = dn_find_type(world, name);
        data->value = (dn_value){type, type ? dn_singleton(world, type) : NULL};
        return true;
    }

    if (!take_name(data, component)) {
        return false;
    }

    const dn_type *type = dn_find_type(world, component);
    data->value = (dn_value){type, type ? dn_get(world, entity, type) : NULL};
    return true;
}

/* A menu shows the data of the game beneath it, so the search goes on down the stack. */
static const dn_live_scene *scene_below(const dn_live_scene *live) {
    dn_live_scene *const *scenes = live->stack->scenes;

    for (int i = 1; i < live->stack->count; i++) {
        if (scenes[i] == live) {
            return scenes[i - 1];
        }
    }

    return NULL;
}

bool dn_scene_find_ui_data(dn_ui_data *data, void *user) {
    const dn_live_scene *live = user;
    char name[NAME_SIZE];
    if (!take_name(data, name)) {
        return false;
    }

    if (strcmp(name, "app") == 0) {
        data->value = (dn_value){live->stack->shared.state, live->scene.app_state};
        data->pool = live->scene.app_pool;
        return data->value.data || dn_fail("items: the app has no state");
    }

    for (const char *path = data->path; live && !data->value.data; live = scene_below(live)) {
        data->path = path;
        data->pool = dn_registry_pool(live->scene.world);

        if (strcmp(name, "state") == 0 || strcmp(name, live->scene.name) == 0) {
            data->value = (dn_value){live->desc->state, live->scene.state};
        } else if (!find_in_world(live->scene.world, name, data)) {
            return false;
        }
    }

    return true;
}
