#include "tideline.h"

#include "battle/battle.h"
#include "battle/enemies.h"
#include "battle/nests.h"
#include "battle/waves.h"
#include "battle/weapons.h"
#include "campaign.h"
#include "horde/horde.h"
#include "migrate.h"
#include "player/player.h"
#include "preferences.h"
#include "scenes/scenes.h"
#include "show/show.h"

const dn_app_desc tideline = {
    .name = "Tideline",
    .scenes = {&title_scene, &levels_scene, &game_scene, &pause_scene, &result_scene,
               &settings_scene, &birds_scene, &flock_scene, &horde_scene, &save_scene, &load_scene},
    .config = "game.json",
    .manifest = "assets.json",
    .settings = DN_TYPE(Preferences),
    .state = DN_TYPE(Campaign),
    .tables = {{DN_TYPE(Swarm), .suffixes = "horde.json"}},
    .version = SAVE_VERSION,
    .migrate = migrate_save,
    .summary = DN_TYPE(SaveSummary),
    .summarize = summarize_save,
    .components = {DN_TYPE(Level),   DN_TYPE(Landing),    DN_TYPE(Nest),    DN_TYPE(Plot),
                   DN_TYPE(Tower),   DN_TYPE(Weapon),     DN_TYPE(Shot),    DN_TYPE(Enemy),
                   DN_TYPE(Health),  DN_TYPE(DamageRule), DN_TYPE(Burning), DN_TYPE(Slowed),
                   DN_TYPE(Dead),    DN_TYPE(Cursor),     DN_TYPE(Grip),    DN_TYPE(Fleeting),
                   DN_TYPE(Caption), DN_TYPE(Lamp),       DN_TYPE(Swarmer), DN_TYPE(Missile)},
};
