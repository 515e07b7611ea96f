/* Lists in a whole game: in its states, prefabs, maps, data files and saves. */
#include "unit/app/rig.h"

#include "app/app_state.h"
#include "data/assign.h"

#include <stdio.h>

typedef enum Suit {
    HEARTS,
    SPADES
} Suit;
static const char *const suits[] = {"hearts", "spades", NULL};

typedef struct Card {
    int cost;
    dn_string text;
    DN_LIST(struct Card) upgrades;
} Card;
DN_TYPE_DEFINE(Card,
               DN_FIELDS(DN_FIELD(Card, cost, .max = 9), DN_FIELD(Card, text),
                         DN_STRUCT_LIST_FIELD(Card, upgrades, Card)),
               DN_DEFAULTS(Card, {.cost = 1}));

typedef DN_LIST(int) Numbers;

typedef struct Deck {
    DN_LIST(Card) cards;
    Numbers scores[2];
    DN_LIST(Suit) trumps;
    DN_LIST(dn_id) rules;
    DN_LIST(dn_vec2) spots;
    DN_LIST(dn_entity) players;
} Deck;
DN_TYPE_DEFINE(Deck,
               DN_FIELDS(DN_STRUCT_LIST_FIELD(Deck, cards, Card),
                         DN_LIST_FIELD(Deck, scores, .min = 1, .max = 99),
                         DN_ENUM_LIST_FIELD(Deck, trumps, suits), DN_ID_LIST_FIELD(Deck, rules),
                         DN_LIST_FIELD(Deck, spots), DN_LIST_FIELD(Deck, players)));

static const char *const whole_deck =
    "{\"cards\": [{\"text\": \"Wave\", \"upgrades\": [{\"cost\": 4}]}, {\"cost\": 2}], \"scores\": "
    "[[], [7, 8]], \"trumps\": [\"spades\"], \"rules\": [\"aces high\"], \"spots\": [[1, 2]]}";

static void assert_whole_deck(dn_pool *pool, const Deck *deck) {
    const Card *cards = DN_LIST_ITEMS(pool, deck->cards);

    assert_int_equal(DN_LIST_COUNT(pool, deck->cards), 2);
    assert_int_equal(cards[0].cost, 1);
    assert_string_equal(DN_STRING_TEXT(pool, cards[0].text), "Wave");
    assert_int_equal(DN_LIST_GET(pool, cards[0].upgrades, 0)->cost, 4);
    assert_int_equal(cards[1].cost, 2);
    assert_int_equal(DN_LIST_COUNT(pool, deck->scores[0]), 0);
    assert_int_equal(*DN_LIST_GET(pool, deck->scores[1], 1), 8);
    assert_int_equal(*DN_LIST_GET(pool, deck->trumps, 0), SPADES);
    assert_string_equal(dn_id_name(*DN_LIST_GET(pool, deck->rules, 0)), "aces high");
    assert_vec2(*DN_LIST_GET(pool, deck->spots, 0), 1, 2);
}

TEST(a_data_file_holds_lists_and_a_bad_one_changes_nothing) {
    dn_pool *pool = dn_pool_create();
    Deck deck = {0};
    Deck again = {0};

    assert_true(dn_data_load_in(pool, test_write("deck.json", whole_deck), DN_TYPE(Deck), &deck));
    assert_true(dn_data_save_in(pool, test_path("again.json"), DN_TYPE(Deck), &deck));
    assert_true(dn_data_load_in(pool, test_path("again.json"), DN_TYPE(Deck), &again));
    assert_whole_deck(pool, &again);

    const char *bad = test_write("bad.json", "{\"trumps\": [], \"scores\": [[5, 100]]}");
    assert_false(dn_data_load_in(pool, bad, DN_TYPE(Deck), &deck));
    assert_error("bad.json: scores[0][1]: 100 is outside the range 1 to 99");
    assert_whole_deck(pool, &deck);

    assert_false(dn_data_load(bad, DN_TYPE(Deck), &deck));
    assert_logged("Deck has lists or strings, so give their pool to dn_data_load_in");
    dn_pool_destroy(pool);
}

