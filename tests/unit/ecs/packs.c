#include "packs.h"

#include <stdio.h>

DN_TYPE_DEFINE(Bag,
               DN_FIELDS(DN_FIELD(Bag, weight), DN_FIELD(Bag, label), DN_LIST_FIELD(Bag, coins)));
DN_TYPE_DEFINE(Pack, DN_FIELDS(DN_LIST_FIELD(Pack, keys), DN_STRUCT_LIST_FIELD(Pack, bags, Bag)));
DN_TYPE_DEFINE(SparsePack,
               DN_FIELDS(DN_LIST_FIELD(Pack, keys), DN_STRUCT_LIST_FIELD(Pack, bags, Bag)),
               .sparse = true);

Numbers count_up(dn_registry *world, int count) {
    Numbers numbers = {0};

    for (int i = 1; i <= count; i++) {
        DN_LIST_APPEND(world, numbers, i);
    }

    return numbers;
}

const char *spell(dn_registry *world, const Numbers *numbers) {
    static char text[256];
    int length = 0;

    text[0] = '\0';
    for (int i = 0, count = DN_LIST_COUNT(world, *numbers); i < count; i++) {
        length += snprintf(text + length, sizeof text - (size_t)length, i > 0 ? " %d" : "%d",
                           *DN_LIST_GET(world, *numbers, i));
    }

    return text;
}
