#include "data/compress.h"

#include "core/array.h"
#include "dunlin/log.h"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

enum {
    STEP = 16 << 10,
    ZLIB_OR_GZIP = MAX_WBITS + 32,
};

void dn_compress_zlib(const uint8_t *bytes, size_t size, uint8_t **packed) {
    size_t start = arrlenu(*packed);
    uLongf count = compressBound((uLong)size);
    uint8_t *room = arraddnptr(*packed, count);
    bool succeeded = compress2(room, &count, bytes, (uLong)size, Z_BEST_SPEED) == Z_OK;

    arrsetlen(*packed, start + (succeeded ? count : 0));
}

static bool append(uint8_t **bytes, const uint8_t *more, size_t count, size_t limit) {
    arrappend(*bytes, more, count);
    return arrlenu(*bytes) <= limit || dn_fail("the data unpacks to more than %zu bytes", limit);
}

bool dn_decompress_zlib(const uint8_t *packed, size_t size, size_t limit, uint8_t **bytes) {
    z_stream stream = {.next_in = packed, .avail_in = (uInt)size};
    int status = inflateInit2(&stream, ZLIB_OR_GZIP);
    bool fits = true;

    while (status == Z_OK && fits) {
        uint8_t step[STEP];

        stream.next_out = step;
        stream.avail_out = STEP;
        status = inflate(&stream, Z_NO_FLUSH);
        fits = append(bytes, step, STEP - stream.avail_out, limit);
    }

    if (fits && status != Z_STREAM_END) {
        dn_fail("the compressed data is damaged: %s", stream.msg ? stream.msg : "it is cut short");
    }

    inflateEnd(&stream);
    return fits && status == Z_STREAM_END;
}

static bool unpack_zstd(ZSTD_DCtx *context, ZSTD_inBuffer *in, size_t limit, uint8_t **bytes) {
    for (;;) {
        uint8_t step[STEP];
        ZSTD_outBuffer out = {step, STEP, 0};
        size_t status = ZSTD_decompressStream(context, &out, in);

        if (ZSTD_isError(status)) {
            return dn_fail("the compressed data is damaged: %s", ZSTD_getErrorName(status));
        }

        if (!append(bytes, step, out.pos, limit)) {
            return false;
        }

        if (in->pos == in->size && (status == 0 || out.pos < STEP)) {
            return status == 0 || dn_fail("the compressed data is damaged: it is cut short");
        }
    }
}

bool dn_decompress_zstd(const uint8_t *packed, size_t size, size_t limit, uint8_t **bytes) {
    ZSTD_DCtx *context = ZSTD_createDCtx();
    ZSTD_inBuffer in = {packed, size, 0};
    bool unpacked = context ? unpack_zstd(context, &in, limit, bytes) : dn_fail("out of memory");

    ZSTD_freeDCtx(context);
    return unpacked;
}
