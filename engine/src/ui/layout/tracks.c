/* Growing follows the loop in "Resolving Flexible Lengths", section 9.7 of CSS Flexible Box Layout
 * Level 1: share the room by weight, freeze the tracks that break a limit, and share again. */
#include "ui/layout/tracks.h"

#include "dunlin/math.h"

#include <math.h>

float dn_tracks_size(const dn_box_track *tracks, int count) {
    double total = 0;

    for (int i = 0; i < count; i++) {
        total += tracks[i].size;
    }

    return (float)total;
}

/* Each gives up the same part of what it can spare. */
static void shrink(dn_box_track *tracks, int count, float excess) {
    float slack = 0;

    for (int i = 0; i < count; i++) {
        slack += tracks[i].size - tracks[i].least;
    }

    float fraction = slack > excess ? excess / slack : 1;

    for (int i = 0; i < count; i++) {
        tracks[i].size = dn_lerp(tracks[i].size, tracks[i].least, fraction);
    }
}

/* The length that a unit of weight gets, out of what the settled tracks leave. */
static float unit_share(const dn_box_track *tracks, int count, float room) {
    float weight = 0;

    for (int i = 0; i < count; i++) {
        if (tracks[i].settled) {
            room -= tracks[i].size;
        } else {
            weight += tracks[i].weight;
        }
    }

    return weight > 0 ? room / weight : 0;
}

/* Gives every unsettled track its share. If limits add more than they take away, the tracks at
 * their least are final, and otherwise those at their most. Returns whether any became final. */
static bool grow_once(dn_box_track *tracks, int count, float room) {
    float unit = unit_share(tracks, count, room);
    float added = 0;

    for (dn_box_track *track = tracks; track < tracks + count; track++) {
        if (!track->settled) {
            float share = unit * track->weight;
            track->size = dn_clamp(share, track->least, fmaxf(track->most, track->least));
            added += track->size - share;
        }
    }

    bool any = false;

    for (dn_box_track *track = tracks; track < tracks + count; track++) {
        float share = unit * track->weight;

        if (!track->settled && (added > 0 ? track->size > share : track->size < share)) {
            track->settled = true;
            any = true;
        }
    }

    return any;
}

float dn_tracks_share(dn_box_track *tracks, int count, float room) {
    for (dn_box_track *track = tracks; track < tracks + count; track++) {
        track->settled = track->weight == 0;
        track->size = track->settled ? track->natural : track->least;
    }

    float spare = room - dn_tracks_size(tracks, count);

    if (spare < 0) {
        shrink(tracks, count, -spare);
    } else {
        while (grow_once(tracks, count, room)) {
        }
    }

    return room - dn_tracks_size(tracks, count);
}
