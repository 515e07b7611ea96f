/* What the player does across several frames: swipes, pinches and drags. */
#include "endurance/player.h"

#include "ui/tree.h"

enum {
    MOUSE = 0
};

static void send_touch(player *self, int hand, bool down) {
    stroke *way = &self->strokes[hand];

    way->is_down = down;
    send_event(self, (dn_raw_event){.kind = hand == MOUSE ? DN_RAW_MOUSE_BUTTON : DN_RAW_FINGER,
                                    .code = hand == MOUSE ? DN_MOUSE_LEFT : hand,
                                    .down = down,
                                    .clicks = 1,
                                    .position = way->at});
}

static void send_move(player *self, int hand) {
    dn_raw_kind kind = hand == MOUSE ? DN_RAW_POINTER_MOVE : DN_RAW_FINGER_MOVE;

    send_event(self,
               (dn_raw_event){.kind = kind, .code = hand, .position = self->strokes[hand].at});
}

static void begin_stroke(player *self, int hand, dn_vec2 from, dn_vec2 to) {
    static const int frames[] = {0, 1, 3, 3, 6, 25};

    if (self->strokes[hand].is_down) {
        return;
    }

    self->strokes[hand] = (stroke){.at = from, .to = to, .frames = ANY_OF(self, frames)};
    if (hand == MOUSE) {
        send_move(self, hand);
    }

    send_touch(self, hand, true);
}

void move_strokes(player *self, bool all) {
    for (int hand = 0; hand < (int)DN_COUNT_OF(self->strokes); hand++) {
        stroke *way = &self->strokes[hand];

        if (way->is_down && (all || way->frames == 0)) {
            send_touch(self, hand, false);
        } else if (way->is_down) {
            way->at = dn_vec2_lerp(way->at, way->to, 1 / (float)way->frames--);
            send_move(self, hand);
        }
    }
}

static int any_finger(player *self) {
    return 1 + below(self, DN_COUNT_OF(self->strokes) - 1);
}

/* Two at once are a pinch. */
void swipe(player *self) {
    dn_vec2 from = any_point(self);
    dn_vec2 to = any_point(self);

    begin_stroke(self, any_finger(self), from, to);
}

void tap_widget(player *self) {
    dn_vec2 point;

    if (aim_within(self, top_scene(self)->ui, takes_focus, &point)) {
        begin_stroke(self, any_finger(self), point, point);
    }
}

/* A list's items offer and accept what the list does. */
static bool is_source(const dn_ui_node *node) {
    return node && (node->drag || is_source(dn_node_parent(node)));
}

static bool is_target(const dn_ui_node *node) {
    return node && (node->accepts || is_target(dn_node_parent(node)));
}

/* Space picks up what has the focus, and puts it down again. */
static void carry(player *self) {
    tap_key(self, "Space");
    tap_key(self, one_in(self, 2) ? "Right" : "Left");
}

void drag_widget(player *self) {
    dn_ui *ui = top_scene(self)->ui;
    dn_vec2 from;
    dn_vec2 to;

    if (!aim_within(self, ui, is_source, &from)) {
        return;
    }

    if (one_in(self, 4) || !aim_within(self, ui, is_target, &to)) {
        to = any_point(self);
    }

    if (one_in(self, 4)) {
        carry(self);
    } else {
        begin_stroke(self, one_in(self, 2) ? MOUSE : any_finger(self), from, to);
    }
}
