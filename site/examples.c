/* Starts the example that the first flag names. The build lists them in examples.inc. */
#include <stdio.h>
#include <string.h>

#define EXAMPLE(name) int name##_main(int argc, char **argv);
#include "examples.inc"
#undef EXAMPLE

/* No table of functions: in a browser, only what `main` calls directly can wait for a frame. The
 * flag gives way to the example's own name, under which its saves are kept. */
#define EXAMPLE(name)                                           \
    if (argc > 1 && strcmp(argv[1], "--example=" #name) == 0) { \
        argv[1] = "example_" #name;                             \
        return name##_main(argc - 1, argv + 1);                 \
    }

int main(int argc, char **argv) {
#include "examples.inc"

    fputs("The first flag must be --example=NAME, for a file of engine/examples/app.\n", stderr);
    return 2;
}
