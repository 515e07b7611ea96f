#include "core/field.h"

#include "dunlin/log.h"

#include "core/float_bits.h"
#include "core/min_max.h"

#include <float.h>
#include <math.h>
#include <string.h>

typedef union integer {
    uint8_t u8;
    uint16_t u16;
    uint32_t u32;
    int16_t i16;
    int32_t i32;
    int64_t i64;
} integer;

static bool is_signed(const dn_field *field) {
    return dn_encoding_of(field) == DN_ENCODING_SIGNED;
}

static bool is_real(const dn_field *field) {
    return dn_encoding_of(field) == DN_ENCODING_REAL;
}

int64_t dn_field_get_int(const dn_field *field, const void *at) {
    integer stored = {.i64 = 0};
    memcpy(&stored, at, field->size);

    switch (field->size) {
    case 1:
        return is_signed(field) && stored.u8 > INT8_MAX ? stored.u8 - 256 : stored.u8;
    case 2:
        return is_signed(field) ? stored.i16 : stored.u16;
    case 4:
        return is_signed(field) ? (int64_t)stored.i32 : (int64_t)stored.u32;
    default:
        return stored.i64;
    }
}

void dn_field_set_int(const dn_field *field, void *at, int64_t value) {
    integer stored = {.i64 = value};

    if (field->size == 1) {
        stored.u8 = (uint8_t)value;
    } else if (field->size == 2) {
        stored.u16 = (uint16_t)value;
    } else if (field->size == 4) {
        stored.u32 = (uint32_t)value;
    }

    memcpy(at, &stored, field->size);
}

/* The least and greatest doubles that the field's C type can hold. */
static void type_limits(const dn_field *field, double *low, double *high) {
    if (is_real(field)) {
        *high = field->size == sizeof(float) ? FLT_MAX : DBL_MAX;
        *low = -*high;
        return;
    }

    double span = ldexp(1, (int)field->size * 8 - is_signed(field));

    *low = is_signed(field) ? -span : 0;
    *high = floor(nextafter(span, 0));
}

double dn_field_get_number(const dn_field *field, const void *at) {
    if (is_real(field)) {
        return field->size == sizeof(float) ? *(const float *)at : *(const double *)at;
    }

    int64_t bits = dn_field_get_int(field, at);
    return is_signed(field) ? (double)bits : (double)(uint64_t)bits;
}

void dn_field_set_number(const dn_field *field, void *at, double value) {
    double low;
    double high;
    type_limits(field, &low, &high);
    value = dn_fmin_double(dn_fmax_double(value, low), high);

    if (is_signed(field)) {
        dn_field_set_int(field, at, (int64_t)dn_round_double(value));
    } else if (!is_real(field)) {
        dn_field_set_int(field, at, (int64_t)(uint64_t)dn_round_double(value));
    } else if (field->size == sizeof(float)) {
        *(float *)at = (float)value;
    } else {
        *(double *)at = value;
    }
}

bool dn_field_check_range(const dn_field *field, double value) {
    double low;
    double high;
    type_limits(field, &low, &high);

    if (dn_field_has_range(field)) {
        low = dn_fmax_double(low, field->min);
        high = field->max > field->min ? dn_fmin_double(high, field->max) : high;
    }

    /* The largest 64-bit integers round up as doubles, and floats compare at their own precision.
     */
    bool is_float = is_real(field) && field->size == sizeof(float);
    bool rounds_up = is_signed(field) && value == 0x1p63 && high == nextafter(0x1p63, 0);
    bool inside = is_float ? (float)value >= (float)low && (float)value <= (float)high
                           : value >= low && (value <= high || rounds_up);

    return inside || dn_fail("%.10g is outside the range %.10g to %.10g", value, low, high);
}

size_t dn_field_text_length(const dn_field *field, const char *at) {
    const char *end = memchr(at, '\0', field->size);
    return end ? (size_t)(end - at) : field->size;
}
