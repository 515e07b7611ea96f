/* The first level: a bathing beach on a bright morning, with one long route. */
#include "levels/level.h"

static void paint_landmarks(pen at) {
    paint_skerry(placed(at, 150, 190, 2), 4);
    paint_skerry(placed(at, 218, 212, 1.1), 7);
    paint_skerry(placed(at, 92, 220, 0.75), 9);
    paint_wash(moved(at, 880, 160), 58, 3);
    paint_boat(placed(at, 880, 164, 1.2));

    paint_jetty(moved(at, 985, 268), 10);
    paint_windbreak(moved(at, 318, 398));
    paint_driftwood(turned(placed(at, 575, 440, 1.05), 0.12));
    paint_tracks(at, STROKE(1, 1, {1500, 300}, {1400, 275}, {1310, 300}));
    paint_tide_pool(placed(at, 1180, 318, 0.85));
    paint_sandcastle(placed(at, 640, 312, 1.1));
    paint_parasol(moved(at, 452, 338));
    paint_driftwood(turned(placed(at, 130, 752, 1.4), -0.15));
    paint_fence(at, POINTS({1490, 792}, {1545, 822}, {1608, 830}, {1670, 812}, {1716, 772}));

    paint_nesting_sign(moved(at, 1440, 850));

    paint_beach_hut(moved(at, 1570, 338), CORAL);
    paint_beach_hut(moved(at, 1654, 350), SEA);
    paint_beach_hut(moved(at, 1738, 364), GOLD);
}

void write_cove(void) {
    level_write(&(level){
        "level1",
        "Sandy Cove",
        .light = WHITE,
        .shallows = SEA_SHALLOW,
        .sea = SEA,
        .deep = SEA_DEEP,
        .grass_pale = mix(GRASS_PALE, GRASS, 0.2),
        .grass_dark = mix(GRASS, GRASS_DARK, 0.75),
        .flower = PINK,
        .land = SHAPES(BLOB({2000, 250}, {1680, 205}, {1420, 165}, {1160, 200}, {900, 245},
                            {660, 200}, {420, 230}, {270, 340}, {215, 500}, {120, 630}, {-200, 720},
                            {-200, 1200}, {2000, 1200}, {2000, 1200})),
        .turf =
            SHAPES(BLOB({-100, 880}, {150, 850}, {330, 850}, {520, 850}, {680, 760}, {745, 610},
                        {830, 570}, {930, 600}, {1020, 640}, {1075, 520}, {1170, 485}, {1290, 500},
                        {1420, 450}, {1600, 410}, {1900, 420}, {1900, 1150}, {-100, 1150}),
                   lump(525, 690, 110, 80, 4)),
        .routes =
            SHAPES(STROKE(0, 0, {150, 440}, {280, 470}, {365, 575}, {400, 715}, {510, 795},
                          {635, 755}, {675, 620}, {660, 485}, {740, 385}, {880, 378}, {975, 460},
                          {990, 600}, {1020, 735}, {1140, 800}, {1260, 740}, {1290, 600},
                          {1295, 475}, {1385, 395}, {1505, 425}, {1565, 540}, {1596, 690})),
        .clearings = SHAPES(
            ellipse(150, 180, 110, 60), ellipse(880, 144, 80, 34), box(955, 110, 1015, 275),
            ellipse(575, 436, 44, 16), ellipse(330, 385, 44, 26), ellipse(1600, 260, 80, 30),
            ellipse(1180, 318, 110, 50), ellipse(630, 300, 70, 40), ellipse(452, 320, 70, 50),
            ellipse(1654, 330, 140, 70), ellipse(1602, 760, 120, 70), ellipse(1440, 835, 30, 40),
            ellipse(130, 745, 50, 20)),
        .plots = PLACES({528, 690}, {520, 560}, {820, 490}, {832, 630}, {1140, 690}, {1140, 550},
                        {1420, 515}, {1408, 650}, {440, 445}, {1090, 425}, {880, 780}, {270, 670},
                        {1680, 540}, {1330, 840}),
        .nests = PLACES({1530, 722}, {1600, 756}, {1668, 712}),
        .birds = PLACES({1458, 728}, {1680, 636}, {146, 116}),
        .pines = PLACES({1745, 900}, {1660, 965}, {1760, 1020}, {70, 985}, {160, 1030}),
        .paint_landmarks = paint_landmarks,
        .dusk_name = "level4",
    });
}
