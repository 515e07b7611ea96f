#include "fixture.h"

#include "dunlin/text.h"

static dn_node box(dn_node parent, const char *id, dn_layout layout) {
    return dn_ui_column(ui, DESC(.parent = parent, .id = id, .layout = layout));
}

static dn_node block(dn_node parent, const char *id, float width, float height) {
    return box(parent, id, (dn_layout){.width = DN_FIXED(width), .height = DN_FIXED(height)});
}

/* A container of 400 by 200 at the screen's corner, with gaps of 10. */
static dn_node frame(dn_flow flow, dn_align align, dn_align justify) {
    dn_layout layout = AT(0, 0, 400, 200);
    layout.flow = flow;
    layout.gap = DN_SOME(10);
    layout.align = align;
    layout.justify = justify;
    layout.padding = DN_SOME(dn_edges_of(0, 0));
    return dn_ui_panel(ui, DESC(.layout = layout));
}

TEST(a_column_fits_its_children_padding_and_gaps_and_is_centred) {
    start();
    dn_node column =
        box(DN_NO_NODE, "column",
            (dn_layout){.padding = DN_SOME((dn_edges){1, 2, 3, 4}), .gap = DN_SOME(10)});
    block(column, "a", 100, 20);
    block(column, "b", 60, 30);

    assert_rect(rect_of("column"), 268, 207, 104, 66);
    assert_rect(rect_of("a"), 269, 209, 100, 20);
    assert_rect(rect_of("b"), 269, 239, 60, 30);
}

TEST(growing_children_share_what_fixed_and_percent_ones_leave) {
    start();
    dn_node row = frame(DN_FLOW_ROW, DN_ALIGN_STRETCH, DN_ALIGN_AUTO);
    block(row, "fixed", 33, 20);
    box(row, "tenth", (dn_layout){.width = DN_PERCENT(10)});
    box(row, "one", (dn_layout){.width = DN_GROW(1)});
    box(row, "two", (dn_layout){.width = DN_GROW(2)});

    assert_rect(rect_of("tenth"), 43, 0, 37, 200);
    assert_rect(rect_of("one"), 90, 0, 100, 200);
    assert_rect(rect_of("two"), 200, 0, 200, 200);
}

TEST(what_a_limit_takes_or_gives_is_shared_among_the_others) {
    start();
    dn_node row = frame(DN_FLOW_ROW, DN_ALIGN_START, DN_ALIGN_AUTO);
    box(row, "capped", (dn_layout){.width = DN_GROW(1), .max_width = DN_SOME(30)});
    box(row, "free", (dn_layout){.width = DN_GROW(1)});
    box(row, "floored", (dn_layout){.width = DN_GROW(1), .min_width = DN_SOME(250)});

    assert_near(rect_of("capped").w, 30, 0.001);
    assert_near(rect_of("free").w, 100, 0.001);
    assert_near(rect_of("floored").w, 250, 0.001);
}

TEST(alignment_places_children_across_and_along_the_flow) {
    start();
    block(frame(DN_FLOW_ROW, DN_ALIGN_AUTO, DN_ALIGN_END), "end", 40, 20);
    block(frame(DN_FLOW_COLUMN, DN_ALIGN_END, DN_ALIGN_CENTER), "middle", 40, 20);

    dn_node spread = frame(DN_FLOW_ROW, DN_ALIGN_START, DN_ALIGN_STRETCH);
    block(spread, "first", 40, 20);
    block(spread, "second", 40, 20);
    block(spread, "third", 40, 20);

    assert_rect(rect_of("end"), 360, 90, 40, 20);
    assert_rect(rect_of("middle"), 360, 90, 40, 20);
    assert_rect(rect_of("second"), 180, 0, 40, 20);
    assert_rect(rect_of("third"), 360, 0, 40, 20);
}

