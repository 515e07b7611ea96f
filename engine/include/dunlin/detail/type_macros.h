/* The workings of the macros in type.h. Names that end in an underscore are not part of the API. */
#ifndef DUNLIN_DETAIL_TYPE_MACROS_H
#define DUNLIN_DETAIL_TYPE_MACROS_H

#include "dunlin/type.h"

#define DN_MEMBER_(T, member) (((T *)0)->member)

// clang-format off
#ifdef __cplusplus

#include <array>
#include <type_traits>

template <typename M> constexpr dn_field_kind dn_kind_of_() {
    if constexpr (std::is_same_v<M, bool>) { return DN_KIND_BOOL; }
    else if constexpr (std::is_same_v<M, float> || std::is_same_v<M, double>) { return DN_KIND_FLOAT; }
    else if constexpr (std::is_integral_v<M> && sizeof(M) <= sizeof(int64_t)) {
        /* A plain char is signed on x86 and not on Arm, and a save must load on both. */
        return std::is_signed_v<M> || std::is_same_v<M, char> ? DN_KIND_INT : DN_KIND_UINT;
    }
    else if constexpr (std::is_same_v<M, dn_vec2>) { return DN_KIND_VEC2; }
    else if constexpr (std::is_same_v<M, dn_rect>) { return DN_KIND_RECT; }
    else if constexpr (std::is_same_v<M, dn_color>) { return DN_KIND_COLOR; }
    else if constexpr (std::is_same_v<M, dn_entity>) { return DN_KIND_ENTITY; }
    else if constexpr (std::is_same_v<M, dn_string>) { return DN_KIND_STRING; }
    else {
        static_assert(std::is_same_v<M, char[sizeof(M)]>, "DN_FIELD cannot describe this member");
        return DN_KIND_TEXT;
    }
}

/* What is left of a type without its array dimensions. */
template <typename M> struct dn_item_ { using type = M; };
template <typename M, size_t N> struct dn_item_<M[N]> : dn_item_<M> {};
template <typename M, size_t N> struct dn_item_<std::array<M, N>> : dn_item_<M> {};

template <typename M> constexpr size_t dn_integer_size_ =
    std::is_integral_v<M> || std::is_enum_v<M> ? sizeof(M) : 0;

#define DN_TYPE_OF_(member) std::remove_reference_t<decltype(member)>
#define DN_ITEM_OF_(member) dn_item_<DN_TYPE_OF_(member)>::type

#define DN_EXTERN_ extern "C"
#define DN_ALIGN_OF_(T) alignof(T)
#define DN_REQUIRE_PLAIN_(T) static_assert(std::is_trivially_copyable_v<T>, #T " must be plain data");
#define DN_CHECKED_(value, holds, message) [] { static_assert(holds, message); return value; }()
#define DN_KIND_OF_(member) dn_kind_of_<DN_TYPE_OF_(member)>()
#define DN_ITEM_KIND_OF_(member) DN_CHECKED_(DN_KIND_OF_(member[0]), \
    !std::is_pointer_v<DN_TYPE_OF_(member)>, "DN_ARRAY_FIELD cannot describe a pointer")
#define DN_HOLDS_(member, M) (std::is_same_v<DN_ITEM_OF_(member), dn_item_<M>::type>)
#define DN_INTEGER_SIZE_(member) dn_integer_size_<DN_ITEM_OF_(member)>
#define DN_FIRST_LIST_(member) ((DN_ITEM_OF_(member) *)0)
#define DN_IS_(value, M) (std::is_same_v<DN_TYPE_OF_(value), M>)
#define DN_LIST_(Item, ...) [] { static const Item items[] = {__VA_ARGS__, {}}; return items; }()
#define DN_DEFAULTS_(T, ...) .defaults = [] { static const T value = __VA_ARGS__; return &value; }()

#else

/* `dims` is empty for a lone value and [] for an array, and `item` is one value of the member. */
#define DN_KIND_WITH_(member, dims, item) _Generic(&(member),                                     \
    bool (*)dims: DN_KIND_BOOL,                                                                   \
    signed char (*)dims: DN_KIND_INT, unsigned char (*)dims: DN_KIND_UINT,                        \
    short (*)dims: DN_KIND_INT, unsigned short (*)dims: DN_KIND_UINT,                             \
    int (*)dims: DN_KIND_INT, unsigned (*)dims: DN_KIND_UINT,                                     \
    long (*)dims: DN_KIND_INT, unsigned long (*)dims: DN_KIND_UINT,                               \
    long long (*)dims: DN_KIND_INT, unsigned long long (*)dims: DN_KIND_UINT,                     \
    float (*)dims: DN_KIND_FLOAT, double (*)dims: DN_KIND_FLOAT,                                  \
    dn_vec2 (*)dims: DN_KIND_VEC2, dn_rect (*)dims: DN_KIND_RECT,                                 \
    dn_color (*)dims: DN_KIND_COLOR, dn_entity (*)dims: DN_KIND_ENTITY,                           \
    dn_string (*)dims: DN_KIND_STRING, char (*)dims[sizeof(item)]: DN_KIND_TEXT)

