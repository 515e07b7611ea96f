#include "support/test.h"

#include "animation/playback.h"
#include "core/array.h"
#include "dunlin/random.h"

#include <float.h>
#include <string.h>

enum {
    MOST_FRAMES = 5
};

typedef struct player {
    dn_clips *set;
    dn_animator animator;
    int64_t entered[MOST_FRAMES];
    int finishes;
} player;

/* Every frame of its clip has an event. `ms` ends with a negative number. */
static player player_for(dn_clip_mode mode, int passes, const int *ms) {
    dn_sheet_frame frames[MOST_FRAMES];
    dn_frame_event_desc events[MOST_FRAMES + 1] = {{0}};
    int count = 0;

    for (; ms[count] >= 0; count++) {
        frames[count] = (dn_sheet_frame){.source = {0, 0, 8, 8}, .ms = ms[count]};
        events[count] = (dn_frame_event_desc){"entered", count};
    }

    player p = {.set = dn_clips_create(0, false), .animator = {.speed = 1}};
    assert_true(
        dn_clips_add(p.set, &(dn_clip_spec){"a", frames, count, mode, passes, events, false}));
    return p;
}

#define PLAYER(mode, passes, ...) player_for(mode, passes, (const int[]){__VA_ARGS__, -1})

static void count_entry(const dn_frame_event *event, int count, void *user) {
    ((player *)user)->entered[event->frame] += count;
}

static void advance(player *p, int steps, float dt) {
    for (int i = 0; i < steps; i++) {
        if (dn_playback_add_time(&p->animator, p->set->clips, dn_exact_seconds(dt))) {
            dn_playback_listener listener = {count_entry, p};
            p->finishes += dn_playback_catch_up(&p->animator, p->set->clips, &listener);
        }
    }
}

/* Checks the frame shown at 0, 100, 200... ms, and that the clip then has or has not finished. */
static void assert_plays(player p, const char *expected, int finishes) {
    char shown[16] = "";

    for (size_t i = 0; expected[i]; i++) {
        advance(&p, 1, i == 0 ? 0 : 0.1f);
        shown[i] = (char)('0' + p.animator.frame);
    }

    assert_string_equal(shown, expected);
    assert_int_equal(p.finishes, finishes);
    dn_clips_destroy(p.set);
}

TEST(long_frames_keep_their_remainder) {
    player at_once = PLAYER(DN_CLIP_LOOP, 0, 100, 50, 200);
    player by_steps = at_once;

    advance(&at_once, 1, 0.52f);
    advance(&by_steps, 52, 0.01f);

    assert_int_equal(at_once.animator.frame, 2);
    assert_int_equal(by_steps.animator.frame, 2);
    assert_near(at_once.animator.time, 0.02, 1e-12);
    assert_near(by_steps.animator.time, 0.02, 1e-12);
    dn_clips_destroy(at_once.set);
}

TEST(ping_pong_shows_its_ends_once) {
    assert_plays(PLAYER(DN_CLIP_PING_PONG, 0, 100, 100, 100), "012101210", 0);
    assert_plays(PLAYER(DN_CLIP_PING_PONG, 0, 100, 100), "01010", 0);
    assert_plays(PLAYER(DN_CLIP_PING_PONG, 0, 100), "0000", 0);
}

TEST(each_mode_has_its_order) {
    assert_plays(PLAYER(DN_CLIP_LOOP, 0, 100, 100, 100), "0120120", 0);
    assert_plays(PLAYER(DN_CLIP_REVERSE, 0, 100, 100, 100), "2102102", 0);
    assert_plays(PLAYER(DN_CLIP_REVERSE_PING_PONG, 0, 100, 100, 100), "2101210", 0);
    assert_plays(PLAYER(DN_CLIP_ONCE, 0, 100, 100, 100), "0122222", 1);
}

TEST(a_clip_finishes_only_when_its_last_frame_has_had_its_time) {
    assert_plays(PLAYER(DN_CLIP_ONCE, 0, 100, 100, 100), "012", 0);
    assert_plays(PLAYER(DN_CLIP_ONCE, 0, 100, 100, 100), "0122", 1);
}

TEST(passes_count_each_way_and_hold_the_last_frame) {
    assert_plays(PLAYER(DN_CLIP_LOOP, 2, 100, 100, 100), "01201222", 1);
    assert_plays(PLAYER(DN_CLIP_REVERSE, 1, 100, 100, 100), "21000", 1);
    assert_plays(PLAYER(DN_CLIP_PING_PONG, 2, 100, 100, 100), "0121000", 1);
    assert_plays(PLAYER(DN_CLIP_PING_PONG, 3, 100, 100, 100), "012101222", 1);
}

TEST(a_clip_of_only_zero_durations_is_refused) {
    dn_sheet_frame frames[2] = {{.ms = 0}, {.ms = 0}};
    dn_clips *set = dn_clips_create(0, false);

    assert_false(dn_clips_add(set, &(dn_clip_spec){.name = "a", .frames = frames, .count = 2}));
    assert_error("every frame lasts 0 ms");
    dn_clips_destroy(set);
}

TEST(a_frame_of_zero_duration_is_entered_but_never_shown) {
    player p = PLAYER(DN_CLIP_LOOP, 0, 100, 0, 100);
    advance(&p, 1, 0.1f);
    assert_int_equal(p.entered[1], 1);

    p.animator = (dn_animator){.speed = 1};
    assert_plays(p, "02020", 0);
}