TEST(a_grid_lines_up_columns_and_gives_the_spare_width_to_those_that_grow) {
    start();
    dn_node grid = frame(DN_FLOW_GRID, DN_ALIGN_AUTO, DN_ALIGN_AUTO);
    block(grid, "short", 50, 10);
    box(grid, "wide", (dn_layout){.width = DN_GROW(1), .height = DN_FIXED(30)});
    block(grid, "long", 90, 20);
    box(grid, "stretched", (dn_layout){.height = DN_FIXED(20)});
    block(grid, "odd", 10, 10);

    assert_rect(rect_of("short"), 0, 10, 50, 10);
    assert_rect(rect_of("wide"), 100, 0, 300, 30);
    assert_rect(rect_of("stretched"), 100, 40, 300, 20);
    assert_rect(rect_of("odd"), 0, 70, 10, 10);
}

TEST(anchors_follow_the_screen_and_the_scale) {
    start();
    dn_layout layout = {DN_FIXED(100), DN_FIXED(50), .anchor = DN_ANCHOR_BOTTOM_RIGHT,
                        .margin = {8, 4}};
    box(DN_NO_NODE, "corner", layout);
    box(DN_NO_NODE, "half", (dn_layout){DN_PERCENT(50), DN_GROW(1), .anchor = DN_ANCHOR_LEFT});
    assert_rect(rect_of("corner"), 532, 426, 100, 50);

    dn_ui_set_screen(ui, (dn_vec2){1000, 600}, 2);
    assert_rect(rect_of("corner"), 784, 492, 200, 100);
    assert_rect(rect_of("half"), 0, 0, 500, 600);
}

TEST(a_hidden_node_takes_no_space_and_no_gap) {
    start();
    dn_node column = frame(DN_FLOW_COLUMN, DN_ALIGN_AUTO, DN_ALIGN_AUTO);
    dn_node first = block(column, "first", 10, 20);
    block(column, "second", 10, 20);

    dn_ui_set_visible(ui, first, false);
    assert_near(rect_of("second").y, 0, 0);

    dn_ui_set_visible(ui, first, true);
    assert_near(rect_of("second").y, 30, 0);
}

TEST(a_wrapping_label_narrows_to_fit_and_pushes_down_what_follows) {
    const char *text = "The tide comes in twice a day, and the crabs come in with it, hungry.";
    start();
    dn_node column = frame(DN_FLOW_COLUMN, DN_ALIGN_AUTO, DN_ALIGN_AUTO);
    dn_node row = dn_ui_row(ui, DESC(.parent = column, .layout.gap = DN_SOME(0)));
    block(row, "icon", 250, 10);
    dn_ui_label(ui, DESC(.parent = row, .id = "label", .text = text, .text_size = DN_SOME(16),
                         .wrap = true));
    block(column, "after", 10, 10);

    float height =
        dn_text_measure(assets, text, &(dn_text_style){.size = DN_SOME(16), .wrap = DN_SOME(150)})
            .y;
    assert_true(height > 60);
    assert_rect(rect_of("label"), 250, 0, 150, height);
    assert_near(rect_of("after").y, height + 10, 0.001);
}

TEST(a_long_message_asks_for_a_readable_line_rather_than_the_whole_screen) {
    const char *text = "All of your progress since the last save will be lost, and the crabs will "
                       "have the nests to themselves. Do you really want to leave?";
    start();
    dn_node modal = dn_ui_modal(ui, NULL);
    dn_ui_label(ui, DESC(.parent = modal, .id = "label", .text = text, .text_size = DN_SOME(12),
                         .wrap = true));

    float height =
        dn_text_measure(assets, text, &(dn_text_style){.size = DN_SOME(12), .wrap = DN_SOME(384)})
            .y;
    assert_near(rect_of("label").w, 32 * 12, 0.001);
    assert_near(rect_of("label").h, height, 0.001);
}

TEST(a_scroll_view_shrinks_so_that_its_panel_fits_the_screen) {
    start();
    dn_node panel = box(DN_NO_NODE, "panel", (dn_layout){.gap = DN_SOME(0)});
    block(panel, "heading", 100, 80);
    block(dn_ui_scroll(ui, DESC(.parent = panel, .id = "view")), "tall", 100, 2000);

    assert_near(rect_of("panel").h, 480, 0.001);
    assert_near(rect_of("view").h, 400, 0.001);
    assert_near(rect_of("tall").h, 2000, 0.001);
}