typedef struct Fork {
    DN_LIST(struct Fork) ways[2];
} Fork;
DN_TYPE_DEFINE(Fork, DN_FIELDS(DN_STRUCT_LIST_FIELD(Fork, ways, Fork)));

/* Each fork takes three levels of JSON, so 42 fit in the limit of 128, and 43 do not. */
TEST(a_value_too_deep_to_load_again_is_not_saved_over_its_file) {
    dn_pool *pool = dn_pool_create();
    Fork tree = {0};

    for (int forks = 2; forks <= 44; forks++) {
        Fork above = {0};

        DN_LIST_APPEND(pool, above.ways[0], tree);
        tree = above;
        assert_int_equal(dn_data_save_in(pool, test_path("tree.json"), DN_TYPE(Fork), &tree),
                         forks <= 42);
    }

    assert_error("tree.json: nests deeper than the limit of 128");
    assert_true(dn_data_load_in(pool, test_path("tree.json"), DN_TYPE(Fork), &tree));
    dn_pool_destroy(pool);
}

TEST(words_without_brackets_stay_words_even_if_they_look_like_numbers) {
    dn_pool *pool = dn_pool_create();
    const dn_field *rules = &DN_TYPE(Deck)->fields[3];
    Deck deck = {0};

    assert_true(dn_assign_field_in(pool, rules, &deck.rules, "rules", "101, true"));
    assert_int_equal(DN_LIST_COUNT(pool, deck.rules), 2);
    assert_int_equal(*DN_LIST_GET(pool, deck.rules, 0), dn_id_of("101"));
    assert_int_equal(*DN_LIST_GET(pool, deck.rules, 1), dn_id_of("true"));

    assert_true(dn_assign_field_in(pool, rules, &deck.rules, "rules", "\"one, two\""));
    assert_int_equal(*DN_LIST_GET(pool, deck.rules, 0), dn_id_of("one, two"));
    dn_pool_destroy(pool);
}

static dn_app *app;
static dn_scene *scene;

/* Each step adds to the scene's state and to the app's. */
static void score(dn_scene *stepped) {
    Deck *own = stepped->state;
    Deck *shared = stepped->app_state;

    DN_LIST_APPEND(stepped->world, own->scores[0], (int)stepped->steps % 50 + 1);
    DN_LIST_INSERT(stepped->app_pool, shared->cards, 0,
                   {.text = DN_STRING(stepped->app_pool, "won")});
    DN_LIST_RESIZE(stepped->app_pool, shared->cards, 3);
}

static void open_with(const dn_type *component) {
    static const dn_scene_desc table = {.name = "table", .state = DN_TYPE(Deck), .step = score};
    static const dn_scene_desc hall = {.name = "hall"};
    static const dn_scene_desc dealt = {.name = "dealt", .args = DN_TYPE(Card)};
    dn_app_desc desc = {
        .scenes = {&table, &hall, &dealt}, .components = {component}, .state = DN_TYPE(Deck)};

    dn_app_destroy(app);
    app = RIG_TRY(&desc, "--user-dir", test_path("user"), "--arg", "@table");
    scene = dn_app_scene(app, 0);
}

static void run(const char *line) {
    rig_run(app, line);
    scene = dn_app_scene(app, 0);
}

static void close_game(void) {
    dn_app_destroy(app);
    app = NULL;
}

static dn_id write_prefab(const char *name, const char *base, const char *deck) {
    char text[512];

    snprintf(text, sizeof text, "{%s \"components\": {\"Deck\": %s}}", base, deck);
    test_write(name, text);
    return dn_asset(name);
}

static dn_entity spawn_deck(dn_id prefab) {
    return dn_prefab_spawn(scene->world, prefab, (dn_vec2){0, 0});
}

