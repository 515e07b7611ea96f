/* Gathering the sections of a save, and encoding them later. */
#include "save/draft.h"

#include "core/array.h"
#include "core/string.h"

dn_draft *dn_draft_create(void) {
    return dn_alloc(sizeof(dn_draft));
}

void dn_draft_clear(dn_draft *draft) {
    /* From the last, so that each scene of the next save gets the snapshot that it had in this. */
    while (arrlenu(draft->sections) > 0) {
        dn_draft_section last = arrpop(draft->sections);

        if (last.scene.snapshot) {
            arrput(draft->spares, last.scene.snapshot);
        }

        dn_scene_copy_free(&last.scene);
        arrfree(last.encoded);
        dn_free((char *)last.section.key);
        dn_free((char *)last.section.name);
    }

    draft->header = (dn_save_header){0};
}

void dn_draft_destroy(dn_draft *draft) {
    if (!draft) {
        return;
    }

    dn_draft_clear(draft);
    for (size_t i = 0; i < arrlenu(draft->spares); i++) {
        dn_snapshot_destroy(draft->spares[i]);
    }

    arrfree(draft->spares);
    arrfree(draft->sections);
    dn_free(draft);
}

static dn_draft_section *add_section(dn_draft *draft, dn_section section) {
    section.key = dn_string_copy(section.key ? section.key : "");
    section.name = dn_string_copy(section.name ? section.name : "");

    arrput(draft->sections, (dn_draft_section){.section = section});
    return &arrlast(draft->sections);
}

bool dn_draft_add_scene(dn_draft *draft, dn_section section, const dn_save_desc *desc) {
    dn_snapshot *snapshot = NULL;
    if (desc->world) {
        snapshot = arrlenu(draft->spares) > 0 ? arrpop(draft->spares) : dn_snapshot_create();
    }

    dn_scene_copy copy;
    if (!dn_scene_copy_take(&copy, desc, snapshot)) {
        dn_snapshot_destroy(snapshot);
        return false;
    }

    add_section(draft, section)->scene = copy;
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

    uint8_t *file = dn_save_file_build(&draft->header, sections, arrlenu(sections));
    arrfree(sections);
    return file;
}