/* 100 columns, each of 99 labels. */
static void build_large_tree(void) {
    dn_node row = dn_ui_row(ui, NULL);

    for (int i = 0; i < 100; i++) {
        dn_node column = box(row, NULL, (dn_layout){.width = DN_FIXED(60)});

        for (int j = 0; j < 99; j++) {
            dn_ui_label(
                ui, DESC(.parent = column, .id = i == 3 && j == 5 ? "score" : NULL, .text = "0"));
        }
    }

    assert_int_equal(dn_ui_get_stats(ui).nodes, 10001);
}

TEST(an_idle_tree_of_ten_thousand_nodes_does_no_layout_and_allocates_nothing) {
    start();
    build_large_tree();
    move_to(100, 100);

    for (int frame_number = 0; frame_number < 3; frame_number++) {
        run(0.01f);
        draw();
    }

    uint64_t layouts = dn_ui_get_stats(ui).layouts;
    size_t allocations = test_allocation_count();

    for (int frame_number = 0; frame_number < 5; frame_number++) {
        dn_layout same = dn_ui_layout(ui, node("score"));
        dn_ui_set_layout(ui, node("score"), &same);
        dn_ui_format(ui, node("score"), "%d", 0);
        dn_ui_set_visible(ui, node("score"), true);
        dn_ui_set_screen(ui, (dn_vec2){640, 480}, 1);
        run(0.01f);
        draw();
    }

    assert_int_equal(dn_ui_get_stats(ui).layouts, layouts);
    assert_int_equal(test_allocation_count(), allocations);
}

TEST(changing_a_label_lays_out_only_it_and_its_column_and_allocates_nothing) {
    start();
    build_large_tree();
    dn_ui_set_text(ui, node("score"), "1234567890");
    run(0.01f);
    dn_ui_set_text(ui, node("score"), "0");
    run(0.01f);

    uint64_t layouts = dn_ui_get_stats(ui).layouts;
    size_t allocations = test_allocation_count();
    dn_ui_format(ui, node("score"), "%d", 905);
    run(0.01f);

    /* Two nodes, each measured once and arranged once each way. */
    assert_int_equal(dn_ui_get_stats(ui).layouts - layouts, 6);
    assert_int_equal(test_allocation_count(), allocations);
    assert_text("score", "905");
}

TEST(a_long_list_draws_only_the_rows_that_show) {
    start();
    dn_node view = dn_ui_scroll(ui, DESC(.layout = AT(0, 0, 200, 100)));
    dn_node list = box(view, NULL, (dn_layout){.gap = DN_SOME(0)});

    for (int i = 0; i < 10000; i++) {
        block(list, i == 7000 ? "far" : NULL, 100, 20);
    }

    draw();
    assert_in_range(dn_ui_get_stats(ui).drawn, 2 + 5, 2 + 6);

    dn_ui_reveal(ui, node("far"));
    draw();
    assert_in_range(dn_ui_get_stats(ui).drawn, 2 + 5, 2 + 6);
    assert_in_range(rect_of("far").y, 0, 80);
}

TEST(spacing_a_limit_or_a_weight_of_zero_is_zero) {
    start();
    dn_layout layout = AT(0, 0, 200, 50);
    layout.flow = DN_FLOW_ROW;
    layout.gap = DN_SOME(0);
    layout.padding = DN_SOME(dn_edges_of(0, 0));
    dn_node row = dn_ui_panel(ui, DESC(.layout = layout));

    dn_ui_column(ui, DESC(.parent = row, .id = "empty",
                          .layout = {.width = DN_GROW(0), .height = DN_FIXED(50)}));
    dn_ui_column(ui, DESC(.parent = row, .id = "shut",
                          .layout = {DN_FIXED(30), DN_FIXED(30), .max_width = DN_SOME(0),
                                     .max_height = DN_SOME(0)}));
    dn_ui_column(ui, DESC(.parent = row, .id = "full",
                          .layout = {.width = DN_GROW(3), .height = DN_FIXED(50)}));

    assert_rect(rect_of("empty"), 0, 0, 0, 50);
    assert_rect(rect_of("shut"), 0, 25, 0, 0);
    assert_rect(rect_of("full"), 0, 0, 200, 50);
}
