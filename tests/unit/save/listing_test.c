/* Listing slots without loading them. */
#include "unit/save/voyage.h"

#include "core/array.h"
#include "data/file.h"
#include "save/file.h"

#include <time.h>

static dn_save_list *list;

static const dn_save_info *listed(const char *slot) {
    dn_save_list_destroy(list);
    list = dn_save_list_create(voyage_top(), NULL);
    return dn_save_list_find(list, slot);
}

static void end(void) {
    dn_save_list_destroy(list);
    list = NULL;
    dn_app_destroy(voyage);
}

TEST(slots_are_listed_newest_first_with_their_date_play_time_and_summary) {
    time_t before = time(NULL);
    voyage_start(NULL, NULL);
    rig_frames(voyage, 30);
    voyage_save("a", "Ushant", 3);
    rig_frames(voyage, 60);
    voyage_save("aux", "Île de Sein", 4);
    test_write("user/notes.txt", "");

    const dn_save_info *first = listed("a");
    assert_int_equal(list->count, 2);
    assert_string_equal(list->items[0].slot, "aux");
    assert_string_equal(((const Logbook *)list->items[0].summary)->place, "Île de Sein");
    assert_near(list->items[0].play_seconds, 1.5, 1e-4);

    assert_int_equal(((const Logbook *)first->summary)->day, 3);
    assert_near(first->play_seconds, 0.5, 1e-4);
    assert_false(first->damaged || first->too_new || first->has_previous);
    assert_in_range(first->date.unix_time, before, time(NULL));

    const struct tm *local = localtime(&(time_t){(time_t)first->date.unix_time});
    assert_int_equal(first->date.year, local->tm_year + 1900);
    assert_int_equal(first->date.month, local->tm_mon + 1);
    assert_int_equal(first->date.day, local->tm_mday);
    assert_int_equal(first->date.hour, local->tm_hour);
    assert_int_equal(first->date.minute, local->tm_min);
    end();
}

TEST(a_summary_keeps_its_strings_and_a_stale_one_does_not_stop_the_save) {
    voyage_start(NULL, NULL);
    voyage_logbook()->ship = DN_STRING(voyage_top()->app_pool, "Petrel");
    voyage_save("a", "", 0);
    voyage_logbook()->ship = (dn_string){0};
    rig_frames(voyage, 2);

    const Logbook *summary = listed("a")->summary;
    rig_frames(voyage, 2);
    assert_string_equal(DN_STRING_TEXT(list->pool, summary->ship), "Petrel");

    voyage_logbook()->day = VOYAGE_STALE_DAY;
    assert_true(dn_game_save(voyage_top(), "b"));
    assert_logged("a save is made without its summary");
    assert_false(listed("b")->damaged || listed("b")->summary);
    end();
}

TEST(play_time_stands_still_in_a_pause_goes_on_from_a_load_and_restarts_with_a_new_game) {
    voyage_start(NULL, NULL);
    rig_frames(voyage, 59);
    rig_run(voyage, "push pause");
    rig_frames(voyage, 100);
    voyage_save("a", "", 0);
    assert_near(listed("a")->play_seconds, 1, 1e-4);

    assert_true(dn_game_reset(voyage_top(), "sea", NULL));
    rig_frames(voyage, 7);
    voyage_save("b", "", 0);
    assert_near(listed("b")->play_seconds, 0.1, 1e-4);

    rig_run(voyage, "load a");
    rig_run(voyage, "pop");
    rig_frames(voyage, 30);
    voyage_save("a", "", 0);
    assert_near(listed("a")->play_seconds, 1.5, 1e-4);
    end();
}

static void assert_shows_the_sea(const char *slot) {
    dn_ui *ui = voyage_top()->ui;
    dn_id thumbnail = listed(slot)->thumbnail;

    assert_vec2(dn_texture_size(voyage_top()->assets, thumbnail), 256, 144);
    dn_ui_image(ui, &(dn_node_desc){.image = thumbnail, .layout.anchor = DN_ANCHOR_TOP_LEFT});
    assert_memory_equal(&((dn_color[]){rig_pixel(voyage, 90, 72), rig_pixel(voyage, 128, 72)})[0],
                        ((dn_color[]){{0, 60, 200, 255}, DN_WHITE}), 2 * sizeof(dn_color));
}

