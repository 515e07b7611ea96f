/* The main function of every test program. */
#include "support/test.h"

#include <stdlib.h>

enum {
    MOST_CASES = 256
};

typedef struct test_case {
    const char *name;
    CMUnitTestFunction run;
    int line;
} test_case;

static test_case cases[MOST_CASES];
static size_t case_count;

/* Clang does not define GCC's macro. */
#ifdef __has_feature
#define HAS_LEAK_CHECK __has_feature(address_sanitizer)
#elif defined(__SANITIZE_ADDRESS__)
#define HAS_LEAK_CHECK 1
#else
#define HAS_LEAK_CHECK 0
#endif

#if HAS_LEAK_CHECK
/* GCC 12's leak check guesses where a driver's thread-local block lies, and crashes if it is wrong.
 */
const char *__asan_default_options(void) {
    return "intercept_tls_get_addr=0";
}

/* Keeps drivers loaded, since whatever an unloaded one kept in its globals looks leaked. */
int dlclose(void *library) {
    (void)library;
    return 0;
}
#endif

void test_add(const char *name, CMUnitTestFunction run, int line) {
    if (case_count == MOST_CASES) {
        abort();
    }

    cases[case_count++] = (test_case){name, run, line};
}

static int compare_lines(const void *a, const void *b) {
    return ((const test_case *)a)->line - ((const test_case *)b)->line;
}

static int end_case(void **state) {
    (void)state;
    dn_fail("no error");
    test_remove_files();
    return test_clear_log() > 0 ? -1 : 0;
}

int main(int argc, char **argv) {
    struct CMUnitTest tests[MOST_CASES];
    qsort(cases, case_count, sizeof *cases, compare_lines);

    for (size_t i = 0; i < case_count; i++) {
        tests[i] = (struct CMUnitTest){
            .name = cases[i].name, .test_func = cases[i].run, .teardown_func = end_case};
    }

    if (argc > 1) {
        cmocka_set_test_filter(argv[1]);
    }

    test_install_hooks();
    test_run_if_child();
    return _cmocka_run_group_tests(argv[0], tests, case_count, NULL, NULL) == 0 ? 0 : 1;
}
