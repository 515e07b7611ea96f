/* Tries the system calls' files in an empty working directory. It needs no test library, so that
 * it can be built for Windows too. */
#include "core/clock.h"
#include "data/disk.h"
#include "data/file.h"
#include "dunlin/log.h"
#include "dunlin/memory.h"

#include <string.h>

#define CHECK(condition) check(condition, #condition)

static int failures;

static void check(bool holds, const char *condition) {
    if (!holds) {
        printf("not so: %s (%s)\n", condition, dn_error());
        failures++;
    }
}

static bool holds_text(const char *path, const char *text) {
    size_t size;
    uint8_t *bytes = dn_file_read(path, &size);
    bool same = bytes && size == strlen(text) && memcmp(bytes, text, size) == 0;

    dn_free(bytes);
    return same;
}

static void join_name(const char *name, void *names) {
    size_t used = strlen(names);
    snprintf((char *)names + used, DN_PATH_SIZE - used, "[%s]", name);
}

int main(void) {
    const char *path = "île/深い/Save.txt";
    double start = dn_clock();

    CHECK(dn_file_write(path, "one\n", 4));
    CHECK(holds_text(path, "one\n"));
    CHECK(dn_folder_exists("île") && !dn_file_exists("île") && !dn_disk_is_stream(path));
    uint64_t first_hash = dn_disk_hash(path);

    CHECK(dn_file_write(path, "two\r\n", 5));
    CHECK(holds_text(path, "two\r\n"));
    CHECK(dn_disk_stamp_of(path).size == 5 && dn_disk_hash(path) != first_hash);

    int64_t age = dn_disk_now() - dn_disk_stamp_of(path).modified;
    CHECK(age > -3000000000 && age < 60000000000);

    char names[DN_PATH_SIZE] = "";
    CHECK(dn_disk_list("île/深い", join_name, names) && strcmp(names, "[Save.txt]") == 0);

    char resolved[DN_PATH_SIZE];
    CHECK(dn_disk_resolve("île/../île", resolved) && dn_path_is_absolute(resolved));
    CHECK(dn_path_has_suffix(resolved, "/île"));

    dn_file_lock lock;
    CHECK(dn_file_lock_take(&lock, path) && dn_file_write(path, "three", 5));
    dn_file_lock_release(&lock);
    CHECK(!dn_file_exists("île/深い/Save.txt.lock"));

    CHECK(dn_file_delete(path));
    CHECK(!dn_file_expect(path) && strstr(dn_error(), "no such file"));
    CHECK(dn_clock() > start);

    printf("%d failures\n", failures);
    return failures > 0;
}
