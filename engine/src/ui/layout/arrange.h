/* The passes of layout. Widths are measured upwards and arranged downwards; heights, which depend
 * on them where text wraps, follow. */
#ifndef DUNLIN_UI_LAYOUT_ARRANGE_H
#define DUNLIN_UI_LAYOUT_ARRANGE_H

#include "ui/layout/box.h"

/* Finds the width that a box needs from its content and its children's needs. */
void dn_box_measure_width(dn_boxes *boxes, dn_box *box);

/* The same for the height, once the box has its width and its children their needs. */
void dn_box_measure_height(dn_boxes *boxes, dn_box *box);

/* Fills the scratch tracks with what all the children need. They last until another box gathers. */
dn_box_track *dn_box_gather_tracks(dn_boxes *boxes, const dn_box *box, dn_box_axis axis, int count,
                                   float room);

/* Each places a box's descendants within the size that it has been given, unless they already are.
 * The first also finds the height that the box needs. */
void dn_box_arrange_widths(dn_boxes *boxes, dn_box *box);
void dn_box_arrange_heights(dn_boxes *boxes, dn_box *box);

/* Sizes and arranges the root or a floating box, as if the screen were its overlay. */
void dn_box_place_on_screen(dn_boxes *boxes, dn_box *box);

#endif
