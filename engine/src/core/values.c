#include "core/values.h"

#include "core/array.h"
#include "core/list_field.h"

#include <string.h>

void *dn_values_add(dn_value **values, dn_value value) {
    void *copy = dn_alloc(value.type->size + 1);

    if (value.data) {
        memcpy(copy, value.data, value.type->size);
    } else {
        dn_type_init(value.type, copy);
    }

    arrput(*values, ((dn_value){value.type, copy}));
    return copy;
}

void *dn_values_find(const dn_value *values, const dn_type *type) {
    for (size_t i = 0; i < arrlenu(values); i++) {
        if (dn_type_equal(values[i].type, type)) {
            return (void *)values[i].data;
        }
    }

    return NULL;
}

void dn_values_remove(dn_value *values, const dn_type *type) {
    for (size_t i = 0; i < arrlenu(values); i++) {
        if (dn_type_equal(values[i].type, type)) {
            dn_free((void *)values[i].data);
            arrdel(values, i);
            return;
        }
    }
}

dn_value *dn_values_copy(const dn_value *values) {
    dn_value *copy = NULL;

    for (size_t i = 0; i < arrlenu(values); i++) {
        dn_values_add(&copy, values[i]);
    }

    return copy;
}

void dn_values_import(dn_value *values, dn_pool *to, dn_pool *from) {
    for (size_t i = 0; i < arrlenu(values) && !dn_pool_is_empty(from); i++) {
        dn_field whole = dn_field_of_type(values[i].type);
        dn_lists_import(to, from, &whole, (void *)values[i].data, 1);
    }
}

void dn_values_free(dn_value *values) {
    for (size_t i = 0; i < arrlenu(values); i++) {
        dn_free((void *)values[i].data);
    }

    arrfree(values);
}
