/* How what is drawn, the source, is combined with what is there, the target. Every back end follows
 * this one table. Colours have premultiplied alpha. */
#ifndef DUNLIN_RENDER_BLEND_H
#define DUNLIN_RENDER_BLEND_H

#include "dunlin/draw.h"

/* After a game's blends come the operators of Porter and Duff ("Compositing Digital Images", 1984)
 * that masks and multiply.c use, and then two for lights. */
enum {
    DN_BLEND_COUNT = DN_BLEND_SUBTRACT + 1,
    DN_BLEND_COPY = DN_BLEND_COUNT,
    DN_BLEND_PLUS,
    DN_BLEND_BEHIND,
    DN_BLEND_SOURCE_IN,
    DN_BLEND_SOURCE_OUT,
    DN_BLEND_TARGET_IN,
    DN_BLEND_TARGET_OUT,
    DN_BLEND_MINUS, /* undoes DN_BLEND_PLUS, alpha and all */
    DN_BLEND_LIGHT, /* multiplies by twice the source */
    DN_BLEND_RULE_COUNT,
};

/* What one of the two is multiplied by. */
typedef enum dn_blend_factor {
    DN_BY_ZERO,
    DN_BY_ONE,
    DN_BY_OTHER_ALPHA,
    DN_BY_OTHER_CLEARNESS, /* one minus its alpha */
    DN_BY_OTHER_COLOR,
} dn_blend_factor;

typedef struct dn_blend_rule {
    dn_blend_factor source, target;
    bool keeps_alpha; /* the target's */
    bool subtracts;   /* the source from the target, instead of adding them */
} dn_blend_rule;

static inline dn_blend_rule dn_blend_rule_of(unsigned blend) {
    static const dn_blend_rule rules[DN_BLEND_RULE_COUNT] = {
        [DN_BLEND_NORMAL] = {DN_BY_ONE, DN_BY_OTHER_CLEARNESS, false, false},
        [DN_BLEND_ADD] = {DN_BY_ONE, DN_BY_ONE, true, false},
        [DN_BLEND_MULTIPLY] = {DN_BY_OTHER_COLOR, DN_BY_OTHER_CLEARNESS, true, false},
        [DN_BLEND_SUBTRACT] = {DN_BY_ONE, DN_BY_ONE, true, true},
        [DN_BLEND_COPY] = {DN_BY_ONE, DN_BY_ZERO, false, false},
        [DN_BLEND_PLUS] = {DN_BY_ONE, DN_BY_ONE, false, false},
        [DN_BLEND_BEHIND] = {DN_BY_OTHER_CLEARNESS, DN_BY_ONE, false, false},
        [DN_BLEND_SOURCE_IN] = {DN_BY_OTHER_ALPHA, DN_BY_ZERO, false, false},
        [DN_BLEND_SOURCE_OUT] = {DN_BY_OTHER_CLEARNESS, DN_BY_ZERO, false, false},
        [DN_BLEND_TARGET_IN] = {DN_BY_ZERO, DN_BY_OTHER_ALPHA, false, false},
        [DN_BLEND_TARGET_OUT] = {DN_BY_ZERO, DN_BY_OTHER_CLEARNESS, false, false},
        [DN_BLEND_MINUS] = {DN_BY_ONE, DN_BY_ONE, false, true},
        [DN_BLEND_LIGHT] = {DN_BY_OTHER_COLOR, DN_BY_OTHER_COLOR, true, false},
    };

    return rules[blend];
}

#endif
