/* dunlin-bench: its command line. */
#include "bench.h"

#include "core/string.h"
#include "core/suggest.h"
#include "dunlin/log.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

enum {
    EXIT_USAGE = 2,
    MAX_SIZE = 16000000,
    MAX_ROUNDS = 1000,
};

static const bench_suite *const suites[] = {
    &bench_ecs_suite,       &bench_sprites_suite, &bench_raster_suite, &bench_maps_suite,
    &bench_collision_suite, &bench_audio_suite,   &bench_saves_suite,  &bench_growth_suite,
#ifdef HAVE_HORDE
    &bench_horde_suite,
#endif
};

static void print_help(void) {
    puts(
        "Usage: dunlin-bench SUITE [OPTIONS]\n\n"
        "Times Dunlin beside its peers. Each figure is a median, in nanoseconds for each entity\n"
        "or sprite, and the speed-up is that subject's time over Dunlin's.\n\n"
        "  --json          one JSON object a line\n"
        "  --case NAME     only this case\n"
        "  --subject NAME  only this subject, for profiling\n"
        "  --size N        this size instead of the suite's own\n"
        "  --rounds N      turns for each subject (default: at least 5, more if they are quick)\n\n"
        "Suites and their cases:");

    for (size_t i = 0; i < DN_COUNT_OF(suites); i++) {
        printf("  %-14s  %s\n", suites[i]->name, suites[i]->summary);

        for (const bench_entry *entry = suites[i]->lists[0]; entry && entry->name; entry++) {
            if (strcmp(entry->subject, "dunlin") == 0) {
                printf("    %s\n", entry->name);
            }
        }

        for (size_t k = 0; suites[i]->case_name && suites[i]->case_name(k); k++) {
            printf("    %s\n", suites[i]->case_name(k));
        }
    }
}

static bool find_suite(const char *name, const bench_suite **suite) {
    dn_suggestion suggestion = {.word = name};

    if (*suite) {
        return dn_fail("give only one suite, not \"%s\" as well", name);
    }

    for (size_t i = 0; i < DN_COUNT_OF(suites); i++) {
        if (strcmp(suites[i]->name, name) == 0) {
            *suite = suites[i];
            return true;
        }

        dn_suggest(&suggestion, suites[i]->name);
    }

    return dn_fail_unknown("suite", &suggestion);
}

static bool read_count(const char *flag, const char *text, int64_t limit, size_t *count) {
    int64_t value = 0;

    if (!dn_string_to_int(text, &value) || value < 1 || value > limit) {
        return dn_fail("%s needs a number from 1 to %lld, not \"%s\"", flag, (long long)limit,
                       text);
    }

    *count = (size_t)value;
    return true;
}

/* `value` is NULL at the end of the command line. */
static bool read_option(const char *flag, const char *value, bench_options *options) {
    static const char *const flags[] = {"--case", "--subject", "--size", "--rounds", NULL};
    int index = 0;

    if (!dn_find_name(flags, "option", flag, &index)) {
        return false;
    }

    if (!value) {
        return dn_fail("%s needs a value", flag);
    }

    switch (index) {
    case 0:
        options->only_case = value;
        return true;
    case 1:
        options->only_subject = value;
        return true;
    case 2:
        return read_count(flag, value, MAX_SIZE, &options->only_size);
    default:
        return read_count(flag, value, MAX_ROUNDS, &options->rounds);
    }
}

/* Whether the suite has a case, or a subject, of that name. NULL stands for all. */
static bool check_filter(const bench_suite *suite, const char *name, bool is_subject) {
    dn_suggestion suggestion = {.word = name};

    for (size_t i = 0; name && i < BENCH_MAX_LISTS && suite->lists[i]; i++) {
        for (const bench_entry *entry = suite->lists[i]; entry->name; entry++) {
            const char *known = is_subject ? entry->subject : entry->name;

            if (strcmp(known, name) == 0) {
                return true;
            }

            dn_suggest(&suggestion, known);
        }
    }

    for (size_t i = 0; name && !is_subject && suite->case_name && suite->case_name(i); i++) {
        if (strcmp(suite->case_name(i), name) == 0) {
            return true;
        }

        dn_suggest(&suggestion, suite->case_name(i));
    }

    return !name || dn_fail_unknown(is_subject ? "subject" : "case", &suggestion);
}

/* Returns NULL if the command line is wrong. */
static const bench_suite *read_arguments(int argc, char **argv, bench_options *options) {
    const bench_suite *suite = NULL;
    bool valid = true;

    for (int i = 1; valid && i < argc; i++) {
        if (strcmp(argv[i], "--json") == 0) {
            options->json = true;
        } else if (argv[i][0] == '-') {
            valid = read_option(argv[i], argv[i + 1], options);
            i++;
        } else {
            valid = find_suite(argv[i], &suite);
        }
    }

    if (valid && !suite) {
        dn_fail("name a suite");
        return NULL;
    }

    valid = valid && check_filter(suite, options->only_case, false) &&
            check_filter(suite, options->only_subject, true);
    return valid ? suite : NULL;
}

/* Otherwise whichever subject happens to get fresh pages is charged for the kernel's work. */
static void keep_freed_memory(void) {
#ifdef __GLIBC__
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, INT_MAX);
#endif
}

int main(int argc, char **argv) {
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "-h") == 0) {
            print_help();
            return EXIT_SUCCESS;
        }
    }

    bench_options options = {0};
    const bench_suite *suite = read_arguments(argc, argv, &options);

    if (!suite) {
        fprintf(stderr, "error: %s; see dunlin-bench --help\n", dn_error());
        return EXIT_USAGE;
    }

    keep_freed_memory();
    return bench_run_suite(suite, &options) ? EXIT_SUCCESS : EXIT_FAILURE;
}
