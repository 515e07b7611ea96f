/* Sharing fingers out between the UI and play. Each of the two has one pointer, and one finger at a
 * time drives it, so a second finger can press a button while the first steers. */
#ifndef DUNLIN_APP_TOUCH_H
#define DUNLIN_APP_TOUCH_H

#include "dunlin/app.h"
#include "dunlin/input.h"
#include "dunlin/platform.h"

typedef struct dn_touch {
    int code;
    bool is_taken;               /* by the UI, so that play does not see it as a finger */
    bool drives_ui, drives_play; /* their pointers */
} dn_touch;

/* The fingers that are down. */
typedef struct dn_touches {
    dn_touch list[DN_FINGER_LIMIT];
    int count;
} dn_touches;

/* Takes a DN_RAW_FINGER or a DN_RAW_FINGER_MOVE. */
void dn_app_send_finger(dn_app *app, const dn_raw_event *event);

/* Offers an event to the inspector and the scenes' UI, and returns whether they consumed it. */
bool dn_app_offer(dn_app *app, const dn_raw_event *event);

#endif
