/* The player as an artist, who edits and breaks files in a private copy of the assets. */
#include "endurance/player.h"

#include "core/string.h"
#include "data/disk.h"
#include "data/file.h"
#include "data/folder.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

/* In place and unsynced, as many editors save. */
static void write_file(const char *path, const uint8_t *bytes, size_t size) {
    FILE *file = dn_disk_open(path, "wb");

    if (!file || fwrite(bytes, 1, size, file) != size || fclose(file) != 0) {
        fail_run("%s: cannot write", path);
    }
}

static uint8_t *read_original(const char *path, size_t *size) {
    char original[DN_PATH_SIZE];
    snprintf(original, sizeof original, "%s/%s%s", PROJECT_DIR, game_guide.assets,
             path + strlen("assets"));

    uint8_t *bytes = dn_file_read(original, size);
    if (!bytes) {
        fail_run("%s", dn_error());
    }

    return bytes;
}

static void copy_original(const char *path) {
    size_t size;
    uint8_t *bytes = read_original(path, &size);

    write_file(path, bytes, size);
    dn_free(bytes);
}

static void make_folders(char *path) {
    for (char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        dn_disk_make_folder(path);
        *slash = '/';
    }
}

void copy_assets(player *self) {
    char folder[DN_PATH_SIZE];
    char copy[DN_PATH_SIZE];

    dn_disk_make_folder("assets");
    if (!game_guide.assets) {
        return;
    }

    snprintf(folder, sizeof folder, "%s/%s", PROJECT_DIR, game_guide.assets);
    dn_folder_list(folder, true, &self->asset_files);

    for (size_t i = arrlenu(self->asset_files); i-- > 0;) {
        snprintf(copy, sizeof copy, "assets%s", self->asset_files[i] + strlen(folder));
        char *path = dn_string_copy(copy);

        dn_free(self->asset_files[i]);
        self->asset_files[i] = path;

        if (strstr(path, "assets/source/") == path) {
            dn_free(path);
            arrdel(self->asset_files, i);
        } else {
            make_folders(path);
            copy_original(path);
        }
    }
}

static char *choose_file(player *self) {
    char *path = self->asset_files[below(self, arrlenu(self->asset_files))];

    arrput(self->changed_files, path);
    return path;
}

static bool is_text(const char *path) {
    return strstr(path, ".json") || strstr(path, ".tmx") || strstr(path, ".tsx") ||
           strstr(path, ".world") || strstr(path, ".tiled-project") || strstr(path, ".po");
}

/* A digit in a name would make it another name, and what that breaks could be anywhere. */
static bool starts_number(const uint8_t *text, size_t at) {
    return at > 0 && isdigit(text[at]) && strchr(" ,[\"", text[at - 1]);
}

/* Changes a digit, which mostly leaves a file valid. Pictures and sounds are just saved again. */
void edit_asset(player *self) {
    const char *path = choose_file(self);
    size_t size;
    uint8_t *bytes = read_original(path, &size);
    size_t at = is_text(path) ? (size_t)below(self, size) : size;

    while (at < size && !starts_number(bytes, at)) {
        at++;
    }

    if (at < size) {
        bytes[at] = (uint8_t)('0' + below(self, 10));
    }

    narrate(self, "edit %s at byte %zu", path, at);
    write_file(path, bytes, size);
    dn_free(bytes);
}

/* Deletes a file, cuts it short, or changes one of its bytes. */
static void spoil(player *self, const char *path) {
    size_t size;
    uint8_t *bytes = dn_file_read(path, &size);
    if (!bytes) {
        return;
    }

    int at = below(self, size);
    int way = below(self, 4);
    narrate(self, "spoil %s in way %d, at byte %d", path, way, at);

    if (way == 0) {
        dn_disk_delete(path);
    } else {
        bytes[at] = 0xff;
        write_file(path, bytes, way == 1 ? size : (size_t)at);
    }

    dn_free(bytes);
}

void break_asset(player *self) {
    spoil(self, choose_file(self));
}

void mend_assets(player *self) {
    narrate(self, "mend the assets");

    for (size_t i = 0; i < arrlenu(self->changed_files); i++) {
        if (strstr(self->changed_files[i], "assets/") == self->changed_files[i]) {
            copy_original(self->changed_files[i]);
        }
    }
}

void damage_save(player *self) {
    static char path[] = "user/main.save";

    /* Asking waits for a save that is still being written. */
    if (dn_save_exists(top_scene(self), "main")) {
        arrput(self->changed_files, path);
        spoil(self, path);
        self->deeds[DID_DAMAGE_SAVE]++;
    }
}

void delete_saves(player *self) {
    dn_save_list *saves = dn_save_list_create(top_scene(self), NULL);

    for (int i = 0; i < saves->count; i++) {
        dn_save_delete(top_scene(self), saves->items[i].slot);
    }

    dn_save_list_destroy(saves);
    dn_save_delete(top_scene(self), "main"); /* which may have only its previous save */
}
