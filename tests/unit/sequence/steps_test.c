/* What each step does. Times follow from 60 steps a second. */
#include "unit/sequence/inn.h"

#include "data/file.h"

#include <stdio.h>

TEST(steps_that_take_no_time_run_together_and_waits_are_exact) {
    play("{'run': 'note a'}, {'wait': 0}, {'run': 'note b'}, {'wait': 0.1}, {'run': 'note c'},"
         "{'wait': 0.1, 'label': 'late'}, {'wait': 0.3}, {'run': 'note d'}");
    assert_int_equal(dn_sequence_playing(scene()->world), dn_asset("a.sequence.json"));
    rig_frames(game, 40);

    assert_notes("a@0 b@0 c@6 d@30 end:late");
    assert_int_equal(dn_sequence_playing(scene()->world), 0);
    inn_end();
}

TEST(a_walk_arrives_on_time_and_stops) {
    /* Ada is 50 away, so 40 are left to walk, at 2 a step. Then 30 more, at 1 a step. */
    play("{'walk': 'hero', 'to': 'ada', 'within': 10, 'speed': 120}, {'run': 'note met'},"
         "{'walk': 'ada', 'to': [30, 0], 'meanwhile': true}, {'walk': 'hero', 'to': [54, 32]},"
         "{'run': 'note left'}");
    rig_frames(game, 9);
    assert_vec2(position_of("hero"), 12, 16);

    rig_frames(game, 80);
    assert_notes("met@21 left@52 end:");
    assert_vec2(position_of("hero"), 54, 32);
    assert_vec2(position_of("ada"), 30, 0);
    inn_end();
}

static void build_wall(dn_scene *own) {
    dn_entity hero = dn_find_entity(own->world, "hero");

    DN_SET(own->world, hero, dn_collider, {.size = {10, 10}});
    DN_ADD(own->world, hero, dn_mover);
    DN_SPAWN(own->world, DN_VALUE(dn_transform, dn_transform_at(30, 0)),
             DN_VALUE(dn_collider, {.size = {10, 100}}), DN_DEFAULT(dn_solid));
}

TEST(a_walk_that_is_barred_gives_up_and_one_that_is_stopped_stands_still) {
    on_enter = build_wall;
    play("{'walk': 'hero', 'to': [100, 0]}, {'walk': 'hero', 'to': [-100, 0]}");
    rig_frames(game, 45);
    assert_near(position_of("hero").x, 20, 0.1);

    rig_frames(game, 20);
    float x = position_of("hero").x;
    assert_in_range(x, 1, 15);

    dn_sequence_stop(scene()->world);
    rig_frames(game, 5);
    assert_near(position_of("hero").x, x, 0);
    assert_notes("");
    inn_end();
}

static void give_clips_and_a_sound(dn_scene *own) {
    static float samples[44100];
    dn_texture_define(own->assets, &(dn_texture_desc){.name = "sheet", .width = 2, .height = 1});
    dn_id clips = dn_clips_define(
        own->assets,
        &(dn_clip_grid_desc){
            "clips", "sheet", {1, 1}, DN_CLIPS({"idle", .count = 1}, {"wave", .count = 2})});

    for (size_t i = 0; i < DN_COUNT_OF(samples); i++) {
        samples[i] = i % 100 < 50 ? 0.5f : -0.5f;
    }

    dn_sound_define(own->assets,
                    &(dn_samples_desc){"hum", samples, .frames = DN_COUNT_OF(samples)});
    dn_set(own->world, dn_find_entity(own->world, "ada"), DN_ANIMATOR(clips, "idle"));
}

TEST(a_step_plays_a_clip_or_a_sound) {
    on_enter = give_clips_and_a_sound;
    write_steps("{'wait': 0.25}, {'animate': 'ada', 'clip': 'wave'}, {'sound': 'hum'}");
    INN_START("--audio", test_path("heard.wav"));
    rig_run(game, "sequence a.sequence.json");
    rig_frames(game, 29);

    dn_entity ada = dn_find_entity(scene()->world, "ada");
    assert_int_equal(DN_GET(scene()->world, ada, dn_animator)->clip, dn_id_of("wave"));
    inn_end();

    /* The first half is silent, and the second is not. */
    size_t size;
    uint8_t *wav = dn_file_read(test_path("heard.wav"), &size);
    static const uint8_t silence[64];

    assert_memory_equal(wav + size * 2 / 5, silence, sizeof silence);
    assert_memory_not_equal(wav + size * 4 / 5, silence, sizeof silence);
    dn_free(wav);
}

