/* The animator component plays a clip (dunlin/clips.h) on its entity's sprite, which it adds if
 * there is none.
 *
 *     dn_entity crab = DN_SPAWN(world, DN_VALUE(dn_transform, dn_transform_at(80, 60)),
 *                               DN_ANIMATOR(dn_asset("crab.clips.json"), "walk"));
 *     dn_animator_play(world, crab, "die");
 *
 * It writes the sprite's texture and source rectangle, and its pivot if the set has one: at the end
 * of each step, and at once when it is added, set or told to play. After any other change the new
 * frame is drawn straight away, also in a paused scene. */
#ifndef DUNLIN_ANIMATOR_H
#define DUNLIN_ANIMATOR_H

#include "dunlin/clips.h"
#include "dunlin/registry.h"

DN_BEGIN_API

/* Start from dn_animator_of. */
typedef struct dn_animator {
    dn_id clips;   /* the set */
    dn_id clip;    /* zero is the set's first */
    double time;   /* seconds into the frame; set it at first to start part-way through the clip */
    float speed;   /* 1 is as drawn; zero or less stands still */
    int32_t frame; /* a position in the clip, from zero */
    int32_t pass;  /* how often it has reached an end; an endless clip keeps only the direction */
    bool started;  /* false until its first step, which begins at the clip's opening frame */
    bool finished; /* it has made its last pass, and holds its frame */
    uint16_t shown_; /* a checksum of the frame that the last step put in the sprite */
} dn_animator;
DN_TYPE_DECLARE(dn_animator);

/* Posted on entering a frame that has an event, however briefly it is shown. */
typedef struct dn_frame_reached {
    dn_entity entity; /* it may be gone by the time this is heard */
    dn_id clip;
    dn_id name; /* of the event */
    int32_t frame;
    int32_t count; /* 1, unless one step held hundreds of laps and this stands for that many */
} dn_frame_reached;
DN_TYPE_DECLARE(dn_frame_reached);

/* Posted once, when the last frame of a clip's last pass has had its time. */
typedef struct dn_clip_finished {
    dn_entity entity;
    dn_id clip;
} dn_clip_finished;
DN_TYPE_DECLARE(dn_clip_finished);

/* An animator at the start of a clip, at normal speed. NULL is the set's first clip. */
dn_animator dn_animator_of(dn_id clips, const char *clip);

/* The same, as a value to spawn with. */
#define DN_ANIMATOR(clips, clip) DN_VALUE(dn_animator, dn_animator_of(clips, clip))

/* Switches clip, keeping the speed. A clip that is already playing carries on, so this can be
 * called on every step; one that has finished starts again. Refuses an entity without an animator.
 * A name that the set lacks is reported once, and the sprite stays as it is. */
bool dn_animator_play(dn_registry *world, dn_entity entity, const char *clip);

/* The same, but it always goes back to the start. */
bool dn_animator_restart(dn_registry *world, dn_entity entity, const char *clip);

/* dn_animator_play for a column, as in a parallel system. `clip` is from dn_id_of. The sprite's
 * fields follow at the end of the step. */
void dn_animator_switch(dn_animator *animator, dn_id clip);

/* As dn_clips_get_slice, for the frame that an animator shows: a hit box that moves, for instance.
 * The entity's flips, scale and rotation are not applied. */
bool dn_animator_get_slice(dn_assets *assets, const dn_animator *animator, const char *name,
                           dn_sheet_slice *slice);

DN_END_API

#endif
