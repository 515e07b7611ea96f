/* What the files of the adventure share. */
#ifndef ADVENTURE_H
#define ADVENTURE_H

#include <dunlin/dunlin.h>

typedef enum Item {
    NOTHING,
    APPLE,
    MUSHROOM,
    FISH,
    SHELL,
    KEY,
    TORCH,
    EMBER,
    ITEM_COUNT
} Item;

typedef enum Quest {
    JUST_BEGUN,
    ASK_FOR_KEY,
    GATHER,
    FIND_EMBER,
    LIGHT_BEACON,
    DONE
} Quest;

typedef enum Place {
    NOWHERE,
    VILLAGE,
    INN,
    CAVE
} Place;

/* The app's state: what goes with the hero from place to place. The story reads it as "app". */
typedef struct Journey {
    Quest quest;
    Place place;
    DN_LIST(Item) bag;
    Item held; /* one of those in the bag */
    bool night, odo_gave_fish;
} Journey;
DN_TYPE_DECLARE(Journey);

typedef enum Facing {
    DOWN,
    UP,
    LEFT,
    RIGHT
} Facing;

typedef struct Person {
    Facing facing;
} Person;
DN_TYPE_DECLARE(Person);

typedef enum Verb {
    LOOK,
    TALK,
    TAKE,
    OPEN,
    LIGHT
} Verb;

/* Using it plays the place's story from the label that is the entity's name. */
typedef struct Usable {
    Verb verb;
    float reach;
    float height; /* of the marker over it */
} Usable;
DN_TYPE_DECLARE(Usable);

typedef struct Exit {
    Place to;
    dn_vec2 inward; /* the way that the hero comes back through it */
} Exit;
DN_TYPE_DECLARE(Exit);

/* A door, a gate or a lid. */
typedef struct Door {
    bool open;
    bool stays_solid;
} Door;
DN_TYPE_DECLARE(Door);

/* Works whichever of a light, an animator and an emitter its entity has. */
typedef struct Flame {
    bool lit, lit_at_night;
    float brightness;
    float spin; /* of a cone of light, in radians a second */
} Flame;
DN_TYPE_DECLARE(Flame);

/* The colours of a place's ambient light. */
typedef struct Sky {
    dn_color day, night;
    bool is_night;
} Sky;
DN_TYPE_DECLARE(Sky);

extern const dn_scene_desc title_scene, place_scene, bag_scene, pause_scene, save_scene, load_scene,
    ending_scene;

/* bag.c */
extern const char *const item_names[];
bool add_item_commands(dn_scene *scene);

/* hero.c */
dn_entity hero_of(const dn_registry *world);
dn_vec2 position_of(const dn_registry *world, dn_entity entity);
void turn_towards(Person *person, dn_vec2 way);
void steer_hero(dn_scene *scene);
dn_entity usable_in_reach(dn_registry *world);

/* place.c */
extern const char *const place_names[];
const char *title_of(Place place);
const char *goal_of(Quest quest);

/* scenery.c */
bool set_stage(dn_scene *scene, const char *map);
Sky *sky_of(dn_registry *world);

#endif
