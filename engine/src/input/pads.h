/* The pads that are plugged in, and which player has which. All zero is none. */
#ifndef DUNLIN_INPUT_PADS_H
#define DUNLIN_INPUT_PADS_H

#include "dunlin/controls.h"
#include "dunlin/platform.h"

enum {
    DN_PAD_AXIS_COUNT = DN_AXIS_RIGHT_TRIGGER + 1
};

typedef struct dn_rumble {
    float low, high;
    float seconds; /* that are left */
    bool is_new;   /* the device has not been told */
} dn_rumble;

typedef struct dn_pad {
    int device;
    int identity; /* the same each time that it is plugged in; zero if unknown */
    int player;   /* negative for a spare */
    bool buttons[DN_PAD_BUTTON_LIMIT];
    float axes[DN_PAD_AXIS_COUNT];
    dn_rumble rumble;
} dn_pad;

/* What a player who lost their pad is waiting for. */
typedef struct dn_pad_claim {
    uint64_t order; /* of the loss; zero if there was none */
    int identity;
} dn_pad_claim;

typedef struct dn_pads {
    dn_pad *list;
    dn_pad_claim claims[DN_PLAYER_LIMIT];
    uint64_t losses;
    int players;
    int last_used;      /* a device */
    float rumble_scale; /* the player's setting */
} dn_pads;

void dn_pads_free(dn_pads *pads);

/* Pads of players past the count become spares, and spares go to new players. */
void dn_pads_set_players(dn_pads *pads, int count);

/* Takes any of the four kinds of pad event. */
void dn_pads_handle(dn_pads *pads, const dn_raw_event *event, bool consumed);

/* Zero for an unknown pad or axis. */
float dn_pads_axis(const dn_pads *pads, int device, int axis);

void dn_pads_release_all(dn_pads *pads);

bool dn_pad_serves(const dn_pads *pads, const dn_pad *pad, int player);
bool dn_player_has_pad(const dn_pads *pads, int player);

#endif
