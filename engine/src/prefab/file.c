/* Compiling a NAME.prefab.json file. */
#include "prefab/prefab.h"

#include "core/array.h"
#include "core/id_map.h"
#include "core/min_max.h"
#include "core/path.h"
#include "core/suggest.h"
#include "core/values.h"
#include "data/json.h"
#include "dunlin/log.h"
#include "dunlin/transform.h"
#include "resource/audit.h"
#include "resource/owners.h"

#include <stdatomic.h>
#include <string.h>

enum {
    FORMAT_VERSION = 1,
    LONGEST_CAUSE = 500, /* of a base's failure, as quoted by the prefab that needs it */
};

typedef struct compiler {
    const dn_load *load;
    const dn_catalog *catalog;
    dn_pool *pool;
    size_t part_count;
    int base_depth;
    bool lacks_base; /* a check has gone past a fault in one, so children may be missing */
} compiler;

static bool read_part(compiler *state, const dn_json *at, dn_part *part);

static bool count_parts(compiler *state, const dn_json *at, size_t count) {
    state->part_count += count;

    return state->part_count <= DN_PREFAB_PART_LIMIT ||
           dn_json_fail(at, "the prefab has more than the limit of %d entities",
                        DN_PREFAB_PART_LIMIT);
}

/* A file beside this one comes first. If there is neither, the choice only shapes the message. */
static dn_id locate_base(const dn_load *load, const char *name) {
    char beside[DN_PATH_SIZE];
    dn_id as_asset = dn_asset(name);
    dn_id as_neighbour = dn_path_beside(load->name, name, beside) ? dn_asset(beside) : as_asset;

    if (dn_assets_exists(load->assets, DN_PREFAB_KIND, as_neighbour)) {
        return as_neighbour;
    }

    bool names_folder = name[0] != '.' && strpbrk(name, "/\\");
    return names_folder || dn_assets_exists(load->assets, DN_PREFAB_KIND, as_asset) ? as_asset
                                                                                    : as_neighbour;
}

/* Each file of a chain adds its name in front, which must not push the cause off the end. */
static bool fail_with_base(const dn_json *at) {
    const char *cause = dn_error();

    while (strlen(cause) > LONGEST_CAUSE && strstr(cause, "base: ")) {
        cause = strstr(cause, "base: ") + strlen("base: ");
    }

    return dn_json_fail(at, "%s", cause);
}

static bool read_base(compiler *state, const dn_json *at, dn_part *part) {
    const char *name = "";
    if (!dn_json_string(at, &name)) {
        return false;
    }

    dn_id asset = locate_base(state->load, name);
    const dn_prefab *base = dn_assets_require(state->load->assets, DN_PREFAB_KIND, asset);
    if (!base) {
        dn_audit_mark_reported(state->load->assets, asset);
        return fail_with_base(at);
    }

    state->base_depth = dn_max_int(state->base_depth, base->base_depth + 1);
    if (state->base_depth >= DN_NESTING_LIMIT) {
        return dn_json_fail(at, "bases nest more than %d deep", DN_NESTING_LIMIT);
    }

    if (!count_parts(state, at, dn_part_count(&base->root) - 1)) {
        return false;
    }

    dn_id own_name = part->name;
    dn_part_free(part);
    *part = dn_part_copy(&base->root, state->pool, base->pool);
    part->name = own_name;
    return true;
}

static bool excuse_unknown_component(const compiler *state, const dn_json *at) {
    dn_json_fail_here(at);

    if (state->catalog->partial) {
        dn_log(DN_LOG_WARNING, "%s; it may be one of the game's own", dn_error());
    }

    return state->catalog->partial;
}

/* A type has up to three spellings, and a file that used two would lose the first one's values. */
static bool expect_first_mention(const compiler *state, const dn_json *at, const dn_type *type) {
    const char *name;
    json_t *unused;

    json_object_foreach (at->parent->value, name, unused) {
        if (strcmp(name, at->key) == 0) {
            break;
        }

        if (dn_catalog_component(state->catalog, name) == type) {
            return dn_json_fail(at, "is the same component as \"%s\"", name);
        }
    }

    return true;
}

static bool read_component(const compiler *state, const dn_json *at, dn_part *part) {
    const dn_type *type = dn_catalog_component(state->catalog, at->key);
    if (!type) {
        return excuse_unknown_component(state, at);
    }

    if (!expect_first_mention(state, at, type)) {
        return false;
    }

    if (json_is_null(at->value)) {
        dn_values_remove(part->values, type);
        return true;
    }

    void *value = dn_values_find(part->values, type);
    if (!value) {
        value = dn_values_add(&part->values, (dn_value){type, NULL});
    }

    return dn_json_read(at, type, value, NULL);
}

static bool read_components(const compiler *state, const dn_json *at, dn_part *part) {
    const char *name;
    json_t *unused;

    json_object_foreach (at->value, name, unused) {
        dn_json component = dn_json_member(at, name);

        if (!dn_json_go_on(at, read_component(state, &component, part))) {
            return false;
        }
    }

    if (arrlenu(part->values) > DN_PREFAB_VALUE_LIMIT) {
        return dn_json_fail(at, "has more than the limit of %d components", DN_PREFAB_VALUE_LIMIT);
    }

    return dn_json_expect_object(at);
}

/* Leaving out the "components" around them is an easy slip, for which no key is near. */
static bool expect_key(const compiler *state, const dn_json *at, const char *key,
                       const char *const *keys) {
    int index;
    if (dn_find_name(keys, "key", key, &index)) {
        return true;
    }

    if (dn_catalog_component(state->catalog, key)) {
        return dn_json_fail(at, "\"%s\" is a component, so it belongs in \"components\"", key);
    }

    /* The search has replaced the message. */
    return dn_find_name(keys, "key", key, &index) || dn_json_fail_here(at);
}

