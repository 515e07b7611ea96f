/* Markup, and the sequences that use it. What loads is also drawn, or played. */
#include "fuzz/fuzz.h"

#include "app/app_state.h"
#include "ecs/module_state.h"
#include "sequence/sequence.h"
#include "ui/host.h"

#include <string.h>

enum {
    STEPS = 8
};

FUZZ_TARGET(markup) {
    char *text = memcpy(dn_alloc(size + 1), data, size);
    dn_renderer *renderer = fuzz_app()->renderer;
    dn_text_style style = {.wrap = DN_SOME(60),
                           .direction = (dn_text_direction)(size % 3),
                           .markup = true,
                           .reveal = DN_SOME((float)(size % 97))};

    DN_BIND(dn_app_controls(fuzz_app()), "jump", "Space");
    dn_text_caret(fuzz_assets(), text, (size_t)dn_text_length(fuzz_assets(), text, &style), &style);

    dn_renderer_begin_frame(renderer, &(dn_frame_desc){.count_only = true});
    dn_draw_text(dn_renderer_begin_screen(renderer, fuzz_assets()), text, (dn_vec2){0, 0}, &style);
    dn_renderer_end_pass(renderer);
    dn_renderer_end_frame(renderer);

    fuzz_note_loaded();
    dn_free(text);
}

/* An input's commands are not run, since they could end the app or write files. */
static bool skip_command(void *user, const char *line, bool *changes_scene) {
    (void)user;
    *changes_scene = strlen(line) % 2 == 0;
    return true;
}

FUZZ_TARGET(sequence) {
    if (!fuzz_load(DN_SEQUENCE_KIND, "input.sequence.json", data, size)) {
        return;
    }

    dn_bus *bus = dn_bus_create(NULL);
    dn_registry *world = dn_registry_create(&(dn_registry_desc){.bus = bus});
    dn_stage stage = {.ui = dn_ui_create(&(dn_ui_desc){.assets = fuzz_assets()}),
                      .run = skip_command};

    dn_transform_install(world);
    dn_module_install(world, &dn_sequence_module,
                      (dn_module_setup){fuzz_assets(), .catalog = &fuzz_app()->catalog});
    dn_sequences_set_stage(world, &stage);
    dn_set_name(world, DN_SPAWN(world, DN_DEFAULT(dn_transform)), "hero");
    dn_sequence_play(world, dn_asset("input.sequence.json"), NULL);

    for (int i = 0; i < STEPS; i++) {
        dn_registry_step(world, 1.0f / 60);
        dn_sequences_show(world);
        dn_ui_update(stage.ui, 0.1f);

        if (dn_sequences_await_answer(world) && !dn_sequences_answer(world, -1)) {
            dn_sequences_answer(world, 0);
        }
    }

    dn_registry_destroy(world);
    dn_ui_destroy(stage.ui);
    dn_bus_destroy(bus);
}
