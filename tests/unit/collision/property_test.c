/* Seeded worlds that keep changing, in which every answer is compared with brute force. */
#include "field.h"
#include "oracle.h"

#include "collision/system.h"
#include "core/array.h"

#include <math.h>
#include <string.h>

enum {
    SEEDS = 60,
    STEPS = 5,
    QUERIES = 25,
    MOST = 400,
};

typedef struct heard {
    int kind; /* 0 for an exit, 1 an enter and 2 a stay */
    dn_entity entity, other;
} heard;

/* Entities are listed by index, which works because a slot is refilled as soon as it is freed. */
static struct {
    uint64_t seed;
    dn_random random;
    dn_rect area;
    float least_size, size_ratio;

    size_t count;
    dn_entity entities[MOST], earlier[MOST];
    dn_collider colliders[MOST]; /* all zero for one that is absent or not finite */
    figure figures[MOST];
    bool was_touching[MOST][MOST];
    heard *events;
} trial;

static struct { size_t contacts, events[3], overlaps, nearest, rays, trees; } totals;

#define check(condition)                                      \
    if (!(condition)) {                                       \
        fail_msg("seed %d: %s", (int)trial.seed, #condition); \
    }

static int pick(int low, int high) {
    return dn_random_int(&trial.random, low, high);
}

static float between(float low, float high) {
    return dn_random_float(&trial.random, low, high);
}

static float any_size(void) {
    return trial.least_size * powf(trial.size_ratio, between(0, 1) * between(0, 1));
}

static dn_vec2 any_place(void) {
    dn_vec2 place = {trial.area.x + between(0, trial.area.w), 0};

    place.y = trial.area.y + between(0, trial.area.h);
    return place;
}

static dn_entity spawn_any(void) {
    static const float strays[] = {NAN, INFINITY, -1e12f, 3e9f};
    dn_vec2 place = any_place();
    dn_collider collider = {.stay = pick(0, 1)};

    collider.radius = pick(0, 1) || trial.seed % 3 == 0 ? any_size() / 2 : 0;
    collider.size.x = any_size();
    collider.size.y = any_size();
    collider.layers = (uint32_t)pick(1, 8); /* no mask has the 8 */
    collider.mask = pick(0, 1) ? (uint32_t)pick(0, 7) : 0;
    collider.events = pick(0, 1) ? (uint32_t)pick(0, 7) : 0;

    return field_add(pick(0, 40) == 0 ? strays[pick(0, 3)] : place.x, place.y, collider);
}

static void hear(const dn_contact *contact, dn_delivery *delivery) {
    arrput(trial.events, ((heard){*(const int *)delivery->user, contact->entity, contact->other}));
}

static void begin_trial(uint64_t seed) {
    static int kinds[] = {0, 1, 2};
    static const float corners[] = {0, -300, -7e4f, 2e7f};
    static const float ratios[] = {1, 1.9f, 30, 3000};
    static const dn_vec2 extents[] = {{25, 25}, {600, 2}, {2, 600}, {150, 150}, {4, 4}};

    memset(&trial, 0, sizeof trial);
    trial.seed = trial.random.state = seed;
    trial.least_size = powf(2, between(-2, 5));
    trial.size_ratio = ratios[seed % DN_COUNT_OF(ratios)];
    trial.count = (size_t)(seed % 7 == 0 ? pick(1, 20) : pick(MOST / 2, MOST));

    dn_vec2 extent = dn_vec2_scale(extents[seed % DN_COUNT_OF(extents)], trial.least_size);
    trial.area = (dn_rect){corners[pick(0, 3)] - extent.x / 2, 0, extent.x, extent.y};
    trial.area.y = corners[pick(0, 3)] - extent.y / 2;

    field_open(NULL);
    DN_SUBSCRIBE(field.bus, dn_contact_exit, hear, &kinds[0]);
    DN_SUBSCRIBE(field.bus, dn_contact_enter, hear, &kinds[1]);
    DN_SUBSCRIBE(field.bus, dn_contact_stay, hear, &kinds[2]);

    for (size_t i = 0; i < trial.count; i++) {
        trial.entities[i] = spawn_any();
    }
}

static void disturb(size_t i) {
    dn_vec2 *position = &DN_MUT(field.world, trial.entities[i], dn_transform)->position;
    int fate = pick(0, 30);

    trial.earlier[i] = trial.entities[i];
    position->x += between(-0.5f, 0.5f) * trial.least_size;

    if (fate == 0) {
        dn_destroy(field.world, trial.entities[i]);
        trial.entities[i] = spawn_any();
    } else if (fate == 1) {
        DN_REMOVE(field.world, trial.entities[i], dn_collider);
    }
}

static void survey(size_t i) {
    const dn_collider *collider = DN_GET(field.world, trial.entities[i], dn_collider);

    trial.figures[i] = collider ? figure_of(field.world, trial.entities[i]) : (figure){0};
    trial.colliders[i] = collider && isfinite(trial.figures[i].left) ? *collider : (dn_collider){0};
}

static bool finds(size_t a, uint32_t mask, size_t b) {
    return a != b && (mask & trial.colliders[b].layers) &&
           figures_touch(trial.figures[a], trial.figures[b]);
}

static void check_contacts(void) {
    static int listed[MOST][MOST];
    dn_contact_list contacts = dn_contacts(field.world);
    memset(listed, 0, sizeof listed);

    for (size_t i = 0; i < contacts.count; i++) {
        size_t a = contacts.items[i].entity.index;
        size_t b = contacts.items[i].other.index;

        check(finds(a, trial.colliders[a].mask, b));
        check(fabsf(dn_vec2_length(contacts.items[i].normal) - 1) < 1e-5f);
        listed[a][b]++;
    }

    for (size_t a = 0; a < trial.count; a++) {
        for (size_t b = 0; b < trial.count; b++) {
            check(!finds(a, trial.colliders[a].mask, b) || listed[a][b] + listed[b][a] == 1);
        }
    }

    totals.contacts += contacts.count;
}

static bool is_due(int kind, size_t a, size_t b) {
    bool touches = finds(a, trial.colliders[a].events, b);
    bool continues = touches && trial.was_touching[a][b] &&
                     dn_entity_equal(trial.entities[a], trial.earlier[a]) &&
                     dn_entity_equal(trial.entities[b], trial.earlier[b]);

    if (kind == 2) {
        trial.was_touching[a][b] = touches;
        return continues && trial.colliders[a].stay;
    }

    return !continues && (kind == 0 ? trial.was_touching[a][b] : touches);
}

static void check_events(void) {
    size_t at = 0;

    for (int kind = 0; kind < 3; kind++) {
        const dn_entity *handles = kind == 0 ? trial.earlier : trial.entities;

        for (size_t pair = 0; pair < trial.count * trial.count; pair++) {
            size_t a = pair / trial.count;
            size_t b = pair % trial.count;

            if (is_due(kind, a, b)) {
                heard expected = {kind, handles[a], handles[b]};

                check(at < arrlenu(trial.events));
                check(memcmp(&trial.events[at++], &expected, sizeof expected) == 0);
                totals.events[kind]++;
            }
        }
    }

    check(at == arrlenu(trial.events));
    arrfree(trial.events);
}

/* The widest that a seam may be there. Brute force knows none, so seam_test.c checks those. */
static double seam_at(double x, double y) {
    return fmin(0.125, 1.0 / 1024 + (fabs(x) + fabs(y)) * 0x1p-21);
}

/* Whether an area is thin enough for a seam, and only just misses a collider. */
static bool may_be_in_seam(figure area) {
    double seam = seam_at(area.left, area.top);
    double thickness = fmin(area.right - area.left, area.bottom - area.top) / 2 + area.radius;
    figure grown = {area.left - seam, area.top - seam, area.right + seam, area.bottom + seam, 0};

    if (area.radius > 0) {
        grown = (figure){area.left, area.top, area.right, area.bottom, area.radius + seam};
    }

    for (size_t i = 0; thickness <= seam && i < trial.count; i++) {
        if (figures_touch(grown, trial.figures[i]) && !figures_touch(area, trial.figures[i])) {
            return true;
        }
    }

    return false;
}

/* Whether a ray has stopped early, beside two colliders. */
static bool may_end_in_seam(dn_hit hit, const double *distances) {
    double reach =
        2 * seam_at(hit.point.x, hit.point.y) + (fabsf(hit.point.x) + fabsf(hit.point.y)) * 0x1p-23;
    int beside = 0;

    for (size_t i = 0; i < trial.count; i++) {
        beside += figure_distance(trial.figures[i], hit.point.x, hit.point.y) <= reach;
    }

    return !dn_entity_is_null(hit.entity) && beside >= 2 &&
           hit.distance < distances[hit.entity.index] * (1 - 1e-6);
}

static void check_found(figure area, uint32_t mask, const dn_entity *found, size_t capacity,
                        size_t count) {
    size_t expected = 0;

    if (may_be_in_seam(area)) {
        return;
    }

    for (size_t i = 0; i < trial.count; i++) {
        if ((trial.colliders[i].layers & mask) && figures_touch(area, trial.figures[i])) {
            check(expected >= capacity || dn_entity_equal(found[expected], trial.entities[i]));
            expected++;
        }
    }

    check(count == expected);
    totals.overlaps += count;
}

static void check_overlaps(dn_vec2 at, uint32_t mask) {
    dn_entity found[MOST] = {0};
    size_t room = pick(0, 1) ? MOST : (size_t)pick(0, 9);
    float width = trial.least_size * powf(2, between(-2, 8));
    float height = trial.least_size * powf(2, between(-2, 8));

    size_t count = dn_overlap_point(field.world, at, mask, found, room);
    check_found(figure_point(at.x, at.y), mask, found, room, count);

    count = dn_overlap_circle(field.world, at, width, mask, found, room);
    check_found((figure){at.x, at.y, at.x, at.y, width}, mask, found, room, count);

    count = dn_overlap_box(field.world, (dn_rect){at.x, at.y, width, height}, mask, found, room);
    check_found((figure){at.x, at.y, (double)at.x + width, (double)at.y + height, 0}, mask, found,
                room, count);
}

/* `distances` are to each collider, and INFINITY where it is not to be found. */
static bool check_hit(dn_hit hit, const double *distances, uint32_t mask, size_t ignored) {
    size_t best = MOST;

    for (size_t i = 0; i < trial.count; i++) {
        if ((trial.colliders[i].layers & mask) && i != ignored &&
            distances[i] < (best == MOST ? INFINITY : distances[best])) {
            best = i;
        }
    }

    check(dn_entity_is_null(hit.entity) == (best == MOST));
    if (best == MOST) {
        return false;
    }

    /* The two ways of rounding may order near-equals differently. */
    double slack = distances[best] * 1e-6;
    check((trial.colliders[hit.entity.index].layers & mask) && hit.entity.index != ignored);
    check(distances[hit.entity.index] <= distances[best] + slack);
    check(fabs(hit.distance - distances[best]) <= slack);
    check(distances[best] > 0 || hit.entity.index == best);
    return true;
}

static void check_nearest_and_ray(dn_vec2 from, uint32_t mask) {
    double distances[MOST] = {0};
    size_t ignored = (size_t)pick(0, (int)trial.count - 1);
    float range = pick(0, 1) ? INFINITY : any_size();

    for (size_t i = 0; i < trial.count; i++) {
        double distance = figure_distance(trial.figures[i], from.x, from.y);
        distances[i] = distance <= range ? distance : INFINITY;
    }

    dn_hit hit = dn_nearest(field.world, from, range, mask, trial.entities[ignored]);
    totals.nearest +=
        !may_be_in_seam(figure_point(from.x, from.y)) && check_hit(hit, distances, mask, ignored);

    dn_vec2 to = any_place();
    to.y = pick(0, 5) == 0 ? from.y : to.y;

    for (size_t i = 0; i < trial.count; i++) {
        distances[i] = figure_entry(trial.figures[i], from, to);
    }

    hit = dn_raycast(field.world, from, to, mask, trial.entities[ignored]);
    totals.rays += !may_end_in_seam(hit, distances) && check_hit(hit, distances, mask, ignored);
}

static void check_queries(void) {
    for (int i = 0; i < QUERIES; i++) {
        dn_vec2 at = any_place();
        uint32_t mask = (uint32_t)pick(0, 7);

        check_overlaps(at, mask);
        check_nearest_and_ray(at, mask);
    }
}

/* Asking from afar, again and again, makes the space build its tree. */
static void check_everything(void) {
    check_contacts();
    check_events();
    check_queries();

    for (int i = 0; i < MOST; i++) {
        dn_nearest(field.world, (dn_vec2){0, 1e10f}, INFINITY, 7, DN_NO_ENTITY);
    }

    totals.trees += dn_space_tree(dn_collision_space(field.world, __func__), 7) != NULL;
    check_queries();
}

TEST(contacts_events_and_queries_agree_with_brute_force) {
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        begin_trial(seed);

        for (int step = 0; step < STEPS; step++) {
            for (size_t i = 0; i < trial.count; i++) {
                disturb(i);
                survey(i);
            }

            field_step_with(check_everything);
        }
    }

    /* Agreeing about nothing would prove nothing. */
    assert_true(totals.contacts > 1000 && totals.overlaps > 1000);
    assert_true(totals.events[0] > 1000 && totals.events[1] > 1000 && totals.events[2] > 1000);
    assert_true(totals.nearest > 1000 && totals.rays > 1000 && totals.trees > 100);
    field_close();
}