#define DN_SIZED_(I) I *: sizeof(I), I (*)[]: sizeof(I)

#define DN_EXTERN_ extern
#define DN_ALIGN_OF_(T) _Alignof(T)
#define DN_REQUIRE_PLAIN_(T)
#define DN_CHECKED_(value, holds, message) \
    _Generic((struct { _Static_assert(holds, message); char unused; } *)0, default: value)
#define DN_KIND_OF_(member) DN_KIND_WITH_(member, , member)
#define DN_ITEM_KIND_OF_(member) DN_KIND_WITH_(member, [], member[0])
/* An M, or an array of them with one or two dimensions. */
#define DN_HOLDS_(member, M) \
    _Generic(&(member), M *: 1, M (*)[]: 1, default: _Generic(member, M (*)[]: 1, default: 0))
/* An enum matches the integer type that it is stored as. */
#define DN_INTEGER_SIZE_(member) _Generic(&(member),                                              \
    DN_SIZED_(bool), DN_SIZED_(char), DN_SIZED_(signed char), DN_SIZED_(unsigned char),           \
    DN_SIZED_(short), DN_SIZED_(unsigned short), DN_SIZED_(int), DN_SIZED_(unsigned),             \
    DN_SIZED_(long), DN_SIZED_(unsigned long), DN_SIZED_(long long),                              \
    DN_SIZED_(unsigned long long), default: 0)
/* A pointer to a lone list, or to the first of an array. The comma makes an array decay. */
#define DN_FIRST_LIST_(member) \
    _Generic(&(member), __typeof__((void)0, member) *: &(member), default: member)
#define DN_IS_(value, M) _Generic(&(value), M *: 1, default: 0)
#define DN_LIST_(Item, ...) (const Item[]){__VA_ARGS__, {0}}
#define DN_DEFAULTS_(T, ...) .defaults = &(const T)__VA_ARGS__

#endif

/* GCC 12 clears the wrong bytes after a long array of structs, except within a union. There it
 * writes a store for each gap, so to keep compiling quick the function is neither optimised nor
 * instrumented, and very large types go without. */
#if defined(__GNUC__) && !defined(__clang__) && __GNUC__ >= 11
#define DN_KNOWS_PADDING_(T) (sizeof(T) <= 65536)
#define DN_PADDING_FUNCTION_(T)                                                     \
    __attribute__((optimize("O0"), no_sanitize("address", "undefined", "thread")))  \
    static void dn_clear_padding_##T(void *dn_bytes_) {                             \
        union dn_whole_ { T value; } *dn_value_ = (union dn_whole_ *)dn_bytes_;     \
        DN_KNOWS_PADDING_(T) ? __builtin_clear_padding(dn_value_) : (void)dn_value_;\
    }
#define DN_PADDING_OPTION_(T) .clear_padding_ = DN_KNOWS_PADDING_(T) ? dn_clear_padding_##T : NULL
#else
#define DN_PADDING_FUNCTION_(T)
#define DN_PADDING_OPTION_(T)
#endif

#define DN_FIELDS_(...) .fields = DN_LIST_(dn_field, __VA_ARGS__)
#define DN_UNSAVED_(...) .unsaved = DN_LIST_(dn_member, __VA_ARGS__)

#define DN_DESCRIBE_(T, bytes, alignment, ...)                                                    \
    static void dn_deliver_##T(void (*listener)(void), const void *event, dn_delivery *delivery) {\
        ((void (*)(const T *, dn_delivery *))listener)((const T *)event, delivery);               \
    }                                                                                             \
    DN_TYPE_DECLARE(T);                                                                           \
    const dn_type dn_type_of_##T = {                                                              \
        .name = #T, .size = bytes, .align = alignment, .deliver_ = dn_deliver_##T, __VA_ARGS__}

/* The options are empty or end in a comma. */
#define DN_TYPE_DEFINE_(T, ...)                  \
    DN_REQUIRE_PLAIN_(T) DN_PADDING_FUNCTION_(T) \
    DN_DESCRIBE_(T, sizeof(T), DN_ALIGN_OF_(T), __VA_ARGS__ DN_PADDING_OPTION_(T))

#define DN_TAG_DEFINE_(T, ...) typedef struct T T; DN_DESCRIBE_(T, 0, 1, __VA_ARGS__)

