/* What every public header needs: the standard types, C linkage, and the few macros whose C and
 * C++ forms differ. */
#ifndef DUNLIN_BASE_H
#define DUNLIN_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* CHANGELOG.md says what each version changes for a program. */
#define DN_VERSION_MAJOR 1
#define DN_VERSION_MINOR 1
#define DN_VERSION_PATCH 0

/* What lies between DN_BEGIN_API and DN_END_API has C linkage, and is all that a shared Dunlin
 * exports. */
#if defined(__GNUC__) && !defined(_WIN32)
#define DN_BEGIN_EXPORTS_ _Pragma("GCC visibility push(default)")
#define DN_END_EXPORTS_ _Pragma("GCC visibility pop")
#else
#define DN_BEGIN_EXPORTS_
#define DN_END_EXPORTS_
#endif

#ifdef __cplusplus
#define DN_BEGIN_API DN_BEGIN_EXPORTS_ extern "C" {
#define DN_END_API \
    }              \
    DN_END_EXPORTS_
#else
#define DN_BEGIN_API DN_BEGIN_EXPORTS_
#define DN_END_API DN_END_EXPORTS_
#endif

/* Has the compiler check a printf-style format, given the positions of it and its arguments. */
#if defined(__MINGW32__) && !defined(__clang__)
#define DN_PRINTF(format_at, values_at) __attribute__((format(gnu_printf, format_at, values_at)))
#elif defined(__GNUC__)
#define DN_PRINTF(format_at, values_at) __attribute__((format(printf, format_at, values_at)))
#else
#define DN_PRINTF(format_at, values_at)
#endif

#define DN_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* DN_LITERAL(T){...} is a struct value.
 * DN_ADDRESS(T, value) points to a temporary T, given as an expression or in braces.
 * DN_ARRAY(T, ...) points to a temporary array of T.
 * Temporaries last at least until the end of the statement. */
#ifdef __cplusplus
template <typename T> const T *dn_address_of_(const T &value) {
    return &value;
}

template <typename T, size_t N> const T *dn_array_of_(const T (&items)[N]) {
    return items;
}

template <typename T, size_t N> char (&dn_byte_for_each_(const T (&items)[N]))[N];

#define DN_LITERAL(T) T
#define DN_ADDRESS(T, ...) dn_address_of_<T>(__VA_ARGS__)
#define DN_ARRAY(T, ...) dn_array_of_<T>({__VA_ARGS__})
#define DN_ARRAY_COUNT_(T, ...) sizeof(dn_byte_for_each_<T>({__VA_ARGS__}))
#else
#define DN_LITERAL(T) (T)
#define DN_ADDRESS(T, ...) ((const T[1]){__VA_ARGS__})
#define DN_ARRAY(T, ...) ((const T[]){__VA_ARGS__})
#define DN_ARRAY_COUNT_(T, ...) (sizeof((const T[]){__VA_ARGS__}) / sizeof(T))
#endif

#endif
