/* Writing and checking a save's signature, version, length and checksum. */
#include "save/envelope.h"

#include "core/array.h"
#include "core/hash.h"
#include "dunlin/log.h"

#include <inttypes.h>
#include <string.h>

enum {
    FORMAT_VERSION = 1
};

static const char signature[8] = {'D', 'U', 'N', 'L', 'I', 'N', 'S', 'V'};

uint8_t *dn_envelope_seal(const uint8_t *body, size_t size) {
    size_t whole = DN_SAVE_HEAD_SIZE + size + DN_SAVE_TAIL_SIZE;
    uint8_t *file = NULL;
    arrsetcap(file, whole);

    dn_put_bytes(&file, signature, sizeof signature);
    dn_put_number(&file, FORMAT_VERSION, sizeof(uint32_t));
    dn_put_number(&file, whole, sizeof(uint64_t));
    dn_put_bytes(&file, body, size);
    dn_put_number(&file, dn_hash_bytes(DN_HASH_START, file, arrlenu(file)), DN_SAVE_TAIL_SIZE);
    return file;
}

bool dn_envelope_is_whole(const uint8_t *bytes, size_t size) {
    if (size < DN_SAVE_HEAD_SIZE + DN_SAVE_TAIL_SIZE) {
        return false;
    }

    dn_cursor tail = {bytes + size - DN_SAVE_TAIL_SIZE, bytes + size, NULL};

    return dn_take_number(&tail, DN_SAVE_TAIL_SIZE) ==
           dn_hash_bytes(DN_HASH_START, bytes, size - DN_SAVE_TAIL_SIZE);
}

bool dn_envelope_open(const uint8_t *bytes, size_t size, dn_cursor *body) {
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

    if (version > FORMAT_VERSION) {
        return dn_fail("version %" PRIu64 " is newer than this program reads, which is up to %d",
                       version, FORMAT_VERSION);
    }

    if (size < whole) {
        return dn_fail("is cut short: it has %zu of its %" PRIu64 " bytes", size, whole);
    }

    return (size == whole && dn_envelope_is_whole(bytes, size)) ||
           dn_fail("is damaged: its checksum does not match");
}
