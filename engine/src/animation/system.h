/* The systems and hooks that play animators. */
#ifndef DUNLIN_ANIMATION_SYSTEM_H
#define DUNLIN_ANIMATION_SYSTEM_H

#include "core/module.h"

extern const dn_module dn_animation_module;

#endif
