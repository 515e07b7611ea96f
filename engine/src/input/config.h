/* Controls in JSON: the game's config, and the player's changes to it. */
#ifndef DUNLIN_INPUT_CONFIG_H
#define DUNLIN_INPUT_CONFIG_H

#include "data/json.h"
#include "dunlin/controls.h"

/* Defines the actions of a config's "input" section, which may be absent. On failure it defines
 * none. */
bool dn_controls_read_config(dn_controls *controls, const dn_json *section);

/* Replaces the player's changes with saved ones, which may be absent. A binding that cannot be read
 * is warned of, and its slot has the default. Changes to an action that is not defined take effect
 * if it ever is. Fails, changing nothing, if `saved` is not a set of changes at all. */
bool dn_controls_read_changes(dn_controls *controls, const dn_json *saved);

/* Returns a new reference: `stored`, which may be NULL, with the slots that have been rebound since
 * the changes were read or marked as saved. All else in it stays, understood or not. */
json_t *dn_controls_merge_changes(const dn_controls *controls, json_t *stored);
void dn_controls_mark_saved(dn_controls *controls);

/* Rises with each rebinding or reset: when it has, the changes need saving. */
uint64_t dn_controls_change_count(const dn_controls *controls);

#endif
