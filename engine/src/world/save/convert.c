#include "world/save/convert.h"

#include "core/array.h"
#include "core/field.h"
#include "core/utf8.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* Any integer of either signedness. */
typedef struct whole {
    uint64_t bits;
    bool negative;
} whole;

bool dn_saved_field_is_possible(const dn_saved_field *saved) {
    size_t size = saved->size;

    switch (saved->kind) {
    case DN_KIND_TEXT:
        return size == 0;
    case DN_KIND_BOOL:
    case DN_KIND_INT:
    case DN_KIND_UINT:
    case DN_KIND_ENUM:
        return size == 1 || size == 2 || size == 4 || size == 8;
    case DN_KIND_FLOAT:
        return size == sizeof(float) || size == sizeof(double);
    case DN_KIND_COLOR:
        return size == sizeof(dn_color);
    case DN_KIND_ENTITY:
    case DN_KIND_ID:
    case DN_KIND_ASSET:
        return size == sizeof(uint64_t);
    default:
        return false;
    }
}

static bool is_id(dn_field_kind kind) {
    return kind == DN_KIND_ID || kind == DN_KIND_ASSET;
}

static bool is_whole(dn_field_kind kind) {
    return kind == DN_KIND_BOOL || kind == DN_KIND_INT || kind == DN_KIND_UINT ||
           kind == DN_KIND_ENUM;
}

static dn_loss worse(dn_loss a, dn_loss b) {
    return a > b ? a : b;
}

static dn_loss store_real(double number, const dn_field *leaf, void *at) {
    if (leaf->size == sizeof(double)) {
        *(double *)at = number;
        return DN_LOSS_NONE;
    }

    if (isfinite(number) && fabs(number) > FLT_MAX) {
        return DN_LOSS_ALL;
    }

    *(float *)at = (float)number;
    return *(float *)at == number || isnan(number) ? DN_LOSS_NONE : DN_LOSS_SOME;
}

static dn_loss store_whole_as_real(whole number, const dn_field *leaf, void *at) {
    uint64_t magnitude = number.negative ? 0 - number.bits : number.bits;
    double real = (double)magnitude;
    bool exact = real < 0x1p64 && (uint64_t)real == magnitude;

    return worse(store_real(number.negative ? -real : real, leaf, at),
                 exact ? DN_LOSS_NONE : DN_LOSS_SOME);
}

static dn_loss store_whole(whole number, const dn_field *leaf, void *at) {
    if (leaf->kind == DN_KIND_FLOAT) {
        return store_whole_as_real(number, leaf, at);
    }

    if (!is_whole(leaf->kind)) {
        return DN_LOSS_ALL;
    }

    /* It fits if it reads back the same. */
    uint64_t trial = 0;
    dn_field_set_int(leaf, &trial, (int64_t)number.bits);
    int64_t read = dn_field_get_int(leaf, &trial);

    bool fits = (uint64_t)read == number.bits &&
                (leaf->kind == DN_KIND_INT && read < 0) == number.negative &&
                (leaf->kind != DN_KIND_BOOL || number.bits <= 1);
    if (fits) {
        dn_field_set_int(leaf, at, read);
    }

    return fits ? DN_LOSS_NONE : DN_LOSS_ALL;
}

static whole whole_of(const dn_saved_field *saved, uint64_t bits) {
    uint64_t sign = UINT64_C(1) << (saved->size * 8 - 1);
    bool negative = saved->kind == DN_KIND_INT && (bits & sign) != 0;

    return (whole){negative ? bits | ~(sign - 1) : bits, negative};
}

static dn_loss convert_real(const dn_saved_field *saved, uint64_t bits, const dn_field *leaf,
                            void *at) {
    if (leaf->kind == DN_KIND_FLOAT && leaf->size == saved->size) {
        dn_field_set_int(leaf, at, (int64_t)bits);
        return DN_LOSS_NONE;
    }

    union {
        float narrow;
        double wide;
    } stored;
    dn_field_set_int(&(dn_field){.size = saved->size}, &stored, (int64_t)bits);
    double number = saved->size == sizeof(float) ? stored.narrow : stored.wide;

    if (leaf->kind == DN_KIND_FLOAT) {
        return store_real(number, leaf, at);
    }

    double nearest = round(number);
    if (!(nearest >= -0x1p63 && nearest < 0x1p64)) {
        return DN_LOSS_ALL;
    }

    whole rounded = {nearest < 0 ? (uint64_t)(int64_t)nearest : (uint64_t)nearest, nearest < 0};
    return worse(store_whole(rounded, leaf, at), nearest == number ? DN_LOSS_NONE : DN_LOSS_SOME);
}

static dn_loss store_choice(const char *name, const dn_field *leaf, void *at) {
    for (uint64_t i = 0; leaf->names[i]; i++) {
        if (strcmp(leaf->names[i], name) == 0) {
            return store_whole((whole){i, false}, leaf, at);
        }
    }

    return DN_LOSS_ALL;
}

/* One member may be described as an ID in one version of a game, and as a number in another. */
static bool is_same_id(const dn_saved_field *saved, const dn_field *leaf) {
    return is_id(saved->kind)
               ? is_id(leaf->kind) || dn_field_is_wide_integer(leaf->kind, leaf->size)
               : is_id(leaf->kind) && dn_field_is_wide_integer(saved->kind, saved->size);
}

dn_loss dn_convert_bits(const dn_saved_field *saved, uint64_t bits, const dn_field *leaf,
                        void *at) {
    if (saved->kind == DN_KIND_FLOAT) {
        return convert_real(saved, bits, leaf, at);
    }

    if (leaf->kind == DN_KIND_ENUM && bits < arrlenu(saved->names)) {
        return store_choice(saved->names[bits], leaf, at);
    }

    if (is_same_id(saved, leaf)) {
        dn_field_set_int(leaf, at, (int64_t)bits);
        return DN_LOSS_NONE;
    }

    if (is_whole(saved->kind)) {
        return store_whole(whole_of(saved, bits), leaf, at);
    }

    if (saved->kind != leaf->kind) {
        return DN_LOSS_ALL;
    }

    if (leaf->kind == DN_KIND_ENTITY) {
        *(dn_entity *)at = (dn_entity){(uint32_t)bits, (uint32_t)(bits >> 32)};
    } else {
        *(dn_color *)at = (dn_color){(uint8_t)bits, (uint8_t)(bits >> 8), (uint8_t)(bits >> 16),
                                     (uint8_t)(bits >> 24)};
    }

    return DN_LOSS_NONE;
}

dn_loss dn_convert_text(const char *text, const dn_field *leaf, void *at) {
    if (leaf->kind != DN_KIND_TEXT) {
        return DN_LOSS_ALL;
    }

    return dn_utf8_copy(at, leaf->size, text) ? DN_LOSS_NONE : DN_LOSS_SOME;
}