TEST(a_fade_covers_the_scene_but_not_the_box_and_ends_with_the_sequence) {
    play("{'fade': 1, 'seconds': 1}, {'say': 'Dark.'}");
    rig_frames(game, 30);
    assert_near(rig_pixel(game, 5, 5).r, 100, 2);

    rig_frames(game, 30);
    dn_rect box = dn_ui_rect(scene()->ui, dn_ui_find(scene()->ui, "dialogue"));
    assert_int_equal(rig_pixel(game, 5, 5).r, 0);
    assert_int_equal(rig_pixel(game, box.x + box.w - 30, box.y + 30).b, 49);

    rig_run(game, "answer");
    assert_int_equal(rig_pixel(game, 5, 5).r, 200);
    inn_end();
}

TEST(choices_go_by_their_conditions_and_lead_to_their_labels) {
    play(
        "{'label': 'shop', 'say': 'You have {gold}.', 'speaker': 'Ada', 'choices': ["
        "  {'text': 'Lamp', 'if': 'app.gold >= 6'}, {'text': 'Bye', 'goto': 'bye'}]},"
        "{'set': 'app.gold -= 6'}, {'set': 'app.bag += lamp'}, {'goto': 'shop'},"
        "{'label': 'bye', 'say': 'Mind the dark.', 'if': 'not app.bag has lamp'}, {'say': 'Bye.'}");
    assert_string_equal(shown("dialogue"), "You have 10.");
    assert_string_equal(shown("dialogue.speaker"), "Ada");
    assert_string_equal(shown("dialogue.1"), "Bye");
    assert_false(dn_commands_run(scene()->commands, "answer"));
    assert_error("expected a choice from 0 to 1");

    press("Return");
    press("Return");
    assert_string_equal(shown("dialogue"), "You have 4.");
    assert_string_equal(shown("dialogue.0"), "Bye");
    assert_string_equal(shown("dialogue.1"), "-");

    rig_run(game, "answer 0");
    assert_string_equal(shown("dialogue"), "Bye.");
    assert_string_equal(shown("dialogue.speaker"), "-");
    rig_run(game, "answer");
    assert_string_equal(shown("dialogue"), "-");
    assert_notes("end:bye");
    inn_end();
}

TEST(a_line_takes_the_form_that_its_count_needs) {
    play("{'label': 'a', 'say': 'One coin', 'plural': '{count} coins', 'count': 'app.gold'},"
         "{'set': 'app.gold = 1'}, {'goto': 'a'}");
    assert_string_equal(shown("dialogue"), "10 coins");
    rig_run(game, "answer");
    assert_string_equal(shown("dialogue"), "One coin");
    inn_end();
}

TEST(presses_between_two_steps_pass_only_one_line) {
    play("{'say': 'One'}, {'say': 'Two'}, {'say': 'Three'}");

    for (int i = 0; i < 4; i++) {
        rig_click(game, (dn_vec2){5, 5});
    }

    rig_frames(game, 3);
    assert_string_equal(shown("dialogue"), "Two");
    inn_end();
}

TEST(conditions_read_every_kind_of_state) {
    const struct {
        const char *text;
        bool holds;
    } cases[] = {
        {"app.gold==10", true},
        {"app.gold < 10", false},
        {"app.gold <= 10 and app.gold > -1 and app.gold != 9.5", true},
        {"app.luck == 0.1", true},
        {"app.met", false},
        {"not app.met and app.met == false", true},
        {"app.quest < asked", true},
        {"app.quest == done", false},
        {"app.name == \\'Jo Bloggs\\'", true},
        {"app.bag has key", false},
        {"state.door", false},
        {"ada.transform.position.y >= 40", true},
        {"exists ada and not exists bob", true},
        {"exists bob and bob.transform.rotation == 0", false},
        {"app.gold or app.met and app.met", true},
        {"app.met and app.gold or app.gold", true},
        {"app.met or app.gold and app.met", false},
    };
    char steps[4096] = "";
    char expected[256] = "";
    int length = 0;
    int notes = 0;

    for (int i = 0; i < (int)DN_COUNT_OF(cases); i++) {
        length += snprintf(steps + length, sizeof steps - length, "{'run': 'note %d', 'if': '%s'},",
                           i, cases[i].text);

        if (cases[i].holds) {
            notes += snprintf(expected + notes, sizeof expected - notes, "%d@0 ", i);
        }
    }

    snprintf(steps + length, sizeof steps - length, "{}");
    snprintf(expected + notes, sizeof expected - notes, "end:");
    play(steps);
    assert_notes(expected);
    inn_end();
}

