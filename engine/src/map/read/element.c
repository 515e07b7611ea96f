/* Building and searching the tree of elements, and reporting a fault at one. */
#include "map/read/element.h"

#include "core/string.h"
#include "data/file.h"
#include "data/json.h"
#include "dunlin/log.h"

#include <stdarg.h>
#include <stdio.h>

enum {
    MESSAGE_SIZE = 1024,
    WARNING_LIMIT = 20,
    PASSED_LIMIT = 64, /* more than a check lists for one file */
};

/* Anything else, UTF-16 included, is left to the XML parser. */
static bool looks_like_json(const uint8_t *bytes, size_t size) {
    size_t at = dn_file_mark_size(bytes, size);

    while (at < size && bytes[at] != 0 && bytes[at] <= ' ') {
        at++;
    }

    return at == size || bytes[at] == '{' || bytes[at] == '[' || bytes[at] == '/';
}

bool dn_document_parse(dn_document *document, const char *tag, const uint8_t *bytes, size_t size) {
    if (looks_like_json(bytes, size)) {
        dn_document_parse_json(document, tag, bytes, size);
    } else {
        dn_document_parse_xml(document, bytes, size);
    }

    if (document->root && !dn_element_is(document->root, tag)) {
        dn_element_fault(document->root, "expected a Tiled %s, found \"%s\"", tag,
                         document->root->tag);
    }

    return document->root && !document->report->fault;
}

void dn_document_free(dn_document *document) {
    for (size_t i = 0; i < arrlenu(document->elements); i++) {
        dn_element *element = document->elements[i];

        arrfree(element->attributes);
        arrfree(element->text);
        arrfree(element->tiles);
        dn_free(element);
    }

    arrfree(document->elements);
    dn_arena_free(&document->arena);
}

dn_element *dn_element_add(dn_document *document, dn_element *parent, const char *tag) {
    dn_element *element = dn_alloc(sizeof *element);

    *element = (dn_element){.tag = tag, .document = document, .parent = parent};
    arrput(document->elements, element);

    if (!parent) {
        document->root = element;
        return element;
    }

    *(parent->last ? &parent->last->next : &parent->first) = element;
    parent->last = element;

    if (arrlenu(document->elements) > DN_ELEMENT_LIMIT) {
        dn_element_fault(parent, "the file is over the limit of %d elements", DN_ELEMENT_LIMIT);
    }

    return element;
}

void dn_element_set(dn_element *element, const char *name, const char *value) {
    dn_arena *arena = &element->document->arena;
    dn_attribute attribute = {dn_arena_text(arena, name), dn_arena_text(arena, value)};

    arrput(element->attributes, attribute);
}

void dn_report_error(dn_report *report) {
    if (!report->fault) {
        report->fault = dn_string_copy(dn_error());
    }
}

static bool can_go_on(const dn_report *report) {
    return dn_json_is_checking() && arrlenu(report->passed) < PASSED_LIMIT;
}

bool dn_report_go_on(dn_report *report) {
    if (report->fault && can_go_on(report)) {
        arrput(report->passed, report->fault);
        report->fault = NULL;
    }

    return !report->fault;
}

bool dn_report_finish(dn_report *report, const char *path) {
    const dn_json file = {.key = path, .can_go_on = true};
    size_t count = dn_report_count(report);
    bool goes_on = true;

    if (report->fault) {
        arrput(report->passed, report->fault);
    }

    for (size_t i = 0; i < count; i++) {
        if (goes_on) {
            dn_fail("%s", report->passed[i]);
            goes_on = i + 1 < count && dn_json_go_on(&file, false);
        }

        dn_free(report->passed[i]);
    }

    arrfree(report->passed);
    return count == 0;
}

/* Returns "file:line: message" or "file: key.path: message", for dn_free. */
static char *describe(const dn_element *element, const char *format, va_list values)
    DN_PRINTF(2, 0);

static char *describe(const dn_element *element, const char *format, va_list values) {
    char message[MESSAGE_SIZE];
    vsnprintf(message, sizeof message, format, values);

    if (element->line > 0) {
        return dn_string_format("%s:%zu: %s", element->document->path, element->line, message);
    }

    char *text = dn_string_copy(message);
    const char *separator = ": ";

    for (const dn_element *at = element; at; at = at->parent) {
        if (at->place) {
            char *longer = dn_string_format("%s%s%s", at->place, separator, text);

            dn_free(text);
            text = longer;
            separator = ".";
        }
    }

    char *whole = dn_string_format("%s: %s", element->document->path, text);
    dn_free(text);
    return whole;
}

void dn_element_fault(const dn_element *element, const char *format, ...) {
    if (dn_element_failed(element)) {
        return;
    }

    va_list values;
    va_start(values, format);
    element->document->report->fault = describe(element, format, values);
    va_end(values);
}

void dn_element_flaw(const dn_element *element, const char *format, ...) {
    dn_report *report = element->document->report;
    if (report->fault && !can_go_on(report)) {
        return;
    }

    va_list values;
    va_start(values, format);
    char *text = describe(element, format, values);
    va_end(values);

    if (can_go_on(report)) {
        arrput(report->passed, text);
    } else {
        report->fault = text;
    }
}

void dn_element_warn(const dn_element *element, const char *format, ...) {
    dn_report *report = element->document->report;
    if (report->fault || report->is_quiet || report->warnings > WARNING_LIMIT) {
        return;
    }

    if (++report->warnings > WARNING_LIMIT) {
        dn_log(DN_LOG_WARNING, "%s: further warnings are left out", element->document->path);
        return;
    }

    va_list values;
    va_start(values, format);
    char *text = describe(element, format, values);
    va_end(values);

    dn_log(DN_LOG_WARNING, "%s", text);
    dn_free(text);
}

bool dn_element_is(const dn_element *element, const char *tag) {
    return strcmp(element->tag, tag) == 0;
}

static const dn_element *first_from(const dn_element *element, const char *tag) {
    while (element && !dn_element_is(element, tag)) {
        element = element->next;
    }

    return element;
}

const dn_element *dn_element_child(const dn_element *parent, const char *tag) {
    return parent ? first_from(parent->first, tag) : NULL;
}

const dn_element *dn_element_next(const dn_element *element) {
    return first_from(element->next, element->tag);
}

int dn_element_count(const dn_element *parent, const char *tag) {
    int count = 0;

    for (const dn_element *at = dn_element_child(parent, tag); at; at = dn_element_next(at)) {
        count++;
    }

    return count;
}

void dn_element_expect_children(const dn_element *element, const char *const *known) {
    for (const dn_element *child = element->first; child; child = child->next) {
        const char *const *tag = known;

        while (*tag && !dn_element_is(child, *tag)) {
            tag++;
        }

        if (!*tag) {
            dn_element_warn(child, "\"%s\" is not known in \"%s\", and is ignored", child->tag,
                            element->tag);
        }
    }
}
