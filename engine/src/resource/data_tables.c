#include "resource/data_tables.h"

#include "core/array.h"
#include "core/causes.h"
#include "core/list_field.h"
#include "data/json.h"
#include "resource/cache.h"

typedef struct dn_table_kind {
    dn_data_table_desc desc;
    dn_data_tables *tables;
    void *defaults;
} dn_table_kind;

static void *make_defaults(const dn_type *type) {
    void *value = dn_alloc(type->size);

    dn_type_init(type, value);
    return value;
}

/* Many programs write a bare array, which fills a type whose only field is a list. */
static bool read_root(const dn_json *root, const dn_type *type, char *table) {
    const dn_field *first = &type->fields[0];

    if (json_is_array(root->value) && dn_form_of(first) == DN_FORM_LIST && !first[1].name) {
        return dn_json_read_field(root, first, table + first->offset);
    }

    return dn_json_read(root, type, table, NULL);
}

static void destroy_table(void *table, void *user) {
    const dn_table_kind *kind = user;

    dn_pool_forget(kind->tables->pool, table);
    kind->tables->has_garbage = true;
    dn_free(table);
}

static void *create_table(const dn_load *load) {
    const dn_table_kind *kind = load->user;
    dn_json root;
    if (!dn_json_parse(load->path, load->bytes, load->size, &root)) {
        return NULL;
    }

    root.can_go_on = true;
    root.ignores_unknown_keys = kind->desc.ignores_unknown_keys;
    root.pool = kind->tables->pool;

    void *table = make_defaults(kind->desc.type);
    dn_pool_keep(root.pool, kind->desc.type, table);

    if (!read_root(&root, kind->desc.type, table)) {
        destroy_table(table, load->user);
        table = NULL;
    }

    dn_json_free(&root);
    return table;
}

bool dn_resources_add_table(dn_resources *resources, const dn_data_table_desc *desc) {
    const dn_type *type = desc->type;
    if (!type->fields || !type->fields[0].name) {
        return dn_fail("the data table %s has no described fields", type->name);
    }

    const dn_loader_desc *namesake = dn_cache_loader_of_kind(resources, type->name);
    if (namesake) {
        return dn_fail("the data table %s is %s", type->name,
                       namesake->create == create_table ? "listed twice"
                                                        : "named like a kind of asset");
    }

    dn_data_tables *tables = &resources->tables;
    dn_table_kind *kind = dn_alloc(sizeof *kind);

    *kind = (dn_table_kind){*desc, tables, make_defaults(type)};
    arrput(tables->kinds, kind);
    tables->pool = tables->pool ? tables->pool : dn_pool_create();

    return dn_resources_add_loader(resources, &(dn_loader_desc){.kind = type->name,
                                                                .suffixes = desc->suffixes,
                                                                .create = create_table,
                                                                .destroy = destroy_table,
                                                                .placeholder = kind->defaults,
                                                                .user = kind});
}

dn_pool *dn_resources_table_pool(const dn_resources *resources) {
    return resources->tables.pool;
}

void dn_resources_collect_tables(dn_resources *resources) {
    if (resources->tables.has_garbage) {
        dn_pool_collect(resources->tables.pool);
        resources->tables.has_garbage = false;
    }
}

void dn_data_tables_free(dn_data_tables *tables) {
    for (size_t i = 0; i < arrlenu(tables->kinds); i++) {
        dn_free(tables->kinds[i]->defaults);
        dn_free(tables->kinds[i]);
    }

    arrfree(tables->kinds);
    dn_pool_destroy(tables->pool);
}

const void *dn_data_table(dn_assets *assets, dn_id id, const dn_type *type) {
    if (DN_REFUSED_NULL(assets) || DN_REFUSED_NULL(type)) {
        return NULL;
    }

    const dn_data_tables *tables = &assets->resources->tables;
    for (size_t i = 0; i < arrlenu(tables->kinds); i++) {
        if (tables->kinds[i]->desc.type == type) {
            return dn_assets_get(assets, type->name, id);
        }
    }

    DN_REFUSE("%s is not listed in dn_app_desc.tables", type->name);
    return NULL;
}
