/* `dunlin package`: checks its arguments, and hands over to cmake/package/Package.cmake. */
#include "project.h"
#include "tools.h"

#include "core/array.h"
#include "core/refuse.h"
#include "core/suggest.h"
#include "data/file.h"
#include "platform/system.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const char *const targets[] = {"linux", "windows", "web", NULL};

static bool check_target(const char *name) {
    dn_suggestion suggestion = {.word = name};

    for (const char *const *target = targets; *target; target++) {
        if (strcmp(*target, name) == 0) {
            return true;
        }

        dn_suggest(&suggestion, *target);
    }

    return dn_fail_unknown("target", &suggestion);
}

/* A prefix carries the engine's sources. In a build folder, a note says where they are. */
bool dn_tool_find_source(const char *name, char path[DN_PATH_SIZE]) {
    char note[DN_PATH_SIZE];
    char sources[DN_PATH_SIZE];

    if (!dn_program_path("dunlin.source", note) || !dn_program_path(DN_SOURCES_FROM_BIN, sources)) {
        return false;
    }

    FILE *file = fopen(note, "rb");
    if (file) {
        sources[fread(sources, 1, sizeof sources - 1, file)] = '\0';
        fclose(file);
    }

    return dn_path_join(sources, name, path) &&
           (dn_file_exists(path) || dn_folder_exists(path) ||
            dn_fail("%s: Dunlin's sources are not there; install Dunlin again", sources));
}

/* The script takes them as one of CMake's lists. */
static bool join_options(char **options, int count, char **list) {
    for (int i = 0; i < count; i++) {
        if (strncmp(options[i], "-D", 2) != 0 || !strchr(options[i], '=') ||
            strchr(options[i], ';')) {
            return dn_fail("\"%s\" is not an option of the form -DNAME=VALUE, with no semicolon",
                           options[i]);
        }

        arrappend(*list, options[i], strlen(options[i]));
        arrput(*list, ';');
    }

    arrput(*list, '\0');
    return true;
}

/* It returns only if CMake cannot be started. */
static bool become_cmake(const char *target, const char *project, char *options, char *script) {
    char target_word[32];
    char project_word[DN_PATH_SIZE + 16];
    snprintf(target_word, sizeof target_word, "-DDUNLIN_TARGET=%s", target);
    snprintf(project_word, sizeof project_word, "-DPROJECT=%s", project);

#ifdef __linux__
    execlp("cmake", "cmake", target_word, project_word, options, "-P", script, (char *)NULL);
    return dn_fail("cannot start cmake: %s; install the package cmake", strerror(errno));
#else
    (void)options;
    (void)script;
    return dn_fail("packages are made on Linux");
#endif
}

static bool run(char **operands, int count, const char *value) {
    static const char options_word[] = "-DOPTIONS=";
    char project[DN_PATH_SIZE];
    char script[DN_PATH_SIZE];
    char *options = NULL;
    (void)value;

    int first_option = count > 1 && strncmp(operands[1], "-D", 2) != 0 ? 2 : 1;
    arrappend(options, options_word, strlen(options_word));

    bool made = check_target(operands[0]) &&
                dn_project_find(first_option == 2 ? operands[1] : ".", project) &&
                join_options(operands + first_option, count - first_option, &options) &&
                dn_tool_find_source("cmake/package/Package.cmake", script) &&
                become_cmake(operands[0], project, options, script);

    arrfree(options);
    return made;
}

const dn_tool dn_tool_package = {
    .name = "package",
    .operands = "linux|windows|web [DIR] [-- -DNAME=VALUE...]",
    .summary = "make a game's package for players",
    .details =
        "Builds the project in DIR, or in this folder, and writes an archive that needs nothing\n"
        "else to DIR/build/packages/. Options after -- go to the project's CMake.\n"
        "\n"
        "The first use of a target installs its compiler, and builds Dunlin and its libraries,\n"
        "which takes minutes. Those are kept for all games in ~/.cache/dunlin.\n",
    .least = 1,
    .most = 256,
    .run = run,
};
