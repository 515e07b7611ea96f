/* Sharing a length among tracks: the columns or the rows of one box. */
#ifndef DUNLIN_UI_LAYOUT_TRACKS_H
#define DUNLIN_UI_LAYOUT_TRACKS_H

#include "dunlin/base.h"

typedef struct dn_box_track {
    float natural, least;
    float weight; /* zero unless it grows */
    float most;   /* that it grows to */
    float start, size;
    bool settled;
} dn_box_track;

/* Makes a track meet another's needs too. */
static inline void dn_track_widen(dn_box_track *track, const dn_box_track *other) {
    track->natural = other->natural > track->natural ? other->natural : track->natural;
    track->least = other->least > track->least ? other->least : track->least;
    track->weight = other->weight > track->weight ? other->weight : track->weight;
    track->most = other->most > track->most ? other->most : track->most;
}

float dn_tracks_size(const dn_box_track *tracks, int count);

/* Sets each track's size, and returns the room left over, which is negative if they overflow.
 * Those that grow share what the others leave; if that is too little, the others shrink. */
float dn_tracks_share(dn_box_track *tracks, int count, float room);

#endif
