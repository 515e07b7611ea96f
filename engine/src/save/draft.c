/* Gathering the sections of a save, and encoding them later. */
#include "save/draft.h"

#include "core/array.h"
#include "core/string.h"
#include "ecs/snapshot/snapshot.h"

/* In entities. A game that has more than the second may well never save, and keeps its memory. */
enum {
    LARGE_SCENE = 10000,
    LARGEST_PREPARED = 250000,
    TICKS_TO_PREPARE = 8,
};

dn_draft *dn_draft_create(void) {
    return dn_alloc(sizeof(dn_draft));
}

void dn_draft_clear(dn_draft *draft) {
    while (arrlenu(draft->sections) > 0) {
        dn_draft_section last = arrpop(draft->sections);

        if (last.scene.snapshot != draft->reserve) {
            dn_snapshot_destroy(last.scene.snapshot);
        }

        dn_scene_copy_free(&last.scene);
        arrfree(last.encoded);
        dn_free((char *)last.section.key);
        dn_free((char *)last.section.name);
    }

    arrfree(draft->summary);
    draft->entities = 0;
    draft->header = (dn_save_header){0};
}

void dn_draft_destroy(dn_draft *draft) {
    if (!draft) {
        return;
    }

    dn_draft_clear(draft);
    dn_snapshot_destroy(draft->reserve);
    arrfree(draft->sections);
    dn_free(draft);
}

static dn_draft_section *add_section(dn_draft *draft, dn_section section) {
    section.key = dn_string_copy(section.key ? section.key : "");
    section.name = dn_string_copy(section.name ? section.name : "");

    arrput(draft->sections, (dn_draft_section){.section = section});
    return &arrlast(draft->sections);
}

/* With a quarter to spare, as `reserved_for` has. */
static void reserve_room(dn_snapshot *snapshot, const dn_registry *world) {
    size_t size = 0;
    dn_snapshot_list(snapshot, world, __func__);

    for (int list = 0; list < DN_RUN_LIST_COUNT; list++) {
        for (size_t i = 0; i < arrlenu(snapshot->runs[list]); i++) {
            size += snapshot->runs[list][i].size;
        }
    }

    dn_snapshot_warm(snapshot, &(dn_snapshot){.capacity = size + size / 4}, TICKS_TO_PREPARE);
}

void dn_draft_prepare(dn_draft *draft, const dn_registry *world) {
    size_t count = dn_entity_count(world);
    if (count < LARGE_SCENE || count > LARGEST_PREPARED) {
        return;
    }

    if (count > draft->reserved_for && dn_is_at_rest(world)) {
        dn_snapshot_destroy(draft->reserve);
        draft->reserve = dn_snapshot_create();
        draft->reserved_for = count + count / 4;
        reserve_room(draft->reserve, world);
    } else if (draft->reserve && draft->reserve->warmed < draft->reserve->capacity) {
        dn_snapshot_warm(draft->reserve, draft->reserve, TICKS_TO_PREPARE);
    }
}

static dn_snapshot *snapshot_for(dn_draft *draft, const dn_registry *world) {
    size_t count = dn_entity_count(world);
    if (count < LARGE_SCENE || draft->entities >= LARGE_SCENE) {
        return dn_snapshot_create();
    }

    draft->reserve = draft->reserve ? draft->reserve : dn_snapshot_create();
    draft->reserve->warmed = SIZE_MAX; /* the copy does the rest */
    draft->reserved_for = count > draft->reserved_for ? count : draft->reserved_for;
    return draft->reserve;
}

bool dn_draft_add_scene(dn_draft *draft, dn_section section, const dn_save_desc *desc) {
    dn_snapshot *snapshot = desc->world ? snapshot_for(draft, desc->world) : NULL;
    dn_scene_copy copy;

    if (!dn_scene_copy_take(&copy, desc, snapshot)) {
        dn_snapshot_destroy(snapshot == draft->reserve ? NULL : snapshot);
        return false;
    }

    add_section(draft, section)->scene = copy;
    draft->entities += desc->world ? dn_entity_count(desc->world) : 0;
    draft->header.game_version = desc->catalog->game_version;
    return true;
}

void dn_draft_add_bytes(dn_draft *draft, dn_section section) {
    dn_draft_section *added = add_section(draft, section);

    arrsetcap(added->encoded, section.size + 1);
    dn_put_bytes(&added->encoded, section.bytes, section.size);
}

uint8_t *dn_draft_encode(dn_draft *draft) {
    dn_section *sections = NULL;

    for (size_t i = 0; i < arrlenu(draft->sections); i++) {
        dn_draft_section *own = &draft->sections[i];

        own->encoded = own->encoded ? own->encoded : dn_scene_copy_encode(&own->scene);
        own->section.bytes = own->encoded;
        own->section.size = arrlenu(own->encoded);
        arrput(sections, own->section);
    }

    draft->header.summary = (dn_bytes){draft->summary, arrlenu(draft->summary)};
    uint8_t *file = dn_save_file_build(&draft->header, sections, arrlenu(sections));
    arrfree(sections);
    return file;
}
