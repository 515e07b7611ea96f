#include "dunlin/type.h"

#include "core/field_path.h"
#include "dunlin/log.h"

#include <string.h>

bool dn_type_equal(const dn_type *a, const dn_type *b) {
    return a == b || (a && b && a->size == b->size && strcmp(a->name, b->name) == 0);
}

bool dn_type_check_described(const dn_type *type, const char *used) {
    return type->size == 0 || type->fields ||
           dn_fail("%s has no described fields, so it cannot be %s", type->name, used);
}

bool dn_type_find_field(const dn_type *type, const char *path, dn_field *found) {
    return dn_field_find(type, path, DN_FIND_LOOSE, found) || dn_fail_in("%s", type->name);
}

void dn_type_init(const dn_type *type, void *value) {
    if (type->defaults) {
        memcpy(value, type->defaults, type->size);
    } else if (type->size > 0) {
        memset(value, 0, type->size);
    }
}