TEST(set_writes_every_kind_of_state_and_until_waits_for_it) {
    play("{'set': 'app.quest = done'}, {'set': 'app.met=true'}, {'set': 'app.name = \\'A = B\\''},"
         "{'set': 'app.bag += a'}, {'set': 'app.bag += b'}, {'set': 'app.bag -= a'},"
         "{'set': 'hero.transform.position = 3,4'}, {'until': 'app.gold > 10 and app.bag has b'}");
    assert_int_equal(story()->quest, 2);
    assert_true(story()->met);
    assert_string_equal(story()->name, "A = B");
    assert_int_equal(DN_LIST_COUNT(scene()->app_pool, story()->bag), 1);
    assert_vec2(position_of("hero"), 3, 4);

    rig_frames(game, 5);
    assert_notes("");
    story()->gold++;
    rig_frames(game, 1);
    assert_notes("end:");
    inn_end();
}

TEST(a_step_that_goes_wrong_is_reported_and_passed_over) {
    play("{'set': 'app.glod = 1'}, {'set': 'app.gold -= 11'}, {'walk': 'bob', 'to': 'ada'},"
         "{'run': 'nope'}, {'until': 'app.quest == lost'}, {'label': 'spin', 'goto': 'spin'}");

    assert_logged_once("a.sequence.json: steps[0]: app.glod:");
    assert_logged_once("steps[1]: app.gold:");
    assert_logged_once("steps[2]: no entity named \"bob\"");
    assert_logged_once("steps[3]: unknown command");
    assert_logged_once("steps[4]: app.quest:");
    assert_logged_once("steps[5]: the sequence loops without ever waiting");
    assert_int_equal(story()->gold, 10);
    assert_int_equal(dn_sequence_playing(scene()->world), 0);
    inn_end();
}

TEST(a_sequence_waits_under_a_scene_that_it_pushes_and_can_hand_over) {
    write_json("b.sequence.json", "{'steps': [{'run': 'note no'}, {'label': 'in', 'say': 'B'}]}");
    play("{'run': 'push shop'}, {'run': 'sequence b.sequence.json in'}, {'run': 'note no'}");
    rig_frames(game, 5);
    assert_string_equal(rig_stack(game), "inn shop");

    rig_run(game, "pop");
    rig_frames(game, 2);
    assert_string_equal(shown("dialogue"), "B");
    assert_false(dn_sequence_play(scene()->world, dn_asset("a.sequence.json"), NULL));
    assert_error("is still playing");
    assert_notes("");
    inn_end();
}

TEST(a_hand_over_that_goes_wrong_is_passed_over_too) {
    play("{'run': 'sequence a.sequence.json nowhere'}, {'say': 'On'}");

    assert_logged("unknown label");
    assert_string_equal(shown("dialogue"), "On");
    inn_end();
}

TEST(a_walker_that_falls_asleep_gives_up) {
    play("{'walk': 'ada', 'to': [900, 40]}, {'say': 'Gone'}");
    dn_entity ada = dn_find_entity(scene()->world, "ada");

    DN_ADD(scene()->world, ada, dn_asleep);
    rig_frames(game, 40);
    assert_string_equal(shown("dialogue"), "Gone");
    assert_near(DN_GET(scene()->world, ada, dn_velocity)->x, 0, 0);
    inn_end();
}

TEST(a_line_comes_back_if_the_game_says_another_in_its_box) {
    play("{'say': 'One'}, {'say': 'Two'}");
    dn_ui_say(scene()->ui, dn_ui_find(scene()->ui, "dialogue"), &(dn_dialogue_line){.text = "Hey"});
    rig_frames(game, 20);
    assert_string_equal(shown("dialogue"), "One");

    press("Return");
    assert_string_equal(shown("dialogue"), "Two");
    inn_end();
}

static void add_own_box(dn_scene *own) {
    dn_ui_dialogue(own->ui, &(dn_node_desc){.id = "dialogue", .action = "talk", .closes = true});
    dn_ui_label(own->ui, &(dn_node_desc){.id = "hint", .text = "[action=talk]", .markup = true});
}

