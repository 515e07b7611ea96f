/* Converting a saved number, choice or text to the kind and size that its field has today. */
#include "save/convert.h"

#include "core/array.h"
#include "core/float_bits.h"
#include "core/list_field.h"
#include "core/utf8.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* Any integer of either signedness. */
typedef struct whole {
    uint64_t bits;
    bool negative;
} whole;

bool dn_saved_field_is_possible(const dn_field *saved) {
    bool is_power_of_two = (saved->size & (saved->size - 1)) == 0;

    return dn_encoding_of(saved) == DN_ENCODING_CHARS || dn_form_of(saved) == DN_FORM_LIST
               ? saved->size == 0
               : is_power_of_two && (dn_kind_of(saved)->sizes & saved->size) != 0;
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

static whole read_whole(const dn_field *field, const void *at) {
    int64_t bits = dn_field_get_int(field, at);
    return (whole){(uint64_t)bits, dn_encoding_of(field) == DN_ENCODING_SIGNED && bits < 0};
}

static dn_loss store_whole(whole number, const dn_field *leaf, void *at) {
    if (dn_encoding_of(leaf) == DN_ENCODING_REAL) {
        return store_whole_as_real(number, leaf, at);
    }

    if (!dn_field_is_integer(leaf)) {
        return DN_LOSS_ALL;
    }

    /* It fits if it reads back the same. */
    uint64_t trial = 0;
    dn_field_set_int(leaf, &trial, (int64_t)number.bits);
    whole read = read_whole(leaf, &trial);

    bool fits = read.bits == number.bits && read.negative == number.negative &&
                (dn_form_of(leaf) != DN_FORM_FLAG || number.bits <= 1);
    if (fits) {
        dn_field_set_int(leaf, at, (int64_t)read.bits);
    }

    return fits ? DN_LOSS_NONE : DN_LOSS_ALL;
}

static dn_loss store_rounded(double number, const dn_field *leaf, void *at) {
    double nearest = dn_round_double(number);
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
static bool is_same_id(const dn_field *one, const dn_field *other) {
    return dn_encoding_of(one) == DN_ENCODING_ID &&
           (dn_encoding_of(other) == DN_ENCODING_ID || dn_field_is_wide_integer(other));
}

dn_loss dn_convert_bits(const dn_field *saved, uint64_t bits, const dn_field *leaf, void *at) {
    if (leaf->names && bits < arrlenu(saved->names)) {
        return store_choice(saved->names[bits], leaf, at);
    }

    /* A flag is always checked, since only 0 and 1 are safe to read as a bool. */
    bool is_unchanged =
        saved->kind == leaf->kind && saved->size == leaf->size && dn_form_of(leaf) != DN_FORM_FLAG;

    if (is_unchanged || is_same_id(saved, leaf) || is_same_id(leaf, saved)) {
        dn_field_set_int(leaf, at, (int64_t)bits);
        return DN_LOSS_NONE;
    }

    max_align_t stored;
    dn_field_set_int(saved, &stored, (int64_t)bits);

    if (dn_field_is_integer(saved)) {
        return store_whole(read_whole(saved, &stored), leaf, at);
    }

    if (dn_encoding_of(saved) != DN_ENCODING_REAL) {
        return DN_LOSS_ALL;
    }

    double number = dn_field_get_number(saved, &stored);
    return dn_encoding_of(leaf) == DN_ENCODING_REAL ? store_real(number, leaf, at)
                                                    : store_rounded(number, leaf, at);
}

dn_loss dn_convert_text(dn_pool *pool, const char *text, const dn_field *leaf, void *at) {
    if (leaf->kind == DN_KIND_STRING) {
        return dn_string_make(pool, at, text, strlen(text)) ? DN_LOSS_NONE : DN_LOSS_ALL;
    }

    if (dn_encoding_of(leaf) != DN_ENCODING_CHARS) {
        return DN_LOSS_ALL;
    }

    return dn_utf8_copy(at, leaf->size, text) ? DN_LOSS_NONE : DN_LOSS_SOME;
}
