/* Comparing values by described field, and putting a difference into words. */
#ifndef DUNLIN_ECS_SNAPSHOT_DIFFERENCE_H
#define DUNLIN_ECS_SNAPSHOT_DIFFERENCE_H

#include "dunlin/snapshot.h"

/* Whether a state hash would take two values alike. If not, fills `field`, `first` and `second`. */
bool dn_values_agree(const dn_type *type, dn_pool *first_pool, const void *first,
                     dn_pool *second_pool, const void *second, dn_difference *difference);

/* Puts a step such as "[2]" in front of the path in `field`. */
void dn_difference_enter_index(dn_difference *difference, size_t index);

/* Fills `first` and `second`, and returns false. */
bool dn_difference_set(dn_difference *difference, const char *first, const char *second);

/* The same, for what only one side has. */
bool dn_difference_in_presence(dn_difference *difference, bool is_in_first);

/* Fills `message` from the rest. */
void dn_difference_sum_up(dn_difference *difference);

#endif