TEST(an_hour_of_ticks_changes_frame_on_the_very_tick) {
    player p = PLAYER(DN_CLIP_LOOP, 0, 100, 100, 100);

    for (int tick = 1; tick <= 60 * 3600; tick++) {
        advance(&p, 1, 1.0f / 60);
        assert_int_equal(p.animator.frame, tick / 6 % 3);
    }

    assert_near(p.animator.time, 0, 1e-10);
    dn_clips_destroy(p.set);
}

TEST(speed_scales_time_and_never_runs_it_backwards) {
    player p = PLAYER(DN_CLIP_LOOP, 0, 100, 100, 100);
    const float speeds[] = {2.5f, 0, -1, NAN};

    for (size_t i = 0; i < DN_COUNT_OF(speeds); i++) {
        p.animator.speed = speeds[i];
        advance(&p, 1, 0.1f);
        assert_int_equal(p.animator.frame, 2);
        assert_near(p.animator.time, 0.05, 1e-12);
    }

    dn_clips_destroy(p.set);
}

/* The reference counts whole milliseconds along the frames as they would be listed on paper. */
static void assert_matches_listing(dn_clip_mode mode, int passes, const int ms[4], int total_ms) {
    static const char *const laps[] = {"0123", "0123", "3210", "012321", "321012"};
    bool bounces = mode >= DN_CLIP_PING_PONG;
    int length = passes == 0 ? INT32_MAX : (bounces ? 1 + 3 * passes : 4 * passes);

    int64_t entered[MOST_FRAMES] = {0};
    int frame = 0;
    int left = total_ms;

    for (int i = 0; i < length && left >= 0; i++) {
        frame = laps[mode][i % strlen(laps[mode])] - '0';
        entered[frame]++;
        left -= ms[frame];
    }

    player p = PLAYER(mode, passes, ms[0], ms[1], ms[2], ms[3]);
    advance(&p, 1, total_ms / 1000.0f);

    assert_int_equal(p.animator.frame, frame);
    assert_int_equal(p.finishes, left >= 0);
    assert_memory_equal(p.entered, entered, sizeof entered);
    dn_clips_destroy(p.set);
}

TEST(one_long_step_enters_every_frame_that_short_ones_would) {
    dn_random random = {7};

    for (int trial = 0; trial < 2000; trial++) {
        dn_clip_mode mode = dn_random_int(&random, DN_CLIP_LOOP, DN_CLIP_REVERSE_PING_PONG);
        int passes = trial % 2 * dn_random_int(&random, 1, 1500);
        int ms[4] = {0};

        for (int i = 0; i < 4; i++) {
            ms[i] = dn_random_int(&random, i == trial % 4, 5);
        }

        assert_matches_listing(mode, mode == DN_CLIP_ONCE ? 1 : passes, ms,
                               dn_random_int(&random, 0, 15000));
    }
}

TEST(a_huge_step_or_speed_returns) {
    player endless = PLAYER(DN_CLIP_PING_PONG, 0, 1, 1, 1);
    endless.animator.speed = FLT_MAX;
    advance(&endless, 1, FLT_MAX);
    assert_true(endless.entered[1] >= INT32_MAX);
    assert_true(endless.animator.time < 0.001);

    player counted = PLAYER(DN_CLIP_LOOP, INT32_MAX, 1, 1);
    counted.animator.speed = INFINITY;
    advance(&counted, 2, 1);
    assert_int_equal(counted.finishes, 1);
    assert_int_equal(counted.entered[1], INT32_MAX);

    dn_clips_destroy(endless.set);
    dn_clips_destroy(counted.set);
}

TEST(an_animator_with_wild_values_is_brought_into_its_clip) {
    player p = PLAYER(DN_CLIP_PING_PONG, 3, 100, 100, 100);
    const int32_t wild[] = {INT32_MIN, -1, 3, INT32_MAX};

    for (size_t i = 0; i < 16; i++) {
        p.animator = (dn_animator){.speed = 1, .frame = wild[i % 4], .pass = wild[i / 4]};
        p.animator.time = i % 2 ? NAN : 1e9;
        advance(&p, 1, 0.01f);
        assert_in_range(p.animator.frame, 0, 2);
    }

    dn_clips_destroy(p.set);
}

TEST(a_trimmed_frame_keeps_the_pivot_of_its_cell) {
    dn_sheet_frame frame = {
        .source = {40, 0, 10, 20}, .offset = {11, 2}, .pivot = {16, 32}, .ms = 1};
    dn_clips *set = dn_clips_create(0, true);
    dn_clips_add(set, &(dn_clip_spec){.name = "a", .frames = &frame, .count = 1});

    assert_vec2(set->clips[0].frames[0].pivot, 0.5, 1.5);
    dn_clips_destroy(set);
}

TEST(a_slice_holds_from_its_frame_until_the_next) {
    dn_id hand = dn_id_of("hand");
    dn_clips *set = dn_clips_create(0, false);
    arrput(set->slices, ((dn_slice){.name = hand, .from_frame = 4, .bounds.x = 40}));
    arrput(set->slices, ((dn_slice){.name = hand, .from_frame = 1, .bounds.x = 10}));

    assert_null(dn_clips_slice(set, hand, 0));
    assert_null(dn_clips_slice(set, dn_id_of("foot"), 5));
    assert_near(dn_clips_slice(set, hand, 3)->bounds.x, 10, 0);
    assert_near(dn_clips_slice(set, hand, 4)->bounds.x, 40, 0);
    dn_clips_destroy(set);
}
