#include "replay/writer.h"

#include "core/array.h"
#include "data/disk.h"
#include "data/file.h"
#include "dunlin/log.h"
#include "replay/recording.h"

#include <errno.h>
#include <string.h>
#include <zlib.h>

enum {
    SIGNATURE_SIZE = 32
};

static void count_added(dn_record_writer *writer, size_t start) {
    size_t length = arrlenu(writer->pending) - start;

    writer->sum = (uint32_t)crc32(writer->sum, (Bytef *)writer->pending + start, (uInt)length);
    writer->size += length;
}

dn_record_writer dn_record_writer_for(const char *path) {
    dn_record_writer writer = {.path = path};
    char line[SIGNATURE_SIZE];
    int length = snprintf(line, sizeof line, DN_RECORDING_SIGNATURE " %d\n", DN_RECORDING_VERSION);

    arrappend(writer.pending, line, (size_t)length);
    count_added(&writer, 0);
    return writer;
}

static bool holds_something_else(const char *path) {
    char start[SIGNATURE_SIZE] = "";
    FILE *file = dn_file_exists(path) && !dn_disk_is_stream(path) ? dn_disk_open(path, "rb") : NULL;
    if (!file) {
        return false;
    }

    size_t size = fread(start, 1, sizeof start - 1, file);
    fclose(file);
    return size > 0 && !dn_recording_is_signed(start + dn_file_mark_size(start, size));
}

static bool fail_to_write(const dn_record_writer *writer) {
    return dn_fail("%s: cannot write: %s", writer->path, strerror(errno));
}

static bool open_file(dn_record_writer *writer) {
    writer->file = dn_disk_open(writer->path, "wb");
    return writer->file || fail_to_write(writer);
}

/* Each run gets a new file, so that two which record to one path never mix their lines. */
static bool open_new_file(dn_record_writer *writer) {
    dn_file_lock lock;
    if (!dn_file_lock_take(&lock, writer->path)) {
        return false;
    }

    bool opened = dn_file_write(writer->path, "", 0) && open_file(writer);
    dn_file_lock_release(&lock);
    return opened;
}

bool dn_record_writer_open(dn_record_writer *writer) {
    if (holds_something_else(writer->path)) {
        return dn_fail("%s: is not a recording, so it is not written over", writer->path);
    }

    /* A pipe is opened only once, since its reader stops at a close. */
    bool opened = dn_disk_is_stream(writer->path) ? open_file(writer) : open_new_file(writer);
    return opened && dn_record_writer_flush(writer);
}

void dn_record_writer_add(dn_record_writer *writer, const dn_record *record) {
    size_t start = arrlenu(writer->pending);

    dn_record_print(record, &writer->pending);
    count_added(writer, start);
    writer->ticks += record->kind == DN_RECORD_TICK;
}

void dn_record_writer_add_check(dn_record_writer *writer) {
    dn_record_writer_add(writer, &(dn_record){.kind = DN_RECORD_CHECK,
                                              .whole = {writer->ticks},
                                              .hash = writer->sum,
                                              .digits = DN_CHECKSUM});
}

bool dn_record_writer_flush(dn_record_writer *writer) {
    size_t size = arrlenu(writer->pending);
    if (!writer->file || size == 0) {
        return true;
    }

    bool written =
        fwrite(writer->pending, 1, size, writer->file) == size && fflush(writer->file) == 0;
    arrclear(writer->pending);
    return written || fail_to_write(writer);
}

void dn_record_writer_close(dn_record_writer *writer) {
    if (writer->file) {
        fclose(writer->file);
    }

    writer->file = NULL;
    arrfree(writer->pending);
}
