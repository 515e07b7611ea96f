/* Refusing a call that can be misused in several ways, with the one cause that applies:
 *
 *     if (DN_REFUSED_NULL(app) || DN_REFUSED(app->stepping, "a frame is running")) {
 *         return false;
 *     }
 *
 * Each is true if it has refused. Those that end in _FOR do so on behalf of `call`. */
#ifndef DUNLIN_CORE_CAUSES_H
#define DUNLIN_CORE_CAUSES_H

#include "core/refuse.h"

#define DN_REFUSED_FOR(call, applies, ...) ((applies) && (dn_refuse(call, __VA_ARGS__), true))
#define DN_REFUSED(applies, ...) DN_REFUSED_FOR(__func__, applies, __VA_ARGS__)

#define DN_REFUSED_NULL_FOR(call, pointer) DN_REFUSED_FOR(call, !(pointer), "%s is NULL", #pointer)
#define DN_REFUSED_NULL(pointer) DN_REFUSED_NULL_FOR(__func__, pointer)

#endif
