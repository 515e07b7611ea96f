/* Whether a type's description accounts for all of its struct, so that saving it loses nothing. */
#ifndef DUNLIN_CORE_TYPE_SAVED_H
#define DUNLIN_CORE_TYPE_SAVED_H

#include "dunlin/type.h"

/* Fails, naming the type and the offset, if it or a struct within it has a member that is neither
 * a field nor declared as unsaved. A transient type without fields passes: none of it is saved. */
bool dn_type_check_saved(const dn_type *type);

/* The same, but it and each struct within it must have a field, even if they are transient. */
bool dn_type_check_saved_whole(const dn_type *type);

#endif