static Deck *deck_of(dn_entity entity) {
    return DN_MUT(scene->world, entity, Deck);
}

static uint64_t game_hash(void) {
    uint64_t hash = 0;

    assert_true(dn_game_hash(scene, &hash));
    return hash;
}

TEST(each_entity_of_a_prefab_has_lists_of_its_own) {
    write_prefab("base.prefab.json", "", whole_deck);
    dn_id prefab = write_prefab("deck.prefab.json", "\"base\": \"base.prefab.json\",", "{}");
    open_with(DN_TYPE(Deck));
    dn_pool *pool = dn_registry_pool(scene->world);

    dn_entity first = spawn_deck(prefab);
    DN_LIST_MUT(pool, deck_of(first)->cards, 0)->cost = 7;
    rig_frames(app, 2);
    assert_whole_deck(pool, deck_of(spawn_deck(prefab)));
    assert_whole_deck(pool, DN_PREFAB_GET(scene->world, prefab, Deck));

    dn_override changes[] = {{"cards[1].cost", .text = "5"}, {"trumps", .text = "spades, hearts"}};
    const Deck *own =
        deck_of(dn_prefab_spawn_overriding(scene->world, prefab, (dn_vec2){0, 0}, changes, 2));
    assert_int_equal(DN_LIST_GET(pool, own->cards, 1)->cost, 5);
    assert_int_equal(*DN_LIST_GET(pool, own->trumps, 1), HEARTS);
    assert_int_equal(*DN_LIST_GET(pool, own->scores[1], 0), 7);

    assert_false(
        dn_prefab_override(scene->world, first, &(dn_override){"cards[2].cost", .text = "5"}));
    assert_error("expected an index from [0] to [1] after cards");
    close_game();
}

TEST(an_edited_prefab_reaches_the_lists_that_play_left_alone_even_after_a_load) {
    dn_id prefab = write_prefab("deck.prefab.json", "", "{\"scores\": [[1], [2]]}");
    open_with(DN_TYPE(Deck));
    dn_entity entity = spawn_deck(prefab);

    DN_LIST_APPEND(scene->world, deck_of(entity)->scores[0], 9);
    run("save one");
    write_prefab("deck.prefab.json", "", "{\"scores\": [[3], [4, 5, 6]]}");
    open_with(DN_TYPE(Deck));
    run("load one");
    write_prefab("deck.prefab.json", "", "{\"scores\": [[3], [4, 5, 7]]}");
    dn_resources_reload(dn_app_resources(app));
    rig_frames(app, 2);

    assert_int_equal(*DN_LIST_GET(scene->world, deck_of(entity)->scores[0], 1), 9);
    assert_int_equal(*DN_LIST_GET(scene->world, deck_of(entity)->scores[1], 2), 7);
    close_game();
}

TEST(tiled_properties_fill_lists) {
    write_prefab("deck.prefab.json", "", "{}");
    test_write("room.tmx",
               "<map orientation='orthogonal' width='1' height='1' tilewidth='8' tileheight='8'>"
               "<objectgroup name='all'><object id='1' name='dealer' type='deck'><properties>"
               "<property name='scores[1]' value='3, 4'/>"
               "<property name='cards' type='list'><item type='class'><properties>"
               "<property name='cost' type='int' value='6'/><property name='text' value='a, b'/>"
               "</properties></item></property>"
               "<property name='players' type='list'><item type='object' value='0'/>"
               "<item type='object' value='1'/></property>"
               "</properties></object></objectgroup></map>");
    open_with(DN_TYPE(Deck));
    dn_registry *world = scene->world;

    assert_false(dn_entity_is_null(dn_map_place(world, dn_asset("room.tmx"), NULL)));
    dn_entity dealer = dn_find_entity(world, "dealer");
    const Card *card = DN_LIST_GET(world, deck_of(dealer)->cards, 0);

    assert_int_equal(*DN_LIST_GET(world, deck_of(dealer)->scores[1], 1), 4);
    assert_int_equal(card->cost, 6);
    assert_string_equal(DN_STRING_TEXT(world, card->text), "a, b");
    assert_true(dn_entity_equal(*DN_LIST_GET(world, deck_of(dealer)->players, 1), dealer));
    close_game();
}

