/* A seeded random player runs a game, in a private copy of its folders. */
#include "endurance/memory.h"
#include "endurance/player.h"

#include "core/string.h"
#include "data/folder.h"
#include "support/test.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    PATIENCE = 12 /* rounds of the moods in which a short run may go on to reach everything */
};

static const char usage[] =
    "Usage: dunlin-endure-GAME [TICKS [SEED]] [FLAGS]\n\n"
    "  TICKS           to play at least; default 1000000. SEED defaults to 1\n"
    "  --brief         play short spells, and judge neither memory nor what was reached\n"
    "  --check-rewind  take each tick twice\n"
    "  --replay        record the run, leaving the assets alone, and then replay it\n"
    "  --verbose       print all that the player does, and the log\n"
    "  --leak          lose memory on purpose, to see the run fail\n";

typedef struct options {
    int64_t numbers[2]; /* the ticks and the seed */
    bool leaks;
} options;

static bool read_options(int argc, char **argv, options *chosen, player *self) {
    size_t count = 0;

    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--replay") == 0) {
            self->is_recorded = true;
        } else if (strcmp(argv[i], "--brief") == 0) {
            self->is_brief = true;
        } else if (strcmp(argv[i], "--check-rewind") == 0) {
            self->checks_rewind = true;
        } else if (strcmp(argv[i], "--verbose") == 0) {
            self->is_verbose = true;
        } else if (strcmp(argv[i], "--leak") == 0) {
            chosen->leaks = true;
        } else if (count == DN_COUNT_OF(chosen->numbers) || argv[i][0] == '-' ||
                   !dn_string_to_int(argv[i], &chosen->numbers[count++])) {
            return dn_fail("unexpected argument \"%s\"", argv[i]);
        }
    }

    self->seed = (uint64_t)chosen->numbers[1];
    return true;
}

static void open_game(player *self, const dn_app_desc *game, char *flag) {
    static char seed[32];
    static char *argv[] = {"endure",          "--headless", "--fps=60",        "--threads=2",
                           "--assets=assets", NULL,         "--user-dir=user", seed,
                           "--check-rewind"};

    snprintf(seed, sizeof seed, "--seed=%" PRIu64, self->seed);
    argv[5] = flag;

    self->app = dn_app_create(game, self->is_replaying ? 6 : 8 + self->checks_rewind, argv);
    if (!self->app) {
        fail_run("%s", dn_error());
    }
}

static void close_game(player *self) {
    dn_app *app = self->app;

    forget_checkpoint(self);
    self->app = NULL;
    dn_app_destroy(app);
}

static bool goes_on(const player *self, const options *chosen, int spell) {
    bool is_searching = !self->is_brief && !chosen->leaks && !has_reached_all(self);

    return (int64_t)self->app->ticks < chosen->numbers[0] || spell < count_moods() ||
           (is_searching && spell < PATIENCE * count_moods());
}

static void play(player *self, const options *chosen) {
    if (chosen->numbers[0] > 0) {
        fill_glyph_cache(self);
    }

    for (int spell = 0; goes_on(self, chosen, spell); spell++) {
        run_command(self, "debug.timeline 32");
        play_spell(self, spell);
        rest(self);

        /* The timeline keeps to its budget, but how much of that it uses varies. */
        run_command(self, "debug.timeline 0");
        measure_memory(self->app);

        if (chosen->leaks) {
            plant_leaks(self->app);
        }
    }

    printf("Played %" PRIu64 " ticks; the digest of its states is %016" PRIx64 ".\n",
           self->app->ticks, self->digest);
}

static void replay(player *self, const dn_app_desc *game, uint64_t ticks) {
    self->is_replaying = true;
    open_game(self, game, "--replay=run.rec");

    if (!dn_app_run(self->app) || self->app->ticks != ticks) {
        fail_run("the replay did not get to the end: %s", dn_error());
    }

    close_game(self);
    printf("Its recording replays alike.\n");
}

/* The linker sends the game's own call of dn_main here. */
int endure(const dn_app_desc *desc, int argc, char **argv) __asm__("__wrap_dn_main");

int endure(const dn_app_desc *desc, int argc, char **argv) {
    static player self;
    options chosen = {.numbers = {1000000, 1}};

    self.game = desc;
    count_allocations();
    if (!read_options(argc, argv, &chosen, &self)) {
        fprintf(stderr, "%s\n\n%s", dn_error(), usage);
        return 2;
    }

    /* So that a crash loses nothing that was printed. */
    setvbuf(stdout, NULL, _IOLBF, 0);
    printf("%s, with seed %" PRIu64 ", in %s\n", game_guide.name, self.seed, test_folder());
    judge_messages(&self);

    const dn_app_desc *game = watch_game(&self);
    if (chdir(test_folder()) != 0) {
        fail_run("cannot enter that folder");
    }

    copy_assets(&self);
    open_game(&self, game, self.is_recorded ? "--record=run.rec" : "--reload");
    play(&self, &chosen);

    uint64_t ticks = self.app->ticks;
    bool reached_all = self.is_brief || has_reached_all(&self);
    report_deeds(&self);
    bool stayed_flat = self.is_brief || report_memory();
    close_game(&self);

    if (self.is_recorded) {
        replay(&self, game, ticks);
    }

    arrfree(self.changed_files);
    dn_folder_free_list(self.asset_files);
    test_remove_files();

    printf("%s\n", reached_all && stayed_flat ? "Passed." : "FAILED: see the lines marked <-");
    return reached_all && stayed_flat ? EXIT_SUCCESS : EXIT_FAILURE;
}
