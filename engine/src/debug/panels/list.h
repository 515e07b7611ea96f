/* A table of any length, which holds only the rows in view. Its owner fills it anew each time:
 *
 *     dn_list *list = dn_list_begin(ui, node, count);
 *     for (size_t i = list->first; i < list->end; i++) { ...write to dn_list_row_at(list, i)... }
 */
#ifndef DUNLIN_DEBUG_PANELS_LIST_H
#define DUNLIN_DEBUG_PANELS_LIST_H

#include "dunlin/ui_custom.h"

enum {
    DN_LIST_COLUMNS = 4,
    DN_LIST_ROW_HEIGHT = 19
};

typedef enum dn_fold {
    DN_FOLD_NONE,
    DN_FOLD_CLOSED,
    DN_FOLD_OPEN,
} dn_fold;

typedef struct dn_list_row {
    char cells[DN_LIST_COLUMNS][128];
    uint32_t index, generation; /* the owner's, to know the row by */
    uint32_t depth;
    dn_fold fold;
    dn_color color; /* of the first cell; all zero is the usual */
    float share;    /* from 0 to 1: the length of a bar behind it */
    bool selected;
} dn_list_row;

/* The first column takes the width that the others leave. */
typedef struct dn_list_column {
    const char *title;
    float width;
    dn_align align;
} dn_list_column;

typedef struct dn_list_desc {
    dn_list_column columns[DN_LIST_COLUMNS];
    bool is_tree;                                                     /* it leaves room for folds */
    void (*choose)(void *user, const dn_list_row *row, bool on_fold); /* optional */
} dn_list_desc;

typedef struct dn_list {
    const dn_list_desc *desc;
    size_t count;
    size_t first, end; /* the rows in view */
    size_t capacity;   /* how many fit */
    dn_list_row *rows;

    float wheel; /* the part of a row that it has been turned */
    bool holds_bar;
    float grip;
} dn_list;

extern const dn_widget_type dn_list_widget;

/* Empties the rows that will be in view. */
dn_list *dn_list_begin(dn_ui *ui, dn_node node, size_t count);

/* NULL for a row that is out of view. */
dn_list_row *dn_list_row_at(const dn_list *list, size_t index);

void dn_list_print(dn_list_row *row, int column, const char *format, ...) DN_PRINTF(3, 4);

/* Has a row be in view after the next dn_list_begin. */
void dn_list_reveal(dn_ui *ui, dn_node node, size_t index);

#endif
