/* What tests ask of the operating system, in system_posix.c and system_windows.c. */
#ifndef TESTS_SUPPORT_SYSTEM_H
#define TESTS_SUPPORT_SYSTEM_H

#include "dunlin/base.h"

DN_BEGIN_API

/* Whether a file is found by its name in another letter case. */
#ifdef _WIN32
#define TEST_IGNORES_CASE true
#else
#define TEST_IGNORES_CASE false
#endif

/* Sets a variable of the environment, or removes it if `value` is NULL. */
void test_set_variable(const char *name, const char *value);

/* Switches to a German locale, until the case sets LC_ALL back to "C". */
void test_use_decimal_comma(void);

typedef intptr_t test_process;

enum {
    TEST_KILLED = 137
};

/* Calls `run(value)` in another process, which exits with the result. It has this case's scratch
 * folder, and can rely on nothing else that this process has made. */
test_process test_start(int (*run)(int value), int value);

/* Returns the exit status, or TEST_KILLED. */
int test_wait(test_process process);

/* These end a process at once, with nothing flushed: another one, and this one. */
void test_kill(test_process process);
void test_die(void);

/* Runs a program of the build's bin/ in `folder`, and returns its exit status. `arguments` may use
 * double quotes. What it prints goes to the file `output`. */
int test_run_program(const char *folder, const char *program, const char *arguments,
                     const char *output);

/* Runs a line of sh in the scratch folder, and returns whether it succeeded. */
bool test_run_shell(const char *line);

/* For the rest of support/. The first makes a new folder for scratch files. The second does not
 * return in a process that test_start started. */
void test_make_scratch_folder(char *path, size_t size);
void test_run_if_child(void);
void test_make_folder(const char *path);

DN_END_API

#endif
