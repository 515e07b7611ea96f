/* The campaign is the part of a game that outlasts its scenes: the app's state, the kept scenes,
 * and the seeds of the scenes to come. */
#ifndef DUNLIN_SCENE_CAMPAIGN_H
#define DUNLIN_SCENE_CAMPAIGN_H

#include "dunlin/random.h"
#include "dunlin/snapshot.h"
#include "scene/kept.h"

typedef struct dn_campaign {
    const dn_type *type; /* of the app's state, which is fully described; NULL if there is none */
    void *state;
    dn_registry *world; /* has no entities; holds the state's lists, and copies and saves it */
    dn_kept_scenes *kept;
    dn_random seeds;
    double play_seconds; /* for a list of slots; play never reads it, and going back keeps it */
} dn_campaign;

/* The events that wait on the app's `bus` have their lists in its pool. */
dn_campaign dn_campaign_create(const dn_type *type, uint64_t seed, const dn_bus *bus);
void dn_campaign_free(dn_campaign *campaign);

/* Call it as a tick begins. It frees the lists that neither the state nor an event holds. */
void dn_campaign_collect(dn_campaign *campaign);

/* For a new game. The seeds go on, so that it differs from the last. */
void dn_campaign_reset(dn_campaign *campaign);

/* Mixes the state and the kept scenes into a hash. A game that has neither adds nothing. */
bool dn_campaign_fold(const dn_campaign *campaign, uint64_t *hash);

/* Start it at zero. */
typedef struct dn_campaign_copy {
    dn_snapshot *state;
    dn_kept_scenes *kept;
    dn_random seeds;
} dn_campaign_copy;

/* Capturing reuses the copy's memory. Restoring leaves the state's unsaved members as they are. */
void dn_campaign_capture(const dn_campaign *campaign, dn_campaign_copy *copy);
void dn_campaign_restore(dn_campaign *campaign, const dn_campaign_copy *copy);
void dn_campaign_copy_free(dn_campaign_copy *copy);

#endif