TEST(a_games_own_box_is_used_and_follows_its_action) {
    on_enter = add_own_box;
    play("{'say': 'A long, long line', 'choices': [{'text': 'On'}]}, {'say': 'Two'}");
    press("E");
    press("E");
    assert_string_equal(shown("dialogue"), "Two");

    dn_node hint = dn_ui_find(scene()->ui, "hint");
    float narrow = dn_ui_rect(scene()->ui, hint).w;
    dn_controls_rebind(scene()->controls, (dn_binding_slot){.control = "talk"}, "Backspace",
                       DN_CONFLICT_FAIL, NULL);
    press("Backspace");
    press("Backspace");
    assert_string_equal(shown("dialogue"), "-");
    assert_true(dn_ui_rect(scene()->ui, hint).w > 2 * narrow);
    inn_end();
}

static dn_node own_box(void) {
    return dn_ui_find(scene()->ui, "dialogue");
}

static void add_noting_box(dn_scene *own) {
    dn_ui_dialogue(
        own->ui,
        &(dn_node_desc){.id = "dialogue", .command = "note own", .reveal_delay = DN_SOME(0)});
}

TEST(a_games_own_box_keeps_nothing_of_a_sequences_line) {
    on_enter = add_noting_box;
    play("{'say': 'One', 'speaker': 'Ada', 'choices': [{'text': 'On'}]}");
    press("Return");
    assert_string_equal(shown("dialogue"), "-");
    rig_take_notes();

    dn_ui_set_text(scene()->ui, own_box(), "Hey");
    dn_ui_set_visible(scene()->ui, own_box(), true);
    rig_frames(game, 2);
    press("Return");
    assert_contains(rig_take_notes(), "own@");
    assert_string_equal(shown("dialogue.speaker"), "-");
    inn_end();
}

static void say_goodbye(const dn_sequence_finished *event, dn_delivery *delivery) {
    (void)event;
    (void)delivery;
    dn_ui_say(scene()->ui, own_box(), &(dn_dialogue_line){"Bye", .command = "note bye"});
}

static void write_goodbye(const dn_sequence_finished *event, dn_delivery *delivery) {
    (void)event;
    (void)delivery;
    dn_ui_set_text(scene()->ui, own_box(), "Bye");
}

TEST(a_line_that_the_game_gives_its_box_as_a_sequence_ends_stays) {
    for (int says = 0; says < 2; says++) {
        on_enter = add_noting_box;
        play("{'say': 'One'}");

        if (says) {
            DN_SUBSCRIBE(scene()->bus, dn_sequence_finished, say_goodbye, NULL);
        } else {
            DN_SUBSCRIBE(scene()->bus, dn_sequence_finished, write_goodbye, NULL);
        }

        press("Return");
        rig_frames(game, 2);
        assert_string_equal(shown("dialogue"), "Bye");
        press("Return");
        assert_contains(rig_take_notes(), says ? "bye@" : "own@");
        inn_end();
    }
}

TEST(a_sequence_in_c_is_copied_and_checked) {
    char line[] = "Is {gold} enough?";
    dn_sequence_step steps[] = {
        {.say = line, .choices = DN_CHOICES({"No", .go_to = "end"}, {.text = "Yes"})},
        {.set = "app.gold += 1"},
    };
    dn_sequence_desc desc = {"talk", steps, .step_count = DN_COUNT_OF(steps),
                             .values = (dn_sequence_value[]){{"gold", "app.gold"}, {0}}};

    INN_START(NULL);
    assert_true(dn_sequence_play(scene()->world, dn_sequence_define(scene()->assets, &desc), NULL));
    line[0] = '?';
    rig_frames(game, 1);
    assert_string_equal(shown("dialogue"), "Is 10 enough?");
    rig_run(game, "answer 1");
    assert_int_equal(story()->gold, 11);

    steps[1].wait = 1;
    desc.name = "other";
    assert_int_equal(dn_sequence_define(scene()->assets, &desc), 0);
    assert_logged("other: steps[1]: a step does one thing");
    inn_end();
}

TEST(waiting_allocates_nothing) {
    play("{'walk': 'ada', 'to': [900, 0], 'meanwhile': true}, {'say': '[wave]Hello[/wave] {name}'},"
         "{'until': 'app.name == Bo or app.quest == done or app.bag has key'}");

    for (int part = 0; part < 2; part++) {
        rig_frames(game, 60);
        size_t before = test_allocation_count();

        rig_frames(game, 10);
        assert_int_equal(test_allocation_count(), before);
        dn_commands_run(scene()->commands, "answer");
    }

    inn_end();
}
