#include "support/test.h"

#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

void test_set_variable(const char *name, const char *value) {
    assert_int_equal(value ? setenv(name, value, 1) : unsetenv(name), 0);
}

/* It is compiled here, from the sources in the `locales` package, so none need be installed. */
void test_use_decimal_comma(void) {
    assert_true(test_run_shell("localedef -i de_DE -f ISO-8859-1 ./de_DE"));

    test_set_variable("LOCPATH", test_folder());
    assert_non_null(setlocale(LC_ALL, "de_DE"));
    assert_string_equal(localeconv()->decimal_point, ",");
}

test_process test_start(int (*run)(int value), int value) {
    test_folder();

    pid_t child = fork();
    if (child == 0) {
        _exit(run(value));
    }

    assert_true(child > 0);
    return child;
}

void test_run_if_child(void) {
}

static int exit_status(int status) {
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

int test_wait(test_process process) {
    int status = 0;

    assert_int_equal(waitpid((pid_t)process, &status, 0), process);
    return exit_status(status);
}

void test_kill(test_process process) {
    kill((pid_t)process, SIGKILL);
}

void test_die(void) {
    raise(SIGKILL);
}

int test_run_program(const char *folder, const char *program, const char *arguments,
                     const char *output) {
    char command[4096];

    snprintf(command, sizeof command, "cd '%s' && '%s/bin/%s' %s > '%s' 2>&1", folder, BUILD_DIR,
             program, arguments, output);
    return exit_status(system(command));
}

bool test_run_shell(const char *line) {
    char command[4096];

    snprintf(command, sizeof command, "cd '%s' && %s", test_folder(), line);
    return system(command) == 0;
}

void test_make_scratch_folder(char *path, size_t size) {
    const char *temporary = getenv("TMPDIR");

    snprintf(path, size, "%s/dunlin-test-XXXXXX", temporary ? temporary : "/tmp");
    assert_non_null(mkdtemp(path));
}

void test_make_folder(const char *path) {
    mkdir(path, 0700);
}
