/* What the app asks of the program that hosts a game under `dunlin run`, which is
 * debug/live/host.c. No other program has a host. */
#ifndef DUNLIN_APP_HOST_H
#define DUNLIN_APP_HOST_H

#include "dunlin/app.h"

typedef struct dn_host {
    dn_app *waiting; /* has let go of its game; dn_app_create gives it the next */

    bool (*enter_scenes)(dn_app *app); /* in place of dn_app_enter_first_scene */
    void (*end_frame)(dn_app *app);    /* may end the app, with `is_changing_code` */
    bool (*draw_notice)(dn_app *app);  /* returns whether it had one */
    bool (*keeps)(dn_app *app);        /* returns whether the app waits, rather than be destroyed */
} dn_host;

extern dn_host *dn_app_host;

#endif
