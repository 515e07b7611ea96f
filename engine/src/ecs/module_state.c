#include "ecs/module_state.h"

#include "core/array.h"
#include "ecs/component.h"

/* In order of name, so that the order in which modules were installed has no effect. */
static void *add_state(dn_registry *world, const dn_module_state_desc *desc) {
    dn_module_state added = {desc, dn_alloc(desc->size)};
    size_t at = arrlenu(world->module_states);
    arrput(world->module_states, added);

    for (; at > 0 && strcmp(world->module_states[at - 1].desc->name, desc->name) > 0; at--) {
        world->module_states[at] = world->module_states[at - 1];
    }

    world->module_states[at] = added;
    return added.data;
}

void *dn_module_install(dn_registry *world, const dn_module *module, dn_module_setup setup) {
    setup.state = module->state.name ? add_state(world, &module->state) : NULL;

    if (module->install) {
        module->install(world, &setup);
    }

    return setup.state;
}

void *dn_module_state_of(const dn_registry *world, const dn_module *module) {
    for (size_t i = 0; i < arrlenu(world->module_states); i++) {
        if (world->module_states[i].desc == &module->state) {
            return world->module_states[i].data;
        }
    }

    return NULL;
}

void dn_module_states_free(dn_registry *world) {
    for (size_t i = 0; i < arrlenu(world->module_states); i++) {
        const dn_module_state *state = &world->module_states[i];

        if (state->desc->release) {
            state->desc->release(state->data);
        }

        dn_free(state->data);
    }

    arrfree(world->module_states);
}
