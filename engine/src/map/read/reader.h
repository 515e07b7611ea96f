/* Turning elements into a map: what the files of this folder share. */
#ifndef DUNLIN_MAP_READ_READER_H
#define DUNLIN_MAP_READ_READER_H

#include "core/path.h"
#include "map/model.h"
#include "map/read/element.h"

typedef struct dn_map_reader {
    const dn_load *load;
    dn_map_model *map;
    dn_report report;

    dn_id_map templates; /* dn_map_objects, by file */
    dn_id_map layer_ids;
    int unnumbered; /* layers and objects that have been given negative IDs */
    bool in_tileset;
    bool lacks_size; /* a check has gone past a fault in it, so cells cannot be counted */

    dn_id_map classes;   /* of the project, by the hashes of their names */
    int class_depth;     /* of those that are being read, each for the one before */
    size_t member_count; /* that have been read or referred to */

    /* Counted against the limits. */
    size_t bytes;
    int64_t cells;
    int chunks;
} dn_map_reader;

/* A file that another refers to. */
typedef struct dn_linked_file {
    char name[DN_PATH_SIZE];
    char path[DN_PATH_SIZE];
    dn_document document;
} dn_linked_file;

/* The first sets `file` to the element's own, and the second to one that is named from there. */
bool dn_link_start(const dn_element *from, dn_linked_file *file);
bool dn_link_move(dn_linked_file *file, const char *source);

/* Finds the file that an attribute names, beside the element's own. Returns its ID, or zero. */
dn_id dn_link_find(const dn_element *from, const char *attribute, dn_linked_file *file);

/* Returns its contents, for dn_free, or NULL. The map reloads when the file changes. */
uint8_t *dn_link_read(dn_map_reader *reader, const dn_element *from, const dn_linked_file *file,
                      size_t *size);

/* Returns its root, which is a `tag`, or NULL. Free the document in either case. */
const dn_element *dn_link_parse(dn_map_reader *reader, const dn_element *from, dn_linked_file *file,
                                const char *tag);

/* Copies, which last as long as the map. */
const char *dn_keep_attribute(dn_map_reader *reader, const dn_element *element, const char *name);
const char *dn_keep_contents(dn_map_reader *reader, const dn_element *element);

/* The "id", or a negative one if that is absent or already in `taken`, where it is then put. */
int dn_read_id(dn_map_reader *reader, const dn_element *element, dn_id_map *taken, void *owner);

/* Tiled 1.9 wrote "class" where the versions before and after it write "type". */
const char *dn_read_class(dn_map_reader *reader, const dn_element *element);

/* What a class of the project may be used for. */
typedef enum dn_class_use {
    DN_USE_PROPERTY = 1 << 0,
    DN_USE_MAP = 1 << 1,
    DN_USE_LAYER = 1 << 2,
    DN_USE_OBJECT = 1 << 3,
    DN_USE_TILE = 1 << 4,
    DN_USE_TILESET = 1 << 5,
} dn_class_use;

/* Reads the classes of a project; and of the nearest project to a map, if there is one. */
void dn_read_project(dn_map_reader *reader, const dn_element *root);
void dn_read_nearest_project(dn_map_reader *reader, const dn_element *map);

/* NULL unless the project has that class, for one of those uses. */
const dn_properties *dn_class_defaults(dn_map_reader *reader, const char *name, unsigned uses);

/* `defaults` are those of the owner's class, or NULL. */
dn_properties dn_read_properties(dn_map_reader *reader, const dn_element *owner,
                                 const dn_properties *defaults);

/* Returns a texture, or zero if there is no image. `image` may be NULL. */
dn_id dn_read_image(dn_map_reader *reader, const dn_element *image, dn_vec2 *size);

/* Adds a tileset, embedded or linked, to the end of the map's. */
const dn_tileset_model *dn_read_tileset(dn_map_reader *reader, const dn_element *element,
                                        dn_tile first);

/* Once the tileset's pictures are known. */
void dn_read_wang_sets(dn_map_reader *reader, const dn_element *element, dn_tileset_model *tileset);

/* A template's tileset: the map's own if it has that file. May be NULL after a fault. */
const dn_tileset_model *dn_read_template_tileset(dn_map_reader *reader, const dn_element *element);

const dn_map_object *dn_read_template(dn_map_reader *reader, const dn_element *root);
void dn_read_shapes(dn_map_reader *reader, const dn_element *group, dn_tile_info *info);
void dn_read_objects(dn_map_reader *reader, const dn_element *element, dn_layer_model *layer);
void dn_read_cells(dn_map_reader *reader, const dn_element *element, dn_layer_model *layer);

/* The layers in a map or a group. */
void dn_read_layers(dn_map_reader *reader, const dn_element *parent, const dn_map_layer *group);

#endif
