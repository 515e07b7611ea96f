/* The enemies. The engine steers them and keeps them apart; this file dresses and replaces them. */
#include "horde/horde.h"

#include "fleeting.h"

DN_TYPE_DEFINE(Swarmer, DN_FIELDS(DN_FIELD(Swarmer, health), DN_FIELD(Swarmer, share, .max = 1e6)));

DN_TYPE_DEFINE(Swarm, DN_FIELDS(DN_FIELD(Swarm, head_start, .max = 320),
                                DN_ASSET_LIST_FIELD(Swarm, breeds, "prefab")));

static const Swarm *swarm_of(const dn_scene *scene) {
    return DN_DATA_TABLE(scene->assets, dn_asset("horde.json"), Swarm);
}

static int share_of(dn_registry *world, dn_id breed) {
    const Swarmer *swarmer = DN_PREFAB_GET(world, breed, Swarmer);
    return swarmer ? swarmer->share : 0;
}

/* The prefab that a fraction from 0 to 1 falls on, when the shares are laid end to end. */
static dn_id choose_breed(dn_scene *scene, float fraction) {
    const Swarm *swarm = swarm_of(scene);
    const dn_id *breeds = DN_LIST_ITEMS(scene->table_pool, swarm->breeds);
    int count = DN_LIST_COUNT(scene->table_pool, swarm->breeds);
    int total = 0;

    for (int i = 0; i < count; i++) {
        total += share_of(scene->world, breeds[i]);
    }

    for (int i = 0, end = 0; i < count; i++) {
        end += share_of(scene->world, breeds[i]);

        if (fraction * (float)total < (float)end) {
            return breeds[i];
        }
    }

    return 0;
}

static void spawn_swarmer(dn_scene *scene, float fraction, dn_vec2 position) {
    const Horde *horde = scene->state;
    dn_id breed = choose_breed(scene, fraction);
    if (breed == 0) {
        return;
    }

    dn_entity swarmer = dn_prefab_spawn(scene->world, breed, position);
    dn_animator *animator = DN_MUT(scene->world, swarmer, dn_animator);
    dn_steering *steering = DN_MUT(scene->world, swarmer, dn_steering);
    float vigour = dn_random_float(scene->random, 0.85f, 1.15f);

    animator->time = dn_random_float(scene->random, 0, 1);
    animator->speed = vigour;
    steering->goal = horde->archer;
    steering->top_speed *= vigour;
}

static void reinforce(const dn_step *step) {
    dn_scene *scene = step->user;
    Horde *horde = scene->state;
    float far = horde->side - 8;
    dn_rect edges[] = {{0, 0, far, 8}, {far, 0, 8, far}, {0, far, far, 8}, {0, 0, 8, far}};

    for (; horde->replaced < horde->stopped; horde->replaced++) {
        dn_vec2 place = arena_find_place(scene, edges[horde->replaced & 3]);
        spawn_swarmer(scene, dn_random_float(scene->random, 0, 0.9999f), place);
    }
}

void swarm_harm(dn_scene *scene, dn_entity enemy, int damage) {
    Horde *horde = scene->state;
    Swarmer *swarmer = DN_MUT(scene->world, enemy, Swarmer);
    if (!swarmer) {
        return;
    }

    swarmer->health -= damage;
    if (swarmer->health > 0) {
        DN_MUT(scene->world, enemy, dn_sprite)->flash = DN_WHITE;
        return;
    }

    dn_burst_desc puff = {.position = dn_world_affine(scene->world, enemy).origin,
                          .count = DN_SOME(2)};

    horde->stopped++;
    leave_remains(scene->world, enemy);
    dn_particles_burst_with(scene->particles, dn_asset("effects/death.particles.json"), &puff);
    dn_destroy(scene->world, enemy);
}

/* One that heads nearly straight up or down keeps the side that it had, so as not to flicker. */
static void face_ahead(const dn_step *step) {
    const dn_steering *agents = DN_COLUMN(step->batch, dn_steering);
    dn_sprite *sprites = DN_COLUMN_MUT(step->batch, dn_sprite);

    for (size_t i = 0; i < step->batch->count; i++) {
        sprites[i].flip_x = agents[i].heading.x < 0.4f * (float)sprites[i].flip_x - 0.2f;
        sprites[i].flash.a = (uint8_t)(sprites[i].flash.a * 3 / 4);
    }
}

void swarm_install(dn_scene *scene, int count) {
    const Horde *horde = scene->state;
    dn_vec2 archer = horde_archer_position(scene);
    float head_start = swarm_of(scene)->head_start;

    DN_REQUIRE(scene->world, Swarmer, dn_animator);
    DN_REQUIRE(scene->world, Swarmer, dn_steering);

    for (int spawned = 0; spawned < count;) {
        dn_vec2 place = arena_find_place(scene, (dn_rect){0, 0, horde->side, horde->side});

        if (dn_vec2_distance(place, archer) > head_start) {
            spawn_swarmer(scene, (float)spawned++ / (float)count, place);
        }
    }

    /* After "flow fields", and before the archer moves on from where that saw her. */
    dn_system_add(scene->world, &(dn_system_desc){.name = "reinforcing",
                                                  .run = reinforce,
                                                  .user = scene,
                                                  .phase = DN_PHASE_MOVE,
                                                  .priority = -1});
    dn_system_add(scene->world, &(dn_system_desc){
                                    .name = "facing",
                                    .run = face_ahead,
                                    .phase = DN_PHASE_LATE,
                                    .query = {{DN_READ(dn_steering), DN_WRITE(dn_sprite)}},
                                    .parallel = true,
                                });
}
