/* The animator component, and the calls that change its clip. */
#include "dunlin/animator.h"

#include "animation/clips.h"
#include "core/refuse.h"
#include "ecs/guard.h"

DN_TYPE_DEFINE(dn_animator,
               DN_FIELDS(DN_ASSET_FIELD(dn_animator, clips, DN_CLIPS_KIND),
                         DN_ID_FIELD(dn_animator, clip), DN_FIELD(dn_animator, time),
                         DN_FIELD(dn_animator, speed), DN_FIELD(dn_animator, frame),
                         DN_FIELD(dn_animator, pass), DN_FIELD(dn_animator, started),
                         DN_FIELD(dn_animator, finished), DN_FIELD(dn_animator, shown_)),
               DN_DEFAULTS(dn_animator, {.speed = 1}));

DN_TYPE_DEFINE(dn_frame_reached,
               DN_FIELDS(DN_FIELD(dn_frame_reached, entity), DN_ID_FIELD(dn_frame_reached, clip),
                         DN_ID_FIELD(dn_frame_reached, name), DN_FIELD(dn_frame_reached, frame),
                         DN_FIELD(dn_frame_reached, count)));

DN_TYPE_DEFINE(dn_clip_finished,
               DN_FIELDS(DN_FIELD(dn_clip_finished, entity), DN_ID_FIELD(dn_clip_finished, clip)));

dn_animator dn_animator_of(dn_id clips, const char *clip) {
    return (dn_animator){.clips = clips, .clip = dn_id_of(clip), .speed = 1};
}

static bool is_playing(const dn_animator *animator, dn_id clip) {
    return animator->clip == clip && !animator->finished;
}

static dn_animator at_start_of(const dn_animator *animator, dn_id clip) {
    return (dn_animator){.clips = animator->clips, .clip = clip, .speed = animator->speed};
}

void dn_animator_switch(dn_animator *animator, dn_id clip) {
    if (!animator) {
        dn_refuse(__func__, "the animator is NULL");
    } else if (!is_playing(animator, clip)) {
        *animator = at_start_of(animator, clip);
    }
}

static const dn_animator *animator_of(const dn_registry *world, dn_entity entity,
                                      const char *call) {
    dn_record record;
    if (!dn_check_registry(world, call) || !dn_check_entity(world, entity, &record, call)) {
        return NULL;
    }

    const dn_animator *animator = DN_GET(world, entity, dn_animator);
    if (!animator) {
        dn_refuse(call, "entity %u has no dn_animator", entity.index);
    }

    return animator;
}

bool dn_animator_play(dn_registry *world, dn_entity entity, const char *clip) {
    const dn_animator *animator = animator_of(world, entity, __func__);
    if (!animator) {
        return false;
    }

    return is_playing(animator, dn_id_hash(clip)) || dn_animator_restart(world, entity, clip);
}

bool dn_animator_restart(dn_registry *world, dn_entity entity, const char *clip) {
    const dn_animator *animator = animator_of(world, entity, __func__);
    if (!animator) {
        return false;
    }

    return DN_SET(world, entity, dn_animator, at_start_of(animator, dn_id_of(clip)));
}
