/* The listing leaves out what may change freely: comments, the names of parameters, the bodies of
 * functions and macros, and a value that is a private name. */
#include "header.h"

#include "core/array.h"

#include <string.h>

typedef struct members {
    const api_header *header;
    FILE *out;
    char owner[256];
    int count;
} members;

static const char *name_of(CXCursor cursor) {
    return text_of(clang_getCursorSpelling(cursor));
}

static const char *type_of(CXCursor cursor) {
    return text_of(clang_getTypeSpelling(clang_getCursorType(cursor)));
}

/* A field's place counts, since a struct may be initialised without naming its fields. */
static enum CXChildVisitResult list_member(CXCursor cursor, CXCursor parent, CXClientData user) {
    members *list = user;
    (void)parent;

    if (cursor.kind == CXCursor_FieldDecl && !is_hidden(name_of(cursor))) {
        fprintf(list->out, "%s: field %02d of %s: %s: %s\n", list->header->name, list->count++,
                list->owner, name_of(cursor), type_of(cursor));
    } else if (cursor.kind == CXCursor_EnumConstantDecl && !is_hidden(name_of(cursor))) {
        fprintf(list->out, "%s: constant %s = %lld\n", list->header->name, name_of(cursor),
                clang_getEnumConstantDeclValue(cursor));
    }

    return CXChildVisit_Continue;
}

static void list_macro(const api_header *header, const api_item *macro, FILE *out) {
    const char *name = name_of(macro->cursor);
    const char *rest = header->text + macro->start + strlen(name);
    const char *head_end = header->text + macro_head_end(header, macro);

    fprintf(out, "%s: macro %s", header->name, name);

    if (*rest == '(') {
        int parameters = rest[1] != ')';
        for (const char *c = rest; c < head_end; c++) {
            parameters += *c == ',';
        }

        bool is_variadic = head_end[-2] == '.';
        fprintf(out, "(%d%s)", parameters - is_variadic, is_variadic ? " and more" : "");
    } else if (strncmp(name, "DN_VERSION_", 11) != 0 && header->text + macro->end > head_end &&
               header->text[macro->end - 1] != '_') {
        fprintf(out, " =%.*s", (int)(header->text + macro->end - head_end), head_end);
    }

    fputc('\n', out);
}

static void list_item(const api_header *header, const api_item *item, FILE *out) {
    CXCursor cursor = item->cursor;
    members list = {.header = header, .out = out};

    switch (cursor.kind) {
    case CXCursor_MacroDefinition:
        list_macro(header, item, out);
        break;
    case CXCursor_FunctionDecl:
        fprintf(out, "%s: function %s: %s\n", header->name, name_of(cursor), type_of(cursor));
        break;
    case CXCursor_VarDecl:
        fprintf(out, "%s: variable %s: %s\n", header->name, name_of(cursor), type_of(cursor));
        break;
    case CXCursor_TypedefDecl:
        fprintf(out, "%s: type %s: %s\n", header->name, name_of(cursor),
                text_of(clang_getTypeSpelling(clang_getTypedefDeclUnderlyingType(cursor))));
        break;
    default:
        snprintf(list.owner, sizeof list.owner, "%s", name_of(cursor));
        clang_visitChildren(cursor, list_member, &list);
    }
}

void write_listing(const api_header *header, FILE *out) {
    fprintf(out, "%s: header\n", header->name);

    for (size_t i = 0; i < arrlenu(header->items); i++) {
        const api_item *item = &header->items[i];

        if (!item->hidden && !clang_Cursor_isNull(item->cursor)) {
            list_item(header, item, out);
        }
    }
}
