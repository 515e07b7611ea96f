/* Buses, listeners, named commands, timers and tweens. */
#include "growth.h"

DN_TAG_DEFINE(Ping);

static void hear(const Ping *ping, dn_delivery *delivery) {
    (void)ping, (void)delivery;
}

static void hear_once(const Ping *ping, dn_delivery *delivery) {
    (void)ping;
    dn_bus_unsubscribe(delivery->bus, delivery->subscription);
}

static bool subscribe(growth_run *run, int i) {
    run->handles[i] = DN_SUBSCRIBE(run->scene->bus, Ping, hear, NULL).serial;
    return run->handles[i] != 0;
}

static bool subscribe_once(growth_run *run, int i) {
    (void)i;
    return DN_SUBSCRIBE(run->scene->bus, Ping, hear_once, NULL).serial != 0;
}

static bool unsubscribe(growth_run *run, int i) {
    return dn_bus_unsubscribe(run->scene->bus, (dn_subscription){run->handles[i]});
}

static bool post(growth_run *run, int i) {
    (void)i;
    dn_bus_post(run->scene->bus, DN_DEFAULT(Ping));
    return true;
}

static bool deliver(growth_run *run) {
    dn_bus_flush(run->scene->bus);
    return true;
}

static bool create_bus(growth_run *run, int i) {
    run->handles[i] = (uintptr_t)dn_bus_create(&(dn_bus_desc){run->scene->bus});
    return true;
}

static bool destroy_bus(growth_run *run, int i) {
    dn_bus_destroy((dn_bus *)(uintptr_t)run->handles[i]);
    return true;
}

static bool succeed(const dn_command_call *call) {
    (void)call;
    return true;
}

static bool add_command(growth_run *run, int i) {
    return dn_commands_add(run->scene->commands,
                           &(dn_command_desc){growth_name(i), succeed, .owner = &run->handles[i]});
}

static bool run_command(growth_run *run, int i) {
    return dn_commands_run(run->scene->commands, growth_name(i));
}

static bool post_command(growth_run *run, int i) {
    return dn_commands_post(run->scene->commands, growth_name(i), NULL);
}

static bool remove_command(growth_run *run, int i) {
    dn_commands_remove(run->scene->commands, &run->handles[i]);
    return true;
}

static bool start_timer(growth_run *run, int i) {
    run->entities[i] = dn_timer_after(run->world, (float)i / (float)run->n / 100, "due");
    return dn_alive(run->world, run->entities[i]);
}

static bool cancel_timer(growth_run *run, int i) {
    return dn_timer_left(run->world, run->entities[i]) < 1 &&
           dn_timer_cancel(run->world, run->entities[i]);
}

static dn_entity slide(growth_run *run, dn_entity entity) {
    return DN_TWEEN(run->world, entity, dn_transform, .field = "position.y",
                    .by = dn_tween_number(9), .seconds = 5);
}

static bool spawn_sliding(growth_run *run, int i) {
    return growth_spawn(run, i) && dn_alive(run->world, slide(run, run->entities[i]));
}

static bool start_tween(growth_run *run, int i) {
    growth_spawn(run, i);
    run->entities[i] = slide(run, run->entities[i]);
    return dn_alive(run->world, run->entities[i]);
}

static bool cancel_tween(growth_run *run, int i) {
    return dn_tween_cancel(run->world, run->entities[i]);
}

static bool cancel_all(growth_run *run, int i) {
    dn_tween_cancel_all(run->world, run->entities[i]);
    return true;
}

static bool replace_tween(growth_run *run, int i) {
    return cancel_all(run, i) && dn_alive(run->world, slide(run, run->entities[i]));
}

static bool replace_first_tween(growth_run *run, int i) {
    (void)i;
    return replace_tween(run, 0);
}

static bool cancel_all_in_a_loop(growth_run *run) {
    for (dn_iter it = DN_QUERY(run->world, DN_WITH(dn_transform)); dn_iter_each(&it);) {
        dn_tween_cancel_all(run->world, it.entity);
    }

    return growth_step(run);
}

const growth_case growth_event_cases[] = {
    {"listener-add", .each = subscribe, .ordered = true},
    {"listener-remove", .add = subscribe, .each = unsubscribe},
    {"listener-remove-self", .add = subscribe_once, .each = post, .then = deliver, .ordered = true},
    {"event-post", .each = post, .then = deliver, .ordered = true},
    {"bus-destroy", .add = create_bus, .each = destroy_bus},
    {"command-add", .each = add_command, .ordered = true},
    {"command-run", .add = add_command, .each = run_command},
    {"command-post", .add = add_command, .each = post_command, .then = growth_frame},
    {"command-remove", .add = add_command, .each = remove_command},

    {"timer-start-fire", .each = start_timer, .then = growth_step},
    {"timer-cancel", .add = start_timer, .each = cancel_timer},
    {"tween-start", .each = start_tween, .then = growth_step, .n = 500, .ordered = true},
    {"tween-cancel", .add = start_tween, .each = cancel_tween, .n = 500},
    {"tween-cancel-all", .add = spawn_sliding, .each = cancel_all, .n = 500},
    {"tween-cancel-all-deferred", .add = spawn_sliding, .then = cancel_all_in_a_loop, .n = 500},
    {"tween-replace", .add = spawn_sliding, .each = replace_tween, .n = 500},
    {"tween-replace-one", .add = spawn_sliding, .each = replace_first_tween, .n = 500,
     .ordered = true},
    {0},
};
