#include "ecs/kept_pointers.h"

#include "core/utf8.h"
#include "dunlin/random.h"
#include "ecs/table.h"

#include <stdatomic.h>
#include <stdio.h>

enum {
    ALWAYS_MOVED = 256,   /* rows of capacity */
    ROWS_FOR_A_CALL = 16, /* that a larger column moves, on average */
    REMEMBERED = 256,
};

#if defined(__ELF__) && defined(__GNUC__)
extern void
dn_asan_on_report(void (*callback)(const char *report)) __asm__("__asan_set_error_report_callback")
    __attribute__((weak));

/* Where a column was. */
typedef struct old_place {
    uintptr_t start;
    size_t size;
    char type[48];
} old_place;

static old_place old_places[REMEMBERED];
static atomic_size_t moves;

/* Writes to the same stream as the sanitizer, under whose report it is to stand. */
static void explain_report(const char *report) {
    uintptr_t address = (uintptr_t)dn_asan_report_address();

    for (size_t i = 0; i < REMEMBERED && strstr(report, "heap-use-after-free"); i++) {
        if (address - old_places[i].start < old_places[i].size) {
            fprintf(stderr,
                    "error: a pointer to a %s was kept across a structural call, such as a spawn, "
                    "dn_destroy, DN_ADD or DN_REMOVE; keep the entity, and call DN_GET or DN_MUT "
                    "again after it\n",
                    old_places[i].type);
            return;
        }
    }
}

static void remember(const dn_column *column, size_t capacity, const dn_type *type) {
    size_t count = atomic_fetch_add(&moves, 1);
    old_place *place = &old_places[count % REMEMBERED];

    place->start = (uintptr_t)column->data;
    place->size = capacity * column->size;
    dn_utf8_copy(place->type, sizeof place->type, type->name);

    if (count == 0 && dn_asan_on_report) {
        dn_asan_on_report(explain_report);
    }
}
#else
#define remember(column, capacity, type) ((void)0)
#endif

/* To move a large column at every call would take quadratic time. */
static bool is_due(const dn_registry *world, size_t capacity) {
    return capacity <= ALWAYS_MOVED ||
           dn_random_bits(&(dn_random){world->structure}) % capacity < ROWS_FOR_A_CALL;
}

/* The sanitizer's realloc never leaves a block where it was. */
void dn_move_columns(dn_registry *world, dn_table *table) {
    if (!is_due(world, table->capacity)) {
        return;
    }

    for (size_t i = 0; i < table->column_count; i++) {
        remember(&table->columns[i].values, table->capacity, table->columns[i].component->type);
    }

    dn_table_resize_columns(world, table);
}

void dn_move_set(const dn_registry *world, dn_component *component) {
    dn_sparse *set = &component->set;

    if (set->capacity > 0 && is_due(world, set->capacity)) {
        remember(&set->values, set->capacity, component->type);
        dn_column_resize(&set->values, set->count, set->capacity);
    }
}
