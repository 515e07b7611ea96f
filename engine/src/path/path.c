/* A path's points lie in a linked list of components, so that any number of them is plain data.
 * Each piece begins with the last point of the one before, and so holds whole segments.
 *
 * As in a skip list, a piece also has a jump pointer, `skip_`, to the one `skipped_` pieces on.
 * The jumps have the sizes of a skew binary number's digits, so any piece is reached in a
 * logarithmic number of moves (Myers, "An Applicative Random-Access Stack", 1983). */
#include "path/path.h"

#include "core/array.h"
#include "core/refuse.h"
#include "dunlin/defer.h"
#include "dunlin/hook.h"
#include "ecs/guard.h"

#include <math.h>

enum {
    SEGMENTS = DN_PATH_PIECE_ - 1 /* in a piece */
};

DN_TYPE_DEFINE(dn_path,
               DN_FIELDS(DN_FIELD(dn_path, length),
                         DN_FIELD(dn_path, count, .max = DN_PATH_POINT_LIMIT + 1),
                         DN_FIELD(dn_path, closed), DN_FIELD(dn_path, continues),
                         DN_FIELD(dn_path, owner_), DN_FIELD(dn_path, next_),
                         DN_ARRAY_FIELD(dn_path, points_), DN_ARRAY_FIELD(dn_path, distances_),
                         DN_FIELD(dn_path, skip_), DN_FIELD(dn_path, skipped_)));

/* Not finite if any point is not. */
static double measure(const dn_vec2 *points, size_t count, size_t total) {
    double length = dn_vec2_distance(points[0], points[0]);

    for (size_t i = 1; i < total; i++) {
        length += dn_vec2_distance(points[i - 1], points[i % count]);
    }

    return length;
}

/* Gives a piece the points from `first` on, and adds their length to `distance`. */
static void fill_piece(dn_path *piece, const dn_vec2 *points, size_t count, size_t first,
                       double *distance) {
    size_t last = (size_t)piece->count - 1;

    for (size_t i = 0; i < DN_PATH_PIECE_; i++) {
        piece->points_[i] = points[(first + i < last ? first + i : last) % count];
        *distance += i > 0 ? dn_vec2_distance(piece->points_[i - 1], piece->points_[i]) : 0;
        piece->distances_[i] = (float)*distance;
    }
}

/* Where the next piece's jump and the one after it are equal, a piece's jump takes in both. */
static void link_piece(dn_registry *world, dn_entity entity, dn_entity next) {
    dn_path *piece = DN_MUT(world, entity, dn_path);
    const dn_path *second = DN_GET(world, next, dn_path);
    const dn_path *third = second ? DN_GET(world, second->skip_, dn_path) : NULL;
    bool merges = third && third->skipped_ == second->skipped_;

    if (piece) {
        piece->next_ = next;
        piece->skip_ = merges ? third->skip_ : next;
        piece->skipped_ = merges ? 2 * third->skipped_ + 1 : 1;
    }
}

static dn_entity spawn_pieces(dn_registry *world, dn_path piece, const dn_vec2 *points,
                              size_t count) {
    dn_entity *pieces = NULL;
    double distance = 0;

    for (size_t first = 0; first == 0 || first + 1 < (size_t)piece.count; first += SEGMENTS) {
        fill_piece(&piece, points, count, first, &distance);
        dn_entity added = dn_spawn(world, &(dn_value){DN_TYPE(dn_path), &piece}, 1);

        arrput(pieces, added);
        piece.owner_ = pieces[0];
        piece.continues = true;
    }

    for (size_t i = arrlenu(pieces); i-- > 1;) {
        link_piece(world, pieces[i - 1], pieces[i]);
    }

    arrfree(pieces);
    return piece.owner_;
}

dn_entity dn_path_spawn(dn_registry *world, const dn_vec2 *points, int count, bool closed) {
    if (!dn_begin_change(world, __func__, "dn_defer_call")) {
        return DN_NO_ENTITY;
    }

    if (!points || count <= 0 || count > DN_PATH_POINT_LIMIT) {
        (void)DN_REFUSE("a path has from 1 to %d points", DN_PATH_POINT_LIMIT);
        return DN_NO_ENTITY;
    }

    size_t total = (size_t)count + closed;
    dn_path path = {(float)measure(points, (size_t)count, total), (int)total, .closed = closed};

    if (!isfinite(path.length)) {
        (void)DN_REFUSE("the points and the length of a path must be finite");
        return DN_NO_ENTITY;
    }

    return spawn_pieces(world, path, points, (size_t)count);
}

