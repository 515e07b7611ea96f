/* Random trees and random edits, on bare boxes with no fonts or renderer. */
#include "support/test.h"

#include "dunlin/random.h"
#include "ui/layout/box.h"

#include <math.h>

enum {
    SEEDS = 400,
    BOXES = 80,
    EDITS = 40
};

static const float SLACK = 0.05f;

typedef struct item {
    dn_box box;
    dn_vec2 content;
} item;

typedef struct forest {
    dn_boxes boxes;
    item items[BOXES]; /* each after its parent */
    bool present[BOXES];
} forest;

static dn_random dice;

/* Whether most boxes go under the first few, which makes long lists rather than a deep tree. */
static bool is_flat;

static int count_children(const dn_box *box) {
    return dn_children_count(&box->children, DN_CHILD_ANY);
}

static dn_box *child_at(const dn_box *box, int index) {
    return dn_children_at(&box->children, DN_CHILD_ANY, index);
}

static int roll(int count) {
    return dn_random_int(&dice, 0, count - 1);
}

static float sometimes(int most) {
    return roll(3) == 0 ? roll(most) : 0;
}

/* Like text: as many lines as the width calls for. */
static dn_vec2 measure(dn_box *box, float width, void *user) {
    dn_vec2 content = ((item *)box)->content;
    (void)user;

    return width > 0 ? (dn_vec2){width, content.y * ceilf(content.x / width)} : content;
}

static dn_size random_size(void) {
    const dn_size sizes[] = {
        {0}, {0}, DN_FIXED(roll(200)), DN_GROW(1 + roll(3)), DN_PERCENT(roll(60))};

    /* A single percentage or growing size makes a whole list depend on itself. */
    return sizes[roll(is_flat && roll(20) > 0 ? 3 : DN_COUNT_OF(sizes))];
}

static float random_limit(void) {
    float limit = sometimes(300);
    return limit > 0 ? limit : INFINITY;
}

static void randomise(item *it) {
    dn_box_spec *spec = &it->box.spec;

    spec->width = random_size();
    spec->height = random_size();
    spec->min_size.x = sometimes(80);
    spec->min_size.y = sometimes(80);
    spec->max_size.x = random_limit();
    spec->max_size.y = random_limit();
    spec->anchor = roll(9);
    spec->margin.x = spec->margin.y = sometimes(10);
    spec->flow = roll(4);
    spec->columns = 1 + roll(4);
    spec->padding.left = spec->padding.bottom = sometimes(12);
    spec->padding.top = spec->padding.right = sometimes(12);
    spec->gap = sometimes(10);
    spec->align = roll(5);
    spec->justify = roll(5);

    it->content.x = sometimes(200);
    it->content.y = roll(20);
    it->box.has_content = true;
    it->box.wrap_width = roll(3) == 0 ? 20 : 0;
    it->box.scrolls = roll(8) == 0;
}

static void plant(forest *trees, int index) {
    int parent;

    do {
        parent = roll(is_flat && index > 3 ? 3 : index);
    } while (!trees->present[parent]);

    trees->items[index] = (item){0};
    trees->present[index] = true;
    randomise(&trees->items[index]);
    dn_box_attach(&trees->boxes, &trees->items[parent].box, &trees->items[index].box);
}

static void grow(forest *trees) {
    *trees = (forest){.boxes = {.measure = measure, .screen = {900, 700}}, .present[0] = true};
    is_flat = roll(2) == 0;
    randomise(&trees->items[0]);
    dn_box_invalidate(&trees->boxes, &trees->items[0].box);

    for (int i = 1; i < BOXES; i++) {
        plant(trees, i);
    }
}

static void fell(forest *trees) {
    for (int i = BOXES - 1; i >= 0; i--) {
        if (trees->present[i]) {
            dn_box_detach(&trees->boxes, &trees->items[i].box);
        }
    }

    dn_boxes_free(&trees->boxes);
}

static void edit(forest *trees) {
    int index = 1 + roll(BOXES - 1);
    item *it = &trees->items[index];
    int kind = roll(6);

    if (!trees->present[index]) {
        plant(trees, index);
    } else if (kind == 0) {
        randomise(it);
        dn_box_respecify(&trees->boxes, &it->box);
    } else if (kind == 1) {
        it->box.hidden = !it->box.hidden;
        dn_box_respecify(&trees->boxes, &it->box);
    } else if (kind == 2 && count_children(&it->box) == 0) {
        dn_box_detach(&trees->boxes, &it->box);
        trees->present[index] = false;
    } else if (kind == 3) {
        trees->boxes.screen.x = 200 + roll(1000);
        dn_box_invalidate(&trees->boxes, &trees->items[0].box);
    } else {
        it->content.x = roll(200);
        dn_box_invalidate(&trees->boxes, &it->box);
    }
}

