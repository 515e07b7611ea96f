/* Explaining a null entity by the name that was looked for in vain.
 *
 * A look-up that finds nothing has not failed, and a null handle cannot say where it came from. So
 * each thread notes its last miss, and says nothing of it until a null entity is used. */
#ifndef DUNLIN_ECS_MISSED_NAME_H
#define DUNLIN_ECS_MISSED_NAME_H

#include "dunlin/registry.h"

void dn_note_name_given(dn_id name);
void dn_note_name_missed(const dn_registry *world, const char *name);
void dn_forget_name_missed(const dn_registry *world);

/* A null entity was asked for a component, which is allowed. Warns if the name was surely a slip.
 */
void dn_note_null_look_up(const dn_registry *world);

/* Fails with "the entity is null", and with the last miss if it is still one. */
bool dn_fail_null_entity(const dn_registry *world);

/* For a crash: if the last miss was asked for a component, sets dn_error and returns true. */
bool dn_blame_missed_name(void);

/* Adds to dn_error the name that is nearest to `name`, if there is another, and returns false. */
bool dn_fail_with_nearest_name(const dn_registry *world, const char *name);

#endif
