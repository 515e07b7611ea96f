/* Long lists that change one row at a time. */
#include "fixture.h"

#include "dunlin/random.h"

enum {
    ROWS = 300,
    GAP = 2
};

static dn_node add_row(dn_node parent, int height) {
    dn_layout layout = {.width = DN_FIXED(20), .height = DN_FIXED(height)};
    return dn_ui_button(ui, DESC(.parent = parent, .layout = layout));
}

static dn_node add_list(dn_flow flow) {
    dn_layout layout = AT(0, 0, 200, 100);
    layout.flow = flow;
    layout.columns = 3;
    layout.gap = DN_SOME(GAP);
    layout.padding = DN_SOME(dn_edges_of(0, 0));

    return dn_ui_scroll(ui, DESC(.layout = layout));
}

/* Rows of `columns` cells, each as tall as its tallest, with the others centred in it. */
static void assert_stacked(const dn_node *rows, const int *heights, int columns) {
    int shown[ROWS];
    int count = 0;

    for (int i = 0; i < ROWS; i++) {
        if (dn_ui_alive(ui, rows[i]) && dn_ui_visible(ui, rows[i])) {
            shown[count++] = i;
        }
    }

    for (int first = 0, top = 0; first < count; first += columns) {
        int end = first + columns < count ? first + columns : count;
        int tallest = 0;

        for (int i = first; i < end; i++) {
            tallest = heights[shown[i]] > tallest ? heights[shown[i]] : tallest;
        }

        for (int i = first; i < end; i++) {
            float y = top + (tallest - heights[shown[i]]) / 2.0f;
            assert_near(dn_ui_rect(ui, rows[shown[i]]).y, y, 0);
        }

        top += tallest + GAP;
    }
}

static void edit_at_random(dn_flow flow, int columns) {
    dn_random dice = {7};
    dn_node rows[ROWS] = {0};
    int heights[ROWS];

    start();
    dn_node list = add_list(flow);

    for (int turn = 0; turn < 5 * ROWS; turn++) {
        int i = turn < ROWS ? turn : dn_random_int(&dice, 0, ROWS - 1);
        int height = dn_random_int(&dice, 5, 40);

        if (turn < ROWS) {
            rows[i] = add_row(list, height);
            heights[i] = height;
        } else if (!dn_ui_alive(ui, rows[i]) || turn % 3 == 0) {
            dn_ui_remove(ui, rows[i]);
        } else if (turn % 3 == 1) {
            dn_ui_set_visible(ui, rows[i], !dn_ui_visible(ui, rows[i]));
        } else {
            dn_ui_set_layout(ui, rows[i],
                             &(dn_layout){.width = DN_FIXED(20), .height = DN_FIXED(height)});
            heights[i] = height;
        }

        if (dn_random_int(&dice, 0, 1) == 0) {
            assert_stacked(rows, heights, columns);
        }
    }
}

TEST(rows_stay_stacked_as_they_are_added_resized_hidden_and_removed) {
    edit_at_random(DN_FLOW_COLUMN, 1);
}

TEST(cells_of_a_grid_close_up_as_they_are_added_resized_hidden_and_removed) {
    edit_at_random(DN_FLOW_GRID, 3);
}

TEST(the_focus_steps_over_hidden_and_removed_rows) {
    dn_node rows[ROWS];

    start();
    dn_node list = add_list(DN_FLOW_COLUMN);

    for (int i = 0; i < ROWS; i++) {
        rows[i] = add_row(list, 20);
    }

    for (int i = 11; i < 250; i++) {
        if (i % 2 == 0) {
            dn_ui_remove(ui, rows[i]);
        } else {
            dn_ui_set_visible(ui, rows[i], false);
        }
    }

    dn_ui_focus(ui, rows[10]);
    key(DN_KEY_DOWN);
    assert_true(dn_node_equal(dn_ui_focused(ui), rows[250]));
    key(DN_KEY_UP);
    assert_true(dn_node_equal(dn_ui_focused(ui), rows[10]));
    dn_ui_remove(ui, rows[10]);
    assert_true(dn_node_equal(dn_ui_focused(ui), rows[250]));
}

static int ink_of(dn_node label, const char *text) {
    dn_ui_set_text(ui, label, text);
    draw();
    return 200 * 100 - count_pixels((dn_rect){0, 0, 200, 100}, DN_BLACK);
}

TEST(a_long_label_shows_what_a_short_one_does_and_follows_changes) {
    char text[6001] = {0};

    start();
    dn_node label = dn_ui_label(ui, DESC(.parent = add_list(DN_FLOW_COLUMN), .wrap = true));

    for (int letter = 0; letter < 2; letter++) {
        for (int i = 0; i < 6000; i++) {
            text[i] = (char)(i % 5 == 4 ? ' ' : "Wl"[letter]);
        }

        int long_ink = ink_of(label, text);
        text[900] = '\0';

        /* Both are far taller than the view, so even the bar's track is the same. */
        assert_int_equal(long_ink, ink_of(label, text));
    }
}
