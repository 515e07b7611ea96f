/* The data of a scene that its UI's lists can name. */
#ifndef DUNLIN_SCENE_UI_DATA_H
#define DUNLIN_SCENE_UI_DATA_H

#include "ui/host.h"

/* A dn_ui_data_fn, whose `user` is a live scene. */
bool dn_scene_find_ui_data(dn_ui_data *data, void *user);

#endif
