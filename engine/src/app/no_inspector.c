/* What a packaged game has in place of the inspector. Linked ahead of the engine, this answers
 * every call that the app makes to it, so nothing of `debug` gets into the program. */
#include "app/inspector.h"

// NOLINTBEGIN(misc-unused-parameters)
#pragma GCC diagnostic ignored "-Wunused-parameter"

dn_inspector *dn_inspector_create(dn_app *app) {
    return NULL;
}

void dn_inspector_end_visit(dn_inspector *inspector) {
}

void dn_inspector_destroy(dn_inspector *inspector) {
}

bool dn_inspector_handle(dn_inspector *inspector, const dn_raw_event *event) {
    return false;
}

bool dn_inspector_begin_tick(dn_inspector *inspector) {
    return true;
}

void dn_inspector_end_tick(dn_inspector *inspector) {
}

bool dn_inspector_is_paused(const dn_inspector *inspector) {
    return false;
}

void dn_inspector_mark(dn_inspector *inspector, dn_frame_mark mark) {
}

void dn_inspector_update(dn_inspector *inspector, float seconds) {
}

void dn_inspector_draw(dn_inspector *inspector) {
}

dn_ui *dn_inspector_ui(const dn_inspector *inspector) {
    return NULL;
}

bool dn_inspector_owns(const char *command) {
    return false;
}

bool dn_inspector_run(dn_inspector *inspector, const char *const *words, int count) {
    return false;
}

// NOLINTEND(misc-unused-parameters)
