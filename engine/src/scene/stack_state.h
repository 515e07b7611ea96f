/* The inside of the stack, shared by this module's files. */
#ifndef DUNLIN_SCENE_STACK_STATE_H
#define DUNLIN_SCENE_STACK_STATE_H

#include "render/camera/system.h"
#include "save/save.h"
#include "scene/campaign.h"
#include "scene/stack.h"
#include "transform/jump.h"
#include "ui/host.h"

typedef struct dn_waiting_save {
    struct dn_live_scene *scene; /* that is entering or in a step; NULL if it waits for a change */
    char *slot;
    bool of_game; /* and not of the scene that asked, alone */
} dn_waiting_save;

typedef struct dn_live_scene {
    dn_scene scene; /* first, so that a dn_scene pointer converts to this */
    dn_scene_stack *stack;
    const dn_scene_desc *desc;
    uint64_t serial;   /* the same if a snapshot brings it back after it has left */
    uint64_t identity; /* unlike any other scene's in the process, for its snapshots to bear */
    char key[DN_SCENE_KEY_SIZE];
    int64_t ticks; /* in which it has stepped */

    dn_camera camera;
    dn_listed_camera *views; /* scratch, for drawing */
    dn_random random;
    dn_mouse_cursor first_cursor; /* as `enter` left it, so that new code can tell what play did */

    float step_credit;   /* the fraction of a step that its time scale has earned */
    float alpha;         /* how far through its last step it has been drawn */
    dn_pose_marks marks; /* the poses that its last step left */
    bool asked_for_change;
    bool had_input;
    bool stepping;
    bool has_entered;
    bool is_leaving;
} dn_live_scene;

typedef enum dn_request_kind {
    DN_REQUEST_PUSH,
    DN_REQUEST_POP,
    DN_REQUEST_REPLACE,
    DN_REQUEST_RESET,
    DN_REQUEST_NEW_GAME,
    DN_REQUEST_LOAD,
} dn_request_kind;

typedef struct dn_request {
    dn_request_kind kind;
    const dn_scene_desc *target; /* NULL for a pop */
    uint64_t asker;              /* the serial of the scene that asked, or zero */
    uint64_t replaced; /* the serial of a scene that a waiting push is about to cover, or zero */
    uint64_t turn;     /* the stack's, when it was made */
    const dn_type *value_type;
    void *value;
    bool has_own_value; /* rather than the type's defaults */
    char key[DN_SCENE_KEY_SIZE];
    dn_transition transition;
    dn_optional_number transition_seconds;
    dn_assets *assets; /* the target's, from when its preload starts */
    struct dn_saved_game *load;
} dn_request;

/* Counted in ticks, so that it ends on the same tick at any frame rate. */
typedef struct dn_running_transition {
    dn_transition kind;
    int ticks_done;
    int ticks;      /* zero when none is running */
    bool is_unseen; /* it came from a snapshot, which has no picture of the old scenes */
} dn_running_transition;

typedef struct dn_loading {
    int ticks; /* for which the first change has waited; zero when it is not waiting */
    float progress;
} dn_loading;

struct dn_scene_stack {
    dn_scene_stack_desc shared;
    dn_scene_desc **descs; /* of every scene that the game has registered */

    dn_live_scene *scenes[DN_SCENE_LIMIT];
    int count;
    dn_live_scene *arriving; /* by a change, from its `enter` until it is on the stack */
    uint64_t last_serial;
    uint64_t identity; /* as a scene's */
    dn_campaign campaign;
    struct dn_save_queue *save_queue;
    dn_waiting_save *waiting_saves;

    uint64_t advances; /* grows whenever a scene steps or the stack changes */
    int calls;         /* into scenes, that have not returned */
    bool is_restoring; /* a snapshot of the game */
    bool is_retaking;  /* a tick that did not use the user folder; see app/retake.h */

    dn_request *changes;
    uint64_t turn; /* counts ticks and updates together */
    dn_running_transition transition;
    dn_loading loading;
    dn_ui_activity activity;
    bool waits_for_loads;
    int failures;
    uint64_t file_uses; /* counts what has gone to or come from the user folder */
    float time;         /* of the last frame, for a still to match it */

    dn_vec2 pointer; /* these two are of the last tick, for a scene that enters */
    uint8_t pads;
};

/* One scene. It takes over `assets` and `args`. */
dn_live_scene *dn_live_scene_create(dn_scene_stack *stack, const dn_scene_desc *desc,
                                    dn_assets *assets, void *args);
void dn_live_scene_destroy(dn_live_scene *live);
void dn_live_scene_call(dn_live_scene *live, dn_scene_fn *hook);

/* Destroys all but its assets, and returns those. */
dn_assets *dn_live_scene_dismantle(dn_live_scene *live);

/* Calls `enter`, and then gives it `save` unless that is NULL. After a failure, only destroy it. */
bool dn_live_scene_enter(dn_live_scene *live, dn_save *save);

/* What follows that: the game's migration and `loaded` for a save, and likewise on failure. */
bool dn_live_scene_finish_load(dn_live_scene *live, dn_save *save);

/* Calls `resume`. */
void dn_live_scene_resume(dn_live_scene *live, dn_value result);

/* A number for a scene or a stack to bear. Only the main thread may ask. */
uint64_t dn_new_identity(void);

