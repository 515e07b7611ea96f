/* The names of the classes and the numbers of the rules are those of UAX #9. */
#include "text/bidi.h"

#include "core/array.h"
#include "core/min_max.h"

#include <hb.h>
#include <string.h>
#include <utf8proc.h>

#define CLASS(name) name = UTF8PROC_BIDI_CLASS_##name

enum {
    CLASS(L),
    CLASS(R),
    CLASS(AL),
    CLASS(EN),
    CLASS(ES),
    CLASS(ET),
    CLASS(AN),
    CLASS(CS),
    CLASS(NSM),
    CLASS(BN),
    CLASS(B),
    CLASS(S),
    CLASS(WS),
    CLASS(ON),
    CLASS(LRE),
    CLASS(LRO),
    CLASS(RLE),
    CLASS(RLO),
    CLASS(PDF),
    CLASS(LRI),
    CLASS(RLI),
    CLASS(FSI),
    CLASS(PDI),
};

/* Sets of classes. */
enum {
    INITIATORS = 1 << LRI | 1 << RLI | 1 << FSI,
    ISOLATES = INITIATORS | 1 << PDI,
    EMBEDDINGS = 1 << LRE | 1 << LRO | 1 << RLE | 1 << RLO,
    REMOVED = EMBEDDINGS | 1 << PDF | 1 << BN, /* by X9 */
    STRONG = 1 << L | 1 << R | 1 << AL,
    NUMBERS = 1 << EN | 1 << AN,
};

enum {
    MAX_DEPTH = 125,
    MAX_BRACKETS = 63,
    FIRST_RIGHT_TO_LEFT = 0x590, /* no code point before it has any level but zero */
};

typedef struct dn_bidi_character {
    uint8_t original, type;
    int partner; /* of an initiator, its PDI or the paragraph's end; of a PDI, its initiator or -1
                  */
} character;

/* A character of an isolating run sequence. */
typedef struct dn_bidi_link {
    int index;
    int closer; /* of an opening bracket: where its pair is in the sequence; otherwise zero */
    uint8_t type;
} bidi_link;

typedef struct paragraph {
    const uint32_t *code_points;
    character *characters;
    uint8_t *levels;
    int count;
    int level;
} paragraph;

typedef struct sequence {
    bidi_link *links;
    int count;
    uint8_t embedding, sos, eos; /* each is L or R */
} sequence;

void dn_bidi_reserve(dn_bidi *bidi, int count) {
    arrsetcap(bidi->characters, (size_t)count);
    arrsetcap(bidi->sequence, (size_t)count);
}

void dn_bidi_free(dn_bidi *bidi) {
    arrfree(bidi->characters);
    arrfree(bidi->sequence);
}

static bool is_in(int type, int set) {
    return set >> type & 1;
}

static uint8_t class_of(uint32_t code_point) {
    int known = utf8proc_get_property((int32_t)code_point)->bidi_class;
    return (uint8_t)(known != 0 ? known : L);
}

static uint8_t direction_of_level(int level) {
    return level % 2 == 0 ? L : R;
}

bool dn_bidi_ends_paragraph(uint32_t code_point) {
    return class_of(code_point) == B;
}

/* BD9. While an initiator is open, its partner is the one that it is inside. */
static void classify(const paragraph *text) {
    character *characters = text->characters;
    int open = -1;

    for (int i = 0; i < text->count; i++) {
        uint8_t type = class_of(text->code_points[i]);
        characters[i] = (character){type, type, open};

        if (is_in(type, INITIATORS)) {
            open = i;
        } else if (type == PDI && open >= 0) {
            open = characters[open].partner;
            characters[characters[i].partner].partner = i;
        }
    }

    while (open >= 0) {
        int outer = characters[open].partner;
        characters[open].partner = text->count;
        open = outer;
    }
}

/* P2 and P3. */
static bool starts_right_to_left(const character *characters, int first, int end) {
    for (int i = first; i < end; i++) {
        if (is_in(characters[i].original, STRONG)) {
            return characters[i].original != L;
        }

        if (is_in(characters[i].original, INITIATORS)) {
            i = characters[i].partner;
        }
    }

    return false;
}

/* Explicit levels */

