/* Optional values, for the fields of a desc or a style in which zero must not mean "the default",
 * such as a size that shrinks to nothing. Leave such a field out for its default, or give it a
 * value with DN_SOME. A bare value does not compile.
 *
 *     dn_text_style style = {.size = DN_SOME(32 * grown), .color = DN_SOME(ink)};
 *     image.size = DN_SOME((dn_vec2){width, height});
 *     image.size = DN_NONE(vec2); // the default again
 *     float size = DN_VALUE_OR(style.size, 16); */
#ifndef DUNLIN_OPTIONAL_H
#define DUNLIN_OPTIONAL_H

#include "dunlin/math.h"

/* C would put a bare value into the first members of a struct. Here those are pointers, one for
 * each number in the value, so ISO C forbids it. GCC before 14 and Clang before 15 only warn. */
#if defined(__GNUC__) && !defined(__cplusplus)
#pragma GCC diagnostic error "-Wint-conversion"
#endif

DN_BEGIN_API

typedef struct dn_optional_number {
    const char *given_[1];
    float value_;
} dn_optional_number;

typedef struct dn_optional_vec2 {
    const char *given_[2];
    dn_vec2 value_;
} dn_optional_vec2;

typedef struct dn_optional_range {
    const char *given_[2];
    dn_particle_range value_;
} dn_optional_range;

typedef struct dn_optional_rect {
    const char *given_[4];
    dn_rect value_;
} dn_optional_rect;

typedef struct dn_optional_edges {
    const char *given_[4];
    dn_edges value_;
} dn_optional_edges;

typedef struct dn_optional_color {
    const char *given_[4];
    dn_color value_;
} dn_optional_color;

static inline bool dn_any_given_(const char *const *given, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (given[i]) {
            return true;
        }
    }

    return false;
}

static inline bool dn_any_bit_set_(const void *value, size_t size) {
    unsigned bits = 0;

    for (size_t i = 0; i < size; i++) {
        bits |= ((const unsigned char *)value)[i];
    }

    return bits != 0;
}

/* No value. `kind` is number, vec2, range, rect, edges or color. */
#ifdef __cplusplus
#define DN_NONE(kind) (dn_optional_##kind{})
#else
#define DN_NONE(kind) ((dn_optional_##kind){.given_ = {NULL}})
#endif

#define DN_GIVEN_ ((const char *)INTPTR_MIN) // NOLINT(performance-no-int-to-ptr)

/* With -w, which silences the pragma too, those compilers put bare integers into the pointers after
 * all. They are read from there, since a size that quietly became zero would draw nothing. */
#define DN_BARE_(T, i) (T)(intptr_t) field.given_[i]
#define DN_FOUR_BARE_(T) DN_BARE_(T, 0), DN_BARE_(T, 1), DN_BARE_(T, 2), DN_BARE_(T, 3)

/* A file or a save holds only the value, which then counts as given unless it is zero. */
#define DN_OPTIONAL_FUNCTIONS_(kind, T, ...)                                                       \
    static inline dn_optional_##kind dn_some_##kind##_(T value) {                                  \
        return DN_LITERAL(dn_optional_##kind){{DN_GIVEN_}, value};                                 \
    }                                                                                              \
    static inline bool dn_has_##kind##_(dn_optional_##kind field) {                                \
        return dn_any_given_(field.given_, DN_COUNT_OF(field.given_)) ||                           \
               dn_any_bit_set_(&field.value_, sizeof field.value_);                                \
    }                                                                                              \
    static inline T dn_or_##kind##_(dn_optional_##kind field, T absent) {                          \
        if (field.given_[0] == DN_GIVEN_ || dn_any_bit_set_(&field.value_, sizeof field.value_)) { \
            return field.value_;                                                                   \
        }                                                                                          \
        return dn_has_##kind##_(field) ? DN_LITERAL(T){__VA_ARGS__} : absent;                      \
    }

DN_OPTIONAL_FUNCTIONS_(number, float, DN_BARE_(float, 0))
DN_OPTIONAL_FUNCTIONS_(vec2, dn_vec2, DN_BARE_(float, 0), DN_BARE_(float, 1))
DN_OPTIONAL_FUNCTIONS_(range, dn_particle_range, DN_BARE_(float, 0), DN_BARE_(float, 1))
DN_OPTIONAL_FUNCTIONS_(rect, dn_rect, DN_FOUR_BARE_(float))
DN_OPTIONAL_FUNCTIONS_(edges, dn_edges, DN_FOUR_BARE_(float))
DN_OPTIONAL_FUNCTIONS_(color, dn_color, DN_FOUR_BARE_(uint8_t))

static inline dn_optional_number dn_some_double_(double value) {
    return dn_some_number_((float)value);
}

DN_END_API

/* DN_SOME takes a number, a dn_vec2, a dn_particle_range, a dn_rect, a dn_edges or a dn_color. It
 * is a call, so in C it cannot initialise a static variable. DN_IS_SOME is whether a field has a
 * value, and DN_VALUE_OR is that value, or else its second argument. */
#ifdef __cplusplus
#define DN_OPTIONAL_OVERLOADS_(kind, T)                   \
    inline dn_optional_##kind dn_some_(T value) {         \
        return dn_some_##kind##_(value);                  \
    }                                                     \
    inline bool dn_has_(dn_optional_##kind field) {       \
        return dn_has_##kind##_(field);                   \
    }                                                     \
    inline T dn_or_(dn_optional_##kind field, T absent) { \
        return dn_or_##kind##_(field, absent);            \
    }

DN_OPTIONAL_OVERLOADS_(number, float)
DN_OPTIONAL_OVERLOADS_(vec2, dn_vec2)
DN_OPTIONAL_OVERLOADS_(range, dn_particle_range)
DN_OPTIONAL_OVERLOADS_(rect, dn_rect)
DN_OPTIONAL_OVERLOADS_(edges, dn_edges)
DN_OPTIONAL_OVERLOADS_(color, dn_color)

template <typename T> dn_optional_number dn_some_(T value) {
    return dn_some_(static_cast<float>(value));
}

#define DN_SOME(...) dn_some_(__VA_ARGS__)
#define DN_IS_SOME(field) dn_has_(field)
#define DN_VALUE_OR(field, ...) dn_or_(field, __VA_ARGS__)
#else
// clang-format off
#define DN_SOME(...)                            \
    _Generic((__VA_ARGS__),                     \
             dn_vec2: dn_some_vec2_,            \
             dn_particle_range: dn_some_range_, \
             dn_rect: dn_some_rect_,            \
             dn_edges: dn_some_edges_,          \
             dn_color: dn_some_color_,          \
             float: dn_some_number_,            \
             default: dn_some_double_)(__VA_ARGS__)

#define DN_IS_SOME(field)                      \
    _Generic((field),                          \
             dn_optional_vec2: dn_has_vec2_,   \
             dn_optional_range: dn_has_range_, \
             dn_optional_rect: dn_has_rect_,   \
             dn_optional_edges: dn_has_edges_, \
             dn_optional_color: dn_has_color_, \
             dn_optional_number: dn_has_number_)(field)

#define DN_VALUE_OR(field, ...)               \
    _Generic((field),                         \
             dn_optional_vec2: dn_or_vec2_,   \
             dn_optional_range: dn_or_range_, \
             dn_optional_rect: dn_or_rect_,   \
             dn_optional_edges: dn_or_edges_, \
             dn_optional_color: dn_or_color_, \
             dn_optional_number: dn_or_number_)(field, __VA_ARGS__)
// clang-format on
#endif

#endif
