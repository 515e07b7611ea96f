#include "unit/translation/fixture.h"

#include <stdio.h>

dn_app *app;

const char *write_po(const char *code, const char *text) {
    char name[64];

    snprintf(name, sizeof name, "translations/%s.po", code);
    return test_write(name, text);
}

dn_ui *start_in(const char *language) {
    static const dn_scene_desc scene = {.name = "empty"};
    const dn_app_desc desc = {.scenes = {&scene}, .width = 800, .height = 600};

    app = language ? RIG_TRY(&desc, "--language", language) : rig_open(&desc);
    assert_non_null(app);
    return dn_app_scene(app, 0)->ui;
}

const char *said(const dn_phrase *phrase) {
    return dn_translate(dn_app_translator(app), phrase);
}