typedef struct status {
    uint8_t level;
    uint8_t override; /* L, R or zero */
    bool isolates;
} status;

typedef struct status_stack {
    status entries[MAX_DEPTH + 2];
    int top;
    int valid_isolates, overflow_isolates, overflow_embeddings;
} status_stack;

/* X2 to X5c. */
static void push_status(status_stack *stack, int type) {
    int level = stack->entries[stack->top].level;
    bool isolates = is_in(type, INITIATORS);

    level = type == RLE || type == RLO || type == RLI ? (level + 1) | 1 : (level + 2) & ~1;

    if (level <= MAX_DEPTH && stack->overflow_isolates == 0 && stack->overflow_embeddings == 0) {
        uint8_t override = type == LRO || type == RLO ? direction_of_level(level) : 0;

        stack->entries[++stack->top] = (status){(uint8_t)level, override, isolates};
        stack->valid_isolates += isolates;
    } else if (isolates) {
        stack->overflow_isolates++;
    } else if (stack->overflow_isolates == 0) {
        stack->overflow_embeddings++;
    }
}

/* X6a. */
static void pop_isolate(status_stack *stack) {
    if (stack->overflow_isolates > 0) {
        stack->overflow_isolates--;
    } else if (stack->valid_isolates > 0) {
        while (!stack->entries[stack->top].isolates) {
            stack->top--;
        }

        stack->top--;
        stack->valid_isolates--;
        stack->overflow_embeddings = 0;
    }
}

/* X7. */
static void pop_embedding(status_stack *stack) {
    if (stack->overflow_isolates > 0) {
        return;
    }

    if (stack->overflow_embeddings > 0) {
        stack->overflow_embeddings--;
    } else if (stack->top > 0 && !stack->entries[stack->top].isolates) {
        stack->top--;
    }
}

/* X1 to X8. */
static void resolve_explicit(const paragraph *text) {
    status_stack stack = {.entries = {{.level = (uint8_t)text->level}}};

    for (int i = 0; i < text->count; i++) {
        character *here = &text->characters[i];
        int type = here->original;

        if (type == PDI) {
            pop_isolate(&stack);
        } else if (type == PDF) {
            pop_embedding(&stack);
        }

        status current = stack.entries[type == B ? 0 : stack.top];
        text->levels[i] = current.level;
        here->type = current.override != 0 ? current.override : here->type;

        if (type == FSI) {
            type = starts_right_to_left(text->characters, i + 1, here->partner) ? RLI : LRI;
        }

        if (is_in(type, EMBEDDINGS | INITIATORS)) {
            push_status(&stack, type);
        }
    }
}

/* Weak types */

/* W1 to W3. */
static void resolve_marks_and_arabic(sequence run) {
    uint8_t previous = run.sos;
    uint8_t strong = run.sos;

    for (bidi_link *at = run.links; at < run.links + run.count; at++) {
        if (at->type == NSM) {
            at->type = is_in(previous, ISOLATES) ? ON : previous;
        }

        previous = at->type;
        strong = is_in(at->type, STRONG) ? at->type : strong;

        if (at->type == EN && strong == AL) {
            at->type = AN;
        } else if (at->type == AL) {
            at->type = R;
        }
    }
}

/* W4. */
static void resolve_separators(sequence run) {
    for (int i = 1; i + 1 < run.count; i++) {
        bidi_link *at = &run.links[i];
        uint8_t number = at[-1].type;

        if (is_in(number, NUMBERS) && at[1].type == number &&
            (at->type == CS || (at->type == ES && number == EN))) {
            at->type = number;
        }
    }
}

/* W5. */
static void resolve_terminators(sequence run) {
    for (int i = 1; i < run.count; i++) {
        if (run.links[i].type == ET && run.links[i - 1].type == EN) {
            run.links[i].type = EN;
        }
    }

    for (int i = run.count - 2; i >= 0; i--) {
        if (run.links[i].type == ET && run.links[i + 1].type == EN) {
            run.links[i].type = EN;
        }
    }
}

