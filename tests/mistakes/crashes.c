/* A game that makes the fatal mistake that its argument names. Any other word is correct play. */
#include <dunlin/dunlin.h>

#include <string.h>

typedef struct Health {
    int hp;
} Health;
DN_TYPE_DEFINE(Health, DN_FIELDS(DN_FIELD(Health, hp)));

typedef struct Poison {
    int steps;
} Poison;
DN_TYPE_DEFINE(Poison, DN_FIELDS(DN_FIELD(Poison, steps)), .sparse = true);

static const char *mistake;

static bool makes(const char *name) {
    return strcmp(mistake, name) == 0;
}

static bool enter(dn_scene *scene) {
    dn_registry *world = scene->world;
    dn_entity crab = DN_SPAWN(world, DN_DEFAULT(Health), DN_DEFAULT(Poison));
    dn_entity gull = DN_SPAWN(world, DN_DEFAULT(Health), DN_DEFAULT(Poison));
    dn_set_name(world, gull, "seagull");

    Health *health = DN_MUT(world, crab, Health);
    Poison *poison = DN_MUT(world, crab, Poison);

    if (makes("destroy")) {
        dn_destroy(world, crab);
    } else if (makes("add")) {
        DN_ADD(world, crab, dn_velocity);
    } else if (makes("spawn")) {
        DN_SPAWN(world, DN_DEFAULT(Health));
    } else if (makes("sparse")) {
        DN_REMOVE(world, crab, Poison);
    } else if (makes("name")) {
        health = DN_MUT(world, dn_find_entity(world, "gull"), Health);
    } else {
        DN_SPAWN(world, DN_VALUE(Health, *health));
        dn_destroy(world, crab);
        health = DN_MUT(world, gull, Health);
        poison = DN_MUT(world, gull, Poison);
    }

    health->hp++;
    poison->steps++;
    return true;
}

int main(int argc, char **argv) {
    const dn_scene_desc play = {.name = "play", .enter = enter};
    char *flags[] = {argv[0], "--headless", "--frames=1", NULL};

    mistake = argc > 1 ? argv[1] : "";
    return dn_main(&(dn_app_desc){.name = "Crashes", .scenes = {&play}}, 3, flags);
}
