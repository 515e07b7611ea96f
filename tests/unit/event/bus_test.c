#include "support/test.h"

#include "dunlin/event.h"

#include <string.h>

typedef struct Letter {
    char letter;
} Letter;
DN_TYPE_DEFINE(Letter, DN_DEFAULTS(Letter, {'?'}));

typedef struct Number {
    double value;
} Number;
DN_TYPE_DEFINE(Number);

DN_TAG_DEFINE(Bell);

static char heard[64];

static void hear(char letter) {
    heard[strlen(heard)] = letter;
}

static void assert_heard(const char *expected) {
    assert_string_equal(heard, expected);
    memset(heard, 0, sizeof heard);
}

static void hear_letter(const Letter *event, dn_delivery *delivery) {
    (void)delivery;
    hear(event->letter);
}

static void hear_number(const Number *event, dn_delivery *delivery) {
    (void)delivery;
    hear((char)('0' + event->value));
}

static void hear_own_name(const Bell *bell, dn_delivery *delivery) {
    (void)bell;
    hear(*(const char *)delivery->user);
}

static void hear_once(const Bell *bell, dn_delivery *delivery) {
    hear_own_name(bell, delivery);
    dn_bus_unsubscribe(delivery->bus, delivery->subscription);
}

static void hear_and_consume(const Bell *bell, dn_delivery *delivery) {
    hear_own_name(bell, delivery);
    delivery->consumed = true;
}

static void hear_and_recruit(const Bell *bell, dn_delivery *delivery) {
    hear_once(bell, delivery);
    DN_SUBSCRIBE(delivery->bus, Number, hear_number, NULL);
    DN_SUBSCRIBE(delivery->bus, Bell, hear_own_name, "N");
}

TEST(queued_events_keep_their_order_across_types) {
    dn_bus *bus = dn_bus_create(NULL);
    DN_SUBSCRIBE(bus, Letter, hear_letter, NULL);
    DN_SUBSCRIBE(bus, Number, hear_number, NULL);

    DN_POST(bus, Letter, {'a'});
    DN_POST(bus, Number, {1});
    dn_bus_post(bus, DN_DEFAULT(Letter));
    DN_EMIT(bus, Letter, {'!'});
    assert_heard("!");

    dn_bus_flush(bus);
    dn_bus_flush(bus);
    assert_heard("a1?");
    dn_bus_destroy(bus);
}

TEST(a_listener_can_unsubscribe_during_a_delivery) {
    dn_bus *bus = dn_bus_create(NULL);
    dn_subscription first = DN_SUBSCRIBE(bus, Bell, hear_once, "1");
    DN_SUBSCRIBE(bus, Bell, hear_own_name, "2");
    DN_SUBSCRIBE(bus, Bell, hear_own_name, "3");

    dn_bus_emit(bus, DN_DEFAULT(Bell));
    dn_bus_emit(bus, DN_DEFAULT(Bell));

    assert_heard("12323");
    assert_false(dn_bus_unsubscribe(bus, first));
    assert_false(dn_bus_unsubscribe(bus, (dn_subscription){0}));
    dn_bus_destroy(bus);
}

TEST(a_listener_added_during_a_delivery_hears_the_next_event) {
    dn_bus *bus = dn_bus_create(NULL);
    DN_SUBSCRIBE(bus, Bell, hear_and_recruit, "R");

    dn_bus_emit(bus, DN_DEFAULT(Bell));
    assert_heard("R");
    dn_bus_emit(bus, DN_DEFAULT(Bell));
    assert_heard("N");
    dn_bus_destroy(bus);
}

static void multiply(const Number *event, dn_delivery *delivery) {
    for (int i = 1; event->value < 0 && i <= 1000; i++) {
        DN_POST(delivery->bus, Number, {i});
    }

    *(double *)delivery->user += event->value;
}

static void add_up(const Number *event, dn_delivery *delivery) {
    *(double *)delivery->user += event->value;
}

TEST(events_posted_by_a_listener_wait_for_the_next_flush) {
    dn_bus *bus = dn_bus_create(NULL);
    double sums[2] = {0, 0};
    DN_SUBSCRIBE(bus, Number, multiply, &sums[0]);
    DN_SUBSCRIBE(bus, Number, add_up, &sums[1]);

    DN_POST(bus, Number, {-7});
    dn_bus_flush(bus);
    assert_true(sums[0] == -7 && sums[1] == -7);

    dn_bus_flush(bus);
    dn_bus_flush(bus);
    assert_true(sums[0] == 500500 - 7 && sums[1] == 500500 - 7);
    dn_bus_destroy(bus);
}

