#include "preferences.h"

DN_TYPE_DEFINE(Preferences, DN_FIELDS(DN_FIELD(Preferences, name),
                                      DN_ARRAY_FIELD(Preferences, stars, .max = 3)));

dn_phrase_value player_name(const dn_scene *scene) {
    const Preferences *preferences = dn_app_game_settings(scene->app);

    return preferences->name[0] ? (dn_phrase_value)DN_VERBATIM("name", preferences->name)
                                : (dn_phrase_value)DN_TRANSLATED("name", "Warden");
}
