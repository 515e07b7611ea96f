/* Checking several numbers at once, so that a failure names the one at fault:
 *
 *     dn_check_durations(DN_NUMBERS({"seconds", desc->seconds}, {"delay", desc->delay}))
 */
#ifndef DUNLIN_CORE_NAMED_NUMBERS_H
#define DUNLIN_CORE_NAMED_NUMBERS_H

#include <stdbool.h>
#include <stddef.h>

typedef struct dn_named_number {
    const char *name;
    double value;
} dn_named_number;

#define DN_NUMBERS(...) ((const dn_named_number[]){__VA_ARGS__, {NULL, 0}})

/* Each fails with the name and the value of the first that will not do. `numbers` may be NULL. */
bool dn_check_finite(const dn_named_number *numbers);
bool dn_check_durations(const dn_named_number *numbers);
bool dn_check_between(const dn_named_number *numbers, double least, double most);

#endif
