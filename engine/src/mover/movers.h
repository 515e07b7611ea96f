/* What a scene calls to have movers. */
#ifndef DUNLIN_MOVER_MOVERS_H
#define DUNLIN_MOVER_MOVERS_H

#include "core/module.h"
#include "dunlin/mover.h"

extern const dn_module dn_mover_module;

#endif
