#include "ecs/part.h"

#include "core/array.h"
#include "ecs/component.h"

/* In order of name, so that the order in which modules were installed has no effect. */
void dn_part_add(dn_registry *world, const dn_part_desc *desc) {
    size_t at = arrlenu(world->parts);
    arrput(world->parts, *desc);

    for (; at > 0 && strcmp(world->parts[at - 1].name, desc->name) > 0; at--) {
        world->parts[at] = world->parts[at - 1];
    }

    world->parts[at] = *desc;
}

void *dn_part_user(const dn_registry *world, const char *name) {
    for (size_t i = 0; i < arrlenu(world->parts); i++) {
        if (strcmp(world->parts[i].name, name) == 0) {
            return world->parts[i].user;
        }
    }

    return NULL;
}

void dn_parts_free(dn_registry *world) {
    for (size_t i = 0; i < arrlenu(world->parts); i++) {
        if (world->parts[i].release) {
            world->parts[i].release(world->parts[i].user);
        }
    }

    arrfree(world->parts);
}

void dn_link_set(dn_registry *world, dn_value link) {
    if (dn_singleton_set(world, link)) {
        dn_component_of(world, link.type, __func__)->is_link = true;
    }
}
