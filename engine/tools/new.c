/* `dunlin new`: writes the template into a folder, under the folder's name. */
#include "template.h"
#include "tools.h"

#include "core/array.h"
#include "core/string.h"
#include "data/disk.h"
#include "data/file.h"
#include "data/utf8.h"
#include "dunlin/log.h"
#include "platform/system.h"

#include <errno.h>
#include <string.h>

static const char name_mark[] = "@NAME@";

static void note_entry(const char *name, void *is_empty) {
    (void)name;
    *(bool *)is_empty = false;
}

static bool check_folder(const char *folder) {
    bool is_empty = true;
    dn_disk_kind kind = dn_disk_inspect(folder, NULL);

    if (kind == DN_DISK_ABSENT) {
        return true;
    }

    if (kind != DN_DISK_FOLDER) {
        return dn_fail("%s: is not a folder", folder);
    }

    if (!dn_disk_list(folder, note_entry, &is_empty)) {
        return dn_fail("%s: cannot list: %s", folder, strerror(errno));
    }

    return is_empty || dn_fail("%s: is not empty; name a new or an empty folder", folder);
}

static bool is_plain(unsigned char byte) {
    return byte >= 0x80 || (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') ||
           (byte >= '0' && byte <= '9') || strchr(" ._-+", byte);
}

static bool is_utf8(const char *text, size_t size) {
    for (size_t offset = 0; offset < size;) {
        if (dn_utf8_next(text, size, &offset) == DN_REPLACEMENT_CHARACTER) {
            return false;
        }
    }

    return true;
}

/* The name goes into CMake, JSON and shell text, so it may hold nothing that those would act on. */
static bool check_name(const char *name) {
    size_t length = strlen(name);

    for (size_t i = 0; i < length; i++) {
        if (!is_plain((unsigned char)name[i])) {
            return dn_fail("a game's name may hold only letters, digits, spaces and . _ - +");
        }
    }

    if (length == 0 || length > 100) {
        return dn_fail("a game's name must be 1 to 100 bytes long, not %zu", length);
    }

    if (!is_utf8(name, length)) {
        return dn_fail("a game's name must be UTF-8");
    }

    if (strchr(" .-", name[0])) {
        return dn_fail("a game's name cannot start with '%c'", name[0]);
    }

    if (name[length - 1] == ' ') {
        return dn_fail("a game's name cannot end with a space");
    }

    if (dn_string_equal_folded(name, "assets") || dn_string_equal_folded(name, "dunlin-fonts")) {
        return dn_fail("a folder of that name ships beside the game, so choose another");
    }

    return true;
}

/* The search ends at a zero byte, so it leaves a picture as it is. */
static bool write_file(const char *folder, const dn_template_file *file, const char *name) {
    const char *rest = (const char *)file->bytes;
    const char *end = rest + file->size;
    char *text = NULL;

    for (const char *mark; (mark = strstr(rest, name_mark)); rest = mark + strlen(name_mark)) {
        arrappend(text, rest, (size_t)(mark - rest));
        arrappend(text, name, strlen(name));
    }
    arrappend(text, rest, (size_t)(end - rest));

    char path[DN_PATH_SIZE];
    bool written =
        dn_path_join(folder, file->path, path) && dn_file_write(path, text, arrlenu(text));

    arrfree(text);
    return written;
}

static void print_next_steps(const char *folder) {
    char program[DN_PATH_SIZE];

    printf("Made a game in %s. To build and play it, run this there:\n\n  \"%s\" run\n", folder,
           dn_program_path("dunlin", program) ? program : "dunlin");
}

static bool run(char **operands, int count, const char *value) {
    char folder[DN_PATH_SIZE];
    char resolved[DN_PATH_SIZE];
    (void)count;
    (void)value;

    if (!dn_path_normalize(operands[0], folder)) {
        return false;
    }

    /* "." and ".." say nothing of the folder's name until they are resolved. */
    const char *name = dn_path_file_name(folder);
    if (name[strspn(name, ".")] == '\0' && dn_disk_resolve(operands[0], resolved)) {
        memcpy(folder, resolved, sizeof folder);
        name = dn_path_file_name(folder);
    }

    if (!check_folder(folder)) {
        return false;
    }

    if (!check_name(name)) {
        return dn_fail_in("%s", folder);
    }

    for (const dn_template_file *file = dn_template_files; file->path; file++) {
        if (!write_file(folder, file, name)) {
            return false;
        }
    }

    print_next_steps(folder);
    return true;
}

const dn_tool dn_tool_new = {
    .name = "new",
    .operands = "DIR",
    .summary = "start a game project",
    .details =
        "Writes a small working game into DIR, which must be new or empty: a title, a playable\n"
        "scene, a play test and a README. It builds to DIR/build/bin/, under DIR's own name.\n",
    .least = 1,
    .most = 1,
    .run = run,
};
