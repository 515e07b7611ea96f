/* The cases of dunlin.c, through EnTT: once with a view, and once with an owning group. Storages
 * are looked up once and kept, which is EnTT's fastest form. */
#include "workload.h"

#include <entt/entity/registry.hpp>

#include <algorithm>
#include <vector>

namespace {

enum class Form {
    view,
    group
};

template <Form form> struct Herd {
    entt::registry registry;
    entt::storage_for_t<dn_transform> &poses = registry.storage<dn_transform>();
    entt::storage_for_t<dn_velocity> &velocities = registry.storage<dn_velocity>();
    std::vector<entt::entity> entities;

    explicit Herd(size_t n) : entities(n) {
        movers(); // a group is kept up to date from its first use
    }

    auto movers() {
        if constexpr (form == Form::group) {
            return registry.group<dn_transform, dn_velocity>();
        } else {
            return registry.view<dn_transform, dn_velocity>();
        }
    }

    entt::entity spawn(size_t i) {
        entt::entity entity = registry.create();
        poses.emplace(entity, workload_pose(i));
        velocities.emplace(entity, workload_velocity(i));
        return entity;
    }

    void populate() {
        for (size_t i = 0; i < entities.size(); i++) {
            entities[i] = spawn(i);
        }
    }

    std::vector<entt::entity> reordered(const uint32_t *order) const {
        std::vector<entt::entity> result(entities.size());

        for (size_t i = 0; i < result.size(); i++) {
            result[i] = entities[order[i]];
        }

        return result;
    }

    void finish(bench_trial *trial) {
        movers().each([trial](const dn_transform &pose, const dn_velocity &velocity) {
            trial->checksum += workload_weigh(&pose, &velocity);
        });
    }

    /* An owning group packs both storages in one order, so their pages go to the very function
     * that Dunlin's batches do. A view has no such order. */
    void move() {
        if constexpr (form == Form::group) {
            constexpr size_t page = entt::component_traits<dn_transform>::page_size;
            static_assert(page == entt::component_traits<dn_velocity>::page_size);
            size_t count = movers().size();

            for (size_t first = 0; first < count; first += page) {
                workload_move(std::min(page, count - first), poses.raw()[first / page],
                              velocities.raw()[first / page], workload_dt);
            }
        } else {
            movers().each([dt = workload_dt](dn_transform &pose, const dn_velocity &velocity) {
                dn_velocity moved = {velocity.x * dt, velocity.y * dt};
                pose.position = {pose.position.x + moved.x, pose.position.y + moved.y};
            });
        }
    }

    void time_movement(bench_trial *trial) {
        size_t passes = workload_passes(trial->n);

        bench_start(trial);
        for (size_t pass = 0; pass < passes; pass++) {
            move();
        }
        bench_stop(trial, trial->n * passes);

        finish(trial);
    }
};

/* EnTT's default handle has 20 bits for the index. */
template <void (*run)(bench_trial *)> void within_limit(bench_trial *trial) {
    if (trial->n >= entt::entt_traits<entt::entity>::entity_mask) {
        trial->error = "EnTT holds about a million entities; add --subject dunlin";
    } else {
        run(trial);
    }
}

template <Form form> void create(bench_trial *trial) {
    Herd<form> all(trial->n);

    bench_start(trial);
    all.populate();
    bench_stop(trial, trial->n);

    all.finish(trial);
}

template <Form form> void create_bulk(bench_trial *trial) {
    Herd<form> all(trial->n);

    bench_start(trial);
    all.registry.create(all.entities.begin(), all.entities.end());
    all.poses.insert(all.entities.begin(), all.entities.end(), workload_pose(1));
    all.velocities.insert(all.entities.begin(), all.entities.end(), workload_velocity(1));
    bench_stop(trial, trial->n);

    all.finish(trial);
}

template <Form form> void iterate(bench_trial *trial) {
    Herd<form> all(trial->n);
    all.populate();
    all.time_movement(trial);
}

template <Form form> void iterate_shuffled(bench_trial *trial) {
    Herd<form> all(trial->n);
    workload_orders orders = workload_shuffle(trial->n);
    all.populate();

    for (size_t i = 0; i < trial->n / 2; i++) {
        all.velocities.remove(all.entities[orders.first[i]]);
    }

    for (size_t i = 0; i < trial->n; i++) {
        uint32_t index = orders.second[i];

        if (!all.velocities.contains(all.entities[index])) {
            all.velocities.emplace(all.entities[index], workload_velocity(index));
        }
    }

    all.time_movement(trial);
}

template <Form form> void get(bench_trial *trial) {
    Herd<form> all(trial->n);
    all.populate();
    auto entities = all.reordered(workload_shuffle(trial->n).first);
    int64_t sum = 0;

    bench_start(trial);
    for (entt::entity entity : entities) {
        sum += all.poses.contains(entity) ? static_cast<int>(all.poses.get(entity).position.x) : 0;
    }
    bench_stop(trial, trial->n);

    trial->checksum = static_cast<double>(sum);
    all.finish(trial);
}

template <Form form> void add_remove(bench_trial *trial) {
    Herd<form> all(trial->n);
    all.populate();
    auto adds = all.reordered(workload_shuffle(trial->n).first);
    auto removes = all.reordered(workload_shuffle(trial->n).second);
    auto &poisoned = all.registry.template storage<Poisoned>();

    bench_start(trial);
    for (entt::entity entity : adds) {
        poisoned.emplace(entity, Poisoned{1, 2});
    }
    bench_stop(trial, trial->n);

    trial->checksum += static_cast<double>(poisoned.size());

    bench_start(trial);
    for (entt::entity entity : removes) {
        poisoned.remove(entity);
    }
    bench_stop(trial, 0);

    trial->checksum += static_cast<double>(poisoned.size());
    all.finish(trial);
}

template <Form form> void add_remove_table(bench_trial *trial) {
    Herd<form> all(trial->n);
    all.populate();
    auto removes = all.reordered(workload_shuffle(trial->n).first);
    auto adds = all.reordered(workload_shuffle(trial->n).second);

    bench_start(trial);
    for (entt::entity entity : removes) {
        all.velocities.remove(entity);
    }

    for (size_t i = 0; i < trial->n; i++) {
        all.velocities.emplace(adds[i], workload_velocity(i));
    }
    bench_stop(trial, trial->n);

    all.finish(trial);
}

template <Form form> void destroy(bench_trial *trial) {
    Herd<form> all(trial->n);
    all.populate();
    auto entities = all.reordered(workload_shuffle(trial->n).first);

    bench_start(trial);
    for (entt::entity entity : entities) {
        all.registry.destroy(entity);
    }
    bench_stop(trial, trial->n);

    all.finish(trial);
}

template <Form form> void churn(bench_trial *trial) {
    Herd<form> all(trial->n);
    all.populate();
    const uint32_t *picks = workload_shuffle(trial->n).picks;

    bench_start(trial);
    for (size_t i = 0; i < trial->n; i++) {
        all.registry.destroy(all.entities[picks[i]]);
        all.entities[picks[i]] = all.spawn(i);
    }
    bench_stop(trial, trial->n);

    all.finish(trial);
}

} // namespace

// clang-format off
#define BOTH_FORMS(name, run)                             \
    {name, "entt-view", within_limit<run<Form::view>>},   \
    {name, "entt-group", within_limit<run<Form::group>>}
// clang-format on

const bench_entry ecs_entt_entries[] = {
    BOTH_FORMS("create", create),
    BOTH_FORMS("create-bulk", create_bulk),
    BOTH_FORMS("iterate", iterate),
    BOTH_FORMS("iterate-shuffled", iterate_shuffled),
    BOTH_FORMS("get", get),
    BOTH_FORMS("add-remove", add_remove),
    BOTH_FORMS("add-remove-table", add_remove_table),
    BOTH_FORMS("destroy", destroy),
    BOTH_FORMS("churn", churn),
    {},
};
