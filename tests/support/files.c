/* Scratch files. They use the C library's allocator, so they do not disturb allocation counts. */
#include "support/test.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct kept_string {
    struct kept_string *next;
    char text[];
} kept_string;

static char folder[256];
static kept_string *kept;

static char *keep_string(size_t length) {
    kept_string *string = calloc(1, sizeof *string + length + 1);
    if (!string) {
        abort();
    }

    string->next = kept;
    kept = string;
    return string->text;
}

const char *test_folder(void) {
    if (!folder[0]) {
        test_make_scratch_folder(folder, sizeof folder);
    }

    return folder;
}

static char *make_path(const char *name) {
    size_t length = strlen(test_folder()) + 1 + strlen(name);
    char *path = keep_string(length);

    snprintf(path, length + 1, "%s/%s", folder, name);
    return path;
}

const char *test_path(const char *name) {
    return make_path(name);
}

const char *test_write_bytes(const char *name, const void *bytes, size_t size) {
    char *path = make_path(name);

    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        test_make_folder(path);
        *slash = '/';
    }

    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
    return path;
}

const char *test_write(const char *name, const char *text) {
    return test_write_bytes(name, text, strlen(text));
}

const char *test_read(const char *path) {
    struct stat status;
    assert_int_equal(stat(path, &status), 0);

    char *text = keep_string(status.st_size);
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    assert_int_equal(fread(text, 1, status.st_size, file), status.st_size);
    fclose(file);
    return text;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status;
    (void)walk;
    return kind == FTW_DP ? rmdir(path) : remove(path);
}

void test_remove_files(void) {
    if (folder[0]) {
        nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
        folder[0] = '\0';
    }

    while (kept) {
        kept_string *next = kept->next;
        free(kept);
        kept = next;
    }
}
