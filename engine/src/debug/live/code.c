#ifndef _GNU_SOURCE
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for dlinfo
#endif

#include "debug/live/code.h"

#include "core/array.h"
#include "data/disk.h"
#include "dunlin/log.h"

#include <dlfcn.h>
#include <link.h>
#include <string.h>

static const void *find_table(const struct link_map *map, int tag) {
    for (const ElfW(Dyn) *entry = map->l_ld; entry->d_tag != DT_NULL; entry++) {
        if (entry->d_tag == tag) {
            /* Some loaders have relocated it, and some have not. */
            ElfW(Addr) at = entry->d_un.d_ptr;
            return (const void *)(at < map->l_addr ? at + map->l_addr : at);
        }
    }

    return NULL;
}

/* DN_TYPE_DEFINE makes a symbol for each, whether or not the app lists it. */
static void list_types(dn_code *code) {
    static const char prefix[] = "dn_type_of_";
    struct link_map *map = NULL;

    dlinfo(code->library, RTLD_DI_LINKMAP, &map);
    const Elf32_Word *hash = find_table(map, DT_HASH);
    const ElfW(Sym) *symbols = find_table(map, DT_SYMTAB);
    const char *names = find_table(map, DT_STRTAB);
    size_t count = hash && symbols && names ? hash[1] : 0;

    for (size_t i = 0; i < count; i++) {
        const char *name = names + symbols[i].st_name;

        if (symbols[i].st_shndx != SHN_UNDEF && strncmp(name, prefix, strlen(prefix)) == 0) {
            arrput(code->types, dlsym(code->library, name));
        }
    }
}

static bool fail_to_open(dn_code *code) {
    const char *cause = dlerror();
    size_t length = strlen(code->path);

    /* The file's name would mean nothing to the reader. */
    dn_fail("%s", strncmp(cause, code->path, length) == 0 ? cause + length + strlen(": ") : cause);
    dn_code_close(code);
    return false;
}

bool dn_code_open(dn_code *code) {
    code->library = dlopen(code->path, RTLD_NOW | RTLD_LOCAL);
    void *entry = code->library ? dlsym(code->library, "main") : NULL;
    if (!entry) {
        return fail_to_open(code);
    }

    memcpy(&code->main, &entry, sizeof code->main);
    list_types(code);
    return true;
}

void dn_code_close(dn_code *code) {
    if (code->library) {
        dlclose(code->library);
    }

    arrfree(code->types);
    code->library = NULL;
    code->main = NULL;
}

void dn_code_discard(dn_code *code) {
    dn_code_close(code);

    if (code->path[0]) {
        dn_disk_delete(code->path);
    }

    code->path[0] = '\0';
}
