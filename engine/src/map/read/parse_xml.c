/* TMX, TSX and TX files to elements, through expat. */
#include "map/read/element.h"

#include "data/json.h"
#include "dunlin/log.h"

#include <expat.h>

typedef struct parser {
    XML_Parser expat;
    dn_document *document;
    dn_element *open;
    int depth;
    dn_element cell; /* serves each <tile> of cell data in turn, as there may be millions */
} parser;

static size_t current_line(const parser *state) {
    return (size_t)XML_GetCurrentLineNumber(state->expat);
}

static void stop_on_fault(parser *state) {
    if (state->document->report->fault) {
        XML_StopParser(state->expat, XML_FALSE);
    }
}

static bool holds_cells(const dn_element *element) {
    return element && (dn_element_is(element, "data") || dn_element_is(element, "chunk"));
}

static void add_cell(parser *state, const char **attributes) {
    dn_element *cell = &state->cell;

    cell->line = current_line(state);
    arrclear(cell->attributes);

    for (const char **pair = attributes; *pair; pair += 2) {
        arrput(cell->attributes, ((dn_attribute){pair[0], pair[1]}));
    }

    arrput(state->open->tiles, dn_attribute_tile(cell, "gid"));
    cell->parent = state->open;
    state->open = cell;
}

/* Turns "x,y x,y" into the children that JSON has. */
static void add_vertices(dn_element *shape, const char *points) {
    const char *const blanks = " \t\r\n";
    char *at =
        memcpy(dn_arena_alloc(&shape->document->arena, strlen(points) + 2), points, strlen(points));

    for (at += strspn(at, blanks); *at && !dn_element_failed(shape); at += strspn(at, blanks)) {
        char *x = at;
        at += strcspn(at, blanks);
        *at++ = '\0';

        char *comma = strchr(x, ',');
        if (!comma) {
            dn_element_flaw(shape, "\"points\": expected x,y but found \"%s\"", x);
            return;
        }

        dn_element *vertex = dn_element_add(shape->document, shape, "vertex");

        *comma = '\0';
        vertex->line = shape->line;
        dn_element_set(vertex, "x", x);
        dn_element_set(vertex, "y", comma + 1);
    }
}

static void add_element(parser *state, const char *tag, const char **attributes) {
    dn_document *document = state->document;
    dn_element *element =
        dn_element_add(document, state->open, dn_arena_text(&document->arena, tag));

    element->line = current_line(state);
    state->open = element;

    for (const char **pair = attributes; *pair; pair += 2) {
        if (strcmp(pair[0], "points") == 0) {
            add_vertices(element, pair[1]);
        } else {
            dn_element_set(element, pair[0], pair[1]);
        }
    }
}

static void open_element(void *user, const char *tag, const char **attributes) {
    parser *state = user;

    if (state->open == &state->cell) {
        dn_element_fault(state->open, "a cell cannot hold \"%s\"", tag);
    } else if (holds_cells(state->open) && strcmp(tag, "tile") == 0) {
        add_cell(state, attributes);
    } else {
        add_element(state, tag, attributes);
    }

    if (++state->depth > DN_NESTING_LIMIT) {
        dn_element_fault(state->open, "nests deeper than the limit of %d", DN_NESTING_LIMIT);
    }

    stop_on_fault(state);
}

static void close_element(void *user, const char *tag) {
    parser *state = user;

    (void)tag;
    state->open = state->open->parent;
    state->depth--;
}

static void add_text(void *user, const char *text, int size) {
    dn_element *element = ((parser *)user)->open;

    if (element && (holds_cells(element) || dn_element_is(element, "text") ||
                    dn_element_is(element, "property") || dn_element_is(element, "item"))) {
        arrappend(element->text, text, (size_t)size);
    }
}

/* Entities and default attributes could blow a small file up, and Tiled writes neither. */
static void check_doctype(void *user, const char *name, const char *system_id,
                          const char *public_id, int has_declarations) {
    parser *state = user;

    (void)name;
    (void)system_id;
    (void)public_id;

    if (has_declarations) {
        dn_fail("%s:%zu: a DOCTYPE with declarations of its own is not supported",
                state->document->path, current_line(state));
        dn_report_error(state->document->report);
        stop_on_fault(state);
    }
}

void dn_document_parse_xml(dn_document *document, const uint8_t *bytes, size_t size) {
    const XML_Memory_Handling_Suite memory = {dn_alloc, dn_realloc, dn_free};
    parser state = {
        .expat = XML_ParserCreate_MM(NULL, &memory, NULL),
        .document = document,
        .cell = {.tag = "tile", .document = document},
    };

    XML_SetUserData(state.expat, &state);
    XML_SetElementHandler(state.expat, open_element, close_element);
    XML_SetCharacterDataHandler(state.expat, add_text);
    XML_SetStartDoctypeDeclHandler(state.expat, check_doctype);

    if (XML_Parse(state.expat, (const char *)bytes, (int)size, XML_TRUE) != XML_STATUS_OK) {
        dn_fail("%s:%zu:%zu: bad XML: %s", document->path, current_line(&state),
                (size_t)XML_GetCurrentColumnNumber(state.expat) + 1,
                XML_ErrorString(XML_GetErrorCode(state.expat)));
        dn_report_error(document->report);
    }

    arrfree(state.cell.attributes);
    XML_ParserFree(state.expat);
}
