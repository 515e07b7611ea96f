/* Telling a member that a description leaves out from padding. */
#include "support/test.h"

#include "core/type_saved.h"

typedef struct Trio {
    int first, middle, last;
} Trio;

typedef Trio NoFirst, NoMiddle, NoLast;
DN_TYPE_DEFINE(NoFirst, DN_FIELDS(DN_FIELD(Trio, middle), DN_FIELD(Trio, last)));
DN_TYPE_DEFINE(NoMiddle, DN_FIELDS(DN_FIELD(Trio, last), DN_FIELD(Trio, first)));
DN_TYPE_DEFINE(NoLast, DN_FIELDS(DN_FIELD(Trio, first), DN_FIELD(Trio, middle)));

/* As the type would be if its table were written by hand, or built by another compiler. */
static bool passes_by_layout(const dn_type *type) {
    dn_type plain = *type;

    plain.clear_padding_ = NULL;
    return dn_type_check_saved(&plain);
}

TEST(a_member_that_is_left_out_is_named_by_its_place) {
    static const struct {
        const dn_type *type;
        const char *message;
    } cases[] = {
        {DN_TYPE(NoFirst), "NoFirst has a member at offset 0 (before its fields)"},
        {DN_TYPE(NoMiddle), "NoMiddle has a member at offset 4 (after first)"},
        {DN_TYPE(NoLast), "NoLast has a member at offset 8 (after middle)"},
    };

    for (size_t i = 0; i < DN_COUNT_OF(cases); i++) {
        assert_false(dn_type_check_saved(cases[i].type));
        assert_error(cases[i].message);
        assert_false(passes_by_layout(cases[i].type));
        assert_error(cases[i].message);
    }
}

typedef struct Crew {
    NoLast hands[3];
} Crew;
DN_TYPE_DEFINE(Crew, DN_FIELDS(DN_STRUCT_FIELD(Crew, hands, NoLast)));

TEST(the_structs_within_a_type_are_checked_too) {
    assert_false(dn_type_check_saved(DN_TYPE(Crew)));
    assert_error("Crew.hands: NoLast has a member at offset 8");
}

typedef struct Loose {
    bool flag;
    double weight;
    char letter[3];
} Loose;
DN_TYPE_DEFINE(Loose,
               DN_FIELDS(DN_FIELD(Loose, flag), DN_FIELD(Loose, weight), DN_FIELD(Loose, letter)));

typedef struct Airy {
    Loose many[20];
    bool after_many;
    _Alignas(64) int wide;
    union {
        int16_t small;
        int32_t large;
    };
    struct {
        bool on;
        double level;
    } inner;
} Airy;
DN_TYPE_DEFINE(Airy, DN_FIELDS(DN_STRUCT_FIELD(Airy, many, Loose), DN_FIELD(Airy, after_many),
                               DN_FIELD(Airy, wide), DN_FIELD(Airy, large),
                               DN_FIELD(Airy, inner.on), DN_FIELD(Airy, inner.level)));

typedef struct Vast {
    bool flag;
    Loose many[4000];
} Vast;
DN_TYPE_DEFINE(Vast, DN_FIELDS(DN_FIELD(Vast, flag), DN_STRUCT_FIELD(Vast, many, Loose)));

TEST(padding_is_never_taken_for_a_member) {
    dn_type unaligned = {.name = "Loose", .size = sizeof(Loose), .fields = DN_TYPE(Loose)->fields};

    assert_true(dn_type_check_saved(DN_TYPE(Airy)));
    assert_true(passes_by_layout(DN_TYPE(Airy)));
    assert_true(dn_type_check_saved(DN_TYPE(Vast)));
    assert_true(dn_type_check_saved(&unaligned));
}

typedef struct Flags {
    dn_vec2 trail[20];
    bool seen, met;
} Flags;
DN_TYPE_DEFINE(Flags, DN_FIELDS(DN_ARRAY_FIELD(Flags, trail), DN_FIELD(Flags, seen)));

TEST(a_small_member_cannot_hide_where_padding_could_be) {
#if defined(__clang__) || __GNUC__ < 11
    skip();
#endif
    assert_false(dn_type_check_saved(DN_TYPE(Flags)));
    assert_error("Flags has a member at offset 161 (after seen)");
}

typedef struct Motor {
    const char *label;
    int power;
    bool warm;
    float cache[4];
} Motor;
DN_TYPE_DEFINE(Motor, DN_FIELDS(DN_FIELD(Motor, power)),
               DN_UNSAVED(DN_MEMBER(Motor, label), DN_MEMBER(Motor, warm),
                          DN_MEMBER(Motor, cache)));

TEST(an_unsaved_member_is_accounted_for_but_is_no_field) {
    uint64_t cold = 1;
    uint64_t warm = 1;
    dn_field field;

    assert_true(dn_type_check_saved(DN_TYPE(Motor)));
    assert_false(dn_type_find_field(DN_TYPE(Motor), "warm", &field));

    dn_type_hash(DN_TYPE(Motor), &(Motor){.power = 3}, &cold);
    dn_type_hash(DN_TYPE(Motor), &(Motor){"big", 3, true, {1}}, &warm);
    assert_int_equal(cold, warm);
}