static bool expect_keys(compiler *state, const dn_json *at, const char *const *keys) {
    dn_json base = dn_json_member(at, "base");
    const char *key;
    json_t *unused;

    json_object_foreach (at->value, key, unused) {
        if (!dn_json_go_on(at, expect_key(state, at, key, keys))) {
            return false;
        }
    }

    state->lacks_base = state->lacks_base || dn_json_is_misspelt(&base, NULL, keys);
    return dn_json_expect_object(at);
}

static void index_children(const dn_part *parent, size_t first, dn_id_map *places) {
    for (size_t i = first; i < arrlenu(parent->children); i++) {
        dn_id_map_put_index(places, parent->children[i].name, i);
    }
}

static bool remove_child(const compiler *state, const dn_json *at, dn_part *parent,
                         dn_id_map *places) {
    ptrdiff_t place = dn_id_map_get_index(places, dn_id_hash(at->key));

    if (place >= 0) {
        dn_part_free(&parent->children[place]);
        arrdel(parent->children, (size_t)place);
        index_children(parent, (size_t)place, places);
        return true;
    }

    dn_part_fail_unknown_child(parent, at->key);
    return state->lacks_base || dn_json_fail_here(at);
}

/* `places` has the children that came from a base. No key comes twice, so it needs no others. */
static bool read_child(compiler *state, const dn_json *at, dn_part *parent, dn_id_map *places) {
    static const char *const keys[] = {"base", "components", "children", NULL};

    if (!*at->key || strchr(at->key, '/')) {
        return dn_json_fail(at, "a child needs a name, without a slash");
    }

    if (json_is_null(at->value)) {
        return remove_child(state, at, parent, places);
    }

    dn_id name = dn_id_of(at->key);
    ptrdiff_t place = dn_id_map_get_index(places, name);

    if (place < 0) {
        if (!count_parts(state, at, 1)) {
            return false;
        }

        place = arrlen(parent->children);
        arrput(parent->children, ((dn_part){.name = name}));
    }

    return expect_keys(state, at, keys) && read_part(state, at, &parent->children[place]);
}

/* Past the limit, every further child would be a fault. */
static bool go_on_within_limit(const compiler *state, const dn_json *at, bool went_well) {
    return state->part_count <= DN_PREFAB_PART_LIMIT && dn_json_go_on(at, went_well);
}

static bool read_children(compiler *state, const dn_json *at, dn_part *part) {
    const char *name;
    json_t *unused;
    dn_id_map places = {0};
    bool read = true;

    index_children(part, 0, &places);
    json_object_foreach (at->value, name, unused) {
        dn_json child = dn_json_member(at, name);
        read = read && go_on_within_limit(state, at, read_child(state, &child, part, &places));
    }

    dn_id_map_free(&places);
    return read && dn_json_expect_object(at);
}

static bool read_part(compiler *state, const dn_json *at, dn_part *part) {
    dn_json base = dn_json_member(at, "base");
    dn_json components = dn_json_member(at, "components");
    dn_json children = dn_json_member(at, "children");

    size_t earlier = dn_json_faults_passed();
    bool read = go_on_within_limit(state, at, !base.value || read_base(state, &base, part));
    state->lacks_base = state->lacks_base || dn_json_faults_passed() != earlier;

    read = read &&
           dn_json_go_on(at, !components.value || read_components(state, &components, part)) &&
           go_on_within_limit(state, at, !children.value || read_children(state, &children, part));

    if (!dn_values_find(part->values, DN_TYPE(dn_transform))) {
        dn_values_add(&part->values, DN_DEFAULT(dn_transform));
    }

    return read;
}

static int depth_of(const dn_part *part) {
    int below = 0;

    for (size_t i = 0; i < arrlenu(part->children); i++) {
        below = dn_max_int(below, depth_of(&part->children[i]));
    }

    return below + 1;
}

static bool read_root(compiler *state, const dn_json *root, dn_part *part) {
    static const char *const keys[] = {"version", "base", "components", "children", NULL};

    return dn_json_version(root, FORMAT_VERSION, NULL) && expect_keys(state, root, keys) &&
           read_part(state, root, part) &&
           (depth_of(part) <= DN_NESTING_LIMIT ||
            dn_json_fail(root, "children nest more than %d deep", DN_NESTING_LIMIT));
}

static void destroy_prefab(void *asset, void *user) {
    dn_prefab *prefab = asset;
    (void)user;

    dn_part_free(&prefab->root);
    dn_pool_destroy(prefab->pool);
    dn_free(prefab);
}

static void *create_prefab(const dn_load *load) {
    static atomic_uint_fast64_t last_serial;

    dn_json root;
    if (!dn_json_parse(load->path, load->bytes, load->size, &root)) {
        return NULL;
    }

    root.can_go_on = true;
    root.pool = dn_pool_create();

    compiler state = {.load = load, .catalog = load->user, .pool = root.pool, .part_count = 1};
    dn_prefab *prefab = dn_alloc(sizeof *prefab);

    prefab->pool = root.pool;
    bool compiled = read_root(&state, &root, &prefab->root);
    dn_json_free(&root);

    if (!compiled) {
        destroy_prefab(prefab, NULL);
        return NULL;
    }

    prefab->serial = ++last_serial;
    prefab->base_depth = state.base_depth;
    return prefab;
}

const dn_loader_desc dn_prefab_loader = {
    .kind = DN_PREFAB_KIND,
    .suffixes = ".prefab.json",
    .json_keys = "components|base|children",
    .create = create_prefab,
    .destroy = destroy_prefab,
};
