/* This compiles as it is, in C and in C++. With any one MISTAKE defined, it must not. */
#include "dunlin/ecs.h"

typedef struct Undescribed {
    float x, y;
} Undescribed;

DN_TAG_DECLARE(Marked);

typedef DN_LIST(dn_velocity) Velocities;
typedef DN_LIST(dn_transform) Poses;

static void on_velocity(const dn_velocity *event, dn_delivery *delivery) {
    dn_bus_unsubscribe(delivery->bus, delivery->subscription);
    (void)event;
}

void use(dn_registry *world, dn_entity entity, dn_iter *it, dn_velocity velocity) {
    DN_SET(world, entity, dn_velocity, velocity);
    DN_MUT(world, entity, dn_velocity)->x = DN_COLUMN(it, dn_transform)->rotation;
    DN_SUBSCRIBE(dn_registry_bus(world), dn_velocity, on_velocity, NULL);

#if defined(MISTAKE_set_another_type)
    DN_SET(world, entity, dn_transform, velocity);
#elif defined(MISTAKE_spawn_another_type)
    DN_SPAWN(world, DN_VALUE(dn_velocity, dn_transform_at(0, 0)));
#elif defined(MISTAKE_defer_another_type)
    DN_DEFER_SET(world, entity, dn_transform, velocity);
#elif defined(MISTAKE_get_another_type)
    velocity = *DN_GET(world, entity, dn_transform);
#elif defined(MISTAKE_write_through_get)
    DN_GET(world, entity, dn_velocity)->x = 1;
#elif defined(MISTAKE_write_a_read_column)
    DN_COLUMN(it, dn_velocity)[0].x = 1;
#elif defined(MISTAKE_use_an_undescribed_type)
    DN_ADD(world, entity, Undescribed);
#elif defined(MISTAKE_give_a_tag_a_value)
    DN_SET(world, entity, Marked, {0});
#elif defined(MISTAKE_listen_for_another_type)
    DN_SUBSCRIBE(dn_registry_bus(world), dn_transform, on_velocity, NULL);
#elif defined(MISTAKE_assign_a_query)
    *it = DN_QUERY(world, DN_READ(dn_velocity));
#endif
}

void use_lists(dn_registry *world, Velocities *list, const Poses *poses, dn_velocity velocity) {
    DN_LIST_APPEND(world, *list, velocity);
    DN_LIST_APPEND_MANY(world, *list, &velocity, DN_LIST_COUNT(world, *poses));

#if defined(MISTAKE_append_another_type)
    DN_LIST_APPEND(world, *list, dn_transform_at(0, 0));
#elif defined(MISTAKE_append_an_array_of_another_type)
    DN_LIST_APPEND_MANY(world, *list, DN_LIST_ITEMS(world, *poses), 1);
#elif defined(MISTAKE_assign_another_list)
    *list = *poses;
#elif defined(MISTAKE_change_a_const_list)
    DN_LIST_REMOVE(world, *poses, 0);
#elif defined(MISTAKE_write_through_items)
    DN_LIST_ITEMS(world, *list)[0].x = 1;
#elif defined(MISTAKE_give_a_list_no_owner)
    DN_LIST_COUNT(list, *list);
#elif defined(MISTAKE_copy_another_type)
    DN_COPY(world, &velocity, world, &velocity, dn_transform);
#endif
}