/* Feed its input first. */
void dn_live_scene_tick(dn_live_scene *live, bool has_input, bool runs);
void dn_live_scene_update(dn_live_scene *live, float seconds);
void dn_live_scene_draw(dn_live_scene *live, float alpha, bool runs);

/* Notes the poses, so that what is written before the next step is drawn as a jump. */
void dn_live_scene_mark_poses(dn_live_scene *live);

/* Brings world transforms and cameras up to date with what was changed after the systems. Each tick
 * ends with this, so that play finds them the same whether or not a frame has been drawn since. */
void dn_live_scene_catch_up(dn_live_scene *live);

/* Takes a new screen size. A camera that filled the screen goes on filling it. */
void dn_scene_follow_screen(dn_scene *scene, dn_vec2 screen);

/* Gives a scene a snapshot of itself, or of the scene whose place it takes, and calls no hook of
 * the scene's. Fails if the registry does not take it. */
bool dn_live_scene_put_back(dn_live_scene *live, const dn_snapshot *snapshot);

/* The same, and then calls `restored`. */
bool dn_live_scene_rewind(dn_live_scene *live, const dn_snapshot *snapshot);

/* Copies a key, which may be NULL, or fails. */
bool dn_copy_key(char to[DN_SCENE_KEY_SIZE], const char *key);

/* Fails if one of the lowest `count` scenes has the key. */
bool dn_scene_stack_check_key_free(const dn_scene_stack *stack, const char *key, int count);

/* Adds a scene to a set, under its key. Fails, naming the scene. */
bool dn_live_scene_keep_in(dn_live_scene *live, dn_kept_scenes **kept);

/* Keeps the scenes from `first` up that have a key. Fails, naming the scene. */
bool dn_scene_stack_keep_from(dn_scene_stack *stack, int first);

/* Takes the scene that a change's key names out of the kept ones. It leaves `save` zero if there is
 * none, and to be freed either way. */
bool dn_scene_stack_take_kept(dn_scene_stack *stack, const dn_request *change, dn_save *save);

/* Counts from the bottom. Negative if the scene is not on the stack. */
int dn_scene_stack_place_of(const dn_scene_stack *stack, uint64_t serial);

/* The lowest scene that does each thing; the count if none does. */
int dn_scene_stack_lowest_ticking(const dn_scene_stack *stack);
int dn_scene_stack_lowest_drawn(const dn_scene_stack *stack);
int dn_scene_stack_lowest_with_input(const dn_scene_stack *stack);

/* A UI that stops getting events would otherwise keep its hover, or a button held down. */
void dn_scene_stack_cancel_covered_uis(dn_scene_stack *stack);

/* Fails with NULL, suggesting the nearest name. */
const dn_scene_desc *dn_scene_stack_find_scene(const dn_scene_stack *stack, const char *name);

void dn_scene_stack_add_commands(dn_scene_stack *stack);
void dn_scene_stack_add_keep_commands(dn_scene_stack *stack);
void dn_scene_stack_add_sequence_commands(dn_scene_stack *stack);

/* Lets its sequences reach its UI, its state and the commands. */
void dn_live_scene_set_stage(dn_live_scene *live);

/* As dn_scene_hash, but mixes the state into what `hash` holds. */
bool dn_live_scene_fold(const dn_live_scene *live, uint64_t *hash);

/* A change's value, for dn_free: NULL without a type, and the defaults without data. */
void *dn_copy_argument(const dn_type *type, const void *data);

/* Posts dn_error as a dn_scene_failed. `name` may be NULL. */
void dn_scene_stack_post_failure(const dn_scene_stack *stack, const char *name);

/* Logs and posts dn_error as the failure of a change to that scene, and returns false. */
bool dn_scene_stack_report_failure(dn_scene_stack *stack, const char *name);

/* Queues a change whose arguments are written as FIELD=VALUE, and its key as @KEY. */
bool dn_scene_stack_request_with_text(dn_scene_stack *stack, dn_request_kind kind, const char *name,
                                      const char *const *args, int arg_count);

/* Starts to load what a scene's desc lists. */
void dn_preload_scene(const dn_scene_desc *desc, dn_assets *assets);

/* Makes the assets of a scene that enters with no change of its own, and waits for that list. */
dn_assets *dn_scene_stack_load_assets(const dn_scene_stack *stack, const dn_scene_desc *desc);

void dn_scene_stack_apply_changes(dn_scene_stack *stack);
void dn_scene_stack_drop_changes(dn_scene_stack *stack, size_t first);

/* Calls `leave` on the top scenes, and destroys them, until `count` are left. */
void dn_scene_stack_shrink(dn_scene_stack *stack, int count, bool app_ends);

/* Puts the scenes that a function enters, and pushes, in place of those above the lowest `stay`.
 * The function may replace the campaign too. The old scenes leave afterwards: they see the old
 * campaign, and cannot change the new one. If it fails, all stays as it was. */
bool dn_scene_stack_start_over(dn_scene_stack *stack, int stay, dn_request *change,
                               bool (*enter_scenes)(dn_scene_stack *stack, dn_request *change));

/* The transition that a change asks for, which may be none. */
dn_running_transition dn_transition_for(const dn_scene_stack *stack, const dn_request *change);

/* Whether the picture is still mostly of the old scenes. */
bool dn_transition_is_early(const dn_running_transition *transition);

/* Draws the scenes as they are now into the renderer's kept picture. */
void dn_scene_stack_keep_still(dn_scene_stack *stack);

#endif
