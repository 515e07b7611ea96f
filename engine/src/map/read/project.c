/* Reading the classes of a Tiled project, whose members are the defaults of properties. A map does
 * not name its project, so it takes the nearest in its own folder or one above. */
#include "map/read/reader.h"

#include "data/file.h"
#include "data/folder.h"
#include "data/json.h"
#include "dunlin/log.h"

enum {
    MEMBER_LIMIT = 4096 /* of a class, with those of the classes in it */
};

typedef struct project_class {
    const dn_element *unread; /* a class is read when another first needs it */
    const dn_properties *defaults;
    size_t member_count;
    unsigned uses;
} project_class;

static unsigned read_uses(const dn_element *type) {
    /* In the order of dn_class_use. */
    static const char *const names[] = {"property", "map", "layer", "object", "tile", "tileset"};
    const dn_element *list = dn_element_child(type, "useAs");
    unsigned uses = list ? 0 : ~0U;

    for (const dn_element *at = dn_element_child(list, "use"); at; at = dn_element_next(at)) {
        for (size_t i = 0; i < DN_COUNT_OF(names); i++) {
            uses |= strcmp(dn_attribute_text(at, "name", ""), names[i]) == 0 ? 1U << i : 0;
        }
    }

    return uses;
}

/* Where a class holds itself, the inner one has no defaults. */
static void read_class(dn_map_reader *reader, project_class *type) {
    const dn_element *element = type->unread;
    size_t before = reader->member_count;

    type->unread = NULL;
    if (reader->class_depth >= DN_NESTING_LIMIT) {
        dn_element_fault(element, "classes nest deeper than the limit of %d", DN_NESTING_LIMIT);
        return;
    }

    dn_properties *members = dn_arena_alloc(&reader->map->arena, sizeof *members);

    reader->class_depth++;
    *members = dn_read_properties(reader, element, NULL);
    reader->class_depth--;

    size_t count = reader->member_count - before;
    reader->member_count = before;

    if (count > MEMBER_LIMIT) {
        dn_element_fault(element, "the class is over the limit of %d members in all", MEMBER_LIMIT);
        return;
    }

    type->defaults = members;
    type->member_count = count;
}

const dn_properties *dn_class_defaults(dn_map_reader *reader, const char *name, unsigned uses) {
    project_class *type = *name ? dn_id_map_get(&reader->classes, dn_id_hash(name) | 1) : NULL;
    if (!type || !(type->uses & uses)) {
        return NULL;
    }

    if (type->unread) {
        read_class(reader, type);
    }

    reader->member_count += type->member_count;
    return type->defaults;
}

void dn_read_project(dn_map_reader *reader, const dn_element *root) {
    project_class **types = NULL;

    for (const dn_element *at = dn_element_child(root, "propertytype"); at;
         at = dn_element_next(at)) {
        uint64_t key = dn_id_hash(dn_attribute_text(at, "name", "")) | 1;

        dn_element_require(at, "name");
        if (strcmp(dn_attribute_text(at, "type", ""), "class") == 0 &&
            !dn_id_map_get(&reader->classes, key)) {
            project_class *type = dn_arena_alloc(&reader->map->arena, sizeof *type);

            *type = (project_class){.unread = at, .uses = read_uses(at)};
            dn_id_map_put(&reader->classes, key, type);
            arrput(types, type);
        }
    }

    for (size_t i = 0; i < arrlenu(types); i++) {
        dn_report_go_on(&reader->report);
        if (types[i]->unread) {
            read_class(reader, types[i]);
        }
    }

    arrfree(types);
}

/* Sets `file` to the project that lies beside it, if there is one. */
static bool find_project(const dn_element *map, dn_linked_file *file) {
    char folder[DN_PATH_SIZE];
    char **paths = NULL;
    const char *found = NULL;

    if (dn_path_beside(file->path, ".", folder) && dn_folder_exists(folder)) {
        dn_folder_list(folder, false, &paths);
    }

    for (size_t i = 0; i < arrlenu(paths); i++) {
        bool is_project = dn_path_has_suffix(paths[i], ".tiled-project");

        if (is_project && found) {
            dn_element_warn(map, "its classes are those of %s, and not of %s", found, paths[i]);
        }

        found = is_project && !found ? paths[i] : found;
    }

    bool is_found = found && dn_link_move(file, dn_path_file_name(found));

    dn_folder_free_list(paths);
    return is_found;
}

/* The search ends at the asset folder, since nothing above that is shipped. */
static bool go_up(dn_linked_file *file) {
    return strchr(file->name, '/') && !dn_path_is_absolute(file->name) &&
           strncmp(file->name, "../", 3) != 0 && dn_link_move(file, "../map");
}

void dn_read_nearest_project(dn_map_reader *reader, const dn_element *map) {
    dn_linked_file file;
    bool can_look = dn_link_start(map, &file);

    while (can_look && !find_project(map, &file)) {
        can_look = go_up(&file);
    }

    const dn_element *root = can_look && dn_report_go_on(&reader->report)
                                 ? dn_link_parse(reader, map, &file, "project")
                                 : NULL;
    if (root) {
        dn_read_project(reader, root);
    }

    dn_document_free(&file.document);
}