const dn_path *dn_path_get(const dn_registry *world, dn_entity path) {
    const dn_path *found = world ? DN_GET(world, path, dn_path) : NULL;
    return found && !found->continues ? found : NULL;
}

/* The piece that a jump leads to, if it passes fewer than `segments`; else NULL. */
static const dn_path *jump_from(const dn_registry *world, const dn_path *piece, int segments) {
    bool fits = piece->skipped_ > 1 && piece->skipped_ <= (segments - 1) / SEGMENTS;
    return fits ? DN_GET(world, piece->skip_, dn_path) : NULL;
}

dn_vec2 dn_path_point(const dn_registry *world, dn_entity path, int index) {
    const dn_path *piece = dn_path_get(world, path);

    if (!piece || index < 0 || index >= piece->count) {
        return (dn_vec2){0, 0};
    }

    while (piece && index > SEGMENTS) {
        const dn_path *far = jump_from(world, piece, index);

        index -= (far ? piece->skipped_ : 1) * SEGMENTS;
        piece = far ? far : DN_GET(world, piece->next_, dn_path);
    }

    return piece ? piece->points_[index] : (dn_vec2){0, 0};
}

float dn_path_confine(const dn_path *path, float distance) {
    if (path->closed && path->length > 0) {
        distance = fmodf(distance, path->length);
        distance += distance < 0 ? path->length : 0;
    }

    return distance > 0 ? dn_fmin(distance, path->length) : 0;
}

/* Segments of no length are passed over, so that there is always a heading. */
static bool ends_before(float end, float distance) {
    return end < distance || end == 0;
}

dn_path_sample dn_path_sample_at(const dn_registry *world, const dn_path *path, float distance) {
    const dn_path *piece = path;
    distance = dn_path_confine(path, distance);

    for (int left = path->count - 1;
         left > SEGMENTS && ends_before(piece->distances_[SEGMENTS], distance);) {
        const dn_path *far = jump_from(world, piece, left);
        bool jumps = far && ends_before(far->distances_[0], distance);
        const dn_path *next = jumps ? far : DN_GET(world, piece->next_, dn_path);

        left -= (jumps ? piece->skipped_ : 1) * SEGMENTS;
        piece = next ? next : piece;
    }

    int end = 1;
    while (end < SEGMENTS && ends_before(piece->distances_[end], distance)) {
        end++;
    }

    dn_vec2 from = piece->points_[end - 1];
    dn_vec2 to = piece->points_[end];
    dn_vec2 heading = dn_vec2_normalize(dn_vec2_sub(to, from));
    dn_vec2 ahead = dn_vec2_scale(heading, distance - piece->distances_[end - 1]);

    return (dn_path_sample){distance < piece->distances_[end] ? dn_vec2_add(from, ahead) : to,
                            heading};
}

dn_vec2 dn_path_at(const dn_registry *world, dn_entity path, float distance) {
    const dn_path *found = dn_path_get(world, path);
    return found ? dn_path_sample_at(world, found, distance).position : (dn_vec2){0, 0};
}

static void drop_pieces(const dn_hook_call *call) {
    const dn_path *path = dn_path_get(call->world, call->entity);
    dn_entity at = path ? path->next_ : DN_NO_ENTITY;

    for (int left = path ? path->count : 0; left > 0; left -= SEGMENTS) {
        /* A cloned path links to the original's pieces, which are not its own. */
        const dn_path *piece = DN_GET(call->world, at, dn_path);
        if (!piece || !dn_entity_equal(piece->owner_, call->entity)) {
            return;
        }

        dn_defer_destroy(call->world, at);
        at = piece->next_;
    }
}

static void install(dn_registry *world, const dn_module_setup *setup) {
    (void)setup;
    dn_hook_add(world, &(dn_hook_desc){DN_TYPE(dn_path), .on_remove = drop_pieces});
    dn_followers_install(world);
}

const dn_module dn_path_module = {
    .components = DN_MODULE_TYPES(DN_TYPE(dn_follower)),
    .inner_types = DN_MODULE_TYPES(DN_TYPE(dn_path), DN_TYPE(dn_path_finished)),
    .install = install,
};