/* Rebuilds a subtree with nothing cached. */
static void replant(forest *fresh, const forest *old, const dn_box *box, dn_box *parent) {
    ptrdiff_t index = (const item *)box - old->items;
    item *copy = &fresh->items[index];

    copy->content = old->items[index].content;
    copy->box = (dn_box){.spec = box->spec,
                         .hidden = box->hidden,
                         .scrolls = box->scrolls,
                         .has_content = box->has_content,
                         .wrap_width = box->wrap_width};
    fresh->present[index] = true;

    if (parent) {
        dn_box_attach(&fresh->boxes, parent, &copy->box);
    } else {
        dn_box_invalidate(&fresh->boxes, &copy->box);
    }

    for (int i = 0; i < count_children(box); i++) {
        replant(fresh, old, child_at(box, i), &copy->box);
    }
}

static void assert_same(const dn_box *a, const dn_box *b) {
    for (int axis = DN_X; !a->hidden && axis <= DN_Y; axis++) {
        assert_near(dn_box_start(a, axis), dn_box_start(b, axis), 0);
        assert_near(a->span[axis].size, b->span[axis].size, 0);
        assert_near(a->span[axis].extent, b->span[axis].extent, 0);
    }

    for (int i = 0; !a->hidden && i < count_children(a); i++) {
        assert_same(child_at(a, i), child_at(b, i));
    }
}

TEST(laying_out_only_what_changed_gives_exactly_what_starting_afresh_does) {
    static forest trees;
    static forest fresh;

    for (int seed = 0; seed < SEEDS; seed++) {
        dice = (dn_random){seed};
        grow(&trees);

        for (int round = 0; round < EDITS; round++) {
            dn_boxes_update(&trees.boxes);

            for (int count = 1 + roll(3); count > 0; count--) {
                edit(&trees);
            }

            dn_boxes_update(&trees.boxes);
            fresh = (forest){.boxes = {.measure = measure, .screen = trees.boxes.screen}};
            replant(&fresh, &trees, &trees.items[0].box, NULL);
            dn_boxes_update(&fresh.boxes);

            assert_same(&trees.items[0].box, &fresh.items[0].box);
            fell(&fresh);
        }

        fell(&trees);
    }
}

static dn_size rule_of(const dn_box *box, int axis) {
    return axis == DN_X ? box->spec.width : box->spec.height;
}

static float end_of(const dn_box *box, int axis) {
    return dn_box_start(box, axis) + box->span[axis].size;
}

static void assert_within_limits(const dn_box *box, int axis) {
    float size = box->span[axis].size;
    float least = dn_along(box->spec.min_size, axis);
    float most = dn_along(box->spec.max_size, axis);
    most = fmaxf(most > 0 ? most : INFINITY, least);

    assert_true(isfinite(dn_box_start(box, axis)));
    assert_true(size >= least - SLACK && size <= most + SLACK);

    if (rule_of(box, axis).kind == DN_SIZE_FIXED) {
        assert_near(size, dn_clamp(rule_of(box, axis).value, least, most), SLACK);
    }
}

/* Only a size imposed on the parent, scrolling, or percentages can push children out of it. */
static bool must_contain_children(const dn_box *box, int axis) {
    dn_size_kind kind = rule_of(box, axis).kind;
    bool is_free = (kind == DN_SIZE_FIT || kind == DN_SIZE_GROW) && !box->scrolls &&
                   isinf(dn_along(box->spec.max_size, axis));

    for (int i = 0; i < count_children(box); i++) {
        is_free &= rule_of(child_at(box, i), axis).kind != DN_SIZE_PERCENT;
    }

    return is_free;
}

static void assert_inside_padding(const dn_box *box, int axis) {
    const dn_box *parent = box->parent;
    dn_edges padding = parent->spec.padding;
    float limit = parent->span[axis].size - (axis == DN_X ? padding.right : padding.bottom);

    assert_true(dn_box_start(box, axis) >= (axis == DN_X ? padding.left : padding.top) - SLACK);
    assert_true(!must_contain_children(parent, axis) || end_of(box, axis) <= limit + SLACK);
}

static void assert_apart(const dn_box *earlier, const dn_box *later) {
    float gap = earlier->parent->spec.gap - SLACK;
    bool is_left = end_of(earlier, DN_X) + gap <= dn_box_start(later, DN_X);
    bool is_above = end_of(earlier, DN_Y) + gap <= dn_box_start(later, DN_Y);

    switch (earlier->parent->spec.flow) {
    case DN_FLOW_ROW:
        assert_true(is_left);
        break;
    case DN_FLOW_COLUMN:
        assert_true(is_above);
        break;
    case DN_FLOW_GRID:
        assert_true(is_left || is_above);
        break;
    default:
        break;
    }
}

TEST(boxes_keep_their_limits_stay_inside_their_parents_and_do_not_overlap) {
    static forest trees;

    for (int seed = 0; seed < SEEDS * 2; seed++) {
        dice = (dn_random){seed};
        grow(&trees);
        dn_boxes_update(&trees.boxes);

        for (int i = 1; i < BOXES; i++) {
            const dn_box *box = &trees.items[i].box;

            for (int axis = DN_X; axis <= DN_Y; axis++) {
                assert_within_limits(box, axis);
                assert_inside_padding(box, axis);
            }

            for (int earlier = 0; child_at(box->parent, earlier) != box; earlier++) {
                assert_apart(child_at(box->parent, earlier), box);
            }
        }

        fell(&trees);
    }
}
