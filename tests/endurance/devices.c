/* The player's hands: keyboard, pads and mouse. */
#include "endurance/player.h"

#include "ui/tree.h"

#include <string.h>

void send_event(player *self, dn_raw_event event) {
    narrate(self, "event %d: code %d%s at %g,%g", event.kind, event.code, event.down ? " down" : "",
            (double)event.position.x, (double)event.position.y);
    dn_app_send(self->app, &event);
}

static void release(player *self, held_control *held) {
    if (held->release.kind != 0) {
        held->release.position = self->pointer;
        send_event(self, held->release);
        *held = (held_control){0};
    }
}

void release_controls(player *self, bool all) {
    for (size_t i = 0; i < DN_COUNT_OF(self->held); i++) {
        if (all || self->held[i].frame <= self->app->frames) {
            release(self, &self->held[i]);
        }
    }
}

static void hold(player *self, dn_raw_event event, int frames) {
    held_control *held = &ANY_OF(self, self->held);

    release(self, held);
    *held = (held_control){event, self->app->frames + frames};
    held->release.value = 0;
    held->release.repeat = false;

    event.down = true;
    send_event(self, event);
}

/* Most presses are brief, some end within their frame, and a few last long enough to drag. */
static void press(player *self, dn_raw_event event) {
    static const int frames[] = {0, 0, 1, 1, 1, 2, 3, 40};

    hold(self, event, ANY_OF(self, frames));
}

static dn_raw_event key_event(const char *name) {
    dn_key key;
    if (!dn_key_from_name(name, &key)) {
        fail_run("%s", dn_error());
    }

    bool is_letter = strlen(name) == 1 && name[0] >= 'a' && name[0] <= 'z';
    return (dn_raw_event){.kind = DN_RAW_KEY, .code = key, .letter = is_letter ? name[0] : 0};
}

void tap_key(player *self, const char *name) {
    dn_raw_event event = key_event(name);

    event.down = true;
    send_event(self, event);
    event.down = false;
    send_event(self, event);
}

void hold_key(player *self, const char *name, int frames) {
    hold(self, key_event(name), frames);
}

void press_key(player *self) {
    static const char *const names[] = {
        "Up",        "Down",   "Left", "Right", "Return", "Return",   "Space",      "Escape", "Tab",
        "Backspace", "Delete", "Home", "End",   "PageUp", "PageDown", "Left Shift", "w",      "a",
        "s",         "d",      "q",    "e",     "u",      "x",        "n",          "f",      "c",
        "v",         "1",      "2",    "3",     "4",      "=",        "-"};
    static const unsigned modifiers[] = {0, 0, 0, 0, 0, DN_MOD_SHIFT, DN_MOD_CTRL, DN_MOD_ALT};

    const char *name = ANY_OF(self, names);
    if (game_guide.quit_key && strcmp(name, game_guide.quit_key) == 0) {
        return;
    }

    dn_raw_event event = key_event(name);
    event.modifiers = ANY_OF(self, modifiers);
    event.repeat = one_in(self, 12);

    press(self, event);
    self->deeds[DID_KEY]++;
}

const char *any_text(player *self) {
    static const char *const texts[] = {
        "a",    "7",
        "-3",   "0.5",
        " ",    "Warden",
        "%s%n", "\"\\",
        "é",    "é",
        "潮汐", "🦀",
        "שלום", "a name that is a good deal longer than any field has room for"};

    return ANY_OF(self, texts);
}

void type_text(player *self) {
    dn_rect area;

    dn_raw_kind kind = one_in(self, 5) ? DN_RAW_COMPOSITION : DN_RAW_TEXT;
    self->deeds[DID_TYPE] += dn_app_text_area(self->app, &area);
    send_event(self, (dn_raw_event){.kind = kind, .text = any_text(self)});
}

static void plug(player *self, int *pad) {
    *pad = ++self->pads_plugged;
    send_event(self, (dn_raw_event){.kind = DN_RAW_PAD_ADDED, .pad = *pad, .code = below(self, 3)});
}