static dn_entity start_play(void) {
    dn_id prefab = write_prefab("deck.prefab.json", "", whole_deck);

    open_with(DN_TYPE(Deck));
    dn_entity entity = spawn_deck(prefab);
    rig_frames(app, 5);
    return entity;
}

TEST(a_save_holds_the_lists_of_components_scenes_and_the_app) {
    dn_entity entity = start_play();
    assert_true(dn_game_save(scene, "one"));
    uint64_t saved = game_hash();
    rig_frames(app, 3);
    uint64_t later = game_hash();

    open_with(DN_TYPE(Deck));
    run("load one");
    assert_int_equal(game_hash(), saved);
    assert_int_equal(DN_LIST_COUNT(scene->world, ((Deck *)scene->state)->scores[0]), 5);
    rig_frames(app, 3);
    assert_int_equal(game_hash(), later);
    assert_whole_deck(dn_registry_pool(scene->world), deck_of(entity));

    run("replace hall");
    run("replace table @table");
    assert_whole_deck(dn_registry_pool(scene->world), deck_of(entity));
    close_game();
}

TEST(a_restore_brings_lists_back_also_across_a_change_of_scene) {
    dn_entity entity = start_play();
    dn_game_snapshot *snapshot = dn_game_snapshot_create();

    assert_true(dn_game_capture(scene, snapshot));
    uint64_t captured = game_hash();
    rig_frames(app, 3);
    uint64_t later = game_hash();

    for (int leaves = 0; leaves < 2; leaves++) {
        if (leaves) {
            run("replace hall");
        }

        assert_true(dn_game_restore(scene, snapshot));
        scene = dn_app_scene(app, 0);
        assert_int_equal(game_hash(), captured);
        rig_frames(app, 3);
        assert_int_equal(game_hash(), later);
        assert_whole_deck(dn_registry_pool(scene->world), deck_of(entity));
    }

    dn_game_snapshot_destroy(snapshot);
    close_game();
}

TEST(the_apps_old_lists_are_freed_as_it_plays) {
    start_play();
    rig_frames(app, 300);
    assert_in_range(dn_pool_bytes(dn_app_pool(app)), 1, 2000);
    close_game();
}

static void draw_labels(dn_scene *drawn) {
    DN_STRING_PRINTF(drawn->world, "%200d", 1);
    DN_STRING_PRINTF(drawn->app_pool, "%200d", 2);
}

TEST(what_is_made_while_drawing_is_freed_though_the_scene_takes_no_steps) {
    const dn_scene_desc table = {.name = "table", .state = DN_TYPE(Deck), .draw = draw_labels};
    const dn_scene_desc menu = {.name = "menu", .draws_below = true};
    static const char *const stops[] = {"push menu", "debug.set scene time.time_scale 0",
                                        "debug.set scene time.time_scale 0.001", NULL};

    for (size_t i = 0; i < DN_COUNT_OF(stops); i++) {
        dn_app *game = RIG_SCENES(&table, &menu);
        dn_scene *stopped = dn_app_scene(game, 0);
        Deck *deck = stopped->state;

        DN_LIST_APPEND(stopped->world, deck->scores[0], 7);
        if (stops[i]) {
            rig_run(game, stops[i]);
        } else {
            assert_true(dn_inspector_run(game->inspector, (const char *[]){"debug.pause"}, 1));
        }

        rig_frames(game, 50);

        assert_in_range(stopped->steps, 0, 1);
        assert_in_range(dn_pool_bytes(dn_registry_pool(stopped->world)), 200, 1000);
        assert_in_range(dn_pool_bytes(stopped->app_pool), 200, 1000);
        assert_int_equal(*DN_LIST_GET(stopped->world, deck->scores[0], 0), 7);
        dn_app_destroy(game);
    }
}

