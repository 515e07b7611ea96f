/* Finding an export's image. `meta.image` is absent if the sheet was exported apart, and older
 * versions write a path on the artist's own disk. */
#include "animation/export/export.h"

#include "core/array.h"
#include "core/path.h"
#include "core/string.h"
#include "data/file.h"
#include "data/folder.h"
#include "data/utf8.h"
#include "dunlin/memory.h"
#include "dunlin/texture.h"

#include <string.h>

/* The asset follows this path even if nothing is there, since the image may be on its way. */
static bool is_beside(const dn_load *load, const char *name) {
    char path[DN_PATH_SIZE];
    if (!dn_path_beside(load->path, name, path)) {
        return false;
    }

    dn_load_watch(load, path);
    return dn_file_expect(path);
}

/* "hero.png" for "art/hero.json", for dn_free. */
static char *namesake_of(const char *file) {
    const char *name = dn_path_file_name(file);
    const char *dot = strrchr(name, '.');

    return dn_string_format("%.*s.png", (int)(dot ? (size_t)(dot - name) : strlen(name)), name);
}

/* Windows and macOS would find it by either spelling, but the image's ID must be the same
 * everywhere. */
static bool misspells_namesake(const dn_load *load, const char *name, const char *namesake) {
    char folder[DN_PATH_SIZE];
    char **paths = NULL;
    bool is_listed = false;

    if (strcmp(name, namesake) == 0 || !dn_utf8_equal_folded(name, namesake) ||
        !is_beside(load, namesake) || !dn_path_beside(load->path, "", folder)) {
        return false;
    }

    dn_folder_list(folder, false, &paths);
    for (size_t i = 0; i < arrlenu(paths); i++) {
        is_listed = is_listed || strcmp(dn_path_file_name(paths[i]), name) == 0;
    }

    dn_folder_free_list(paths);
    return !is_listed;
}

/* If there is no image at all, the name is the one that the artist would look for. */
static const char *choose(const dn_json *at, const dn_load *load, const char *given,
                          const char *namesake) {
    const char *file_name = dn_path_file_name(given);
    const char *expected = dn_path_is_absolute(given) ? file_name : given;

    if (!*file_name) {
        return namesake;
    }

    if (misspells_namesake(load, expected, namesake)) {
        DN_WARN_AT(at, "%s: no such file; %s differs only in letter case; using %s", expected,
                   namesake, namesake);
        return namesake;
    }

    if (is_beside(load, expected)) {
        return expected;
    }

    if (is_beside(load, file_name)) {
        return file_name;
    }

    if (!is_beside(load, namesake)) {
        return expected;
    }

    is_beside(load, file_name);
    DN_WARN_AT(at, "%s; using %s", dn_error(), namesake);
    return namesake;
}

static bool compare_size(const dn_json *meta, dn_id image, dn_vec2 size) {
    dn_json at = dn_json_member(meta, "size");
    dn_vec2 stated = size;

    if (at.value && !dn_export_size(meta, "size", &stated)) {
        return false;
    }

    if (stated.x != size.x || stated.y != size.y) {
        DN_WARN_AT(&at, "is %.0fx%.0f, but %s is %.0fx%.0f; export both again", stated.x, stated.y,
                   dn_id_name(image), size.x, size.y);
    }

    return true;
}

bool dn_export_find_image(const dn_json *meta, const dn_load *load, dn_id *image, dn_vec2 *size) {
    dn_json at = dn_json_member(meta, "image");
    const char *given = "";
    char name[DN_PATH_SIZE];

    if (at.value && !json_is_null(at.value) && !dn_json_string(&at, &given)) {
        return false;
    }

    char *namesake = namesake_of(load->name);
    bool fits = dn_path_beside(load->name, choose(&at, load, given, namesake), name);
    dn_free(namesake);

    if (!fits) {
        return dn_json_fail_here(&at);
    }

    /* Without their image, clips still play, and sprites show the fault. */
    *image = dn_asset(name);
    *size = (dn_vec2){0, 0};

    if (!dn_assets_require(load->assets, "texture", *image)) {
        return true;
    }

    *size = dn_texture_size(load->assets, *image);
    return compare_size(meta, *image, *size);
}
