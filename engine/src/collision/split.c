/* A concave polygon is split by ear clipping (Eberly, "Triangulation by Ear Clipping", 2002). Each
 * ear takes in those that follow for as long as it stays convex, which leaves fewer pieces. */
#include "collision/split.h"

#include "core/array.h"
#include "core/hash.h"

enum {
    SPARE_CORNERS = 4096 /* that a cache may hold unused */
};

/* Positive if the way from a through b to c turns clockwise. */
static double turn_at(dn_vec2 a, dn_vec2 b, dn_vec2 c) {
    return dn_xy_cross(dn_xy_sub(dn_xy_of(b), dn_xy_of(a)), dn_xy_sub(dn_xy_of(c), dn_xy_of(b)));
}

static bool same_point(dn_vec2 a, dn_vec2 b) {
    return a.x == b.x && a.y == b.y;
}

static bool points_down(dn_xy side) {
    return side.y > 0 || (side.y == 0 && side.x > 0);
}

/* It turns one way only, and goes down and up once, which a star does not. */
bool dn_is_one_piece(const dn_vec2 *points, int count) {
    if (count <= 3 || count > DN_EDGE_LIMIT) {
        return count <= 3;
    }

    dn_xy sides[DN_EDGE_LIMIT];
    int side_count = 0;

    for (int i = 0, last = count - 1; i < count; last = i++) {
        sides[side_count] = dn_xy_sub(dn_xy_of(points[i]), dn_xy_of(points[last]));
        side_count += !dn_xy_is_zero(sides[side_count]);
    }

    bool left = false;
    bool right = false;
    int reversals = 0;

    for (int i = 0, last = side_count - 1; i < side_count; last = i++) {
        double turn = dn_xy_cross(sides[last], sides[i]);
        bool doubles_back = turn == 0 && dn_xy_dot(sides[last], sides[i]) < 0;

        left |= (turn < 0) | doubles_back;
        right |= (turn > 0) | doubles_back;
        reversals += points_down(sides[last]) != points_down(sides[i]);
    }

    return !(left && right) && reversals <= 2;
}

void dn_split_chain(const dn_vec2 *points, int count, bool closed, dn_corners_fn *visit,
                    void *user) {
    if (count == 1) {
        visit(points, 1, user);
    }

    for (int i = 1; i < count; i++) {
        visit(&points[i - 1], 2, user);
    }

    if (closed && count > 2) {
        visit((dn_vec2[]){points[count - 1], points[0]}, 2, user);
    }
}

static bool parts(dn_vec2 from, dn_vec2 to, dn_vec2 a, dn_vec2 b) {
    return turn_at(from, to, a) * turn_at(from, to, b) < 0;
}

static bool crosses_itself(const dn_vec2 *points, int count) {
    for (int i = 0, last = count - 1; i < count; last = i++) {
        for (int k = i + 2; k < count; k++) {
            if (parts(points[last], points[i], points[k - 1], points[k]) &&
                parts(points[k - 1], points[k], points[last], points[i])) {
                return true;
            }
        }
    }

    return false;
}

/* What is left of a polygon, clockwise. */
typedef struct ring {
    const dn_vec2 *points;
    uint16_t next[DN_SPLIT_LIMIT];
    int count;
    dn_corners_fn *visit;
    void *user;
} ring;

static dn_vec2 point_after(const ring *left, int at, int steps) {
    for (; steps > 0; steps--) {
        at = left->next[at];
    }

    return left->points[at];
}

static void drop_next(ring *left, int at) {
    left->next[at] = left->next[left->next[at]];
    left->count--;
}

/* Whether the corner after `at` can be cut off. */
static bool is_ear(const ring *left, int at) {
    dn_vec2 a = left->points[at];
    dn_vec2 b = point_after(left, at, 1);
    dn_vec2 c = point_after(left, at, 2);

    if (left->count < 3 || !(turn_at(a, b, c) > 0)) {
        return false;
    }

    for (int i = left->next[at]; i != at; i = left->next[i]) {
        dn_vec2 p = left->points[i];

        if (turn_at(c, a, p) >= 0 && turn_at(a, b, p) >= 0 && turn_at(b, c, p) >= 0 &&
            !same_point(p, a) && !same_point(p, b) && !same_point(p, c)) {
            return false;
        }
    }

    return true;
}

