/* Type descriptions. A plain struct is described once, and can then be a component, an event, a
 * scene's state or the contents of a JSON file.
 *
 *     typedef struct Health { float hp, max; } Health;
 *     DN_TYPE_DECLARE(Health);                                  // in a header
 *     DN_TYPE_DEFINE(Health, DN_FIELDS(DN_FIELD(Health, hp),    // in one source file
 *                                      DN_FIELD(Health, max, .min = 1, .max = 999)));
 *
 * A type's identity is its name. Fields are optional, but data files and state hashes see only the
 * fields described. To be saved, a type lists each of its members in DN_FIELDS or DN_UNSAVED. */
#ifndef DUNLIN_TYPE_H
#define DUNLIN_TYPE_H

#include "dunlin/entity.h"
#include "dunlin/id.h"
#include "dunlin/math.h"

DN_BEGIN_API

typedef struct dn_type dn_type;
typedef struct dn_delivery dn_delivery;

typedef enum dn_field_kind {
    DN_KIND_BOOL = 1,
    DN_KIND_INT = 2,   /* signed, of 1, 2, 4 or 8 bytes */
    DN_KIND_UINT = 3,  /* unsigned, likewise */
    DN_KIND_FLOAT = 4, /* float or double */
    DN_KIND_VEC2 = 5,
    DN_KIND_RECT = 6,
    DN_KIND_COLOR = 7,
    DN_KIND_ENTITY = 8,
    DN_KIND_TEXT = 9, /* a char array that holds a terminated UTF-8 string */
    DN_KIND_ID = 10,
    DN_KIND_ASSET = 11,
    DN_KIND_ENUM = 12,
    DN_KIND_STRUCT = 13,
    DN_KIND_STRING = 14, /* a dn_string */
    DN_KIND_LIST = 15,   /* a DN_LIST */
} dn_field_kind;

/* What a DN_LIST holds in place of its items. See list.h. */
typedef struct dn_list_handle {
    uint32_t block_;
    uint32_t size_;
    uint64_t stamp_;
} dn_list_handle;

/* Text of any length. See list.h. */
typedef struct dn_string {
    dn_list_handle handle_;
} dn_string;

/* The macros below fill the first part. The rest are options to give them, in this order. */
typedef struct dn_field {
    const char *name;
    size_t offset;
    size_t size;  /* of one element */
    size_t count; /* elements, if the field is an array; otherwise zero */
    dn_field_kind kind;
    const dn_type *type;      /* of a struct */
    const char *const *names; /* of an enum's values 0, 1, 2..., ending in NULL */
    const char *asset_kind;   /* of an asset, such as "texture" */

    /* What a data file may hold. Both zero is no limit, and `max` counts only if above `min`. */
    double min, max;
    const char *former_name; /* still accepted in data files */
    bool translate;          /* its texts are for the player, so `dunlin strings` gathers them */
    bool takes_auto_;        /* its floats may hold DN_AUTO_, which is written "auto" */

    /* The macros fill these for a list. Its `type`, `names`, `asset_kind` and range are then those
     * of its items. */
    dn_field_kind item_kind;
    size_t item_size;
} dn_field;

/* Where a member lies in its struct. DN_MEMBER makes one. */
typedef struct dn_member {
    size_t offset;
    size_t size;
} dn_member;

/* DN_TYPE_DEFINE fills the first part. The rest are options to give it, in this order. */
struct dn_type {
    const char *name;
    size_t size; /* zero for a tag */
    size_t align;
    /* Calls an event listener through its own signature. */
    void (*deliver_)(void (*listener)(void), const void *event, dn_delivery *delivery);

    const dn_field *fields;   /* see DN_FIELDS; ends with a field that has no name */
    const void *defaults;     /* see DN_DEFAULTS; NULL means all zero */
    bool sparse;              /* as a component: cheap to add and remove, slower to iterate */
    bool transient;           /* derived or cosmetic: left out of state hashes */
    const char *former_name;  /* still accepted in prefabs and saves */
    const dn_member *unsaved; /* see DN_UNSAVED; ends with a member that has no size */

    /* Of a table component with a `keeps_zeros`: unless that is set, gives the fields that are zero
     * their defaults, and sets it. A registry calls it on each value that is added or set. */
    void (*complete_)(void *value);

    /* Zeroes the bytes of a value that belong to no member. NULL if the compiler cannot tell. */
    void (*clear_padding_)(void *value);
};

/* A value with its type. NULL data stands for the type's defaults. */
typedef struct dn_value {
    const dn_type *type;
    const void *data;
} dn_value;

/* A length that the engine works out. To arithmetic, such as a tween's, it is as good as zero. */
#define DN_AUTO_ 1e-30f

