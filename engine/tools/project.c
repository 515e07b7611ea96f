#include "project.h"

#include "core/hash.h"
#include "core/string.h"
#include "data/disk.h"
#include "data/file.h"
#include "dunlin/id.h"
#include "dunlin/log.h"
#include "dunlin/memory.h"
#include "platform/system.h"
#include "platform/thread.h"

#include <stdlib.h>
#include <string.h>

enum {
    DEEPEST_FOLDER = 12 /* which also ends a loop of links */
};

static const char *const source_suffixes[] = {
    ".c",   ".h",   ".cc",  ".cpp", ".cxx",   ".hh",
    ".hpp", ".inc", ".inl", ".def", ".cmake", "CMakeLists.txt",
};

static bool holds(const char *folder, const char *name) {
    char path[DN_PATH_SIZE];
    return dn_path_join(folder, name, path) && dn_file_exists(path);
}

bool dn_project_find(const char *folder, char project[DN_PATH_SIZE]) {
    if (!dn_disk_resolve(folder, project) || !holds(project, "CMakeLists.txt")) {
        return dn_fail("%s: is not a game's project, since it holds no CMakeLists.txt", folder);
    }

    const char *mark = strpbrk(project, ";\\\"[]*?$#|\n");
    return !mark || dn_fail("%s: CMake cannot build in a path that holds '%c'", project, *mark);
}

static bool run_step(dn_project *project, const char *const *words, FILE *log) {
    return !dn_process_is_asked_to_end() && dn_process_start(&project->cmake, words, log) &&
           dn_process_poll(&project->cmake, true) && project->cmake.status == 0;
}

static bool run_quietly(dn_project *project, const char *const *words) {
    FILE *sink = fopen(dn_is_windows() ? "NUL" : "/dev/null", "w");
    bool succeeded = run_step(project, words, sink);

    if (sink) {
        fclose(sink);
    }

    return succeeded;
}

/* A Dunlin that is still in its build folder is first installed within the project's. */
static bool find_package(dn_project *project, char package[DN_PATH_SIZE]) {
    char note[DN_PATH_SIZE];
    char prefix[DN_PATH_SIZE];
    size_t size;

    char *build = dn_program_path("dunlin.build", note) ? (char *)dn_file_read(note, &size) : NULL;
    if (!build) {
        return dn_program_path(DN_PACKAGE_FROM_BIN, package);
    }

    /* Naming the component leaves the manifest of a real installation alone. */
    const char *words[] = {"cmake", "--install",   build,         "--prefix",
                           prefix,  "--component", "Unspecified", NULL};
    bool installed = dn_path_join(project->build, "dunlin", prefix) &&
                     (run_quietly(project, words) || run_step(project, words, stderr) ||
                      dn_fail("%s: Dunlin could not be installed from there", build));

    dn_free(build);
    return installed && dn_path_join(prefix, DN_PACKAGE_IN_PREFIX, package);
}

bool dn_project_configure(dn_project *project) {
    char package[DN_PATH_SIZE];
    if (!dn_path_join(project->folder, "build/run", project->build) ||
        !find_package(project, package)) {
        return false;
    }

    /* The build type and the generator are the user's to change afterwards. */
    bool is_new = !holds(project->build, "CMakeCache.txt");
    bool takes_ninja = is_new && !getenv("CMAKE_GENERATOR") &&
                       run_quietly(project, (const char *[]){"ninja", "--version", NULL});

    /* The package answers to either spelling. */
    char *upper = dn_string_format("-DDunlin_DIR:PATH=%s", package);
    char *lower = dn_string_format("-Ddunlin_DIR:PATH=%s", package);
    const char *words[] = {"cmake",
                           "-S",
                           project->folder,
                           "-B",
                           project->build,
                           upper,
                           lower,
                           "-DDUNLIN_RUN=ON",
                           "-DCMAKE_POSITION_INDEPENDENT_CODE=ON",
                           "--no-warn-unused-cli",
                           "--log-level=WARNING",
                           is_new ? "-DCMAKE_BUILD_TYPE=RelWithDebInfo" : NULL,
                           takes_ninja ? "-GNinja" : NULL,
                           NULL};

    bool configured = run_step(project, words, stderr);
    dn_free(upper);
    dn_free(lower);
    return configured || dn_fail("%s: CMake could not configure it", project->folder);
}

