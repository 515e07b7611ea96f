/* Cameras in a registry: finding what each follows, stepping them, and listing them for drawing. */
#include "render/camera/system.h"

#include "core/array.h"
#include "dunlin/ecs.h"
#include "render/camera/motion.h"
#include "transform/jump.h"

#include <limits.h>

/* Returns `target`, or NULL if the camera follows nothing. */
static const dn_camera_target *find_target(const dn_camera *camera, const dn_registry *world,
                                           dn_camera_target *target) {
    dn_affine start;

    if (!DN_GET(world, camera->follow, dn_transform)) {
        return NULL;
    }

    bool keeps_start = dn_world_affine_at_start(world, camera->follow, &start);
    *target = (dn_camera_target){dn_world_affine(world, camera->follow).origin, start.origin};

    if (!keeps_start && dn_entity_equal(camera->follow, camera->followed_) &&
        dn_watched_without_jump(world, camera->follow)) {
        target->start = camera->target_;
    }

    return target;
}

void dn_camera_begin_step(dn_camera *camera, dn_registry *world) {
    dn_camera_target target;

    dn_camera_begin(camera, find_target(camera, world, &target));

    if (dn_alive(world, camera->follow) && !DN_HAS(world, camera->follow, dn_previous_transform)) {
        dn_watch_for_jump(world, camera->follow);
    }
}

void dn_camera_step(dn_camera *camera, dn_registry *world, float dt) {
    dn_camera_target target;
    dn_camera_advance(camera, find_target(camera, world, &target), dt);
}

dn_camera dn_camera_as_shown(const dn_camera *camera, dn_registry *world) {
    dn_camera shown = *camera;
    dn_camera_target target;

    dn_camera_catch_up(&shown, find_target(camera, world, &target));
    return shown;
}

void dn_cameras_catch_up(dn_registry *world) {
    for (dn_iter it = DN_QUERY(world, DN_WRITE(dn_camera)); dn_iter_each(&it);) {
        dn_camera *camera = DN_ITEM_MUT(&it, dn_camera);
        *camera = dn_camera_as_shown(camera, world);
    }
}

static void begin_cameras(const dn_step *step) {
    dn_camera *cameras = DN_COLUMN_MUT(step->batch, dn_camera);

    for (size_t i = 0; i < step->batch->count; i++) {
        dn_camera_begin_step(&cameras[i], step->world);
    }
}

static void step_cameras(const dn_step *step) {
    dn_camera *cameras = DN_COLUMN_MUT(step->batch, dn_camera);

    for (size_t i = 0; i < step->batch->count; i++) {
        dn_camera_step(&cameras[i], step->world, step->dt);
    }
}

void dn_cameras_install(dn_registry *world) {
    dn_system_add(world, &(dn_system_desc){.name = "previous cameras",
                                           .run = begin_cameras,
                                           .phase = DN_PHASE_FIRST,
                                           .priority = INT_MIN,
                                           .query = {{DN_WRITE(dn_camera)}}});
    dn_system_add(world, &(dn_system_desc){.name = "cameras",
                                           .run = step_cameras,
                                           .phase = DN_PHASE_LAST,
                                           .priority = INT_MAX,
                                           .query = {{DN_WRITE(dn_camera)}}});
}

/* Ties go by entity, which unlike the query's order does not change. */
static bool is_drawn_after(const dn_listed_camera *a, const dn_listed_camera *b) {
    return a->camera.order != b->camera.order ? a->camera.order > b->camera.order
                                              : a->index > b->index;
}

/* Shellsort (Knuth, The Art of Computer Programming, vol. 3, 5.2.1), because qsort allocates. */
static void sort_cameras(dn_listed_camera *cameras, size_t count) {
    for (size_t gap = count; gap > 1;) {
        gap = gap < 5 ? 1 : gap * 5 / 11;

        for (size_t i = gap; i < count; i++) {
            for (size_t at = i; at >= gap && is_drawn_after(&cameras[at - gap], &cameras[at]);
                 at -= gap) {
                dn_listed_camera later = cameras[at - gap];

                cameras[at - gap] = cameras[at];
                cameras[at] = later;
            }
        }
    }
}

void dn_cameras_collect(dn_registry *world, const dn_camera *own, dn_listed_camera **list) {
    arrclear(*list);
    arrput(*list, ((dn_listed_camera){.camera = dn_camera_as_shown(own, world)}));

    for (dn_iter it = DN_QUERY(world, DN_READ(dn_camera)); dn_iter_each(&it);) {
        dn_listed_camera next = {dn_camera_as_shown(DN_ITEM(&it, dn_camera), world),
                                 it.entity.index};
        arrput(*list, next);
    }

    sort_cameras(*list + 1, arrlenu(*list) - 1);
}
