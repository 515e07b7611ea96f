/* Letting AddressSanitizer catch a pointer to a component that is kept across a structural call.
 *
 * Such a pointer still lies inside its column, so the sanitizer sees nothing wrong. In a program
 * that has the sanitizer, columns therefore move whenever a row comes or goes, as they do when they
 * grow. That needs only its allocator, so the engine need not be compiled with it. */
#ifndef DUNLIN_ECS_KEPT_POINTERS_H
#define DUNLIN_ECS_KEPT_POINTERS_H

#include "ecs/state.h"

/* Null unless the sanitizer is linked. */
#if defined(__ELF__) && defined(__GNUC__)
extern void *dn_asan_report_address(void) __asm__("__asan_get_report_address")
    __attribute__((weak));
#define DN_HAS_ASAN (dn_asan_report_address != NULL)
#else
#define DN_HAS_ASAN false
#endif

DN_RARE void dn_move_columns(dn_registry *world, dn_table *table);
DN_RARE void dn_move_set(const dn_registry *world, dn_component *component);

/* Call these once a row has come or gone, and nothing more is to be read through an old pointer. */
static inline void dn_end_table_pointers(dn_registry *world, dn_table *table) {
    if (DN_HAS_ASAN) {
        dn_move_columns(world, table);
    }
}

static inline void dn_end_set_pointers(const dn_registry *world, dn_component *component) {
    if (DN_HAS_ASAN) {
        dn_move_set(world, component);
    }
}

#endif
