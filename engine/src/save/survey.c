/* Looking at a save without decoding it. */
#include "save/survey.h"

#include "core/array.h"
#include "data/disk.h"
#include "data/file.h"
#include "save/envelope.h"

#include <string.h>
#include <time.h>

static int32_t utc_offset_at(time_t date) {
    const struct tm *found = localtime(&date);
    struct tm local = found ? *found : (struct tm){0};
    const struct tm *utc = found ? gmtime(&date) : NULL;
    if (!utc) {
        return 0;
    }

    int days =
        local.tm_year != utc->tm_year ? local.tm_year - utc->tm_year : local.tm_yday - utc->tm_yday;
    return ((days * 24 + local.tm_hour - utc->tm_hour) * 60 + local.tm_min - utc->tm_min) * 60;
}

void dn_save_header_set_date(dn_save_header *header, int64_t seconds_ago) {
    header->date = (int64_t)time(NULL) - seconds_ago;
    header->utc_offset = utc_offset_at((time_t)header->date);
}

static dn_save_condition condition_of(const uint8_t *bytes, size_t size) {
    if (!bytes || !dn_envelope_is_whole(bytes, size)) {
        return DN_SAVE_DAMAGED;
    }

    uint32_t format = dn_envelope_take_head(&(dn_cursor){bytes, bytes + size, NULL});
    if (format > DN_SAVE_FORMAT) {
        return DN_SAVE_OF_NEWER_FORMAT;
    }

    return format > 0 ? DN_SAVE_WHOLE : DN_SAVE_DAMAGED;
}

uint8_t *dn_survey_take(const char *path, size_t *size) {
    size_t file_size = 0;
    uint8_t *file = dn_file_read(path, &file_size);
    dn_save_header header = {0};
    size_t header_size = file ? dn_save_header_read(&header, file, file_size) : 0;

    int64_t modified = dn_disk_stamp_of(path).modified;
    if (header_size == 0 && modified != 0) {
        dn_save_header_set_date(&header, (dn_disk_now() - modified) / 1000000000);
    }

    uint8_t *packed = NULL;
    dn_put_number(&packed, condition_of(file, file_size), 1);
    dn_put_number(&packed, (uint64_t)header.date, sizeof header.date);
    dn_put_number(&packed, (uint64_t)header.utc_offset, sizeof header.utc_offset);
    dn_put_block(&packed, (dn_bytes){file, header_size});

    *size = arrlenu(packed);
    uint8_t *bytes = memcpy(dn_alloc(*size), packed, *size);
    arrfree(packed);
    dn_free(file);
    return bytes;
}

dn_survey dn_survey_unpack(dn_bytes bytes) {
    dn_cursor in = dn_cursor_of(bytes);
    uint64_t condition = dn_take_number(&in, 1);
    int64_t date = (int64_t)dn_take_number(&in, sizeof date);
    int32_t utc_offset = (int32_t)dn_take_number(&in, sizeof utc_offset);
    dn_bytes start = dn_take_block(&in);

    bool is_known = !in.fault && condition <= DN_SAVE_OF_NEWER_FORMAT;
    dn_survey survey = {.condition = is_known ? (dn_save_condition)condition : DN_SAVE_DAMAGED};

    dn_save_header_read(&survey.header, start.data, start.size);
    survey.header.date = date;
    survey.header.utc_offset = utc_offset;
    return survey;
}
