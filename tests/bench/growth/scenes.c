/* Kept scenes, and what must not grow with them. */
#include "growth.h"

static bool leave_kept(growth_run *run, int i) {
    return dn_scene_push(run->scene, run->scene->name, &(dn_change_desc){.key = growth_name(i)}) &&
           dn_scene_pop(run->scene, NULL) && growth_frame(run) &&
           dn_scene_is_kept(run->scene, growth_name(i));
}

static bool is_kept(growth_run *run, int i) {
    return dn_scene_is_kept(run->scene, growth_name(i)) && dn_scene_kept_key(run->scene, i);
}

static bool forget(growth_run *run, int i) {
    dn_scene_forget(run->scene, growth_name(i));
    return !dn_scene_is_kept(run->scene, growth_name(i));
}

static bool hash_and_capture(growth_run *run, int i) {
    dn_game_snapshot *snapshot = dn_game_snapshot_create();
    bool done = dn_game_hash(run->scene, &run->handles[0]) && dn_game_capture(run->scene, snapshot);

    (void)i;
    dn_game_snapshot_destroy(snapshot);
    return done;
}

const growth_case growth_scene_cases[] = {
    {"scene-keep", .each = leave_kept, .n = 50, .ordered = true},
    {"scene-is-kept", .add = leave_kept, .each = is_kept, .n = 50},
    {"scene-forget", .add = leave_kept, .each = forget, .n = 50},
    {"game-hash-capture", .add = leave_kept, .each = hash_and_capture, .n = 50, .fixed = 500},
    {0},
};
