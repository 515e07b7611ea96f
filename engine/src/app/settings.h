/* The player's settings, and their file. */
#ifndef DUNLIN_APP_SETTINGS_H
#define DUNLIN_APP_SETTINGS_H

#include "dunlin/app.h"
#include "dunlin/command.h"

typedef struct dn_settings_store dn_settings_store;

/* Starts from the defaults. `game_type` may be NULL. Fails unless it is fully described. */
dn_settings_store *dn_settings_create(const dn_type *game_type, dn_controls *controls);

/* Saves any change that is waiting. */
void dn_settings_destroy(dn_settings_store *store);

dn_settings *dn_settings_of_engine(dn_settings_store *store);
void *dn_settings_of_game(dn_settings_store *store);

/* Reads `settings.json` in a folder, and saves there from now on. A bad value is reported and
 * keeps its default. A file that is not JSON is reported and set aside. */
void dn_settings_open(dn_settings_store *store, const char *folder);

/* Adds `setting NAME VALUE`, which sets one of the engine's or the game's settings from text. */
void dn_settings_add_command(dn_settings_store *store, dn_commands *commands);

/* Saves once the settings have changed and then stayed the same for a moment. */
void dn_settings_update(dn_settings_store *store, double seconds);

/* Saves any change now. */
void dn_settings_flush(dn_settings_store *store);

#endif