/* For a rate or a speed that nothing is to hold back. It is finite, so that files can hold it. */
#define DN_NO_LIMIT 1e9f

/* The description of T. */
#define DN_TYPE(T) (&dn_type_of_##T)

/* A temporary T, from braces or an expression: DN_VALUE(Health, {.hp = 5}). */
#define DN_VALUE(T, ...) (DN_LITERAL(dn_value){DN_TYPE(T), DN_ADDRESS(T, __VA_ARGS__)})

/* A T with its default value, or a tag. */
#define DN_DEFAULT(T) (DN_LITERAL(dn_value){DN_TYPE(T), NULL})

#define DN_TYPE_DECLARE(T) DN_EXTERN_ const dn_type dn_type_of_##T

/* DN_TYPE_DEFINE(T, options...) */
#define DN_TYPE_DEFINE(...) DN_TYPE_DEFINE_(__VA_ARGS__, )

/* A tag is a type with no data. DN_TAG_DEFINE(T, options...) */
#define DN_TAG_DECLARE(T) \
    typedef struct T T;   \
    DN_TYPE_DECLARE(T)
#define DN_TAG_DEFINE(...) DN_TAG_DEFINE_(__VA_ARGS__, )

/* Options for DN_TYPE_DEFINE: the fields below, and the value that a T starts from. */
#define DN_FIELDS(...) DN_FIELDS_(__VA_ARGS__)
#define DN_DEFAULTS(T, ...) DN_DEFAULTS_(T, __VA_ARGS__)

/* An option for DN_TYPE_DEFINE: the members that are left out of the fields on purpose, such as a
 * pointer or a cache. Snapshots copy them; saves, JSON, hashes and the inspector pass over them.
 *
 *     DN_UNSAVED(DN_MEMBER(Engine, hum), DN_MEMBER(Engine, label)) */
#define DN_UNSAVED(...) DN_UNSAVED_(__VA_ARGS__)
#define DN_MEMBER(T, member) \
    { offsetof(T, member), sizeof(DN_MEMBER_(T, member)) }

/* Each takes (T, member, options...). DN_FIELD serves bools, numbers, vectors, rectangles, colours,
 * entities, char arrays and dn_strings, and DN_ARRAY_FIELD serves arrays of those. DN_ID_FIELD
 * serves a dn_id or an array of them. A macro does not compile for any other member. */
#define DN_FIELD(...) DN_FIELD_(__VA_ARGS__, )
#define DN_ARRAY_FIELD(...) DN_ARRAY_FIELD_(__VA_ARGS__, )
#define DN_ID_FIELD(...) DN_ID_FIELD_(__VA_ARGS__, )

/* (T, member, "texture", options...): a dn_id made by dn_asset, or an array of them. */
#define DN_ASSET_FIELD(...) DN_ASSET_FIELD_(__VA_ARGS__, )

/* (T, member, names, options...): an enum, an integer that holds one, or an array of either. */
#define DN_ENUM_FIELD(...) DN_ENUM_FIELD_(__VA_ARGS__, )

/* (T, member, MemberType, options...): a described struct, or an array of them. */
#define DN_STRUCT_FIELD(...) DN_STRUCT_FIELD_(__VA_ARGS__, )

/* The same for a DN_LIST (list.h), or an array of lists. Choose by what its items are. */
#define DN_LIST_FIELD(...) DN_LIST_FIELD_(__VA_ARGS__, )
#define DN_ID_LIST_FIELD(...) DN_ID_LIST_FIELD_(__VA_ARGS__, )
#define DN_ASSET_LIST_FIELD(...) DN_ASSET_LIST_FIELD_(__VA_ARGS__, )
#define DN_ENUM_LIST_FIELD(...) DN_ENUM_LIST_FIELD_(__VA_ARGS__, )
#define DN_STRUCT_LIST_FIELD(...) DN_STRUCT_LIST_FIELD_(__VA_ARGS__, )

/* Finds a field by name, or by a path into structs, arrays, vectors, rectangles and colours, such
 * as "guns[1].aim.x". Writes it to `found`, with its offset counted from the start of `type`.
 * Fails, suggesting the nearest name, if there is none. The items of a list have no such offset. */
bool dn_type_find_field(const dn_type *type, const char *path, dn_field *found);

/* Gives `value` the type's defaults. */
void dn_type_init(const dn_type *type, void *value);

/* Folds a value into `hash`, field by field, so that padding has no effect. Fails, naming the type,
 * if it has data but no described fields. For a value with lists, use dn_pool_hash. */
bool dn_type_hash(const dn_type *type, const void *value, uint64_t *hash);

DN_END_API

#include "dunlin/detail/type_macros.h"

#endif
