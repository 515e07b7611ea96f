/* Reading the files that a map refers to, and the attributes that many kinds of element have. */
#include "map/read/reader.h"

#include "data/file.h"
#include "dunlin/log.h"

bool dn_link_start(const dn_element *from, dn_linked_file *file) {
    file->document =
        (dn_document){.name = file->name, .path = file->path, .report = from->document->report};

    return dn_path_normalize(from->document->name, file->name) &&
           dn_path_normalize(from->document->path, file->path);
}

bool dn_link_move(dn_linked_file *file, const char *source) {
    dn_linked_file from = *file;

    return dn_path_beside(from.name, source, file->name) &&
           dn_path_beside(from.path, source, file->path);
}

dn_id dn_link_find(const dn_element *from, const char *attribute, dn_linked_file *file) {
    const char *source = dn_attribute_text(from, attribute, "");
    bool started = dn_link_start(from, file);

    if (!*source) {
        dn_element_fault(from, "the %s's \"%s\" names no file", from->tag, attribute);
    } else if (!started || !dn_link_move(file, source)) {
        dn_element_fault(from, "%s", dn_error());
    }

    return dn_element_failed(from) ? 0 : dn_asset(file->name);
}

uint8_t *dn_link_read(dn_map_reader *reader, const dn_element *from, const dn_linked_file *file,
                      size_t *size) {
    if (dn_element_failed(from)) {
        return NULL;
    }

    dn_load_watch(reader->load, file->path);

    uint8_t *bytes = dn_file_read(file->path, size);
    if (!bytes) {
        dn_element_fault(from, "%s", dn_error());
        return NULL;
    }

    reader->bytes += *size;
    if (reader->bytes > DN_FILE_SIZE_LIMIT) {
        dn_element_fault(from, "the files that the map refers to are over the limit of %d MiB",
                         DN_FILE_SIZE_LIMIT >> 20);
        dn_free(bytes);
        return NULL;
    }

    return bytes;
}

const dn_element *dn_link_parse(dn_map_reader *reader, const dn_element *from, dn_linked_file *file,
                                const char *tag) {
    size_t size = 0;
    uint8_t *bytes = dn_link_read(reader, from, file, &size);
    bool parsed = bytes && dn_document_parse(&file->document, tag, bytes, size);

    dn_free(bytes);
    return parsed ? file->document.root : NULL;
}

const char *dn_keep_attribute(dn_map_reader *reader, const dn_element *element, const char *name) {
    return dn_arena_text(&reader->map->arena, dn_attribute_text(element, name, ""));
}

const char *dn_keep_contents(dn_map_reader *reader, const dn_element *element) {
    size_t size = arrlenu(element->text);
    return size == 0 ? ""
                     : memcpy(dn_arena_alloc(&reader->map->arena, size + 1), element->text, size);
}

int dn_read_id(dn_map_reader *reader, const dn_element *element, dn_id_map *taken, void *owner) {
    int id = dn_attribute_int(element, "id", 0, INT32_MAX, 0);

    if (dn_id_map_get(taken, dn_number_key(id))) {
        dn_element_warn(element, "the ID %d is used twice; it stands for the first %s", id,
                        element->tag);
        id = 0;
    }

    id = id > 0 ? id : -++reader->unnumbered;
    dn_id_map_put(taken, dn_number_key(id), owner);
    return id;
}

const char *dn_read_class(dn_map_reader *reader, const dn_element *element) {
    const char *name = dn_keep_attribute(reader, element, "class");
    return *name ? name : dn_keep_attribute(reader, element, "type");
}