TEST(children_hear_their_parent_newest_first_until_one_consumes) {
    dn_bus *parent = dn_bus_create(NULL);
    dn_bus *older = dn_bus_create(&(dn_bus_desc){parent});
    dn_bus *newer = dn_bus_create(&(dn_bus_desc){parent});
    DN_SUBSCRIBE(older, Bell, hear_own_name, "o");
    DN_SUBSCRIBE(newer, Bell, hear_and_consume, "n");
    DN_SUBSCRIBE(newer, Bell, hear_own_name, "x");
    DN_SUBSCRIBE(parent, Bell, hear_own_name, "p");

    assert_true(dn_bus_emit(parent, DN_DEFAULT(Bell)));
    assert_heard("pn");

    dn_bus_destroy(newer);
    assert_false(dn_bus_emit(parent, DN_DEFAULT(Bell)));
    assert_false(dn_bus_emit(older, DN_DEFAULT(Bell)));
    assert_heard("poo");

    dn_bus_destroy(older);
    dn_bus_destroy(parent);
}

static void misuse(const Bell *bell, dn_delivery *delivery) {
    (void)bell;
    dn_bus_emit(delivery->bus, DN_DEFAULT(Bell));
    dn_bus_flush(delivery->bus);
    dn_bus_destroy(delivery->bus);
}

TEST(a_listener_cannot_recurse_for_ever_or_destroy_its_bus) {
    dn_bus *bus = dn_bus_create(NULL);
    DN_SUBSCRIBE(bus, Bell, misuse, NULL);

    dn_bus_emit(bus, DN_DEFAULT(Bell));
    assert_logged_once("dn_bus_emit: Bell is emitted 128 deliveries deep");
    assert_logged("dn_bus_flush: ");
    assert_logged("dn_bus_destroy: ");
    dn_bus_destroy(bus);
}

TEST(steady_posting_allocates_nothing) {
    dn_bus *bus = dn_bus_create(NULL);
    size_t settled = 0;

    for (int round = 0; round < 5; round++) {
        for (int i = 0; i < 100; i++) {
            DN_POST(bus, Number, {i});
        }

        dn_bus_flush(bus);
        settled = round == 0 ? test_allocation_count() : settled;
    }

    assert_int_equal(test_allocation_count(), settled);
    dn_bus_destroy(bus);
}

TEST(listeners_keep_their_order_whichever_others_have_left) {
    static char names[] = "abcdefg";
    dn_bus *bus = dn_bus_create(NULL);
    dn_subscription subscriptions[7];

    for (int i = 0; i < 7; i++) {
        subscriptions[i] = DN_SUBSCRIBE(bus, Bell, hear_own_name, &names[i]);
    }

    static const int leaving[] = {3, 0, 6, 4, 1, 5, 2};
    static const char *const left[] = {"abcefg", "bcefg", "bcef", "bcf", "cf", "c", ""};

    for (int i = 0; i < 7; i++) {
        assert_true(dn_bus_unsubscribe(bus, subscriptions[leaving[i]]));
        assert_false(dn_bus_unsubscribe(bus, subscriptions[leaving[i]]));
        dn_bus_emit(bus, DN_DEFAULT(Bell));
        assert_heard(left[i]);
    }

    dn_bus_destroy(bus);
}

TEST(child_buses_hear_newest_first_whichever_others_have_gone) {
    static char names[] = "abcd";
    dn_bus *parent = dn_bus_create(NULL);
    dn_bus *children[4];

    for (int i = 0; i < 4; i++) {
        children[i] = dn_bus_create(&(dn_bus_desc){parent});
        DN_SUBSCRIBE(children[i], Bell, hear_own_name, &names[i]);
    }

    static const int going[] = {1, 3, 0, 2};
    static const char *const left[] = {"dca", "ca", "c", ""};

    for (int i = 0; i < 4; i++) {
        dn_bus_destroy(children[going[i]]);
        dn_bus_emit(parent, DN_DEFAULT(Bell));
        assert_heard(left[i]);
    }

    dn_bus_destroy(parent);
}
