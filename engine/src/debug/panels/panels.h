/* The inspector's UI tree. Each panel builds its nodes once, and refreshes them from the game in
 * every frame in which it shows. No panel keeps a pointer into a scene. */
#ifndef DUNLIN_DEBUG_PANELS_PANELS_H
#define DUNLIN_DEBUG_PANELS_PANELS_H

#include "core/array.h"
#include "debug/outline.h"
#include "debug/panels/list.h"
#include "debug/panels/style.h"
#include "debug/state.h"
#include "debug/subject.h"
#include "event/words.h"
#include "ui/host.h"

typedef struct dn_entities_page {
    dn_node search, count, list;
    dn_entity_outline outline;

    /* What the outline was built from. */
    uint64_t scene;
    bool stale;
    dn_entity revealed;
} dn_entities_page;

/* A widget that shows one field, and usually changes it. */
typedef struct dn_editor {
    dn_node node;
    size_t subject;
    dn_field field;
    char *path;
} dn_editor;

/* The heading of a list, which shows its count. If it is open, it has rows for that many items. */
typedef struct dn_list_heading {
    dn_node node;
    size_t subject;
    char *path, *name;
    size_t count;
    bool open;
} dn_list_heading;

typedef struct dn_details {
    dn_node title, back, fault, body;
    dn_debug_subject *subjects;
    dn_editor *editors;
    dn_list_heading *lists;
    dn_id *toggled; /* the groups that are not folded as they start */
    char *text;     /* scratch */

    /* What the editors were built for. */
    uint64_t scene, shape;
    dn_entity entity;
} dn_details;

typedef struct dn_scenes_page {
    dn_node stack, totals, components;
} dn_scenes_page;

typedef struct dn_assets_page {
    dn_node totals, list;
    const struct dn_entry **sorted; /* scratch */
} dn_assets_page;

typedef struct dn_widgets_page {
    dn_node totals, list, facts;
    uint64_t scene;
    dn_node chosen; /* in that scene's tree */
    bool unrevealed;
} dn_widgets_page;

typedef struct dn_frame_page {
    dn_node summary, drawing, sections, systems, outcome;
    dn_system_cost *costs;
} dn_frame_page;

typedef struct dn_transport {
    dn_node pause, back, time, memory;
} dn_transport;

typedef struct dn_console_panel {
    dn_node panel, lines, input, hint;
    dn_node *shown; /* oldest first */
    uint64_t next_line;
    char **history;
    size_t recalled;           /* the length of the history when nothing is */
    dn_command_desc *commands; /* scratch */
    dn_words words;
} dn_console_panel;

struct dn_panels {
    dn_inspector *inspector;
    dn_ui *ui;
    float scale; /* logical pixels to a unit */

    dn_node dock, beside, heading, tabs;
    bool docks_left;
    dn_vec2 last_pick;
    bool holds_click;

    float until_due;
    bool due; /* in this frame, what is dear to work out or hard to read is refreshed too */

    dn_entities_page entities;
    dn_details details;
    dn_scenes_page scenes;
    dn_assets_page loaded;
    dn_widgets_page widgets;
    dn_frame_page frame;
    dn_transport transport;
    dn_console_panel console;
};

typedef enum dn_page_index {
    DN_PAGE_ENTITIES,
    DN_PAGE_SCENES,
    DN_PAGE_ASSETS,
    DN_PAGE_WIDGETS,
    DN_PAGE_FRAME,
} dn_page_index;

/* Each adds a node to a page. `list` must outlive its node, and its callback is given `panels`. */
dn_node dn_panels_caption(dn_panels *panels, dn_node page, const char *id);
dn_node dn_panels_list(dn_panels *panels, dn_node page, const char *id, const dn_list_desc *list,
                       dn_size height);

void dn_entities_build(dn_panels *panels, dn_node parent);
void dn_entities_refresh(dn_panels *panels, dn_live_scene *live);
bool dn_entities_take_key(dn_panels *panels, int key);

void dn_details_build(dn_panels *panels, dn_node parent);
void dn_details_refresh(dn_panels *panels, dn_live_scene *live);
void dn_details_free(dn_details *details);

/* Adds the widgets for a field that is not a group to a row. */
void dn_editors_add(dn_panels *panels, dn_node row, size_t subject, const dn_field *field,
                    const char *path);

/* Adds the button that adds an item to the list at `path`, or that removes the item there. */
void dn_editors_add_list_button(dn_panels *panels, dn_node row, size_t subject, const char *path,
                                bool removes);

void dn_editors_refresh(dn_panels *panels);

void dn_scenes_build(dn_panels *panels, dn_node parent);
void dn_scenes_refresh(dn_panels *panels, dn_live_scene *live);

void dn_loaded_build(dn_panels *panels, dn_node parent);
void dn_loaded_refresh(dn_panels *panels, dn_live_scene *live);

void dn_widgets_build(dn_panels *panels, dn_node parent);
void dn_widgets_refresh(dn_panels *panels, dn_live_scene *live);
void dn_widgets_pick(dn_panels *panels, const dn_live_scene *live, dn_vec2 point);
void dn_widgets_outline_chosen(dn_panels *panels, const dn_live_scene *live, dn_canvas *canvas);

void dn_frame_build(dn_panels *panels, dn_node parent);
void dn_frame_refresh(dn_panels *panels, dn_live_scene *live);

void dn_transport_build(dn_panels *panels, dn_node parent);
void dn_transport_refresh(dn_panels *panels);

void dn_console_build(dn_panels *panels, dn_node parent);
void dn_console_refresh(dn_panels *panels);
bool dn_console_take_key(dn_panels *panels, int key);
void dn_console_free(dn_console_panel *console);

/* Runs one of the inspector's commands, with a scene's depth in place of the final NULL. */
#define DN_PANELS_RUN(panels, scene, ...) \
    dn_panels_run(panels, scene, (const char *[]){__VA_ARGS__, NULL})
bool dn_panels_run(dn_panels *panels, uint64_t scene, const char **words);

dn_panels *dn_panels_create(dn_inspector *inspector);

/* Does nothing with NULL. */
void dn_panels_destroy(dn_panels *panels);

/* The result is as that of dn_scene_stack_handle. */
bool dn_panels_handle(dn_panels *panels, const dn_raw_event *event);

/* For when they close. An unfinished edit is dropped. */
void dn_panels_cancel(dn_panels *panels);

void dn_panels_toggle_console(dn_panels *panels);
void dn_panels_update(dn_panels *panels, float seconds);

/* Each draws a pass of its own. The second says why a game with no panels over it stands still. */
void dn_panels_draw(dn_panels *panels);
void dn_panels_draw_reminder(dn_panels *panels);

#endif
