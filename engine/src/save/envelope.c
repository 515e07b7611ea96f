/* Writing and checking a save's signature, version, length and checksum. */
#include "save/envelope.h"

#include "core/array.h"
#include "core/hash.h"
#include "dunlin/log.h"

#include <inttypes.h>
#include <string.h>

static const char signature[8] = {'D', 'U', 'N', 'L', 'I', 'N', 'S', 'V'};

uint8_t *dn_envelope_begin(int format) {
    uint8_t *file = NULL;

    dn_put_bytes(&file, signature, sizeof signature);
    dn_put_number(&file, (uint64_t)format, sizeof(uint32_t));
    dn_put_number(&file, 0, sizeof(uint64_t));
    return file;
}

void dn_envelope_seal(uint8_t **file) {
    size_t size = arrlenu(*file);

    dn_store_number(*file + DN_SAVE_HEAD_SIZE - sizeof(uint64_t), size + DN_SAVE_TAIL_SIZE,
                    sizeof(uint64_t));
    dn_put_number(file, dn_hash_bytes(DN_HASH_START, *file, size), DN_SAVE_TAIL_SIZE);
}

uint32_t dn_envelope_take_head(dn_cursor *in) {
    const uint8_t *start = in->at;

    dn_take_number(in, sizeof signature);
    uint32_t version = (uint32_t)dn_take_number(in, sizeof version);
    dn_take_number(in, sizeof(uint64_t));

    return !in->fault && memcmp(start, signature, sizeof signature) == 0 ? version : 0;
}

bool dn_envelope_is_whole(const uint8_t *bytes, size_t size) {
    if (size < DN_SAVE_HEAD_SIZE + DN_SAVE_TAIL_SIZE) {
        return false;
    }

    dn_cursor tail = {bytes + size - DN_SAVE_TAIL_SIZE, bytes + size, NULL};

    return dn_take_number(&tail, DN_SAVE_TAIL_SIZE) ==
           dn_hash_bytes(DN_HASH_START, bytes, size - DN_SAVE_TAIL_SIZE);
}

int dn_envelope_open(const uint8_t *bytes, size_t size, dn_cursor *body) {
    if (memcmp(bytes, signature, size < sizeof signature ? size : sizeof signature) != 0) {
        return dn_fail("is not a saved game");
    }

    if (size < DN_SAVE_HEAD_SIZE + DN_SAVE_TAIL_SIZE) {
        return dn_fail("is cut short: it has only %zu bytes", size);
    }

    *body = (dn_cursor){bytes + sizeof signature, bytes + size - DN_SAVE_TAIL_SIZE, NULL};
    uint64_t version = dn_take_number(body, sizeof(uint32_t));
    uint64_t whole = dn_take_number(body, sizeof(uint64_t));

    if (version == 0) {
        return dn_fail("is damaged: it has no version");
    }

    if (version > DN_SAVE_FORMAT) {
        return dn_fail("version %" PRIu64 " is newer than this program reads, which is up to %d",
                       version, DN_SAVE_FORMAT);
    }

    if (size < whole) {
        return dn_fail("is cut short: it has %zu of its %" PRIu64 " bytes", size, whole);
    }

    if (size != whole || !dn_envelope_is_whole(bytes, size)) {
        return dn_fail("is damaged: its checksum does not match");
    }

    return (int)version;
}