void plug_or_unplug(player *self) {
    int *pad = &ANY_OF(self, self->pads);

    if (*pad == 0) {
        plug(self, pad);
        return;
    }

    send_event(self, (dn_raw_event){.kind = DN_RAW_PAD_REMOVED, .pad = *pad});
    *pad = 0;
    self->deeds[DID_UNPLUG]++;
}

void use_pad(player *self) {
    int *pad = &ANY_OF(self, self->pads);
    if (*pad == 0) {
        plug(self, pad);
    }

    dn_raw_event event = {DN_RAW_PAD_BUTTON, below(self, DN_PAD_RIGHT + 1), .pad = *pad};
    if (one_in(self, 3)) {
        event.kind = DN_RAW_PAD_AXIS;
        event.code = below(self, DN_AXIS_RIGHT_TRIGGER + 1);
        event.value = dn_random_float(&self->random, event.code < DN_AXIS_LEFT_TRIGGER ? -1 : 0, 1);
    }

    press(self, event);
    self->deeds[DID_PAD]++;
}

static void move_to(player *self, dn_vec2 position) {
    self->pointer = position;
    send_event(self, (dn_raw_event){.kind = DN_RAW_POINTER_MOVE, .position = position});
}

/* A drag can take the pointer past the window's edge. */
dn_vec2 any_point(player *self) {
    dn_vec2 screen = dn_renderer_size(self->app->renderer);
    float x = dn_random_float(&self->random, -40, screen.x + 40);
    float y = dn_random_float(&self->random, -40, screen.y + 40);

    return (dn_vec2){x, y};
}

void move_pointer(player *self) {
    move_to(self, any_point(self));
}

static void press_button(player *self, int button) {
    int clicks = one_in(self, 8) ? 2 : 1;

    press(self,
          (dn_raw_event){DN_RAW_MOUSE_BUTTON, button, .clicks = clicks, .position = self->pointer});
    self->deeds[DID_CLICK]++;
}

void click_at(player *self, dn_vec2 position, dn_mouse_button button) {
    move_to(self, position);
    press_button(self, button);
}

void click_anywhere(player *self) {
    move_pointer(self);
    press_button(self, one_in(self, 3) ? DN_MOUSE_LEFT + below(self, 5) : DN_MOUSE_LEFT);
}

bool takes_focus(const dn_ui_node *node) {
    return node->type->focusable;
}

bool aim_within(player *self, dn_ui *ui, node_test *is_wanted, dn_vec2 *position) {
    dn_node *nodes = NULL;
    bool found = false;

    for (size_t i = 0; i < arrlenu(ui->slots); i++) {
        const dn_ui_node *node = ui->slots[i].node;

        if (node && !node->removed && is_wanted(node) && dn_node_is_usable(node)) {
            arrput(nodes, node->handle);
        }
    }

    for (int tries = 0; nodes && tries < 4 && !found; tries++) {
        found = dn_ui_aim(ui, nodes[below(self, arrlenu(nodes))], position);
    }

    arrfree(nodes);
    return found;
}

bool click_within(player *self, dn_ui *ui) {
    dn_vec2 position;
    bool found = aim_within(self, ui, takes_focus, &position);

    if (found) {
        click_at(self, position, DN_MOUSE_LEFT);
    }

    return found;
}

void click_widget(player *self) {
    click_within(self, top_scene(self)->ui);
}

void turn_wheel(player *self) {
    static const dn_vec2 turns[] = {{0, 1}, {0, -1}, {0, 0.2f}, {0, -30}, {0, 30}, {1, 0}};

    send_event(self, (dn_raw_event){DN_RAW_WHEEL, .position = self->pointer,
                                    .wheel = ANY_OF(self, turns)});
    self->deeds[DID_WHEEL]++;
}

/* Some systems take the graphics device away along with the focus. */
void lose_focus(player *self) {
    send_event(self, (dn_raw_event){.kind = DN_RAW_POINTER_LEAVE});
    send_event(self, (dn_raw_event){.kind = DN_RAW_FOCUS_LOST});
    self->deeds[DID_LOSE_FOCUS]++;

    if (one_in(self, 8)) {
        dn_raw_kind kind = one_in(self, 2) ? DN_RAW_TARGETS_RESET : DN_RAW_DEVICE_RESET;
        send_event(self, (dn_raw_event){.kind = kind});
    }
}
