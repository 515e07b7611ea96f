/* Writing values leaf by leaf, and then the names and descriptions that they need. */
#include "save/writer.h"

#include "core/array.h"
#include "core/list_field.h"
#include "core/walk.h"
#include "save/envelope.h"

static dn_walk_step add_leaf(const dn_visit *visit, void *user) {
    if (!dn_field_is_leaf(&visit->field)) {
        return DN_WALK_INTO;
    }

    dn_leaf **leaves = user;
    dn_leaf leaf = {dn_visit_path(visit), visit->field, 0};

    leaf.field.offset = visit->offset;
    arrput(*leaves, leaf);
    return DN_WALK_OVER;
}

static size_t find_items(dn_writer *writer, const dn_field *list);

/* It joins the table before its lists' items do, since they may be of its own type. */
static void add_type(dn_writer *writer, dn_written_type added, const dn_type *shape) {
    dn_walk(dn_field_of_type(shape), add_leaf, &added.leaves);
    arrput(writer->types, added);

    for (size_t i = 0; i < arrlenu(added.leaves); i++) {
        if (dn_form_of(&added.leaves[i].field) == DN_FORM_LIST) {
            added.leaves[i].item = find_items(writer, &added.leaves[i].field);
        }
    }
}

static bool are_alike(const dn_field *a, const dn_field *b) {
    return a->kind == b->kind && a->size == b->size && a->type == b->type && a->names == b->names;
}

static size_t find_items(dn_writer *writer, const dn_field *list) {
    dn_item_type items;
    size_t index = 0;

    dn_item_type_init(&items, list);
    while (index < arrlenu(writer->types) && !are_alike(&writer->types[index].item, items.fields)) {
        index++;
    }

    if (index == arrlenu(writer->types)) {
        add_type(writer, (dn_written_type){.item = items.fields[0]}, &items.type);
    }

    return index;
}

const dn_written_type *dn_write_type(dn_writer *writer, const dn_type *type) {
    size_t index = 0;

    while (index < arrlenu(writer->types) && !dn_type_equal(writer->types[index].type, type)) {
        index++;
    }

    if (index == arrlenu(writer->types)) {
        add_type(writer, (dn_written_type){.type = type}, type);
    }

    dn_put_count(&writer->out, index);
    return &writer->types[index];
}

static void note_id(dn_writer *writer, dn_id id) {
    if (id != 0 && !dn_id_map_get(&writer->seen_ids, id)) {
        dn_id_map_put(&writer->seen_ids, id, writer);
        arrput(writer->ids, id);
    }
}

/* Any leaf but text is one number. Floats keep their very bits, and the members of a colour or an
 * entity go from the low end up, as they lie in memory. */
static void write_leaf(dn_writer *writer, const dn_field *leaf, const char *at) {
    if (dn_encoding_of(leaf) == DN_ENCODING_CHARS) {
        dn_put_text(&writer->out, at, dn_field_text_length(leaf, at));
        return;
    }

    uint64_t bits = (uint64_t)dn_field_get_int(leaf, at);
    dn_put_number(&writer->out, bits, leaf->size);

    if (dn_encoding_of(leaf) == DN_ENCODING_ID ||
        (dn_field_is_wide_integer(leaf) && *dn_id_name(bits))) {
        note_id(writer, bits);
    }
}

static void write_pooled(dn_writer *writer, const dn_leaf *leaf, const dn_list_handle *list) {
    const char *items = dn_pool_read(writer->pool, list);

    if (dn_form_of(&leaf->field) == DN_FORM_WORD) {
        dn_put_name(&writer->out, items ? items : "");
        return;
    }

    size_t count = items ? list->size_ / leaf->field.item_size : 0;
    dn_put_count(&writer->out, count);

    for (size_t i = 0; i < count; i++) {
        dn_write_fields(writer, &writer->types[leaf->item], items + i * leaf->field.item_size);
    }
}

void dn_write_fields(dn_writer *writer, const dn_written_type *type, const void *value) {
    for (size_t i = 0; i < arrlenu(type->leaves); i++) {
        const dn_leaf *leaf = &type->leaves[i];
        const void *at = (const char *)value + leaf->field.offset;

        if (dn_field_is_pooled(&leaf->field)) {
            write_pooled(writer, leaf, at);
        } else {
            write_leaf(writer, &leaf->field, at);
        }
    }
}

void dn_write_values(dn_writer *writer, const dn_value *values) {
    dn_put_count(&writer->out, arrlenu(values));

    for (size_t i = 0; i < arrlenu(values); i++) {
        dn_write_fields(writer, dn_write_type(writer, values[i].type), values[i].data);
    }
}

static void describe_leaf(uint8_t **out, const dn_leaf *leaf) {
    const dn_field *field = &leaf->field;
    size_t name_count = 0;

    dn_put_name(out, leaf->path);
    dn_put_number(out, field->kind == DN_KIND_STRING ? DN_KIND_TEXT : field->kind, 1);
    dn_put_number(out, dn_field_is_solid(field) ? field->size : 0, 1);

    if (dn_form_of(field) == DN_FORM_LIST) {
        dn_put_count(out, leaf->item);
    }

    if (field->kind != DN_KIND_ENUM) {
        return;
    }

    while (field->names[name_count]) {
        name_count++;
    }

    dn_put_count(out, name_count);
    for (size_t i = 0; i < name_count; i++) {
        dn_put_name(out, field->names[i]);
    }
}

static void describe_type(uint8_t **out, const dn_written_type *type) {
    dn_put_name(out, type->type ? type->type->name : "");
    dn_put_count(out, arrlenu(type->leaves));

    for (size_t i = 0; i < arrlenu(type->leaves); i++) {
        describe_leaf(out, &type->leaves[i]);
    }
}

static void free_leaves(dn_leaf *leaves) {
    for (size_t i = 0; i < arrlenu(leaves); i++) {
        dn_free(leaves[i].path);
    }

    arrfree(leaves);
}

uint8_t *dn_writer_finish(dn_writer *writer, int game_version) {
    uint8_t *body = NULL;

    dn_put_number(&body, DN_SAVE_FORMAT, sizeof(uint32_t));
    dn_put_number(&body, (uint64_t)game_version, sizeof(uint32_t));

    dn_put_count(&body, arrlenu(writer->ids));
    for (size_t i = 0; i < arrlenu(writer->ids); i++) {
        dn_put_name(&body, dn_id_name(writer->ids[i]));
    }

    dn_put_count(&body, arrlenu(writer->types));
    for (size_t i = 0; i < arrlenu(writer->types); i++) {
        describe_type(&body, &writer->types[i]);
        free_leaves(writer->types[i].leaves);
    }

    dn_put_bytes(&body, writer->out, arrlenu(writer->out));
    arrfree(writer->out);
    arrfree(writer->types);
    arrfree(writer->ids);
    dn_id_map_free(&writer->seen_ids);
    return body;
}
