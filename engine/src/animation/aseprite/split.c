/* Noticing exports made with Split Layers or Split Tags. Their tags still count the frames of the
 * timeline, not those of the sheet, and only the names that Aseprite gives frames show it. */
#include "animation/aseprite/aseprite.h"

#include "core/array.h"

#include <string.h>

static const char *text_at(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

/* For arrfree. */
static const char **frame_names(json_t *frames) {
    const char **names = NULL;

    for (void *at = json_object_iter(frames); at; at = json_object_iter_next(frames, at)) {
        arrput(names, json_object_iter_key(at));
    }

    for (size_t i = 0; i < json_array_size(frames); i++) {
        arrput(names, text_at(json_array_get(frames, i), "filename"));
    }

    return names;
}

/* "hero (body) 0.aseprite" and "hero (hat) 3.aseprite" first differ within the brackets. */
static bool differ_in_layer(const char *first, const char *last) {
    bool in_brackets = false;

    for (; *first && *first == *last; first++, last++) {
        in_brackets = *first == '(' || (in_brackets && *first != ')');
    }

    /* Numbered files, such as "walk (1).png", are frames. */
    return in_brackets && strstr(first, ") ") && strstr(last, ") ");
}

/* As in "hero #walk 0.aseprite". A tag of one frame may have no number. */
static bool names_tag(const char *frame, const char *tag) {
    const char *mark = strrchr(frame, '#');
    size_t size = strlen(tag);

    return mark && strncmp(mark + 1, tag, size) == 0 && strchr(" .", mark[size + 1]);
}

static void check_tags(const dn_json *tags, const char **names) {
    size_t count = json_array_size(tags->value);
    bool is_split = false;

    for (size_t i = 0; i < count && !is_split; i++) {
        is_split = names_tag(names[0], text_at(json_array_get(tags->value, i), "name"));
    }

    for (size_t i = 0; is_split && i < count; i++) {
        dn_json tag = dn_json_item(tags, i);
        const char *name = text_at(tag.value, "name");
        const char *from = names[(size_t)json_number_value(json_object_get(tag.value, "from"))];
        const char *to = names[(size_t)json_number_value(json_object_get(tag.value, "to"))];

        if (!names_tag(from, name) || !names_tag(to, name)) {
            DN_ASEPRITE_WARN(&tag,
                             "the tag \"%s\" runs from \"%s\" to \"%s\"; export without Split Tags",
                             name, from, to);
        }
    }
}

void dn_aseprite_warn_if_split(const dn_json *frames, const dn_json *tags) {
    const char **names = frame_names(frames->value);
    if (!names) {
        return;
    }

    if (differ_in_layer(names[0], arrlast(names))) {
        DN_ASEPRITE_WARN(
            frames,
            "\"%s\" and \"%s\" are of different layers, and clips show one at a time; export "
            "without Split Layers",
            names[0], arrlast(names));
    }

    check_tags(tags, names);
    arrfree(names);
}
