#include "scene/kept.h"

#include "core/array.h"
#include "core/string.h"
#include "core/type_hash.h"
#include "dunlin/id.h"
#include "dunlin/memory.h"

#include <string.h>

typedef struct entry {
    dn_kept_scene scene;
    size_t owners; /* the sets that hold it */
} entry;

struct dn_kept_scenes {
    size_t owners;
    entry **entries; /* in order of key */
    uint64_t hash;   /* the sum of the entries' terms */
};

static uint64_t term_of(const entry *held) {
    return dn_hash_word(dn_id_hash(held->scene.key), held->scene.hash);
}

static void release_entry(entry *held) {
    if (--held->owners == 0) {
        dn_free((void *)held->scene.key);
        dn_free((void *)held->scene.name);
        dn_free((void *)held->scene.bytes);
        dn_free(held);
    }
}

dn_kept_scenes *dn_kept_share(dn_kept_scenes *kept) {
    if (kept) {
        kept->owners++;
    }

    return kept;
}

void dn_kept_release(dn_kept_scenes *kept) {
    if (!kept || --kept->owners > 0) {
        return;
    }

    for (size_t i = 0; i < arrlenu(kept->entries); i++) {
        release_entry(kept->entries[i]);
    }

    arrfree(kept->entries);
    dn_free(kept);
}

void dn_kept_assign(dn_kept_scenes **to, dn_kept_scenes *from) {
    dn_kept_scenes *old = *to;

    *to = dn_kept_share(from);
    dn_kept_release(old);
}

/* Returns the set, having copied it if it has other owners. */
static dn_kept_scenes *unshare(dn_kept_scenes **kept) {
    dn_kept_scenes *old = *kept;
    if (old && old->owners == 1) {
        return old;
    }

    dn_kept_scenes *copy = dn_alloc(sizeof *copy);
    *copy = (dn_kept_scenes){.owners = 1, .hash = dn_kept_hash(old)};

    for (size_t i = 0; old && i < arrlenu(old->entries); i++) {
        old->entries[i]->owners++;
        arrput(copy->entries, old->entries[i]);
    }

    *kept = copy;
    dn_kept_release(old);
    return copy;
}

/* Where a key is, or would be. */
static size_t place_of(const dn_kept_scenes *kept, const char *key) {
    size_t low = 0;

    for (size_t high = kept ? arrlenu(kept->entries) : 0; low < high;) {
        size_t middle = low + (high - low) / 2;

        if (strcmp(kept->entries[middle]->scene.key, key) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }

    return low;
}

void dn_kept_put(dn_kept_scenes **kept, const dn_kept_scene *scene) {
    entry *added = dn_alloc(sizeof *added);

    *added = (entry){*scene, .owners = 1};
    added->scene.key = dn_string_copy(scene->key);
    added->scene.name = dn_string_copy(scene->name);
    added->scene.bytes = memcpy(dn_alloc(scene->size + 1), scene->bytes, scene->size);
    dn_kept_remove(kept, added->scene.key);

    dn_kept_scenes *own = unshare(kept);
    size_t place = place_of(own, added->scene.key);

    arrput(own->entries, added);
    memmove(&own->entries[place + 1], &own->entries[place],
            (arrlenu(own->entries) - 1 - place) * sizeof *own->entries);
    own->entries[place] = added;
    own->hash += term_of(added);
}

void dn_kept_remove(dn_kept_scenes **kept, const char *key) {
    if (!dn_kept_find(*kept, key)) {
        return;
    }

    dn_kept_scenes *own = unshare(kept);
    size_t place = place_of(own, key);

    own->hash -= term_of(own->entries[place]);
    release_entry(own->entries[place]);
    arrdel(own->entries, place);
}

const dn_kept_scene *dn_kept_find(const dn_kept_scenes *kept, const char *key) {
    const dn_kept_scene *found = dn_kept_at(kept, place_of(kept, key));
    return found && strcmp(found->key, key) == 0 ? found : NULL;
}

const dn_kept_scene *dn_kept_at(const dn_kept_scenes *kept, size_t index) {
    return kept && index < arrlenu(kept->entries) ? &kept->entries[index]->scene : NULL;
}

uint64_t dn_kept_hash(const dn_kept_scenes *kept) {
    return kept ? kept->hash : 0;
}
