#include "input/pads.h"

#include "core/array.h"

#include <string.h>

void dn_pads_free(dn_pads *pads) {
    arrfree(pads->list);
}

static bool is_seated(const dn_pads *pads, int player) {
    for (ptrdiff_t i = 0; i < arrlen(pads->list); i++) {
        if (pads->list[i].player == player) {
            return true;
        }
    }

    return false;
}

/* First comes a player who lost this very pad, then whoever has been without theirs longest. */
static bool has_better_claim(const dn_pad *pad, dn_pad_claim claim, dn_pad_claim rival) {
    bool is_own = claim.order != 0 && claim.identity == pad->identity;
    bool is_rivals = rival.order != 0 && rival.identity == pad->identity;

    if (is_own != is_rivals) {
        return is_own;
    }

    return claim.order != 0 && (rival.order == 0 || claim.order < rival.order);
}

/* Gives a spare pad to a player who has none, if there is one. */
static void seat(dn_pads *pads, dn_pad *pad) {
    if (pad->player >= 0) {
        return;
    }

    int best = -1;
    for (int player = 0; player < pads->players; player++) {
        if (!is_seated(pads, player) &&
            (best < 0 || has_better_claim(pad, pads->claims[player], pads->claims[best]))) {
            best = player;
        }
    }

    pad->player = best;
    if (best >= 0) {
        pads->claims[best] = (dn_pad_claim){0};
    }
}

void dn_pads_set_players(dn_pads *pads, int count) {
    pads->players = count;

    for (ptrdiff_t i = 0; i < arrlen(pads->list); i++) {
        if (pads->list[i].player >= count) {
            pads->list[i].player = -1;
        }

        seat(pads, &pads->list[i]);
    }
}

static dn_pad *find_pad(const dn_pads *pads, int device) {
    for (ptrdiff_t i = 0; i < arrlen(pads->list); i++) {
        if (pads->list[i].device == device) {
            return &pads->list[i];
        }
    }

    return NULL;
}

static dn_pad *find_or_add_pad(dn_pads *pads, int device, int identity) {
    dn_pad *pad = find_pad(pads, device);

    if (!pad) {
        pad = arraddnptr(pads->list, 1);
        *pad = (dn_pad){.device = device, .identity = identity, .player = -1};
        seat(pads, pad);
    }

    return pad;
}

static void remove_pad(dn_pads *pads, int device) {
    const dn_pad *pad = find_pad(pads, device);
    if (!pad) {
        return;
    }

    if (pad->player >= 0) {
        pads->claims[pad->player] = (dn_pad_claim){++pads->losses, pad->identity};
    }

    size_t index = (size_t)(pad - pads->list);
    arrdel(pads->list, index);
}

static void set_button(dn_pads *pads, const dn_raw_event *event, bool consumed) {
    if (event->code < 0 || event->code >= DN_PAD_BUTTON_LIMIT) {
        return;
    }

    /* A spare does not take over from a lost pad until someone picks it up. */
    dn_pad *pad = find_or_add_pad(pads, event->pad, 0);
    if (event->down) {
        seat(pads, pad);
    }

    if (!event->down || !consumed) {
        pad->buttons[event->code] = event->down;
    }
}

static void set_axis(dn_pads *pads, const dn_raw_event *event, bool consumed) {
    if (event->code < 0 || event->code >= DN_PAD_AXIS_COUNT) {
        return;
    }

    float *axis = &find_or_add_pad(pads, event->pad, 0)->axes[event->code];

    /* Motion that the UI took can only bring an axis back towards its centre. */
    float low = consumed ? dn_fmin(*axis, 0) : -1;
    float high = consumed ? dn_fmax(*axis, 0) : 1;
    *axis = dn_clamp(event->value, low, high);
}

void dn_pads_handle(dn_pads *pads, const dn_raw_event *event, bool consumed) {
    if (event->kind == DN_RAW_PAD_ADDED) {
        find_or_add_pad(pads, event->pad, event->code);
    } else if (event->kind == DN_RAW_PAD_REMOVED) {
        remove_pad(pads, event->pad);
    } else if (event->kind == DN_RAW_PAD_BUTTON) {
        set_button(pads, event, consumed);
    } else {
        set_axis(pads, event, consumed);
    }
}

float dn_pads_axis(const dn_pads *pads, int device, int axis) {
    const dn_pad *pad = find_pad(pads, device);
    return pad && axis >= 0 && axis < DN_PAD_AXIS_COUNT ? pad->axes[axis] : 0;
}

void dn_pads_release_all(dn_pads *pads) {
    for (ptrdiff_t i = 0; i < arrlen(pads->list); i++) {
        memset(pads->list[i].buttons, 0, sizeof pads->list[i].buttons);
        memset(pads->list[i].axes, 0, sizeof pads->list[i].axes);
    }
}

bool dn_pad_serves(const dn_pads *pads, const dn_pad *pad, int player) {
    return pads->players == 1 ? player == 0 : pad->player == player;
}

bool dn_player_has_pad(const dn_pads *pads, int player) {
    for (ptrdiff_t i = 0; i < arrlen(pads->list); i++) {
        if (dn_pad_serves(pads, &pads->list[i], player)) {
            return true;
        }
    }

    return false;
}
