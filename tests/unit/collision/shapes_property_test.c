/* Seeded worlds of every kind of shape, in which each answer is compared with brute force. */
#include "field.h"
#include "outline.h"

#include "collision/split.h"
#include "core/hash.h"

#include <math.h>
#include <string.h>

enum {
    COUNT = 40,
    SIDE = 220,
};

/* What floats may differ by, and so how near to touching either answer will do. */
static const double slack = 2e-3;

/* Entities are listed by index. */
static struct {
    uint64_t seed;
    dn_random random;
    dn_entity entities[COUNT];
    outline outlines[COUNT];
    bool is_convex[COUNT];
} trial;

static struct { int contacts, depths, overlaps, rays, casts, passes; } totals;

#define check(condition)                                      \
    if (!(condition)) {                                       \
        fail_msg("seed %d: %s", (int)trial.seed, #condition); \
    }

static void survey(void) {
    for (int i = 0; i < COUNT; i++) {
        trial.outlines[i] =
            outline_of(field.world, DN_GET(field.world, trial.entities[i], dn_collider),
                       *DN_GET(field.world, trial.entities[i], dn_transform));
    }
}

static void begin_trial(uint64_t seed, float size) {
    field_open(NULL);
    trial.seed = trial.random.state = seed;

    for (int i = 0; i < COUNT; i++) {
        dn_collider collider = outline_random_collider(
            field.world, &trial.random, i % 9 ? size : 3 * size, &trial.is_convex[i]);
        dn_transform pose = outline_random_pose(&trial.random, SIDE);

        collider.mask = collider.events = 1;
        trial.entities[i] =
            DN_SPAWN(field.world, DN_VALUE(dn_transform, pose), DN_VALUE(dn_collider, collider));
    }

    survey();
}

static double apart_after(const dn_contact *contact, dn_vec2 way, double distance) {
    outline moved =
        outline_moved(trial.outlines[contact->entity.index], way.x * distance, way.y * distance);

    return outlines_apart(&moved, &trial.outlines[contact->other.index]);
}

/* It parts them, and no shorter way does. */
static void check_depth(const dn_contact *contact) {
    check(apart_after(contact, contact->normal, contact->depth + slack) > 0);

    for (int i = 0; i < 12 && contact->depth > slack; i++) {
        dn_vec2 way = dn_vec2_rotate(contact->normal, (float)i * DN_PI / 6);
        check(apart_after(contact, way, contact->depth - slack) <= 0);
    }

    totals.depths++;
}

static void list_contacts(int listed[COUNT][COUNT]) {
    dn_contact_list contacts = dn_contacts(field.world);

    for (size_t i = 0; i < contacts.count; i++) {
        listed[contacts.items[i].entity.index][contacts.items[i].other.index]++;
        listed[contacts.items[i].other.index][contacts.items[i].entity.index]++;
        check(fabsf(dn_vec2_length(contacts.items[i].normal) - 1) < 1e-5f);
    }
}

static bool agrees(int count, double apart) {
    return count <= 1 && (count == (apart <= 0) || (apart != 0 && fabs(apart) < slack));
}

TEST(contacts_agree_with_brute_force) {
    for (uint64_t seed = 0; seed < 40; seed++) {
        int listed[COUNT][COUNT] = {0};

        begin_trial(seed, 30);
        list_contacts(listed);

        for (int a = 0; a < COUNT; a++) {
            check(listed[a][a] == 0);

            for (int b = 0; b < a; b++) {
                check(agrees(listed[a][b], outlines_apart(&trial.outlines[a], &trial.outlines[b])));
                totals.contacts += listed[a][b];
            }
        }

        dn_contact_list contacts = dn_contacts(field.world);

        for (const dn_contact *at = contacts.items; at < contacts.items + contacts.count; at++) {
            if (trial.is_convex[at->entity.index] && trial.is_convex[at->other.index]) {
                check_depth(at);
            }
        }
    }

    assert_true(totals.contacts > 1000 && totals.depths > 500);
}

static void check_found(const outline *probe, const dn_entity *found, size_t count) {
    size_t at = 0;

    for (int i = 0; i < COUNT; i++) {
        bool is_listed = at < count && dn_entity_equal(found[at], trial.entities[i]);

        check(agrees(is_listed, outlines_apart(probe, &trial.outlines[i])));
        at += is_listed;
    }

    check(at == count);
    totals.overlaps += (int)count;
}

static double least_apart(const outline *probe) {
    double least = INFINITY;

    for (int i = 0; i < COUNT; i++) {
        least = fmin(least, outlines_apart(probe, &trial.outlines[i]));
    }

    return least;
}

static bool is_on_outline(dn_hit hit, double margin) {
    outline point = outline_point(hit.point.x, hit.point.y);
    outline beyond = outline_moved(point, hit.normal.x * margin, hit.normal.y * margin);
    const outline *shape = &trial.outlines[hit.entity.index];

    return fabs(outlines_apart(&point, shape)) < margin && outlines_apart(&beyond, shape) >= 0;
}

/* Returns whether it went some way, and then hit. Something that is grazed may be passed. */
static bool check_cast(const outline *probe, dn_vec2 motion, dn_hit hit, double margin) {
    double length = dn_vec2_length(motion);
    double gone = dn_entity_is_null(hit.entity) ? length : hit.distance;
    outline end = outline_moved(*probe, motion.x * gone / length, motion.y * gone / length);

    for (int i = 0; i < COUNT && gone > 0; i++) {
        double reach = outline_reach(probe, &trial.outlines[i], motion.x, motion.y, 0);
        double aside_x = motion.y / length * margin;
        double aside_y = -motion.x / length * margin;
        outline left = outline_moved(*probe, aside_x, aside_y);
        outline right = outline_moved(*probe, -aside_x, -aside_y);

        check(reach >= gone - margin ||
              outline_reach(&left, &trial.outlines[i], motion.x, motion.y, 0) >= gone - margin ||
              outline_reach(&right, &trial.outlines[i], motion.x, motion.y, 0) >= gone - margin);
    }

    if (dn_entity_is_null(hit.entity)) {
        return false;
    }

    check(outlines_apart(&end, &trial.outlines[hit.entity.index]) < margin);
    check(gone == 0 || (is_on_outline(hit, margin) && dn_vec2_dot(hit.normal, motion) < 0));
    check(gone == 0 ||
          outlines_apart(&end, (outline[]){outline_point(hit.point.x, hit.point.y)}) < margin);
    return gone > 0;
}

static void check_queries(void) {
    for (int i = 0; i < 20; i++) {
        bool is_convex;
        dn_collider shape = outline_random_collider(field.world, &trial.random, 16, &is_convex);
        dn_transform pose = outline_random_pose(&trial.random, SIDE);
        dn_vec2 from = pose.position;
        dn_vec2 to = outline_random_pose(&trial.random, SIDE).position;
        outline probe = outline_of(field.world, &shape, pose);
        outline point = outline_point(from.x, from.y);
        dn_entity found[COUNT];

        check_found(&probe, found, dn_overlap_shape(field.world, &shape, pose, 1, found, COUNT));
        check_found(&point, found, dn_overlap_point(field.world, from, 1, found, COUNT));

        dn_hit hit = dn_nearest(field.world, from, INFINITY, 1, DN_NO_ENTITY);
        check(fabs(hit.distance - fmax(least_apart(&point), 0)) < slack);
        check(hit.distance == 0 || is_on_outline(hit, slack));

        hit = dn_cast(field.world, from, to, 1, NULL);
        totals.rays += check_cast(&point, dn_vec2_sub(to, from), hit, slack);

        hit = dn_cast(field.world, from, to, 1,
                      &(dn_cast_desc){&shape, pose.rotation, .scale = DN_SOME(pose.scale)});
        totals.casts += check_cast(&probe, dn_vec2_sub(to, from), hit, 0.02);
    }
}

TEST(queries_and_casts_agree_with_brute_force) {
    for (uint64_t seed = 100; seed < 125; seed++) {
        begin_trial(seed, 14);
        field_step_with(check_queries);
    }

    assert_true(totals.overlaps > 200 && totals.rays > 200 && totals.casts > 200);
}

/* Most of them go many times their size in a step. */
static void speed_up(dn_vec2 travels[COUNT]) {
    for (int i = 0; i < COUNT; i++) {
        float distance =
            i % 4 == 0 ? 0 : (i % 4 == 1 ? 0.1f : dn_random_float(&trial.random, 33, 150));

        travels[i] = dn_vec2_scale(dn_random_direction(&trial.random), distance);
        DN_SET(field.world, trial.entities[i], dn_velocity, {travels[i].x * 64, travels[i].y * 64});
    }
}

static void check_pass(int a, int b, dn_vec2 motion, int listed) {
    const outline *first = &trial.outlines[a];
    const outline *second = &trial.outlines[b];
    outline end = outline_moved(*first, motion.x, motion.y);
    float length = dn_vec2_length(motion);

    check(listed <= 1);

    if (outlines_apart(first, second) < slack || outlines_apart(&end, second) < slack ||
        length == 0) {
        return;
    }

    double reach = outline_reach(first, second, motion.x, motion.y, listed ? slack : 0);

    check(listed ? reach <= length : reach > length - 0.02);
    totals.passes += listed;
}

TEST(what_fast_colliders_meet_on_the_way_agrees_with_brute_force) {
    for (uint64_t seed = 200; seed < 240; seed++) {
        int listed[COUNT][COUNT] = {0};
        dn_vec2 travels[COUNT];

        begin_trial(seed, 8);
        speed_up(travels);
        field_step();
        list_contacts(listed);

        for (int a = 0; a < COUNT; a++) {
            for (int b = 0; b < a; b++) {
                check_pass(a, b, dn_vec2_sub(travels[a], travels[b]), listed[a][b]);
            }
        }
    }

    assert_true(totals.passes > 300);
}

static double twice_area_of(const dn_vec2 *points, int count) {
    double sum = 0;

    for (int i = 0, last = count - 1; i < count; last = i++) {
        sum += (double)points[last].x * points[i].y - (double)points[i].x * points[last].y;
    }

    return fabs(sum);
}

static void add_area(const dn_vec2 *corners, int count, void *user) {
    check(dn_is_one_piece(corners, count));
    *(double *)user += twice_area_of(corners, count);
}

/* On a lattice, so that many corners are in line and some are repeated. */
TEST(the_pieces_of_a_skyline_add_up_to_it) {
    for (uint64_t seed = 0; seed < 200; seed++) {
        dn_vec2 points[DN_SPLIT_LIMIT] = {{0, -1}};
        int count = 1;
        double area = 0;

        trial.seed = trial.random.state = seed;

        for (int x = 0; x < (seed ? 30 : DN_SPLIT_LIMIT / 2 - 1); x++) {
            points[count++] = (dn_vec2){(float)x, (float)dn_random_int(&trial.random, 0, 3)};
            points[count++] = (dn_vec2){(float)x + 1, (float)dn_random_int(&trial.random, 0, 3)};
        }

        points[count] = (dn_vec2){points[count - 1].x, -1};
        dn_split_polygon(points, ++count, add_area, &area);
        check(area == twice_area_of(points, count));
    }
}

static uint64_t history;

static void fold(const dn_contact *contact, dn_delivery *delivery) {
    (void)delivery;
    history = dn_hash_bytes(history, contact, sizeof *contact);
}

static void fold_queries(void) {
    for (int i = 0; i < COUNT; i++) {
        dn_entity self = trial.entities[i];
        dn_transform *pose = DN_MUT(field.world, self, dn_transform);
        dn_cast_desc own = {DN_GET(field.world, self, dn_collider), pose->rotation, .ignore = self};
        dn_hit hits[] = {dn_cast(field.world, pose->position, (dn_vec2){0, 0}, 1, &own),
                         dn_raycast(field.world, pose->position, (dn_vec2){SIDE, 9}, 1, self),
                         dn_nearest(field.world, pose->position, INFINITY, 1, self)};

        history = dn_hash_bytes(history, hits, sizeof hits);
        pose->rotation += 0.1f;
        DN_SET(field.world, self, dn_velocity,
               {(SIDE / 2.0f - pose->position.y) * (float)(i % 20) + hits[2].normal.x,
                (pose->position.x - SIDE / 2.0f) * (float)(i % 20) + hits[0].distance});
    }
}

/* Brute force checks above that such answers are right. This holds each platform to the same bits.
 */
TEST(a_mixed_scene_gives_the_same_bits_everywhere) {
    begin_trial(7, 20);
    history = DN_HASH_START;
    DN_SUBSCRIBE(field.bus, dn_contact_enter, fold, NULL);
    DN_SUBSCRIBE(field.bus, dn_contact_exit, fold, NULL);

    for (int step = 0; step < 30; step++) {
        field_step_with(fold_queries);
    }

    assert_int_equal(history, UINT64_C(0xa3396d3b9f2821bb));
    field_close();
}
