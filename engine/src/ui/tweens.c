/* Tweens on a node's opacity, offset, scale and colours. */
#include "core/refuse.h"
#include "core/tween.h"
#include "ui/check.h"
#include "ui/hooks.h"
#include "ui/tree.h"

#include <string.h>

typedef struct dn_node_tween {
    dn_node node; /* null once it is over */
    uint32_t epoch;
    dn_tween tween;
} dn_node_tween;

static dn_tween_host host_of(dn_ui_node *node) {
    return (dn_tween_host){.type = DN_TYPE(dn_look), .value = &node->look};
}

/* An unset colour stands for the style's, so that is where a tween of it starts. */
static void adopt_style_color(const dn_tween_desc *step, const char *name, dn_optional_color *color,
                              dn_color styled) {
    if (step->field && strncmp(step->field, name, strlen(name)) == 0) {
        *color = DN_SOME(DN_VALUE_OR(*color, styled));
    }
}

static void jump_to_start(dn_ui_node *node, const dn_tween_desc *first, dn_tween_step *step) {
    dn_tween jump;
    dn_tween_desc desc = {.field = first->field, .to = first->from};
    dn_tween_host host = host_of(node);

    if (!step->has_from || !dn_tween_init(&jump, &desc, 1, 0, host.type)) {
        return;
    }

    dn_tween_advance(&jump, 0, &host);

    /* Without a `to`, the step is to end at the value that the jump has just replaced. */
    if (!step->has_to) {
        memcpy(step->to, jump.initial, sizeof step->to);
        step->has_to = true;
    }
}

static bool check_types(const dn_tween_desc *steps, int count) {
    for (int i = 0; i < count; i++) {
        if (steps[i].type && steps[i].type != DN_TYPE(dn_look)) {
            return dn_fail("a node has no %s to tween", steps[i].type->name);
        }
    }

    return true;
}

static bool start(dn_ui *ui, dn_node handle, const dn_tween_desc *steps, int count, int repeat,
                  const char *call) {
    dn_ui_node *node = dn_ui_require(ui, handle, call);
    if (!node) {
        return false;
    }

    dn_node_tween added = {.node = handle, .epoch = ui->slots[handle.index].tween_epoch};

    if (!dn_tween_init(&added.tween, steps, count, repeat, DN_TYPE(dn_look)) ||
        !check_types(steps, count)) {
        dn_ui_refuse_failure(call);
        return false;
    }

    dn_paint styled = dn_ui_style_at(ui, node->style)->normal;

    for (int i = 0; i < count; i++) {
        adopt_style_color(&steps[i], "color", &node->look.color, styled.color);
        adopt_style_color(&steps[i], "fill", &node->look.fill, styled.fill);

        if (steps[i].field && strcmp(steps[i].field, "reveal") == 0) {
            node->look.reveal = DN_SOME(DN_VALUE_OR(node->look.reveal, 0));
        }
    }

    jump_to_start(node, &steps[0], &added.tween.steps[0]);
    arrput(ui->tweens, added);
    ui->slots[handle.index].tweens++;
    return true;
}

bool dn_ui_tween(dn_ui *ui, dn_node node, const dn_tween_desc *desc) {
    return start(ui, node, desc, 1, 0, __func__);
}

bool dn_ui_tween_sequence(dn_ui *ui, dn_node node, const dn_tween_desc *steps, int count,
                          int repeat) {
    return start(ui, node, steps, count, repeat, __func__);
}

void dn_ui_tween_cancel_all(dn_ui *ui, dn_node node) {
    if (DN_UI_REQUIRE(ui, node)) {
        ui->slots[node.index].tween_epoch++;
        ui->slots[node.index].tweens = 0;
    }
}

/* NULL if the tween is over or cancelled, or its node has gone. */
static dn_ui_node *target_of(const dn_ui *ui, const dn_node_tween *tween) {
    dn_ui_node *node = dn_ui_get(ui, tween->node);
    return node && ui->slots[tween->node.index].tween_epoch == tween->epoch ? node : NULL;
}

/* Events wait until the tween is put down, because a callback may start others and move it. */
static void note_event(dn_id event, void *user) {
    dn_ui *ui = user;
    arrput(ui->tween_events, event);
}

static void advance(dn_ui *ui, int index, float dt) {
    dn_node_tween *running = &ui->tweens[index];
    dn_ui_node *node = target_of(ui, running);
    if (!node) {
        return;
    }

    dn_tween_host host = host_of(node);
    host.signal = note_event;
    host.user = ui;

    if (!dn_tween_advance(&running->tween, dt, &host)) {
        ui->slots[running->node.index].tweens--;
        running->node = DN_NO_NODE;
    }

    for (int i = 0; i < arrlen(ui->tween_events); i++) {
        dn_ui_call_back(ui, node, DN_UI_TWEENED, dn_id_name(ui->tween_events[i]));
    }

    arrclear(ui->tween_events);
}

void dn_ui_advance_tweens(dn_ui *ui, float dt) {
    for (int i = 0, count = (int)arrlen(ui->tweens); i < count; i++) {
        advance(ui, i, dt);
    }

    size_t kept = 0;

    for (size_t i = 0; i < arrlenu(ui->tweens); i++) {
        if (target_of(ui, &ui->tweens[i])) {
            ui->tweens[kept++] = ui->tweens[i];
        }
    }

    arrsetlen(ui->tweens, kept);
}
