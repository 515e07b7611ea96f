/* Turning the step's contacts into the pressure on each agent. */
#include "core/array.h"
#include "dunlin/collision.h"
#include "dunlin/steering.h"
#include "dunlin/system.h"
#include "nav/navigator.h"

#include <math.h>
#include <string.h>

static void list_agents(dn_navigator *navigator, dn_registry *world) {
    for (dn_iter it = DN_QUERY(world, DN_WITH(dn_steering)); dn_iter_next(&it);) {
        for (size_t i = 0; i < it.count; i++) {
            dn_entity agent = it.entities[i];
            size_t known = arrlenu(navigator->pressures);

            if (agent.index >= known) {
                size_t more = agent.index + 1 - known;
                memset(arraddnptr(navigator->pressures, more), 0, more * sizeof(dn_pressure));
            }

            navigator->pressures[agent.index].generation = agent.generation;
        }
    }
}

static void press(dn_pressure *pressures, size_t count, const dn_contact *contact) {
    if (contact->entity.index >= count || contact->other.index >= count) {
        return;
    }

    dn_pressure *one = &pressures[contact->entity.index];
    dn_pressure *other = &pressures[contact->other.index];

    if (one->generation != contact->entity.generation ||
        other->generation != contact->other.generation) {
        return;
    }

    /* Each is the push's share in one direction, or zero, without a branch to mispredict. */
    dn_vec2 half = dn_vec2_scale(contact->normal, contact->depth / 2);
    float right = fabsf(half.x) + half.x;
    float left = fabsf(half.x) - half.x;
    float down = fabsf(half.y) + half.y;
    float up = fabsf(half.y) - half.y;

    one->right += right;
    one->left += left;
    one->down += down;
    one->up += up;

    other->right += left;
    other->left += right;
    other->down += up;
    other->up += down;
}

static void measure_pressure(const dn_step *step) {
    dn_navigator *navigator = step->user;
    dn_contact_list contacts = dn_contacts(step->world);

    arrclear(navigator->pressures);
    if (contacts.count > 0) {
        list_agents(navigator, step->world);
    }

    for (size_t i = 0, count = arrlenu(navigator->pressures); i < contacts.count; i++) {
        press(navigator->pressures, count, &contacts.items[i]);
    }
}

void dn_separation_install(dn_registry *world, dn_navigator *navigator) {
    dn_system_add(world, &(dn_system_desc){.name = "separation",
                                           .run = measure_pressure,
                                           .user = navigator,
                                           .phase = DN_PHASE_MOVE,
                                           .priority = -1});
}
