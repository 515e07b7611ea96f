/* Enough movers and solids for them to be indexed, which must change no result. */
#include "unit/mover/yard.h"

#include <stdio.h>

enum {
    COUNT = 100
};

static dn_entity walkers[COUNT], solids[COUNT];

static dn_vec2 spot(int i) {
    int row = i / 10;
    return (dn_vec2){(float)(i * 37 % 10 * 100), (float)(row * 100)};
}

TEST(each_is_carried_or_pushed_by_its_own_solid) {
    YARD(".");
    yard_solid((dn_rect){-1e4f, 2000, 2e4f, 1e4f}, false);

    for (int i = 0; i < COUNT; i++) {
        solids[i] = yard_solid((dn_rect){spot(i).x, spot(i).y, 20, 20}, false);
        walkers[i] = i % 2 ? yard_walker(spot(i).x + 10, spot(i).y, 900)
                           : yard_walker(spot(i).x + 30, spot(i).y + 16, 0);
    }

    yard_steps(1);

    for (int i = 0; i < COUNT; i++) {
        yard_set_velocity(solids[i], 60 + (float)i, 0);
    }

    yard_steps(15);

    for (int i = 0; i < COUNT; i++) {
        assert_vec2(dn_vec2_sub(yard_place(walkers[i]), yard_place(solids[i])), i % 2 ? 10 : 24,
                    i % 2 ? 0 : 16);
    }
}

TEST(each_lands_on_its_own_shape_of_an_object_layer) {
    char layer[COUNT * 96];
    int length =
        sprintf(layer, "<objectgroup id='1'><properties><property name='solid' type='bool' "
                       "value='true'/></properties><object id='999'><point/></object>");

    for (int i = 0; i < COUNT; i++) {
        length += sprintf(layer + length, "<object id='%d' x='%g' y='%g' width='20' height='4'/>",
                          i + 1, (double)spot(i).x, (double)spot(i).y);
    }

    sprintf(layer + length, "</objectgroup>");
    yard_open_tmx("orientation='orthogonal' width='1' height='1'", layer);

    for (int i = 0; i < COUNT; i++) {
        walkers[i] = yard_walker(spot(i).x + 10, spot(i).y - 20, 900);
    }

    yard_steps(20);

    for (int i = 0; i < COUNT; i++) {
        assert_vec2(yard_place(walkers[i]), spot(i).x + 10, spot(i).y);
    }
}

static void expect_gaps(float gap) {
    for (int i = 0; i < COUNT; i++) {
        dn_sweep sweep = dn_mover_sweep(yard.world, walkers[i], (dn_vec2){0, 0}, (dn_vec2){0, 50});

        assert_true(dn_entity_equal(sweep.surface.entity, solids[i]));
        assert_near(sweep.travel.y, gap, 0.01);
    }
}

static void lower_solids(void) {
    for (int i = 0; i < COUNT; i++) {
        DN_MUT(yard.world, solids[i], dn_transform)->position.y += 5;
    }
}

static void sweep_first(const dn_step *step) {
    (void)step;
    expect_gaps(10);
    lower_solids();
    expect_gaps(15);
    lower_solids();
}

static void sweep_second(const dn_step *step) {
    expect_gaps(20);
    ++*(int *)step->user;
}

TEST(sweeps_see_what_their_own_system_or_an_earlier_one_has_moved) {
    int runs = 0;
    YARD(".");

    for (int i = 0; i < COUNT; i++) {
        solids[i] = yard_solid((dn_rect){spot(i).x, spot(i).y, 20, 4}, false);
        walkers[i] = yard_walker(spot(i).x + 10, spot(i).y - 10, 0);
    }

    dn_system_add(yard.world, &(dn_system_desc){.name = "first", .run = sweep_first});
    dn_system_add(yard.world,
                  &(dn_system_desc){.name = "second", .run = sweep_second, .user = &runs});
    yard_steps(1);
    assert_int_equal(runs, 1);
}
