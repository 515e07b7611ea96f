/* GCC for Windows does not align the stack for AVX (its bug 54412). */
#if defined(__x86_64__) && (defined(__clang__) || !defined(_WIN32))

/* These come first, since only what follows may use AVX2. A processor that has it also accepts
 * PREFETCHW. */
#include <immintrin.h>
#include <math.h>
#include <string.h>

#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx2,prfchw"))), apply_to = function)
#else
#pragma GCC target("avx2,prfchw")
#endif

#define DN_WIDE_LANES
#include "render/sprite_kernel_body.h"

#ifdef __clang__
#pragma clang attribute pop
#endif

const dn_sprite_kernel dn_sprite_kernel_avx2 = {DN_LANES, write_sprites};

#else

#include "render/sprite_kernel.h"

const dn_sprite_kernel dn_sprite_kernel_avx2 = {0};

#endif