TEST(the_thumbnail_is_a_texture_of_the_game_and_not_of_the_menu_over_it) {
    voyage_start(NULL, NULL);
    rig_run(voyage, "push pause");
    voyage_save("a", "", 0);
    assert_shows_the_sea("a");
    end();
}

TEST(a_crowded_scene_is_not_drawn_again_for_its_thumbnail) {
    voyage_start(NULL, NULL);
    DN_SPAWN_MANY(voyage_top()->world, 10001, NULL, DN_DEFAULT(dn_transform));
    rig_frames(voyage, 1);

    voyage_draws = 0;
    voyage_save("unseen", "", 0);
    assert_int_equal(listed("unseen")->thumbnail, 0);
    assert_int_equal(voyage_draws, 0);

    rig_pixel(voyage, 0, 0);
    voyage_save("seen", "", 0);
    assert_int_equal(voyage_draws, 1);
    assert_shows_the_sea("seen");
    end();
}

TEST(a_damaged_slot_says_so_and_still_shows_its_header_and_its_previous_save) {
    voyage_start(NULL, NULL);
    voyage_save("a", "Ushant", 3);
    voyage_save("a", "Sein", 4);
    voyage_damage("a");

    const dn_save_info *info = listed("a");
    assert_int_equal(list->count, 1);
    assert_true(info->damaged && info->has_previous && info->thumbnail);
    assert_int_equal(((const Logbook *)info->summary)->day, 4);

    dn_save_list *some = dn_save_list_create(voyage_top(), DN_OPTIONS("a.previous", "absent"));
    assert_int_equal(some->count, 1);
    assert_false(some->items[0].damaged);
    assert_int_equal(((const Logbook *)some->items[0].summary)->day, 3);
    dn_save_list_destroy(some);

    test_write("user/a.save", "");
    assert_true(listed("a")->damaged && !list->items[0].summary && !list->items[0].thumbnail);
    assert_true(dn_file_delete(test_path("user/a.save")));
    assert_true(listed("a")->damaged && list->items[0].has_previous);
    end();
}

TEST(a_header_is_read_alone_and_refused_if_cut_or_changed_anywhere) {
    dn_save_header header = {
        1700000000, -18000, 5, 7, {(const uint8_t *)"png", 3}, {(const uint8_t *)"su", 2}};
    uint8_t *file = dn_save_file_build(&header, &(dn_section){.kind = DN_SECTION_SCENE}, 1);

    /* The envelope, the header's length, four numbers, two blocks and a checksum. */
    size_t size = 20 + 4 + 24 + 6 + 7 + 8;
    assert_int_equal(dn_save_header_read(&header, file, size), size);
    assert_true(header.date == 1700000000 && header.utc_offset == -18000);
    assert_true(header.play_microseconds == 5 && header.game_version == 7);
    assert_memory_equal(header.thumbnail.data, "png", header.thumbnail.size);

    for (size_t at = 20; at < size; at++) {
        assert_int_equal(dn_save_header_read(&header, file, at), 0);
        file[at] ^= 4;
        assert_int_equal(dn_save_header_read(&header, file, size), 0);
        file[at] ^= 4;
    }

    arrfree(file);
}

TEST(a_save_of_version_1_is_listed_with_the_date_of_its_file) {
    size_t size = 0;
    uint8_t *bytes = dn_file_read(PROJECT_DIR "/tests/compat/1.0/user/old.save", &size);

    test_write_bytes("user/old.save", bytes, size);
    dn_free(bytes);
    voyage_start(NULL, NULL);

    const dn_save_info *info = listed("old");
    assert_false(info->damaged || info->too_new || info->thumbnail || info->summary);
    assert_in_range(info->date.unix_time, time(NULL) - 600, time(NULL) + 2);
    end();
}