bool dn_project_describe(dn_project *project) {
    char *lines[] = {project->program, project->code, project->game, project->assets};
    char path[DN_PATH_SIZE];
    size_t size;

    char *text = dn_path_join(project->build, "dunlin-run.txt", path)
                     ? (char *)dn_file_read(path, &size)
                     : NULL;
    if (!text) {
        return dn_fail("%s: has no game to run; dunlin_add_game adds one", project->folder);
    }

    const char *at = text;
    for (size_t i = 0; i < DN_COUNT_OF(lines); i++) {
        snprintf(lines[i], DN_PATH_SIZE, "%.*s", (int)strcspn(at, "\r\n"), at);
        at += strcspn(at, "\n");
        at += *at != '\0';
    }

    dn_free(text);
    return true;
}

/* A visit returns whether to go inside, if the path is a folder's. */
typedef struct tree_walk {
    bool (*visit)(const char *path, void *user);
    void *user;
    const char *folder;
    int depth;
} tree_walk;

static void walk_entry(const char *name, void *user) {
    tree_walk walk = *(const tree_walk *)user;
    char path[DN_PATH_SIZE];

    if (name[0] != '.' && dn_path_join(walk.folder, name, path) && walk.visit(path, walk.user) &&
        walk.depth < DEEPEST_FOLDER) {
        dn_disk_list(path, walk_entry, &(tree_walk){walk.visit, walk.user, path, walk.depth + 1});
    }
}

typedef struct survey {
    const dn_project *project;
    uint64_t sum;
} survey;

static bool note_source(const char *path, void *user) {
    survey *found = user;

    for (size_t i = 0; i < DN_COUNT_OF(source_suffixes); i++) {
        if (dn_path_has_suffix(path, source_suffixes[i])) {
            dn_disk_stamp stamp = dn_disk_stamp_of(path);
            found->sum += dn_hash_bytes(dn_id_hash(path), &stamp, sizeof stamp);
            return false;
        }
    }

    const char *within = dn_path_within(found->project->folder, path);
    return strcmp(path, found->project->assets) != 0 && !(within && strcmp(within, "build") == 0) &&
           dn_folder_exists(path) && !holds(path, "CMakeCache.txt");
}

uint64_t dn_project_fingerprint(const dn_project *project) {
    survey found = {project, 0};

    dn_disk_list(project->folder, walk_entry,
                 &(tree_walk){note_source, &found, project->folder, 0});
    return found.sum;
}

static bool forget_object(const char *path, void *since) {
    bool is_object = dn_path_has_suffix(path, ".o") || dn_path_has_suffix(path, ".obj");

    if (is_object && dn_disk_stamp_of(path).modified >= *(const int64_t *)since) {
        dn_disk_delete(path);
    }

    return !is_object;
}

bool dn_project_build(dn_project *project, FILE *log) {
    char jobs[16];
    const char *words[] = {"cmake",      "--build",    project->build, "--target",
                           "dunlin_run", "--parallel", jobs,           NULL};
    int64_t start = dn_disk_now();

    snprintf(jobs, sizeof jobs, "%d", dn_processor_count());
    project->fingerprint = dn_project_fingerprint(project);
    bool built = run_step(project, words, log);

    /* An object whose source was saved while it was being compiled would pass for up to date. */
    if (dn_project_fingerprint(project) != project->fingerprint) {
        tree_walk walk = {forget_object, &start, project->build, 0};
        dn_disk_list(project->build, walk_entry, &walk);
    }

    return built ? dn_project_describe(project) : dn_fail("%s: did not build", project->folder);
}
