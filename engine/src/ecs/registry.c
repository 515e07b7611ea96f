/* Creating a registry, and destroying an entity, all entities, or the registry itself. */
#include "dunlin/registry.h"

#include "core/array.h"
#include "core/refuse.h"
#include "ecs/busy.h"
#include "ecs/guard.h"
#include "ecs/kept_pointers.h"
#include "ecs/lists.h"
#include "ecs/missed_name.h"
#include "ecs/module_state.h"
#include "ecs/notify.h"
#include "ecs/plan.h"
#include "ecs/queue.h"
#include "ecs/schedule.h"
#include "ecs/table.h"
#include "ecs/tasks.h"
#include "ecs/writes.h"

dn_registry *dn_registry_create(const dn_registry_desc *desc) {
    dn_registry *world = dn_alloc(sizeof *world);

    if (desc) {
        world->bus = desc->bus;
        world->tasks = desc->tasks;
    }

    world->slots.directory = &world->directory;
    dn_mutex_init(&world->plans_lock);
    arrput(world->tables, NULL);
    dn_lists_install(world);
    return world;
}

dn_bus *dn_registry_bus(const dn_registry *world) {
    return dn_check_registry(world, __func__) ? world->bus : NULL;
}

const dn_tasks *dn_registry_tasks(const dn_registry *world) {
    return &world->tasks;
}

bool dn_alive(const dn_registry *world, dn_entity entity) {
    return dn_check_registry(world, __func__) &&
           dn_record_table_(dn_slots_find(&world->slots, entity)) != DN_NO_TABLE;
}

size_t dn_entity_count(const dn_registry *world) {
    return dn_check_registry(world, __func__) ? world->entity_count : 0;
}

static DN_HOT void erase(dn_registry *world, dn_table *table, size_t row, dn_entity entity) {
    world->entity_count--;
    dn_slots_release(&world->slots, entity);
    dn_table_erase_row(world, table, row);
}

static DN_APART bool destroy_slowly(dn_registry *world, dn_entity entity) {
    dn_record record;

    if (!dn_begin_change(world, "dn_destroy", "dn_defer_destroy") ||
        !dn_check_entity(world, entity, &record, "dn_destroy")) {
        return false;
    }

    dn_table *table = world->tables[dn_record_table_(record)];
    dn_notify_all(world, table, entity, DN_ON_DESTROY);

    for (size_t i = 0; i < arrlenu(world->sparse_used); i++) {
        dn_component *component = world->sparse_used[i];

        if (dn_sparse_place(&component->set, entity.index) > 0) {
            dn_sparse_erase(&component->set, entity.index);
            dn_end_set_pointers(world, component);
        }
    }

    dn_writes_note_erase(world, table, dn_record_row_(record));
    erase(world, table, dn_record_row_(record), entity);
    dn_end_table_pointers(world, table);
    dn_apply_reactions(world);
    return true;
}

static DN_HOT bool has_sparse_values(const dn_registry *world, dn_entity entity) {
    for (size_t i = 0; i < arrlenu(world->sparse_used); i++) {
        if (dn_sparse_place(&world->sparse_used[i]->set, entity.index) > 0) {
            return true;
        }
    }

    return false;
}

/* The common case calls nothing, so that one destroy need not wait for the last one's memory. */
bool dn_destroy(dn_registry *world, dn_entity entity) {
    if (!dn_is_idle(world) || has_sparse_values(world, entity)) {
        return destroy_slowly(world, entity);
    }

    dn_record record = dn_slots_find(&world->slots, entity);
    dn_table *table = world->tables[dn_record_table_(record)];

    if (!table || table->hooked || table->writes) {
        return destroy_slowly(world, entity);
    }

    world->structure++;
    erase(world, table, dn_record_row_(record), entity);
    return true;
}

/* Every hook runs before anything is erased, so each sees a whole registry. */
static void notify_everything(dn_registry *world) {
    for (uint32_t index = 0; index < world->slots.count; index++) {
        dn_record record = world->slots.records[index];
        const dn_table *table = world->tables[dn_record_table_(record)];

        if (table && (table->hooked || world->sparse_used)) {
            dn_entity entity = {index, dn_record_generation_(record)};
            dn_notify_all(world, table, entity, DN_ON_DESTROY);
        }
    }
}

static void erase_everything(dn_registry *world) {
    /* Backwards, so that the slots are used again from the lowest up. */
    for (uint32_t index = (uint32_t)world->slots.count; index-- > 0;) {
        dn_record record = world->slots.records[index];

        if (dn_record_table_(record) != DN_NO_TABLE) {
            dn_slots_release(&world->slots, (dn_entity){index, dn_record_generation_(record)});
        }
    }

    world->structure += world->entity_count; /* each may leave lists to free */
    dn_tables_empty(world);

    for (size_t i = 0; i < arrlenu(world->sparse_used); i++) {
        dn_sparse_clear(&world->sparse_used[i]->set);
    }
}

bool dn_registry_clear(dn_registry *world) {
    if (!dn_begin_change(world, __func__, "dn_defer_call")) {
        return false;
    }

    dn_backlog_apply(world, &world->commands);

    size_t earlier_reactions = world->reactions.waiting.size;
    notify_everything(world);
    dn_queue_cancel_spawns(world, &world->reactions.waiting, earlier_reactions);
    erase_everything(world);
    dn_apply_reactions(world);
    return true;
}

void dn_registry_destroy(dn_registry *world) {
    if (!world) {
        return;
    }

    if (world->lock != DN_UNLOCKED || world->schedule.stepping || world->commands.busy ||
        world->reactions.busy) {
        dn_refuse(__func__, "not allowed in the registry's own %s; call it once that has ended",
                  dn_busy_with(world));
        return;
    }

    if (dn_refuse_if_locked(world, __func__, "dn_iter_end first")) {
        return;
    }

    notify_everything(world);

    dn_forget_name_missed(world);
    dn_schedule_free(&world->schedule);
    dn_backlog_free(&world->commands);
    dn_backlog_free(&world->reactions);
    dn_plans_free(world);
    dn_tables_free(world);
    dn_components_free(world);
    dn_slots_free(&world->slots);
    dn_id_map_free(&world->entities_by_name);
    dn_module_states_free(world);
    dn_lists_free(world);
    arrfree(world->restored_tables);
    dn_mutex_destroy(&world->plans_lock);
    dn_free(world);
}
