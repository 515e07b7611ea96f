#include "app/app_state.h"

#include "core/refuse.h"

#include <math.h>

static dn_touch *find(dn_touches *touches, int code) {
    for (int i = 0; i < touches->count; i++) {
        if (touches->list[i].code == code) {
            return &touches->list[i];
        }
    }

    return NULL;
}

/* Sends what a mouse would to the pointers that the finger drives. Returns whether the UI consumed
 * it. */
static bool act_as_mouse(dn_app *app, const dn_touch *touch, const dn_raw_event *finger,
                         dn_raw_kind kind) {
    dn_raw_event event = *finger;
    event.kind = kind;
    event.code = DN_MOUSE_LEFT;
    event.touch = true;

    bool consumed = touch->drives_ui && dn_app_offer(app, &event);
    if (touch->drives_play) {
        dn_controls_handle(app->controls, &event, consumed || touch->is_taken);
    }

    return consumed;
}

/* The latest finger on a widget gets the UI's pointer, so that a resting thumb blocks nothing.
 * Play's goes to the first that the UI leaves. A finger that is alone has both. */
static void share_pointers(dn_touches *touches, dn_touch *touch) {
    bool is_alone = touches->count == 0;
    bool is_first_in_play = !touch->is_taken;

    for (int i = 0; i < touches->count; i++) {
        is_first_in_play = is_first_in_play && touches->list[i].is_taken;
    }

    touch->drives_ui = is_alone || touch->is_taken;
    touch->drives_play = is_alone || is_first_in_play;

    for (int i = 0; i < touches->count; i++) {
        touches->list[i].drives_ui &= !touch->drives_ui;
        touches->list[i].drives_play &= !touch->drives_play;
    }
}

static void land(dn_app *app, const dn_raw_event *event) {
    dn_touch touch = {.code = event->code, .is_taken = dn_app_offer(app, event)};

    share_pointers(&app->touches, &touch);
    touch.is_taken |= act_as_mouse(app, &touch, event, DN_RAW_MOUSE_BUTTON);
    dn_controls_handle(app->controls, event, touch.is_taken);

    app->touches.list[app->touches.count++] = touch;
    app->last_move = (dn_raw_event){0};
}

static void lift(dn_app *app, dn_touch *listed, dn_raw_event event) {
    dn_touch touch = *listed;
    *listed = app->touches.list[--app->touches.count];
    event.down = false;

    act_as_mouse(app, &touch, &event, DN_RAW_MOUSE_BUTTON);
    dn_controls_handle(app->controls, &event, touch.is_taken);

    if (touch.drives_ui) {
        dn_app_offer(app, &(dn_raw_event){.kind = DN_RAW_POINTER_LEAVE, .touch = true});
    }
}

void dn_app_send_finger(dn_app *app, const dn_raw_event *event) {
    if (!isfinite(event->position.x) || !isfinite(event->position.y)) {
        dn_refuse("dn_app_send", "a finger's position must be finite");
        return;
    }

    dn_touch *touch = find(&app->touches, event->code);

    /* A finger that lands while it is down must have lifted unseen. */
    if (touch && event->kind == DN_RAW_FINGER) {
        lift(app, touch, *event);
    } else if (touch) {
        act_as_mouse(app, touch, event, DN_RAW_POINTER_MOVE);
        dn_controls_handle(app->controls, event, touch->is_taken);
    }

    if (event->kind == DN_RAW_FINGER && event->down && app->touches.count < DN_FINGER_LIMIT) {
        land(app, event);
    }
}
