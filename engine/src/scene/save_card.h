/* How the save menu shows one slot: a thumbnail beside a few lines. */
#ifndef DUNLIN_SCENE_SAVE_CARD_H
#define DUNLIN_SCENE_SAVE_CARD_H

#include "dunlin/save_menu.h"

typedef struct dn_save_card {
    const dn_save_menu_desc *menu;
    const dn_type *summary_type;
    const char *slot;
    const dn_save_info *info; /* NULL if the slot is empty */
    const char *id;           /* that its parts' IDs start with */
    dn_pool *pool;            /* of the list that `info` is in */
    dn_translator *translator;
} dn_save_card;

/* Defines those of the menu's styles that the theme does not. */
void dn_save_card_define_styles(dn_ui *ui);

/* The size of ordinary text, by which the menu is measured. */
float dn_save_card_em(const dn_ui *ui);

/* Why a save that is damaged or too new cannot be loaded. */
const dn_phrase *dn_save_card_fault(const dn_save_info *info);

/* Fills a node whose flow is a row. */
void dn_save_card_fill(dn_ui *ui, dn_node row, const dn_save_card *card);

#endif