/* W6 and W7. It leaves only L, R, numbers and ON, which stands for every neutral. */
static void resolve_numbers(sequence run) {
    uint8_t strong = run.sos;

    for (bidi_link *at = run.links; at < run.links + run.count; at++) {
        if (is_in(at->type, STRONG)) {
            strong = at->type;
        } else if (at->type == EN && strong == L) {
            at->type = L;
        } else if (!is_in(at->type, NUMBERS)) {
            at->type = ON;
        }
    }
}

/* Neutral types */

/* To a neutral, numbers run from right to left. */
static uint8_t influence_of(bidi_link at) {
    return is_in(at.type, NUMBERS) ? R : at.type;
}

/* Two angle brackets are canonically the same as those of Chinese. */
static uint32_t canonical_bracket(uint32_t code_point) {
    return code_point == 0x2329 ? 0x3008 : code_point == 0x232A ? 0x3009 : code_point;
}

/* BD16. Unicode derives its paired brackets from the mirrored opening and closing punctuation. */
static void pair_brackets(const paragraph *text, sequence run) {
    struct {
        uint32_t closing;
        int place;
    } open[MAX_BRACKETS];
    int depth = 0;

    for (int i = 0; i < run.count; i++) {
        if (text->characters[run.links[i].index].type != ON) {
            continue;
        }

        uint32_t bracket = canonical_bracket(text->code_points[run.links[i].index]);
        uint32_t mirror = hb_unicode_mirroring(hb_unicode_funcs_get_default(), bracket);

        if (mirror != bracket && utf8proc_category((int32_t)bracket) == UTF8PROC_CATEGORY_PS) {
            if (depth == MAX_BRACKETS) {
                return;
            }

            open[depth].closing = mirror;
            open[depth++].place = i;
        }

        for (int outer = depth - 1; outer >= 0; outer--) {
            if (open[outer].closing == bracket) {
                run.links[open[outer].place].closer = i;
                depth = outer;
                break;
            }
        }
    }
}

static uint8_t influence_before(sequence run, int place) {
    while (place > 0 && run.links[place - 1].type == ON) {
        place--;
    }

    return place > 0 ? influence_of(run.links[place - 1]) : run.sos;
}

/* ON if nothing inside it has a direction. */
static uint8_t direction_of_pair(sequence run, int opener) {
    bool holds_opposite = false;

    for (int i = opener + 1; i < run.links[opener].closer; i++) {
        if (influence_of(run.links[i]) == run.embedding) {
            return run.embedding;
        }

        holds_opposite |= run.links[i].type != ON;
    }

    return holds_opposite ? influence_before(run, opener) : ON;
}

/* A bracket takes its accents with it. */
static void direct_bracket(const paragraph *text, sequence run, int place, uint8_t direction) {
    do {
        run.links[place++].type = direction;
    } while (place < run.count && text->characters[run.links[place].index].original == NSM);
}

/* N0. */
static void resolve_brackets(const paragraph *text, sequence run) {
    pair_brackets(text, run);

    for (int i = 0; i < run.count; i++) {
        uint8_t direction = run.links[i].closer > 0 ? direction_of_pair(run, i) : ON;

        if (direction != ON) {
            direct_bracket(text, run, i, direction);
            direct_bracket(text, run, run.links[i].closer, direction);
        }
    }
}

/* N1 and N2. */
static void resolve_neutrals(sequence run) {
    uint8_t before = run.sos;
    int first = 0;

    for (int i = 0; i <= run.count; i++) {
        uint8_t after = i < run.count ? influence_of(run.links[i]) : run.eos;

        if (after != ON) {
            for (; first < i; first++) {
                run.links[first].type = before == after ? after : run.embedding;
            }

            before = after;
            first = i + 1;
        }
    }
}

/* Sequences */

/* The nearest character that X9 keeps, going from `index` by `step`, or a place outside. */
static int kept_from(const paragraph *text, int index, int step) {
    while (index >= 0 && index < text->count && is_in(text->characters[index].original, REMOVED)) {
        index += step;
    }

    return index;
}

static int level_at(const paragraph *text, int index) {
    return index >= 0 && index < text->count ? text->levels[index] : text->level;
}

