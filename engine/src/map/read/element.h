/* A Tiled file as a tree of elements with attributes. The XML and the JSON parser both build this,
 * in TMX's terms, so that what the format means is written once.
 *
 * A fault does not interrupt the reader: the first one is kept, and a getter that meets one gives a
 * value that is safe to go on with. A check wants every fault, so there the reader puts one aside
 * when it comes to the next part of the file that does not depend on it. */
#ifndef DUNLIN_MAP_READ_ELEMENT_H
#define DUNLIN_MAP_READ_ELEMENT_H

#include "dunlin/math.h"
#include "map/arena.h"

enum {
    DN_ELEMENT_LIMIT = 4 << 20
};

/* Shared by all the files of one map. */
typedef struct dn_report {
    char *fault;   /* the first, or NULL */
    char **passed; /* those that a check has put aside */
    int warnings;
    bool is_quiet; /* warnings would only follow from those */
} dn_report;

typedef struct dn_attribute {
    const char *name, *value;
} dn_attribute;

typedef struct dn_element {
    const char *tag;
    dn_attribute *attributes;
    char *text;      /* an array without a terminator */
    uint32_t *tiles; /* of cell data that is written as a list */

    struct dn_document *document;
    struct dn_element *parent, *first, *last, *next;

    size_t line;       /* in XML */
    const char *place; /* in JSON: the keys from its parent, or NULL */
} dn_element;

typedef struct dn_document {
    const char *name; /* within the asset folder */
    const char *path; /* for messages */
    dn_report *report;

    dn_element *root;
    dn_element **elements;
    dn_arena arena;
} dn_document;

/* Tells XML from JSON by the contents, and reports a fault unless the root is a `tag`. Set the
 * document's first three fields before, and free it afterwards in either case. */
bool dn_document_parse(dn_document *document, const char *tag, const uint8_t *bytes, size_t size);
void dn_document_free(dn_document *document);

/* For the parsers. Tags and places must outlive the document; attributes are copied. */
void dn_document_parse_xml(dn_document *document, const uint8_t *bytes, size_t size);
void dn_document_parse_json(dn_document *document, const char *tag, const uint8_t *bytes,
                            size_t size);
dn_element *dn_element_add(dn_document *document, dn_element *parent, const char *tag);
void dn_element_set(dn_element *element, const char *name, const char *value);

/* Keeps dn_error as the fault, if it is the first. */
void dn_report_error(dn_report *report);

/* In a check, puts the fault aside. Returns whether the reader is then clear of any. */
bool dn_report_go_on(dn_report *report);

static inline size_t dn_report_count(const dn_report *report) {
    return arrlenu(report->passed) + (report->fault != NULL);
}

/* Frees the report. If it has faults, it fails with the last, and a check is told of the others. */
bool dn_report_finish(dn_report *report, const char *path);

/* Each puts the file and the line or key path in front. A flaw is a fault in one value, which a
 * check puts aside at once. */
void dn_element_fault(const dn_element *element, const char *format, ...) DN_PRINTF(2, 3);
void dn_element_flaw(const dn_element *element, const char *format, ...) DN_PRINTF(2, 3);
void dn_element_warn(const dn_element *element, const char *format, ...) DN_PRINTF(2, 3);

static inline bool dn_element_failed(const dn_element *element) {
    return element->document->report->fault != NULL;
}

bool dn_element_is(const dn_element *element, const char *tag);

/* The first child, and the next sibling, with a tag. `parent` may be NULL. */
const dn_element *dn_element_child(const dn_element *parent, const char *tag);
const dn_element *dn_element_next(const dn_element *element);
int dn_element_count(const dn_element *parent, const char *tag);

/* Warns of children whose tags are not in `known`, which ends in NULL. */
void dn_element_expect_children(const dn_element *element, const char *const *known);

/* Reports a fault if the attribute is absent. */
void dn_element_require(const dn_element *element, const char *name);

/* Each gives `fallback` for an attribute that is absent or faulty. */
const char *dn_attribute_text(const dn_element *element, const char *name, const char *fallback);
bool dn_attribute_flag(const dn_element *element, const char *name, bool fallback);
double dn_attribute_number(const dn_element *element, const char *name, double fallback);
float dn_attribute_float(const dn_element *element, const char *name, float fallback);
int dn_attribute_int(const dn_element *element, const char *name, int low, int high, int fallback);
uint32_t dn_attribute_tile(const dn_element *element, const char *name);
dn_color dn_attribute_color(const dn_element *element, const char *name, dn_color fallback);

/* An index into `names`, which ends in NULL. The fallback is the first. */
int dn_attribute_choice(const dn_element *element, const char *name, const char *const *names);

#endif