typedef struct NewCard {
    char text[3];
    float cost;
    int luck;
} NewCard;
DN_TYPE_DEFINE(NewCard,
               DN_FIELDS(DN_FIELD(NewCard, text), DN_FIELD(NewCard, cost), DN_FIELD(NewCard, luck)),
               DN_DEFAULTS(NewCard, {.luck = 3}));

typedef struct NewDeck {
    DN_LIST(NewCard) hand;
    DN_LIST(uint8_t) trumps;
} NewDeck;
static const char *const new_suits[] = {"spades", "clubs", "hearts", NULL};
DN_TYPE_DEFINE(NewDeck,
               DN_FIELDS(DN_STRUCT_LIST_FIELD(NewDeck, hand, NewCard, .former_name = "cards"),
                         DN_ENUM_LIST_FIELD(NewDeck, trumps, new_suits)),
               .former_name = "Deck");

TEST(saved_items_are_matched_to_todays_by_name) {
    dn_entity entity = start_play();
    dn_value deck = {DN_TYPE(Deck), deck_of(entity)};

    entity = dn_spawn(scene->world, &deck, 1);
    assert_true(dn_game_save(scene, "one"));
    write_prefab("deck.prefab.json", "", "{}");
    open_with(DN_TYPE(NewDeck));
    run("load one");

    const NewDeck *today = DN_GET(scene->world, entity, NewDeck);
    const NewCard *hand = DN_LIST_ITEMS(scene->world, today->hand);
    assert_string_equal(hand[0].text, "Wa");
    assert_near(hand[1].cost, 2, 0);
    assert_int_equal(hand[1].luck, 3);
    assert_int_equal(*DN_LIST_GET(scene->world, today->trumps, 0), 0);
    assert_logged_once("Deck.cards.item.upgrades: there is no such field");
    close_game();
}

TEST(a_list_of_another_pool_stops_a_save) {
    dn_entity entity = start_play();

    deck_of(entity)->cards = ((Deck *)scene->app_state)->cards;
    assert_false(dn_game_save(scene, "one"));
    assert_logged("Deck: cards: the list or string is stale: it is another pool's");
    close_game();
}

TEST(an_item_from_another_pool_is_named_with_the_list_that_holds_it) {
    Deck *deck = deck_of(start_play());

    DN_LIST_APPEND(scene->world, deck->cards, {.text = DN_STRING(scene->app_pool, "Stray")});
    assert_false(dn_game_save(scene, "one"));
    assert_logged("Deck: cards: text: the list or string is stale: it is another pool's and needs "
                  "DN_COPY");
    close_game();
}

TEST(settings_arguments_results_and_tweens_refuse_lists) {
    dn_entity entity = start_play();

    assert_false(dn_scene_push(scene, "dealt", NULL));
    assert_false(dn_scene_pop(scene, &(dn_change_desc){.value = DN_DEFAULT(Card)}));
    assert_int_equal(test_count_logged("Card has a list or a dn_string, so it cannot pass"), 2);

    DN_TWEEN(scene->world, entity, Deck, .field = "cards[0].cost", .to = dn_tween_number(2));
    assert_logged("cards is a list, so its items have no fixed place");
    DN_TWEEN(scene->world, entity, Deck, .field = "spots", .to = dn_tween_number(2));
    assert_logged("only a number, vector, rectangle or colour can be tweened");
    close_game();

    const dn_scene_desc hall = {.name = "hall"};
    assert_null(rig_try(&(dn_app_desc){.scenes = {&hall}, .settings = DN_TYPE(Card)}, NULL));
    assert_logged("settings: Card has a list or a dn_string");
}