/* BD13 and X10. What an isolate holds is passed over. */
static sequence gather_sequence(const paragraph *text, int first, bidi_link *links) {
    int level = text->levels[first];
    int before = level_at(text, kept_from(text, first - 1, -1));
    int count = 0;
    int at = first;

    while (at < text->count && text->levels[at] == level) {
        character here = text->characters[at];

        links[count++] = (bidi_link){.index = at, .type = here.type};
        at = kept_from(text, at + 1, 1);

        if (is_in(here.original, INITIATORS) && level_at(text, at) != level) {
            at = here.partner;
        }
    }

    return (sequence){links, count, direction_of_level(level),
                      direction_of_level(dn_max_int(level, before)),
                      direction_of_level(dn_max_int(level, level_at(text, at)))};
}

static void resolve_sequence(const paragraph *text, sequence run) {
    resolve_marks_and_arabic(run);
    resolve_separators(run);
    resolve_terminators(run);
    resolve_numbers(run);
    resolve_brackets(text, run);
    resolve_neutrals(run);

    for (int i = 0; i < run.count; i++) {
        text->characters[run.links[i].index].type = run.links[i].type;
    }
}

static void resolve_sequences(const paragraph *text, bidi_link *links) {
    int previous_level = -1;

    for (int i = kept_from(text, 0, 1); i < text->count; i = kept_from(text, i + 1, 1)) {
        bool continues = text->characters[i].original == PDI && text->characters[i].partner >= 0;

        if (text->levels[i] != previous_level && !continues) {
            resolve_sequence(text, gather_sequence(text, i, links));
        }

        previous_level = text->levels[i];
    }
}

/* I1 and I2. A removed character stays with the one before it, so that it divides no run. */
static void resolve_implicit(const paragraph *text) {
    for (int i = 0; i < text->count; i++) {
        character here = text->characters[i];
        int level = text->levels[i];

        if (is_in(here.original, REMOVED)) {
            level = level_at(text, i - 1);
        } else if (here.type != direction_of_level(level)) {
            level += level % 2 == 0 && is_in(here.type, NUMBERS) ? 2 : 1;
        }

        text->levels[i] = (uint8_t)level;
    }
}

/* L1, for tabs and for the end of the paragraph. */
static void reset_separators(const paragraph *text) {
    bool trails = true;

    for (int i = text->count - 1; i >= 0; i--) {
        int type = text->characters[i].original;
        trails = type == B || type == S || (trails && is_in(type, 1 << WS | ISOLATES | REMOVED));

        if (trails) {
            text->levels[i] = (uint8_t)text->level;
        }
    }
}

static bool may_run_right_to_left(const uint32_t *code_points, int count) {
    for (int i = 0; i < count; i++) {
        if (code_points[i] >= FIRST_RIGHT_TO_LEFT) {
            return true;
        }
    }

    return false;
}

int dn_bidi_resolve(dn_bidi *bidi, const uint32_t *code_points, int count,
                    dn_text_direction direction, uint8_t *levels) {
    if (direction != DN_TEXT_RIGHT_TO_LEFT && !may_run_right_to_left(code_points, count)) {
        memset(levels, 0, (size_t)count);
        return 0;
    }

    dn_bidi_reserve(bidi, count);
    paragraph text = {code_points, bidi->characters, levels, count, .level = 0};

    classify(&text);
    text.level = direction == DN_TEXT_NATURAL ? starts_right_to_left(text.characters, 0, count)
                                              : direction == DN_TEXT_RIGHT_TO_LEFT;
    resolve_explicit(&text);
    resolve_sequences(&text, bidi->sequence);
    resolve_implicit(&text);
    reset_separators(&text);
    return text.level;
}

static void reverse(int *order, int first, int end) {
    for (int last = end - 1; first < last; first++, last--) {
        int moved = order[first];
        order[first] = order[last];
        order[last] = moved;
    }
}

/* L2. */
void dn_bidi_reorder(const uint8_t *levels, int first, int end, int *order) {
    int highest = 0;

    for (int i = first; i < end; i++) {
        order[i] = i;
        highest = dn_max_int(highest, levels[i]);
    }

    for (int level = highest; level > 0; level--) {
        int start = first;

        for (int i = first; i <= end; i++) {
            if (i == end || levels[i] < level) {
                reverse(order, start, i);
                start = i + 1;
            }
        }
    }
}
