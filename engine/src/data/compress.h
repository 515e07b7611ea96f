/* Compression, through zlib and zstd. Each call appends to an array of core/array.h. */
#ifndef DUNLIN_DATA_COMPRESS_H
#define DUNLIN_DATA_COMPRESS_H

#include "dunlin/base.h"

/* Favours speed over size. It adds nothing if memory runs out, which reads back as damage. */
void dn_compress_zlib(const uint8_t *bytes, size_t size, uint8_t **packed);

/* Each fails on damage, and as soon as the array is longer than `limit`. The first also takes
 * gzip. */
bool dn_decompress_zlib(const uint8_t *packed, size_t size, size_t limit, uint8_t **bytes);
bool dn_decompress_zstd(const uint8_t *packed, size_t size, size_t limit, uint8_t **bytes);

#endif
