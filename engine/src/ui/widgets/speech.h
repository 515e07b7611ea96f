/* The words in a dialogue box: a label that gives up height when there is too little, and then
 * shows a page of whole lines at a time. */
#ifndef DUNLIN_UI_WIDGETS_SPEECH_H
#define DUNLIN_UI_WIDGETS_SPEECH_H

#include "ui/widgets/widgets.h"

extern const dn_stock_widget dn_speech_widget;

typedef struct dn_speech_page {
    size_t first, end; /* graphemes, as a reveal counts them */
    bool is_last;
    float top, height; /* within the whole text */
    float whole;       /* the height of that */
} dn_speech_page;

/* The page that shows, in the node's present size. */
dn_speech_page dn_speech_page_of(dn_ui *ui, dn_ui_node *node);

/* The page then starts with the line that holds that grapheme. */
void dn_speech_turn_to(dn_ui_node *node, size_t grapheme);

#endif
