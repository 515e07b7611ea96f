/* Generates Tideline's art and sound into art/ and sound/ under the working directory. */
#include "art/art.h"
#include "enemies/enemy.h"
#include "levels/level.h"
#include "numbers.h"
#include "sound/sound.h"
#include "towers/tower.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name;
    void (*write)(void);
} subjects[] = {
    {"archer", write_archer},         {"bird", write_bird},           {"enemies", write_enemies},
    {"towers", write_towers},         {"portraits", write_portraits}, {"shots", write_shots},
    {"icons", write_icons},           {"logo", write_logo},           {"lookout", write_lookout},
    {"props", write_props},           {"shore", write_shore},         {"sky", write_sky},
    {"tiles", write_tiles},           {"title", write_title},         {"tilesets", write_tilesets},
    {"level1", write_cove},           {"level2", write_creek},        {"level3", write_island},
    {"arena", write_arena},           {"effects", write_effects},     {"fight", write_fight},
    {"signals", write_signals},       {"surf", write_surf},           {"music", write_music},
    {"program", write_program_icons}, {"lantern", write_lantern},
};

static int usage(void) {
    fputs("Usage: tideline-assets [SUBJECT]\nSubjects:", stderr);
    for (int i = 0; i < COUNT(subjects); i++) {
        fprintf(stderr, " %s", subjects[i].name);
    }

    fputs("\n", stderr);
    return 2;
}

int main(int argc, char **argv) {
    int written = 0;

    for (int i = 0; i < COUNT(subjects); i++) {
        if (argc == 1 || (argc == 2 && strcmp(argv[1], subjects[i].name) == 0)) {
            subjects[i].write();
            written++;
        }
    }

    return written > 0 ? EXIT_SUCCESS : usage();
}
