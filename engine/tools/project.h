/* A game's CMake project: finding it and, for `dunlin run`, building and watching it. */
#ifndef DUNLIN_TOOLS_PROJECT_H
#define DUNLIN_TOOLS_PROJECT_H

#include "process.h"

#include "core/path.h"

typedef struct dn_project {
    char folder[DN_PATH_SIZE];
    char build[DN_PATH_SIZE];
    dn_process cmake;
    uint64_t fingerprint; /* of the sources that were last built */

    /* The lines of dunlin-run.txt, which cmake/run/Run.cmake writes. */
    char program[DN_PATH_SIZE];
    char code[DN_PATH_SIZE]; /* what the program loads; empty if it is the game itself */
    char game[DN_PATH_SIZE];
    char assets[DN_PATH_SIZE];
} dn_project;

/* Gives a folder's full path. Fails if CMake could not build it. */
bool dn_project_find(const char *folder, char project[DN_PATH_SIZE]);

/* Configures FOLDER/build/run against the Dunlin that this program came with. */
bool dn_project_configure(dn_project *project);

/* Builds, with the output going to `log`, and then describes. */
bool dn_project_build(dn_project *project, FILE *log);
bool dn_project_describe(dn_project *project);

/* A number that changes when a source is saved, added or removed. */
uint64_t dn_project_fingerprint(const dn_project *project);

#endif