#define DN_ELEMENTS_(T, member, bytes) \
    .name = #member, .offset = offsetof(T, member), .size = bytes, \
    .count = sizeof(DN_MEMBER_(T, member)) > (bytes) ? sizeof(DN_MEMBER_(T, member)) / (bytes) : 0

#define DN_KIND_IF_HOLDS_(T, member, M, kind_value) .kind = DN_CHECKED_(kind_value, \
    DN_HOLDS_(DN_MEMBER_(T, member), M), #T "." #member " is not a " #M " or an array of them")

#define DN_FIELD_(T, member, ...)                                                           \
    {.name = #member, .offset = offsetof(T, member), .size = sizeof(DN_MEMBER_(T, member)), \
     .kind = DN_KIND_OF_(DN_MEMBER_(T, member)), __VA_ARGS__}

#define DN_ARRAY_FIELD_(T, member, ...)                          \
    {DN_ELEMENTS_(T, member, sizeof(DN_MEMBER_(T, member)[0])),  \
     .kind = DN_ITEM_KIND_OF_(DN_MEMBER_(T, member)), __VA_ARGS__}

#define DN_ID_FIELD_(T, member, ...)         \
    {DN_ELEMENTS_(T, member, sizeof(dn_id)), \
     DN_KIND_IF_HOLDS_(T, member, dn_id, DN_KIND_ID), __VA_ARGS__}

#define DN_ASSET_FIELD_(T, member, kind_name, ...) \
    {DN_ELEMENTS_(T, member, sizeof(dn_id)),       \
     DN_KIND_IF_HOLDS_(T, member, dn_id, DN_KIND_ASSET), .asset_kind = kind_name, __VA_ARGS__}

#define DN_ENUM_FIELD_(T, member, value_names, ...)                                       \
    {DN_ELEMENTS_(T, member, DN_INTEGER_SIZE_(DN_MEMBER_(T, member))),                    \
     .kind = DN_CHECKED_(DN_KIND_ENUM, DN_INTEGER_SIZE_(DN_MEMBER_(T, member)) != 0,      \
                         #T "." #member " is not an enum, an integer or an array of them"), \
     .names = value_names, __VA_ARGS__}

#define DN_STRUCT_FIELD_(T, member, M, ...) \
    {DN_ELEMENTS_(T, member, sizeof(M)),    \
     DN_KIND_IF_HOLDS_(T, member, M, DN_KIND_STRUCT), .type = DN_TYPE(M), __VA_ARGS__}

#define DN_LISTED_(T, member) DN_FIRST_LIST_(DN_MEMBER_(T, member))->item_[0]

#define DN_LISTS_(T, member) DN_ELEMENTS_(T, member, sizeof(dn_list_handle)),                  \
    .kind = DN_CHECKED_(DN_KIND_LIST, DN_ALIGN_OF_(__typeof__(DN_LISTED_(T, member))) <= 16,   \
                        "the items of " #T "." #member " are aligned to more than 16 bytes")

#define DN_ITEMS_(T, member, kind_value) \
    .item_kind = kind_value, .item_size = sizeof(DN_LISTED_(T, member))

#define DN_ITEMS_IF_(T, member, M, kind_value) DN_ITEMS_(T, member, DN_CHECKED_(kind_value, \
    DN_IS_(DN_LISTED_(T, member), M), #T "." #member " is not a list of " #M))

#define DN_LIST_FIELD_(T, member, ...) \
    {DN_LISTS_(T, member), __VA_ARGS__ DN_ITEMS_(T, member, DN_KIND_OF_(DN_LISTED_(T, member)))}

#define DN_ID_LIST_FIELD_(T, member, ...) \
    {DN_LISTS_(T, member), __VA_ARGS__ DN_ITEMS_IF_(T, member, dn_id, DN_KIND_ID)}

#define DN_ASSET_LIST_FIELD_(T, member, kind_name, ...) \
    {DN_LISTS_(T, member), .asset_kind = kind_name,     \
     __VA_ARGS__ DN_ITEMS_IF_(T, member, dn_id, DN_KIND_ASSET)}

#define DN_ENUM_LIST_FIELD_(T, member, value_names, ...)                                      \
    {DN_LISTS_(T, member), .names = value_names, __VA_ARGS__ DN_ITEMS_(T, member, DN_CHECKED_(\
     DN_KIND_ENUM, DN_INTEGER_SIZE_(DN_LISTED_(T, member)) == sizeof(DN_LISTED_(T, member)),  \
     #T "." #member " is not a list of enums or integers"))}

#define DN_STRUCT_LIST_FIELD_(T, member, M, ...) \
    {DN_LISTS_(T, member), .type = DN_TYPE(M),   \
     __VA_ARGS__ DN_ITEMS_IF_(T, member, M, DN_KIND_STRUCT)}
// clang-format on

#endif
