/* A small cache of layouts, which drops the least recently used. */
#include "text/layout_cache.h"

#include "core/array.h"

#include <string.h>

enum {
    ENTRY_LIMIT = 128,
    ENTRIES_OF_ONE_BUFFER = 4,    /* a label is measured with and without wrapping, then drawn */
    IDLE_LIMIT = 4 * ENTRY_LIMIT, /* look-ups after which an unused entry is out of use */
};

typedef struct dn_cached_layout {
    const dn_font *font;
    char *text; /* a copy */
    uint64_t version;
    uintptr_t buffer; /* where the text was. It only guides which entry is replaced */
    uint64_t used;
    dn_text_layout layout;
} dn_cached_layout;

static void free_entry(dn_cached_layout *entry) {
    arrfree(entry->text);
    dn_layout_free(&entry->layout);
}

void dn_layout_cache_clear(dn_layout_cache *cache) {
    for (int i = 0; i < arrlen(cache->entries); i++) {
        free_entry(&cache->entries[i]);
    }

    arrfree(cache->entries);
}

/* Whether it is laid out as the font and style ask. Colours and effects move nothing. */
static bool is_set_in(const dn_cached_layout *entry, const dn_font *font,
                      const dn_full_style *style) {
    const dn_full_style *own = &entry->layout.style;

    return entry->font == font && own->size == style->size && own->wrap == style->wrap &&
           own->line_spacing == style->line_spacing && own->align == style->align &&
           own->valign == style->valign && own->direction == style->direction &&
           own->language == style->language && own->shape == style->shape;
}

static bool has_text(const dn_cached_layout *entry, dn_text_source source) {
    if (entry->version != 0 && source.version != 0) {
        return entry->version == source.version;
    }

    return strcmp(entry->text, source.text) == 0;
}

const dn_text_layout *dn_layout_cache_find(dn_layout_cache *cache, const dn_font *font,
                                           dn_text_source source, const dn_full_style *style) {
    cache->clock++;

    for (int i = 0; i < arrlen(cache->entries); i++) {
        dn_cached_layout *entry = &cache->entries[i];

        if (is_set_in(entry, font, style) && has_text(entry, source)) {
            entry->version = source.version != 0 ? source.version : entry->version;
            entry->used = cache->clock;
            entry->layout.style = *style;
            return &entry->layout;
        }
    }

    return NULL;
}

static dn_cached_layout *older_of(dn_cached_layout *oldest, dn_cached_layout *entry) {
    return !oldest || entry->used < oldest->used ? entry : oldest;
}

/* A text that keeps changing, or changing size, replaces its own entries and reuses their storage.
 * Returns NULL if there is room for a new one. */
static dn_cached_layout *choose_victim(dn_layout_cache *cache, const dn_font *font,
                                       uintptr_t buffer, const dn_full_style *style) {
    dn_cached_layout *oldest = NULL;
    dn_cached_layout *oldest_own = NULL;
    int own = 0;

    for (int i = 0; i < arrlen(cache->entries); i++) {
        dn_cached_layout *entry = &cache->entries[i];
        oldest = older_of(oldest, entry);

        if (entry->buffer == buffer && is_set_in(entry, font, style)) {
            return entry;
        }

        if (entry->buffer == buffer) {
            oldest_own = older_of(oldest_own, entry);
            own++;
        }
    }

    if (own >= ENTRIES_OF_ONE_BUFFER) {
        return oldest_own;
    }

    return arrlen(cache->entries) == ENTRY_LIMIT ? oldest : NULL;
}

static void drop_idle_entries(dn_layout_cache *cache, uintptr_t spared) {
    for (ptrdiff_t i = arrlen(cache->entries) - 1; i >= 0; i--) {
        dn_cached_layout *entry = &cache->entries[i];

        if (cache->clock - entry->used > IDLE_LIMIT && entry->buffer != spared) {
            free_entry(entry);
            arrdelswap(cache->entries, i);
        }
    }
}

#define COPY_ARRAY(to, from, count) (arrclear(to), arrappend(to, from, count))

void dn_layout_cache_put(dn_layout_cache *cache, const dn_font *font, dn_text_source source,
                         const dn_text_layout *layout) {
    uintptr_t buffer =
        (uintptr_t)(layout->style.markup ? layout->style.markup->source : source.text);
    drop_idle_entries(cache, buffer);

    dn_cached_layout *entry = choose_victim(cache, font, buffer, &layout->style);
    if (!entry) {
        arrput(cache->entries, (dn_cached_layout){0});
        entry = &arrlast(cache->entries);
    }

    entry->font = font;
    entry->version = source.version;
    entry->buffer = buffer;
    entry->used = cache->clock;

    size_t size = strlen(source.text) + 1;
    COPY_ARRAY(entry->text, source.text, size);

    dn_text_layout *copy = &entry->layout;
    copy->style = layout->style;
    copy->em = layout->em;
    copy->longest_reach = layout->longest_reach;
    copy->size = layout->size;
    COPY_ARRAY(copy->clusters, layout->clusters, arrlenu(layout->clusters));
    COPY_ARRAY(copy->lines, layout->lines, arrlenu(layout->lines));
    COPY_ARRAY(copy->order, layout->order, arrlenu(layout->order));
    COPY_ARRAY(copy->runs, layout->runs, arrlenu(layout->runs));
    COPY_ARRAY(copy->glyphs, layout->glyphs, arrlenu(layout->glyphs));
}
