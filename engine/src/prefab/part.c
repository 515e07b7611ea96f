/* The tree of a compiled prefab. */
#include "prefab/prefab.h"

#include "core/array.h"
#include "core/hash.h"
#include "core/suggest.h"
#include "core/values.h"

#include <string.h>

dn_part dn_part_copy(const dn_part *part, dn_pool *to, dn_pool *from) {
    dn_part copy = {.name = part->name, .values = dn_values_copy(part->values)};

    dn_values_import(copy.values, to, from);
    for (size_t i = 0; i < arrlenu(part->children); i++) {
        dn_part child = dn_part_copy(&part->children[i], to, from);
        arrput(copy.children, child);
    }

    return copy;
}

void dn_part_free(dn_part *part) {
    for (size_t i = 0; i < arrlenu(part->children); i++) {
        dn_part_free(&part->children[i]);
    }

    arrfree(part->children);
    dn_values_free(part->values);
    part->values = NULL;
}

size_t dn_part_count(const dn_part *part) {
    size_t count = 1;

    for (size_t i = 0; i < arrlenu(part->children); i++) {
        count += dn_part_count(&part->children[i]);
    }

    return count;
}

dn_part *dn_part_child(const dn_part *part, dn_id name) {
    for (size_t i = 0; i < arrlenu(part->children); i++) {
        if (part->children[i].name == name) {
            return &part->children[i];
        }
    }

    return NULL;
}

void dn_part_fail_unknown_child(const dn_part *part, const char *name) {
    dn_suggestion suggestion = {.word = name};

    for (size_t i = 0; i < arrlenu(part->children); i++) {
        dn_suggest(&suggestion, dn_id_name(part->children[i].name));
    }

    dn_fail_unknown("child", &suggestion);
}

uint64_t dn_place_below(uint64_t place, dn_id name) {
    return dn_hash_number(dn_hash_number(DN_HASH_START, place), name);
}

static const dn_part *search(const dn_part *part, uint64_t place, uint64_t wanted) {
    if (place == wanted) {
        return part;
    }

    const dn_part *found = NULL;

    for (size_t i = 0; !found && i < arrlenu(part->children); i++) {
        found = search(&part->children[i], dn_place_below(place, part->children[i].name), wanted);
    }

    return found;
}

const dn_part *dn_part_at(const dn_prefab *prefab, uint64_t place) {
    return search(&prefab->root, 0, place);
}

dn_id dn_take_part_name(const char **path) {
    size_t length = strcspn(*path, "/");
    dn_id name = dn_hash_bytes(DN_HASH_START, *path, length);

    *path += length + ((*path)[length] == '/');
    return name;
}
