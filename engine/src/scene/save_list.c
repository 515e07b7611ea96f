/* Listing slots, by what the start of each file says. */
#include "dunlin/save_list.h"

#include "core/array.h"
#include "core/refuse.h"
#include "core/string.h"
#include "core/values.h"
#include "save/survey.h"
#include "scene/slots.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    LONGEST_SIDE = 1024 /* of a thumbnail that is shown */
};

static const int64_t latest_date = 32000000000; /* about as far as every system's calendar goes */

typedef struct owned_list {
    dn_save_list list; /* first, so that a pointer to it converts to this */
    dn_save_info *infos;
    dn_value *summaries;
} owned_list;

static dn_date date_of(const dn_save_header *header) {
    if (header->date <= 0 || header->date > latest_date) {
        return (dn_date){0};
    }

    const struct tm *parts = gmtime(&(time_t){(time_t)(header->date + header->utc_offset)});
    if (!parts) {
        return (dn_date){0};
    }

    return (dn_date){parts->tm_year + 1900, parts->tm_mon + 1, parts->tm_mday, parts->tm_hour,
                     parts->tm_min,         parts->tm_sec,     header->date};
}

static dn_id define_thumbnail(dn_scene *scene, const char *slot, dn_bytes png) {
    dn_bitmap *bitmap =
        png.size > 0 ? dn_png_decode_within(png.data, png.size, LONGEST_SIDE) : NULL;
    if (!bitmap) {
        return 0;
    }

    char *name = dn_string_format("thumbnail of %s", slot);
    dn_id texture = dn_texture_define(
        scene->assets, &(dn_texture_desc){name, bitmap->width, bitmap->height, bitmap->pixels,
                                          DN_FILTER_LINEAR, false, false});

    dn_free(name);
    dn_bitmap_destroy(bitmap);
    return texture;
}

/* What a summary has lost since it was saved is not worth a warning each time that it is listed. */
static const void *read_summary(owned_list *list, const dn_scene_stack_desc *shared,
                                dn_bytes bytes) {
    if (!shared->summary || bytes.size == 0) {
        return NULL;
    }

    dn_save save;
    bool opened = dn_save_open(&save, "", bytes.data, bytes.size, shared->catalog);
    save.reader.quiet = true;

    bool read = opened && dn_save_decode(&save, &(dn_scene_types){.state = shared->summary});
    if (read) {
        dn_values_import(save.state, list->list.pool, save.reader.pool);
    }

    const void *summary = read && save.state ? dn_values_add(&list->summaries, *save.state) : NULL;

    dn_save_free(&save);
    return summary;
}

static void add_slot(owned_list *list, dn_scene *scene, const char *slot) {
    const dn_scene_stack *stack = ((dn_live_scene *)scene)->stack;
    char *previous = dn_string_format("%s.previous", slot);
    bool has_previous = dn_slots_have_file(stack, previous);
    dn_slot_request request = {DN_SLOT_SURVEY, .slot = slot};

    dn_free(previous);
    if (!(has_previous || dn_slots_have_file(stack, slot)) || !dn_slots_use(stack, &request)) {
        return;
    }

    dn_survey survey = dn_survey_unpack((dn_bytes){request.bytes, request.size});
    dn_save_info info = {
        .slot = dn_string_copy(slot),
        .date = date_of(&survey.header),
        .play_seconds = (double)survey.header.play_microseconds / 1e6,
        .version = survey.header.game_version,
        .thumbnail = define_thumbnail(scene, slot, survey.header.thumbnail),
        .summary = read_summary(list, &stack->shared, survey.header.summary),
        .damaged = survey.condition == DN_SAVE_DAMAGED,
        .too_new = survey.condition == DN_SAVE_OF_NEWER_FORMAT ||
                   survey.header.game_version > stack->shared.catalog->game_version,
        .has_previous = has_previous,
    };

    arrput(list->infos, info);
    dn_free(request.bytes);
}

static void add_all_slots(owned_list *list, dn_scene *scene) {
    dn_slot_request request = {.use = DN_SLOT_LIST};

    if (dn_slots_use(((dn_live_scene *)scene)->stack, &request)) {
        const char *names = (const char *)request.bytes;

        for (size_t at = 0; at < request.size; at += strlen(names + at) + 1) {
            add_slot(list, scene, names + at);
        }
    }

    dn_free(request.bytes);
}

/* Dates are in whole seconds, so of two that are alike the one that was played longer is newer. */
static int compare_newest_first(const void *a, const void *b) {
    const dn_save_info *left = a;
    const dn_save_info *right = b;

    if (left->date.unix_time != right->date.unix_time) {
        return left->date.unix_time > right->date.unix_time ? -1 : 1;
    }

    if (left->play_seconds != right->play_seconds) {
        return left->play_seconds > right->play_seconds ? -1 : 1;
    }

    return strcmp(left->slot, right->slot);
}

dn_save_list *dn_save_list_create(dn_scene *scene, const char *const *slots) {
    if (!scene) {
        DN_REFUSE("the scene is NULL");
        return NULL;
    }

    owned_list *list = dn_alloc(sizeof *list);
    bool has_folder = dn_slots_have_folder(((dn_live_scene *)scene)->stack);

    list->list.pool = dn_pool_create();
    for (int i = 0; has_folder && slots && slots[i]; i++) {
        add_slot(list, scene, slots[i]);
    }

    if (has_folder && !slots) {
        add_all_slots(list, scene);
    }

    if (list->infos) {
        qsort(list->infos, arrlenu(list->infos), sizeof *list->infos, compare_newest_first);
    }

    list->list.count = (int)arrlen(list->infos);
    list->list.items = list->infos;
    return &list->list;
}

void dn_save_list_destroy(dn_save_list *list) {
    owned_list *owned = (owned_list *)list;
    if (!owned) {
        return;
    }

    for (size_t i = 0; i < arrlenu(owned->infos); i++) {
        dn_free((char *)owned->infos[i].slot);
    }

    arrfree(owned->infos);
    dn_values_free(owned->summaries);
    dn_pool_destroy(list->pool);
    dn_free(owned);
}

const dn_save_info *dn_save_list_find(const dn_save_list *list, const char *slot) {
    for (int i = 0; list && slot && i < list->count; i++) {
        if (strcmp(list->items[i].slot, slot) == 0) {
            return &list->items[i];
        }
    }

    return NULL;
}
