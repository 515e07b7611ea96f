/* Installing a module (core/module.h) in a registry, which then holds its state. */
#ifndef DUNLIN_ECS_MODULE_STATE_H
#define DUNLIN_ECS_MODULE_STATE_H

#include "core/module.h"
#include "dunlin/registry.h"

typedef struct dn_module_state {
    const dn_module_state_desc *desc;
    void *data;
} dn_module_state;

/* Adds the module's state, if it has any, and calls its `install`. Returns the state, which stays
 * where it is for as long as the registry lives. */
void *dn_module_install(dn_registry *world, const dn_module *module, dn_module_setup setup);

/* NULL if the registry has none. Any thread may ask. */
void *dn_module_state_of(const dn_registry *world, const dn_module *module);

void dn_module_states_free(dn_registry *world);

#endif