static void cut_piece(ring *left, int at) {
    dn_vec2 piece[DN_EDGE_LIMIT] = {left->points[at], point_after(left, at, 1)};
    dn_vec2 next = point_after(left, at, 2);
    int count = 2;

    do {
        piece[count++] = next;
        drop_next(left, at);
        next = point_after(left, at, 2);
    } while (count < DN_EDGE_LIMIT && turn_at(piece[count - 2], piece[count - 1], next) >= 0 &&
             turn_at(next, piece[0], piece[1]) > 0 && is_ear(left, at));

    left->visit(piece, count, left->user);
}

/* A corner that does not turn is dropped, but a spike with no width is kept as a segment. */
static bool drop_flat_corner(ring *left, int at) {
    dn_vec2 side[] = {left->points[at], point_after(left, at, 1), point_after(left, at, 2)};

    if (turn_at(side[0], side[1], side[2]) != 0) {
        return false;
    }

    if (dn_vec2_dot(dn_vec2_sub(side[1], side[0]), dn_vec2_sub(side[2], side[1])) < 0) {
        left->visit(side, 3, left->user);
    }

    drop_next(left, at);
    return true;
}

static void clip_ears(ring *left) {
    int at = 0;

    for (int misses = 0; left->count >= 3 && misses < left->count;) {
        if (drop_flat_corner(left, at)) {
            misses = 0;
        } else if (is_ear(left, at)) {
            cut_piece(left, at);
            misses = 0;
        } else {
            at = left->next[at];
            misses++;
        }
    }

    /* One that touches itself may run out of ears. */
    for (int i = 0; left->count >= 3 && i < left->count; i++, at = left->next[at]) {
        left->visit((dn_vec2[]){left->points[at], point_after(left, at, 1)}, 2, left->user);
    }
}

void dn_split_polygon(const dn_vec2 *points, int count, dn_corners_fn *visit, void *user) {
    if (count <= 0) {
        return;
    }

    if (dn_is_one_piece(points, count)) {
        visit(points, count, user);
        return;
    }

    double area = 0;
    for (int i = 2; i < count; i++) {
        area += turn_at(points[0], points[i - 1], points[i]);
    }

    if (count > DN_SPLIT_LIMIT || area == 0 || crosses_itself(points, count)) {
        dn_split_chain(points, count, true, visit, user);
        return;
    }

    ring left = {.points = points, .count = count, .visit = visit, .user = user};

    for (int i = 0; i < count; i++) {
        left.next[i] = (uint16_t)((area > 0 ? i + 1 : i + count - 1) % count);
    }

    clip_ears(&left);
}

static void keep_piece(const dn_vec2 *corners, int count, void *user) {
    dn_split_cache *cache = user;

    arrput(cache->counts, (uint32_t)count);
    arrappend(cache->corners, corners, (size_t)count);
}

void dn_split_cached(dn_split_cache *cache, const dn_vec2 *points, int count, dn_corners_fn *visit,
                     void *user) {
    if (count > 0 && dn_is_one_piece(points, count)) {
        visit(points, count, user);
        return;
    }

    if (!cache || count <= 0) {
        dn_split_polygon(points, count, visit, user);
        return;
    }

    uint64_t key = dn_hash_bytes(DN_HASH_START, points, (size_t)count * sizeof *points) | 1;
    ptrdiff_t place = dn_id_map_get_index(&cache->places, key);

    if (place < 0) {
        place = arrlen(cache->counts);
        dn_id_map_put_index(&cache->places, key, (size_t)place);
        arrput(cache->counts, (uint32_t)arrlenu(cache->corners));
        dn_split_polygon(points, count, keep_piece, cache);
        arrput(cache->counts, 0);
    }

    const dn_vec2 *corners = cache->corners + cache->counts[place];

    for (const uint32_t *size = &cache->counts[place + 1]; *size > 0; corners += *size++) {
        visit(corners, (int)*size, user);
        cache->used += *size;
    }
}

void dn_split_cache_trim(dn_split_cache *cache) {
    if (arrlenu(cache->corners) > 2 * cache->used + SPARE_CORNERS) {
        dn_id_map_clear(&cache->places);
        arrclear(cache->counts);
        arrclear(cache->corners);
    }

    cache->used = 0;
}

void dn_split_cache_free(dn_split_cache *cache) {
    dn_id_map_free(&cache->places);
    arrfree(cache->counts);
    arrfree(cache->corners);
}
