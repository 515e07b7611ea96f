/* libFuzzer's entry points. --target=NAME chooses the target; libFuzzer ignores that flag. */
#include "fuzz/fuzz.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char flag[] = "--target=";
static const fuzz_target *chosen;

/* libvorbisfile 1.3.7 leaks a few bytes when a later link of a chain is damaged. */
const char *__lsan_default_suppressions(void) { // NOLINT(bugprone-reserved-identifier)
    return "leak:libvorbisfile\n";
}

static void ignore(const dn_log_entry *entry) {
    (void)entry;
}

static void choose(const char *name) {
    for (const fuzz_target *target = fuzz_targets(); target; target = target->next) {
        if (strcmp(target->name, name) == 0) {
            chosen = target;
        }
    }
}

int LLVMFuzzerInitialize(int *argc, char ***argv) {
    for (int i = 1; i < *argc; i++) {
        if (strncmp((*argv)[i], flag, strlen(flag)) == 0) {
            choose((*argv)[i] + strlen(flag));
        }
    }

    if (!chosen) {
        fprintf(stderr, "%sNAME must name a folder of tests/fuzz/inputs\n", flag);
        exit(2);
    }

    fuzz_start();
    atexit(fuzz_stop);
    dn_log_set_hook(ignore, NULL);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_run(chosen, data, size);
    return 0;
}
