/* What every test includes: cmocka, a counting allocator, a captured log and scratch files. */
#ifndef TESTS_SUPPORT_TEST_H
#define TESTS_SUPPORT_TEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include "dunlin/log.h"
#include "dunlin/math.h"
#include "support/system.h"

DN_BEGIN_API

#include <cmocka.h>

/* Defines a case and adds it to the program, whose main runs the cases in the order written, or
 * those that match a pattern given as its argument. Each starts with an empty log, and fails if it
 * logs an error that no assert_logged accounts for. */
#define TEST(name)                                              \
    static void name(void **state);                             \
    __attribute__((constructor)) static void add_##name(void) { \
        test_add(#name, name, __LINE__);                        \
    }                                                           \
    static void name(void **state __attribute__((unused)))

void test_add(const char *name, CMUnitTestFunction run, int line);

/* Through the allocator hook: bytes now allocated, and allocations and resizes so far. */
size_t test_bytes_in_use(void);
size_t test_allocation_count(void);

/* How many messages of this case contain `text`. Those count as expected. */
int test_count_logged(const char *text);

#define assert_logged(text) assert_true(test_count_logged(text) > 0)
#define assert_logged_once(text) assert_int_equal(test_count_logged(text), 1)
#define assert_contains(text, part) test_assert_contains(text, part, __FILE__, __LINE__)
#define assert_error(part) assert_contains(dn_error(), part)
#define assert_near(value, expected, slack) \
    test_assert_near(value, expected, slack, __FILE__, __LINE__)
#define assert_vec2(v, x, y) test_assert_vec2(v, x, y, __FILE__, __LINE__)

void test_assert_contains(const char *text, const char *part, const char *file, int line);
void test_assert_near(double value, double expected, double slack, const char *file, int line);

/* Within a thousandth. */
void test_assert_vec2(dn_vec2 v, double x, double y, const char *file, int line);

/* A scratch folder that is empty at the start of each case, and paths and files in it. Writing
 * makes any folders in `name`, and returns the path. Strings last until the case ends. */
const char *test_folder(void);
const char *test_path(const char *name);
const char *test_write(const char *name, const char *text);
const char *test_write_bytes(const char *name, const void *bytes, size_t size);
const char *test_read(const char *path);

/* For the runner. Clearing the log returns how many errors were not expected. */
void test_install_hooks(void);
int test_clear_log(void);
void test_remove_files(void);

DN_END_API

#endif
