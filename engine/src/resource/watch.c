#include "resource/watch.h"

#include "core/array.h"
#include "core/string.h"
#include "data/file.h"
#include "dunlin/id.h"

#include <string.h>

static uint64_t key_of(const char *path) {
    return dn_id_hash(path) | 1;
}

static bool contains(const dn_watch_list *list, const char *path) {
    ptrdiff_t index = dn_id_map_get_index(&list->by_path, key_of(path));
    return index >= 0 && strcmp(list->items[index].path, path) == 0;
}

static void append(dn_watch_list *list, dn_watched file) {
    dn_id_map_put_index(&list->by_path, key_of(file.path), arrlenu(list->items));
    arrput(list->items, file);
}

void dn_watched_add(dn_watch_list *list, const char *path) {
    if (contains(list, path)) {
        return;
    }

    dn_watched file = {.path = dn_string_copy(path), .stamp = dn_disk_stamp_of(path)};
    file.is_fresh = file.stamp.size <= DN_FILE_SIZE_LIMIT && dn_disk_stamp_is_fresh(&file.stamp);
    file.hash = file.is_fresh ? dn_disk_hash(path) : 0;

    append(list, file);
}

bool dn_watched_merge(dn_watch_list *list, const dn_watch_list *others) {
    size_t before = arrlenu(list->items);

    for (size_t i = 0; i < arrlenu(others->items); i++) {
        if (!contains(list, others->items[i].path)) {
            dn_watched copy = others->items[i];
            copy.path = dn_string_copy(copy.path);
            append(list, copy);
        }
    }

    return arrlenu(list->items) > before;
}

static bool has_changed(dn_watched *file) {
    dn_disk_stamp stamp = dn_disk_stamp_of(file->path);
    if (memcmp(&stamp, &file->stamp, sizeof stamp) != 0) {
        return true;
    }

    if (!file->is_fresh) {
        return false;
    }

    /* The clock is read first, so the last comparison follows every save that the stamp hides. */
    bool is_fresh = dn_disk_stamp_is_fresh(&stamp);
    bool differs = dn_disk_hash(file->path) != file->hash;

    file->is_fresh = is_fresh || differs;
    return differs;
}

bool dn_watched_changed(dn_watch_list *list) {
    for (size_t i = 0; i < arrlenu(list->items); i++) {
        if (has_changed(&list->items[i])) {
            return true;
        }
    }

    return false;
}

void dn_watched_free(dn_watch_list *list) {
    for (size_t i = 0; i < arrlenu(list->items); i++) {
        dn_free(list->items[i].path);
    }

    arrfree(list->items);
    dn_id_map_free(&list->by_path);
}
