/* A level is a prefab in prefabs/levels/, which names its map and lists its waves. */
#ifndef TIDELINE_BATTLE_LEVEL_H
#define TIDELINE_BATTLE_LEVEL_H

#include <dunlin/dunlin.h>

enum {
    LEVEL_COUNT = 4
};

/* Enemies of one kind, who come ashore one after another. */
typedef struct Group {
    dn_id enemy;
    int count;
    float gap;   /* seconds between two */
    float delay; /* from the start of the wave */
    int route;   /* from 1; zero takes each in turn */
} Group;
DN_TYPE_DECLARE(Group);

typedef struct Wave {
    float toughness; /* multiplies health */
    DN_LIST(Group) groups;
} Wave;

typedef struct Level {
    dn_string title, about;
    dn_id map, picture, music;

    int gold;          /* at the start */
    float refund;      /* the share of its cost that a tower sells for */
    float first_rest;  /* seconds before the first wave */
    float rest;        /* seconds between the end of one wave's landing and the next wave */
    float early_bonus; /* gold for each second of rest that the player gives up */
    DN_LIST(Wave) waves;
} Level;
DN_TYPE_DECLARE(Level);

/* Levels count from 1. */
dn_id level_prefab(int number);

#endif
