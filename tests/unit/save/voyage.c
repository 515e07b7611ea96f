#include "unit/save/voyage.h"

#include "core/string.h"
#include "core/utf8.h"
#include "data/file.h"

DN_TYPE_DEFINE(Sailor, DN_FIELDS(DN_FIELD(Sailor, name), DN_FIELD(Sailor, wage)));
DN_TYPE_DEFINE(Logbook,
               DN_FIELDS(DN_FIELD(Logbook, place), DN_FIELD(Logbook, day), DN_FIELD(Logbook, ship),
                         DN_STRUCT_LIST_FIELD(Logbook, crew, Sailor)));

dn_app *voyage;
dn_save_menu_desc voyage_menu;
int voyage_draws;

static void draw_sea(dn_scene *scene) {
    dn_vec2 middle = dn_vec2_scale(scene->screen, 0.5f);

    dn_draw_rect(scene->canvas, (dn_rect){middle.x - 100, middle.y - 100, 200, 200}, DN_WHITE);
    voyage_draws++;
}

static bool enter_menu(dn_scene *scene) {
    voyage_menu.saves = scene->name[0] == 's';
    return dn_save_menu(scene, &voyage_menu);
}

static void summarize(const dn_summary_call *call) {
    Logbook *summary = call->summary;

    *summary = *(const Logbook *)call->scene->app_state;
    if (summary->day == VOYAGE_STALE_DAY) {
        summary->ship = DN_STRING(call->scene->world, "Wreck");
    }
}

static const dn_scene_desc sea = {
    .name = "sea", .draw_screen = draw_sea, .background = {0, 60, 200, 255}};
static const dn_scene_desc veil = {
    .name = "pause", .draws_below = true, .background = {255, 0, 0, 200}};
static const dn_scene_desc save = {
    .name = "save", .enter = enter_menu, .draws_below = true, .unsaved = true};
static const dn_scene_desc load = {.name = "load", .enter = enter_menu, .unsaved = true};

void voyage_start(const char *flag, const char *value) {
    const dn_app_desc desc = {.width = 960,
                              .height = 540,
                              .scenes = {&sea, &veil, &save, &load},
                              .state = DN_TYPE(Logbook),
                              .summary = DN_TYPE(Logbook),
                              .summarize = summarize};

    voyage_menu = (dn_save_menu_desc){0};
    voyage = RIG_TRY(&desc, "--user-dir", test_path("user"), flag, value);
    assert_non_null(voyage);
}

dn_scene *voyage_top(void) {
    return dn_app_scene(voyage, 0);
}

Logbook *voyage_logbook(void) {
    return dn_app_state(voyage);
}

void voyage_save(const char *slot, const char *place, int day) {
    dn_utf8_copy(voyage_logbook()->place, sizeof voyage_logbook()->place, place);
    voyage_logbook()->day = day;
    assert_true(dn_game_save(voyage_top(), slot));
}

void voyage_damage(const char *slot) {
    char *name = dn_string_format("user/%s.save", slot);
    size_t size = 0;
    uint8_t *bytes = dn_file_read(test_path(name), &size);

    bytes[size - 20] ^= 1;
    test_write_bytes(name, bytes, size);
    dn_free(bytes);
    dn_free(name);
}
