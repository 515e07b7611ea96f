/* The workings of the macros in list.h. Names that end in an underscore are not part of the API. */
#ifndef DUNLIN_DETAIL_LIST_MACROS_H
#define DUNLIN_DETAIL_LIST_MACROS_H

#include "dunlin/list.h"

static inline dn_pool *dn_pool_of_(dn_pool *pool) {
    return pool;
}

// clang-format off
#ifdef __cplusplus

static inline dn_pool *dn_pool_of_(const dn_registry *world) {
    return dn_registry_pool(world);
}

#define DN_POOL_(owner) dn_pool_of_(owner)
#define DN_POINTER_(T, pointer) std::add_pointer_t<T>{pointer}
#define DN_CONST_POINTER_(T, pointer) std::add_pointer_t<const T>{pointer}

#else

#define DN_POOL_(owner) _Generic(owner, dn_pool *: dn_pool_of_, \
    dn_registry *: dn_registry_pool, const dn_registry *: dn_registry_pool)(owner)

/* A pointer of the wrong type would only be warned of. */
#define DN_POINTER_(T, pointer) _Generic(pointer, T *: pointer)
#define DN_CONST_POINTER_(T, pointer) _Generic(pointer, T *: pointer, const T *: pointer)

#endif
// clang-format on

#define DN_WRITABLE_(T, value) DN_POINTER_(T, &(value))

#define DN_LIST_ITEM_(list) __typeof__(*(list).item_)
#define DN_LIST_ARRAY_(list, items) DN_CONST_POINTER_(DN_LIST_ITEM_(list), (items))

#define DN_LIST_TO_READ_(owner, list) DN_POOL_(owner), &(list).handle_, sizeof(DN_LIST_ITEM_(list))
#define DN_LIST_TO_CHANGE_(owner, list) \
    DN_POOL_(owner), DN_WRITABLE_(dn_list_handle, (list).handle_), sizeof(DN_LIST_ITEM_(list))

#endif
