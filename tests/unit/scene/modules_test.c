/* The table of modules, and the catalog that is gathered from it. */
#include "support/test.h"

#include "dunlin/transform.h"
#include "scene/modules.h"

#include <string.h>

typedef struct Shield {
    int charge;
} Shield;

DN_TYPE_DEFINE(Shield, DN_FIELDS(DN_FIELD(Shield, charge)));

TEST(a_catalog_lists_the_games_types_and_then_each_stock_component_once) {
    dn_catalog catalog = dn_catalog_create((const dn_type *[]){DN_TYPE(Shield), NULL}, 2);

    for (size_t i = 0; i < catalog.component_count; i++) {
        for (size_t earlier = 0; earlier < i; earlier++) {
            assert_ptr_not_equal(catalog.types[earlier], catalog.types[i]);
        }
    }

    assert_ptr_equal(catalog.types[0], DN_TYPE(Shield));
    assert_ptr_equal(dn_catalog_component(&catalog, "dn_transform"), DN_TYPE(dn_transform));
    assert_non_null(dn_catalog_component(&catalog, "dn_steering"));
    assert_int_equal(catalog.count, 1);
    dn_catalog_free(&catalog);
}

TEST(a_save_can_name_an_inner_type_but_a_prefab_cannot) {
    dn_catalog catalog = dn_catalog_create(NULL, 0);

    assert_ptr_equal(dn_catalog_find(&catalog, "dn_previous_transform"),
                     DN_TYPE(dn_previous_transform));
    assert_null(dn_catalog_component(&catalog, "dn_previous_transform"));
    assert_error("unknown component");
    dn_catalog_free(&catalog);
}

/* A save would otherwise leave that state out, and say nothing. */
TEST(the_type_of_all_saved_module_state_is_in_the_catalog) {
    dn_catalog catalog = dn_catalog_create(NULL, 0);
    int saved = 0;

    for (size_t i = 0; dn_modules[i]; i++) {
        const dn_module_state_desc *kept = &dn_modules[i]->state;

        if (kept->saved) {
            assert_ptr_equal(dn_catalog_find(&catalog, kept->type->name), kept->type);
            saved++;
        }
    }

    assert_true(saved > 0);
    dn_catalog_free(&catalog);
}
