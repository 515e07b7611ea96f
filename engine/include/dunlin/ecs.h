/* All of dunlin::ecs in one include: the registry, queries, systems, transforms and events. */
#ifndef DUNLIN_ECS_H
#define DUNLIN_ECS_H

#include "dunlin/defer.h"
#include "dunlin/event.h"
#include "dunlin/hierarchy.h"
#include "dunlin/hook.h"
#include "dunlin/list.h"
#include "dunlin/log.h"
#include "dunlin/query.h"
#include "dunlin/registry.h"
#include "dunlin/snapshot.h"
#include "dunlin/system.h"
#include "dunlin/transform.h"

#endif
