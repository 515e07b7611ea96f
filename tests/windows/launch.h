/* Starts a program in each of the ways that Windows can, and watches what it shows. */
#ifndef TESTS_WINDOWS_LAUNCH_H
#define TESTS_WINDOWS_LAUNCH_H

#include "support/test.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

/* Its output and errors go to `output`. With NULL it has no streams, as after a double click. */
HANDLE launch(const char *program, const char *arguments, HANDLE output);

/* Each returns the exit status, and gives what the program printed until the next call. */
int run_into_pipe(const char *program, const char *arguments, const char **printed);
int run_into_file(const char *program, const char *arguments, const char **printed);
int run_in_console(const char *program, const char *arguments, const char **printed);

/* Waits for the process to show a window of this class. Returns NULL if it ends first. */
HWND await_window(HANDLE process, const char *class_name);

/* The text of all that is in a window. */
const char *text_in(HWND window);

/* Asks the window to close, and returns the exit status of its process. */
int close_and_wait(HWND window, HANDLE process);

#endif
