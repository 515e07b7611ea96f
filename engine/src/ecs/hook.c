#include "dunlin/hook.h"

#include "core/array.h"
#include "core/refuse.h"
#include "ecs/guard.h"
#include "ecs/notify.h"
#include "ecs/queue.h"
#include "ecs/table.h"

#include <stdlib.h>

static dn_hook_fn *function_for(const dn_hook_desc *hook, dn_occasion occasion) {
    switch (occasion) {
    case DN_ON_ADD:
        return hook->on_add;
    case DN_ON_SET:
        return hook->on_set;
    default:
        return hook->on_remove;
    }
}

void dn_notify(dn_registry *world, const dn_component *component, dn_entity entity,
               dn_occasion occasion) {
    if (arrlenu(component->hooks) == 0) {
        return;
    }

    dn_lock lock = world->lock;
    bool reacting = world->reacting;

    /* A value can be set in a loop, where the hook's commands must wait for a flush. */
    world->reacting = reacting || dn_is_unlocked(world);
    world->lock = DN_LOCKED_BY_HOOK;

    for (size_t i = 0; i < arrlenu(component->hooks); i++) {
        const dn_hook_desc *hook = &component->hooks[i].desc;
        dn_hook_fn *function = function_for(hook, occasion);

        if (function) {
            function(&(dn_hook_call){.world = world,
                                     .entity = entity,
                                     .type = hook->type,
                                     .user = hook->user,
                                     .destroying = occasion == DN_ON_DESTROY,
                                     .restoring = world->restoring});
        }
    }

    world->lock = lock;
    world->reacting = reacting;
}

static void notify_all_but_links(dn_registry *world, const dn_table *table, dn_entity entity,
                                 dn_occasion occasion) {
    for (size_t i = 0; table->hooked && i < table->column_count; i++) {
        if (table->columns[i].component != world->links) {
            dn_notify(world, table->columns[i].component, entity, occasion);
        }
    }

    for (size_t i = 0; i < arrlenu(world->sparse_used); i++) {
        const dn_component *component = world->sparse_used[i];

        if (component->hooks && dn_sparse_place(&component->set, entity.index) > 0) {
            dn_notify(world, component, entity, occasion);
        }
    }
}

void dn_notify_all(dn_registry *world, const dn_table *table, dn_entity entity,
                   dn_occasion occasion) {
    bool linked = world->links && dn_component_column(world->links, table->index);

    if (linked && occasion == DN_ON_ADD) {
        dn_notify(world, world->links, entity, occasion);
    }

    notify_all_but_links(world, table, entity, occasion);

    if (linked && occasion != DN_ON_ADD) {
        dn_notify(world, world->links, entity, occasion);
    }
}

void dn_notify_outermost(dn_registry *world, const dn_type *type) {
    world->links = dn_component_of(world, type, __func__);
}

void dn_apply_reactions(dn_registry *world) {
    if (world->reactions.waiting.size > 0 && dn_is_unlocked(world)) {
        dn_backlog_apply(world, &world->reactions);
    }
}

static void note_hooks(dn_registry *world) {
    for (size_t i = 1; i < arrlenu(world->tables); i++) {
        dn_table_note_hooks(world->tables[i]);
    }
}

static bool has_function(const dn_hook_desc *hook) {
    return hook->on_add || hook->on_set || hook->on_remove;
}

dn_hook dn_hook_add(dn_registry *world, const dn_hook_desc *desc) {
    if (!dn_begin_change(world, __func__, "dn_defer_call")) {
        return (dn_hook){0};
    }

    if (!desc || !has_function(desc)) {
        dn_refuse(__func__, "the hook has no function");
        return (dn_hook){0};
    }

    dn_component *component = dn_component_of(world, desc->type, __func__);
    if (!component) {
        return (dn_hook){0};
    }

    dn_hook_entry entry = {{++world->last_serial}, *desc};
    arrput(component->hooks, entry);
    note_hooks(world);
    return entry.handle;
}

static int compare_serials(const void *a, const void *b) {
    uint64_t left = ((const dn_hook_entry *)a)->handle.serial;
    uint64_t right = ((const dn_hook_entry *)b)->handle.serial;

    return (left > right) - (left < right);
}

static dn_hook_entry *find_hook(const dn_component *component, dn_hook hook) {
    dn_hook_entry wanted = {.handle = hook};
    dn_hook_entry *found = component->hooks
                               ? bsearch(&wanted, component->hooks, arrlenu(component->hooks),
                                         sizeof wanted, compare_serials)
                               : NULL;

    return found && has_function(&found->desc) ? found : NULL;
}

/* The gaps are closed once they are half of the list, so removing every hook takes linear time. */
static void remove_hook(dn_registry *world, dn_component *component, dn_hook_entry *entry) {
    size_t kept = 0;

    entry->desc = (dn_hook_desc){0};
    if (++component->removed_hooks * 2 <= arrlenu(component->hooks)) {
        return;
    }

    for (size_t i = 0; i < arrlenu(component->hooks); i++) {
        if (has_function(&component->hooks[i].desc)) {
            component->hooks[kept++] = component->hooks[i];
        }
    }

    arrsetlen(component->hooks, kept);
    component->removed_hooks = 0;
    note_hooks(world);
}

bool dn_hook_remove(dn_registry *world, dn_hook hook) {
    if (!dn_begin_change(world, __func__, "dn_defer_call")) {
        return false;
    }

    for (size_t i = 0; i < arrlenu(world->components); i++) {
        dn_hook_entry *found = find_hook(world->components[i], hook);

        if (found) {
            remove_hook(world, world->components[i], found);
            return true;
        }
    }

    return DN_REFUSE(hook.serial ? "the hook has been removed" : "the hook is null");
}
