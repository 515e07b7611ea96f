#include "scene/campaign.h"

#include "core/field.h"
#include "core/type_hash.h"
#include "core/walk.h"
#include "dunlin/memory.h"
#include "ecs/lists.h"
#include "ecs/snapshot/snapshot.h"
#include "event/pending.h"

static void *make_defaults(const dn_type *type) {
    void *value = type ? dn_alloc(type->size) : NULL;

    if (value) {
        dn_type_init(type, value);
    }

    return value;
}

dn_campaign dn_campaign_create(const dn_type *type, uint64_t seed, const dn_bus *bus) {
    dn_campaign campaign = {
        .type = type,
        .state = make_defaults(type),
        .world = dn_registry_create(NULL),
        .seeds = {seed},
    };

    campaign.world->list_bus = bus;
    if (type) {
        dn_pool_keep(campaign.world->pool, type, campaign.state);
    }

    return campaign;
}

void dn_campaign_free(dn_campaign *campaign) {
    dn_kept_release(campaign->kept);
    dn_registry_destroy(campaign->world);
    dn_free(campaign->state);
}

void dn_campaign_collect(dn_campaign *campaign) {
    dn_lists_collect(campaign->world);
}

void dn_campaign_reset(dn_campaign *campaign) {
    void *defaults = make_defaults(campaign->type);

    if (defaults) {
        dn_copy_fields(campaign->type, campaign->state, defaults);
    }

    dn_free(defaults);
    dn_kept_assign(&campaign->kept, NULL);
    campaign->play_seconds = 0;
}

bool dn_campaign_fold(const dn_campaign *campaign, uint64_t *hash) {
    if (dn_kept_at(campaign->kept, 0)) {
        *hash = dn_hash_word(*hash, dn_kept_hash(campaign->kept));
    }

    return !campaign->type ||
           dn_pool_hash(campaign->world->pool, campaign->type, campaign->state, hash);
}

void dn_campaign_capture(const dn_campaign *campaign, dn_campaign_copy *copy) {
    const dn_type *type = campaign->type;

    copy->state = copy->state ? copy->state : dn_snapshot_create();
    dn_snapshot_list(copy->state, campaign->world, __func__);

    if (type) {
        dn_snapshot_add(copy->state, DN_RUNS_SCENE,
                        dn_run_of(type->name, type, campaign->state, 1));
    }

    dn_snapshot_seal(copy->state);
    dn_kept_assign(&copy->kept, campaign->kept);
    copy->seeds = campaign->seeds;
}

/* The events that wait are no part of a copy, so their lists must outlast the pool's restoring. */
static void restore_pool(dn_registry *world, const dn_snapshot *snapshot) {
    dn_value event;

    for (size_t i = 0; (event = dn_bus_pending(world->list_bus, i)).type; i++) {
        if (event.data) {
            dn_pool_keep(world->pool, event.type, (void *)event.data);
        }
    }

    dn_snapshot_apply(snapshot, world, __func__);

    for (size_t i = 0; (event = dn_bus_pending(world->list_bus, i)).type; i++) {
        dn_pool_forget(world->pool, event.data);
    }
}

void dn_campaign_restore(dn_campaign *campaign, const dn_campaign_copy *copy) {
    restore_pool(campaign->world, copy->state);

    if (campaign->type) {
        dn_copy_fields(campaign->type, campaign->state, copy->state->runs[DN_RUNS_SCENE][0].data);
    }

    dn_kept_assign(&campaign->kept, copy->kept);
    campaign->seeds = copy->seeds;
}

void dn_campaign_copy_free(dn_campaign_copy *copy) {
    dn_snapshot_destroy(copy->state);
    dn_kept_release(copy->kept);
}
