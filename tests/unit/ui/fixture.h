/* A UI on a 640x480 screen, with real fonts and a software renderer, and a player to work it. */
#ifndef TESTS_UI_FIXTURE_H
#define TESTS_UI_FIXTURE_H

#include "support/test.h"

#include "ui/host.h"

#define DESC(...) (&(dn_node_desc){__VA_ARGS__})

/* A fixed size at a fixed place in an overlay. */
#define AT(x, y, w, h)                                                                         \
    {                                                                                          \
        .width = DN_FIXED(w), .height = DN_FIXED(h), .anchor = DN_ANCHOR_TOP_LEFT, .margin = { \
            x,                                                                                 \
            y                                                                                  \
        }                                                                                      \
    }

#define assert_focus(id) assert_string_equal(dn_ui_id(ui, dn_ui_focused(ui)), id)
#define assert_said(text) assert_string_equal(said(), text)
#define assert_text(id, text) assert_string_equal(dn_ui_text(ui, node(id)), text)
#define assert_rect(rect, left, top, width, height)                  \
    do {                                                             \
        dn_rect found_ = rect;                                       \
        assert_vec2(((dn_vec2){found_.x, found_.y}), left, top);     \
        assert_vec2(((dn_vec2){found_.w, found_.h}), width, height); \
    } while (0)

extern dn_ui *ui;
extern dn_assets *assets;

/* What a list's `items` are paths into, and the pool of its lists. */
extern dn_ui_data game_data;

/* Makes a new tree, whose asset folder is the case's scratch folder. */
void start(void);

dn_node node(const char *id);
dn_rect rect_of(const char *id);

/* A button whose text is its ID and whose command is `say ID`. */
dn_node add_button(dn_node parent, const char *id);

/* Runs the posted commands. Returns what `say` was given since the last call, with "," between
 * arguments and ";" after each command. */
const char *said(void);

/* These return whether the UI consumed the event, or the first of the two. */
bool move_to(float x, float y);
bool press_at(float x, float y);
bool release_at(float x, float y);
bool click_at(float x, float y);
bool click(const char *id);
bool wheel_at(float x, float y, float notches);
bool finger(dn_raw_kind kind, bool down, float x, float y);
bool key_event(int code, bool down, unsigned modifiers);
bool chord(int code, unsigned modifiers);
bool key(int code);
bool type(const char *text);
bool pad_event(int button, bool down);
bool pad(int button);
bool axis(int code, float value);

/* Updates in frames of 10 ms. */
void run(float seconds);

/* Draws a frame on black, and reads it. */
void draw(void);
dn_color pixel(float x, float y);
int count_pixels(dn_rect area, dn_color color);

#endif
