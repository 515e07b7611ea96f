/* Putting a save's header and sections together, and finding them again. */
#include "save/file.h"

#include "core/array.h"
#include "core/hash.h"
#include "dunlin/log.h"
#include "save/envelope.h"

enum {
    LEAST_SECTION = 23 /* bytes */
};

static void put_header(uint8_t **out, const dn_save_header *header) {
    uint8_t *fields = NULL;

    dn_put_number(&fields, (uint64_t)header->date, sizeof header->date);
    dn_put_number(&fields, (uint64_t)header->utc_offset, sizeof header->utc_offset);
    dn_put_number(&fields, header->play_microseconds, sizeof header->play_microseconds);
    dn_put_number(&fields, (uint64_t)header->game_version, sizeof(uint32_t));
    dn_put_block(&fields, header->summary);
    dn_put_block(&fields, header->thumbnail);

    dn_put_block(out, (dn_bytes){fields, arrlenu(fields)});
    dn_put_number(out, dn_hash_bytes(DN_HASH_START, fields, arrlenu(fields)), sizeof(uint64_t));
    arrfree(fields);
}

static dn_save_header take_header(dn_cursor *in) {
    dn_bytes block = dn_take_block(in);
    dn_cursor fields = dn_cursor_of(block);
    dn_save_header header = {0};

    header.date = (int64_t)dn_take_number(&fields, sizeof header.date);
    header.utc_offset = (int32_t)dn_take_number(&fields, sizeof header.utc_offset);
    header.play_microseconds = dn_take_number(&fields, sizeof header.play_microseconds);
    header.game_version = (int32_t)dn_take_number(&fields, sizeof(uint32_t));
    header.summary = dn_take_block(&fields);
    header.thumbnail = dn_take_block(&fields);

    uint64_t checksum = dn_take_number(in, sizeof checksum);
    if (fields.fault || checksum != dn_hash_bytes(DN_HASH_START, block.data, block.size)) {
        dn_cursor_fail(in, "its header is damaged");
    }

    return in->fault ? (dn_save_header){0} : header;
}

static void put_section(uint8_t **out, const dn_section *section) {
    dn_put_number(out, section->kind, 1);
    dn_put_name(out, section->key ? section->key : "");
    dn_put_name(out, section->name ? section->name : "");
    dn_put_number(out, section->hash, sizeof section->hash);
    dn_put_block(out, (dn_bytes){section->bytes, section->size});
}

static dn_section take_section(dn_cursor *in) {
    uint64_t kind = dn_take_number(in, 1);
    if (kind < DN_SECTION_APP || kind > DN_SECTION_KEPT) {
        dn_cursor_fail(in, "a section is of no known kind");
    }

    dn_section section = {.kind = (dn_section_kind)kind};
    section.key = dn_take_text(in);
    section.name = dn_take_text(in);
    section.hash = dn_take_number(in, sizeof section.hash);

    dn_bytes block = dn_take_block(in);
    section.bytes = block.data;
    section.size = block.size;
    return section;
}

uint8_t *dn_save_file_build(const dn_save_header *header, const dn_section *sections,
                            size_t count) {
    uint8_t *file = dn_envelope_begin(DN_SAVE_FORMAT);

    put_header(&file, header);
    dn_put_count(&file, count);
    for (size_t i = 0; i < count; i++) {
        put_section(&file, &sections[i]);
    }

    dn_envelope_seal(&file);
    return file;
}

/* Its body is a scene's encoding, but for the two versions that one starts with. */
static void migrate_version_1(dn_save_file *file, const dn_cursor *body) {
    dn_put_number(&file->migrated, 1, sizeof(uint32_t));
    dn_put_number(&file->migrated, 0, sizeof(uint32_t));
    dn_put_bytes(&file->migrated, body->at, (size_t)(body->end - body->at));

    dn_section scene = {DN_SECTION_SCENE, "", "", 0, file->migrated, arrlenu(file->migrated)};
    arrput(file->sections, scene);
}

static void take_sections(dn_save_file *file, dn_cursor *in) {
    for (size_t left = dn_take_count(in, LEAST_SECTION); left > 0 && !in->fault; left--) {
        dn_section section = take_section(in);
        arrput(file->sections, section);
    }

    if (in->at != in->end || !file->sections) {
        dn_cursor_fail(in, "its parts do not add up");
    }
}

bool dn_save_file_open(dn_save_file *file, const void *bytes, size_t size) {
    dn_cursor in;
    int format = dn_envelope_open(bytes, size, &in);

    *file = (dn_save_file){0};
    if (format == 0) {
        return false;
    }

    if (format == 1) {
        migrate_version_1(file, &in);
    } else {
        file->header = take_header(&in);
        take_sections(file, &in);
    }

    return dn_cursor_check(&in);
}

void dn_save_file_free(dn_save_file *file) {
    arrfree(file->sections);
    arrfree(file->migrated);
}

size_t dn_save_header_read(dn_save_header *header, const void *bytes, size_t size) {
    dn_cursor in = dn_cursor_of((dn_bytes){bytes, size});

    *header = (dn_save_header){0};
    if (dn_envelope_take_head(&in) != DN_SAVE_FORMAT) {
        return 0;
    }

    *header = take_header(&in);
    return in.fault ? 0 : (size_t)(in.at - (const uint8_t *)bytes);
}
