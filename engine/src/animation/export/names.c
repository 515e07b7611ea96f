/* The names of an export's frames: taking one apart, and keeping those that are repeated. */
#include "animation/export/export.h"

#include "dunlin/memory.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_DIGITS = 9
};

static bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

dn_frame_name dn_frame_name_parse(const char *name) {
    const char *dot = strrchr(name, '.');
    bool has_extension = dot && !is_digit(dot[1]) && !strpbrk(dot, " /_-");
    const char *extension = has_extension ? dot : name + strlen(name);

    /* Windows numbers files as "walk (7).png". */
    const char *end = extension > name && extension[-1] == ')' ? extension - 1 : extension;
    const char *start = end;

    while (start > name && is_digit(start[-1])) {
        start--;
    }

    if (start == end || end - start > MOST_DIGITS) {
        return (dn_frame_name){(size_t)(extension - name), -1, extension};
    }

    return (dn_frame_name){(size_t)(start - name), (int)strtol(start, NULL, 10), extension};
}

/* The closing quote of the string that starts at `at`, or the end of the text. */
static char *skip_string(char *at) {
    for (at++; *at && *at != '"'; at++) {
        at += at[0] == '\\' && at[1];
    }

    return at;
}

/* Turns the root's "frames": {"a": 1, "b": 2} into ["a", 1, "b", 2]. Nothing moves, so the places
 * in errors stay right. Returns whether there was such an object. */
static bool open_up_frames(char *text) {
    bool is_frames = false;
    bool is_opened = false;
    int depth = 0;

    for (char *at = text; *at; at += *at != '\0') {
        if (*at == '"') {
            is_frames =
                depth == 1 ? strncmp(at, "\"frames\"", strlen("\"frames\"")) == 0 : is_frames;
            at = skip_string(at);
        } else if (*at == '{' || *at == '[') {
            if (++depth == 2 && is_frames && *at == '{') {
                *at = '[';
                is_opened = true;
            }
        } else if (*at == '}' || *at == ']') {
            if (depth-- == 2 && is_opened) {
                *at = ']';
                return true;
            }
        } else if (*at == ':' && depth == 2 && is_opened) {
            *at = ',';
        }
    }

    return false;
}

static void pair_up_frames(json_t *root) {
    json_t *opened = json_object_get(root, "frames");
    json_t *frames = json_array();

    for (size_t i = 0; i + 1 < json_array_size(opened); i += 2) {
        json_object_set(json_array_get(opened, i + 1), "filename", json_array_get(opened, i));
        json_array_append(frames, json_array_get(opened, i + 1));
    }

    json_object_set_new(root, "frames", frames);
}

/* Split Grid gives all the cells one name, and a parser would keep only one of them. */
bool dn_export_parse(const dn_load *load, dn_json *root) {
    bool is_parsed = dn_json_parse(load->path, load->bytes, load->size, root);
    if (is_parsed || !strstr(dn_error(), "duplicate object key")) {
        return is_parsed;
    }

    char *text = memcpy(dn_alloc(load->size + 1), load->bytes, load->size);

    is_parsed = open_up_frames(text) && dn_json_parse(load->path, text, load->size, root);
    dn_free(text);

    if (is_parsed) {
        pair_up_frames(root->value);
    }

    return is_parsed;
}
