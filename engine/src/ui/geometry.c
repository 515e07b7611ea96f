#include "ui/geometry.h"

#include "core/refuse.h"
#include "dunlin/log.h"
#include "ui/tree.h"

#include <math.h>

/* In units: between a hanging layer and its parent, and around a node that is scrolled to. */
static const float HANGING_GAP = 4;
static const float REVEAL_MARGIN = 10;

static dn_vec2 start_of(const dn_ui_node *node) {
    return (dn_vec2){dn_box_start(&node->box, DN_X), dn_box_start(&node->box, DN_Y)};
}

/* Puts a node at `start`, in the units of `frame`, which is `width` of them wide. */
static dn_placement place_at(const dn_placement *frame, float width, const dn_ui_node *node,
                             dn_vec2 start) {
    const dn_look *look = &node->look;
    dn_vec2 size = dn_box_size(&node->box);
    dn_vec2 shrinkage = dn_vec2_scale(size, (1 - look->scale) / 2);
    dn_vec2 corner = dn_vec2_add(dn_vec2_add(start, look->offset), shrinkage);
    float scale = frame->scale * look->scale;

    if (frame->mirrored && !node->layout.keeps_side) {
        corner.x = width - corner.x - size.x * look->scale;
    }

    return (dn_placement){
        .rect = {frame->rect.x + corner.x * frame->scale, frame->rect.y + corner.y * frame->scale,
                 size.x * scale, size.y * scale},
        .clip = frame->clip,
        .scale = scale,
        .opacity = frame->opacity * dn_clamp(look->opacity, 0, 1),
        .mirrored = frame->mirrored && !node->layout.left_to_right,
    };
}

dn_placement dn_place_child(const dn_placement *parent, const dn_ui_node *child) {
    const dn_ui_node *container = dn_node_parent(child);
    dn_vec2 start = start_of(child);

    if (dn_box_scroll_axis(&container->box) == DN_X) {
        start.x -= dn_node_scrolled(container);
    } else {
        start.y -= dn_node_scrolled(container);
    }

    dn_placement placement = place_at(parent, container->box.span[DN_X].size, child, start);
    placement.in_view = parent->in_view || container->box.scrolls;

    if (container->type->clips) {
        placement.clip = dn_placement_visible(parent);
    }

    return placement;
}

float dn_ui_hanging_room(const dn_ui *ui, const dn_ui_node *node) {
    dn_rect rect = dn_ui_place(ui, node).rect;
    return floorf(fmaxf(rect.y, ui->screen.y - rect.y - rect.h) / ui->scale - HANGING_GAP);
}

/* Below its parent, or else above, or else wherever it fits. */
static dn_vec2 hanging_start(const dn_ui *ui, const dn_ui_node *layer) {
    dn_rect owner = dn_ui_place(ui, dn_node_parent(layer)).rect;
    dn_vec2 size = dn_box_size(&layer->box);
    dn_vec2 limit = dn_vec2_sub(ui->boxes.screen, size);

    if (dn_ui_is_mirrored(ui, dn_node_parent(layer))) {
        owner.x = ui->screen.x - owner.x - owner.w;
    }

    float below = (owner.y + owner.h) / ui->scale + HANGING_GAP;
    float above = owner.y / ui->scale - HANGING_GAP - size.y;
    float y = below > limit.y && above >= 0 ? above : below;

    return (dn_vec2){fmaxf(fminf(owner.x / ui->scale, limit.x), 0), fmaxf(fminf(y, limit.y), 0)};
}

dn_placement dn_ui_place(const dn_ui *ui, const dn_ui_node *node) {
    const dn_ui_node *container = dn_node_container(node);

    if (container) {
        dn_placement parent = dn_ui_place(ui, container);
        return dn_place_child(&parent, node);
    }

    dn_rect screen = {0, 0, ui->screen.x, ui->screen.y};
    dn_placement frame = {.rect = screen, .clip = screen, .scale = ui->scale, .opacity = 1};

    frame.mirrored = dn_ui_is_mirrored(ui, dn_node_parent(node));
    return place_at(&frame, ui->boxes.screen.x, node,
                    node->hangs ? hanging_start(ui, node) : start_of(node));
}

dn_vec2 dn_placement_to_local(const dn_placement *placement, dn_vec2 point) {
    dn_vec2 offset = {point.x - placement->rect.x, point.y - placement->rect.y};
    return placement->scale > 0 ? dn_vec2_scale(offset, 1 / placement->scale) : (dn_vec2){0, 0};
}

double dn_node_scroll_range(const dn_ui_node *node) {
    const double rounding = 0.01;
    const dn_box_span *span = &node->box.span[dn_box_scroll_axis(&node->box)];
    double range = node->unbuilt_before + span->extent + node->unbuilt_after - span->size;

    return node->box.scrolls && range > rounding ? range : 0;
}

static double within_range(const dn_ui_node *node, double offset) {
    return fmin(fmax(offset, -node->unbuilt_before),
                dn_node_scroll_range(node) - node->unbuilt_before);
}

float dn_node_scrolled(const dn_ui_node *node) {
    return node->box.scrolls ? (float)within_range(node, node->scroll) : 0;
}

bool dn_node_scroll_to(dn_ui_node *node, double offset) {
    float before = dn_node_scrolled(node);

    node->scroll = within_range(node, offset);
    return (float)node->scroll != before;
}

void dn_node_visible_children(const dn_ui_node *node, const dn_placement *placement, int *first,
                              int *end) {
    *first = 0;
    *end = (int)arrlen(node->box.children.slots);

    if (!node->box.scrolls && !placement->in_view) {
        return;
    }

    dn_rect window = node->box.scrolls ? dn_placement_visible(placement) : placement->clip;
    dn_vec2 from = dn_placement_to_local(placement, (dn_vec2){window.x, window.y});
    dn_vec2 to =
        dn_placement_to_local(placement, (dn_vec2){window.x + window.w, window.y + window.h});
    dn_box_axis axis = dn_box_scroll_axis(&node->box);
    float scrolled = dn_node_scrolled(node);

    if (placement->mirrored) {
        float left = from.x;
        from.x = node->box.span[DN_X].size - to.x;
        to.x = node->box.span[DN_X].size - left;
    }

    dn_box_children_between(&node->box, dn_along(from, axis) + scrolled,
                            dn_along(to, axis) + scrolled, first, end);
}

void dn_node_reveal(const dn_ui_node *node) {
    dn_vec2 size = dn_box_size(&node->box);
    float start[2] = {0, 0};

    for (dn_ui_node *view = dn_node_container(node); view; view = dn_node_container(view)) {
        start[DN_X] += dn_box_start(&node->box, DN_X);
        start[DN_Y] += dn_box_start(&node->box, DN_Y);
        node = view;

        if (view->box.scrolls) {
            dn_box_axis axis = dn_box_scroll_axis(&view->box);
            float spare = view->box.span[axis].size - dn_along(size, axis);
            float margin = dn_clamp(spare / 2, 0, REVEAL_MARGIN);
            float offset = fmaxf(dn_node_scrolled(view), start[axis] - spare + margin);

            dn_node_scroll_to(view, fminf(offset, start[axis] - margin));
            start[axis] -= dn_node_scrolled(view);
        }
    }
}

static bool stops_clicks(const dn_ui_node *node) {
    return node->type->solid || node->type->focusable || dn_node_drags_or_accepts(node);
}

static bool has_tooltip(const dn_ui_node *node) {
    return *dn_chars_text(node->tooltip) != '\0';
}

static bool ends_tooltip_search(const dn_ui_node *node) {
    return stops_clicks(node) || has_tooltip(node);
}

/* The topmost node at a point that `wanted` accepts. */
static dn_ui_node *topmost(const dn_ui *ui, dn_ui_node *node, const dn_placement *placement,
                           dn_vec2 point, bool (*wanted)(const dn_ui_node *)) {
    if (node->removed || dn_ui_has_faded(ui, node) || !dn_rect_contains(placement->clip, point)) {
        return NULL;
    }

    int first;
    int end;
    dn_node_visible_children(node, placement, &first, &end);

    for (dn_ui_node *child = dn_node_shown_from(node, end - 1, -1);
         child && dn_node_slot_in_parent(child) >= first; child = dn_node_next_shown(child, -1)) {
        dn_placement inner = dn_place_child(placement, child);
        dn_ui_node *found = topmost(ui, child, &inner, point, wanted);

        if (found) {
            return found;
        }
    }

    return wanted(node) && dn_rect_contains(placement->rect, point) ? node : NULL;
}

static dn_ui_node *topmost_in_scope(const dn_ui *ui, dn_vec2 point,
                                    bool (*wanted)(const dn_ui_node *)) {
    dn_ui_node *scope = dn_ui_scope(ui);
    dn_placement placement = dn_ui_place(ui, scope);

    return topmost(ui, scope, &placement, point, wanted);
}

dn_ui_node *dn_ui_hit(const dn_ui *ui, dn_vec2 point) {
    dn_ui_node *found = topmost_in_scope(ui, point, stops_clicks);
    return found ? found : dn_ui_top_layer(ui);
}

dn_ui_node *dn_ui_hit_by_finger(const dn_ui *ui, dn_vec2 point) {
    static const dn_vec2 ways[] = {{0, -1}, {0, 1}, {-1, 0}, {1, 0}};
    static const float reaches[] = {4, 8, 16};

    const dn_ui_node *ground = topmost_in_scope(ui, point, stops_clicks);
    bool has_missed = ground && !ground->type->focusable && !ground->stock->activate &&
                      !dn_node_drags_or_accepts(ground);

    for (size_t i = 0; has_missed && i < DN_COUNT_OF(reaches) * DN_COUNT_OF(ways); i++) {
        float reach = reaches[i / DN_COUNT_OF(ways)] * ui->scale;
        dn_vec2 beside = dn_vec2_add(point, dn_vec2_scale(ways[i % DN_COUNT_OF(ways)], reach));
        dn_ui_node *found = dn_ui_hit(ui, beside);

        if (dn_node_is_within(found, ground) && found->type->focusable &&
            dn_node_is_usable(found)) {
            return found;
        }
    }

    return dn_ui_hit(ui, point);
}

dn_ui_node *dn_ui_hit_tooltip(const dn_ui *ui, dn_vec2 point) {
    dn_ui_node *node = topmost_in_scope(ui, point, ends_tooltip_search);

    while (node && !has_tooltip(node)) {
        node = dn_node_container(node);
    }

    return node;
}

static bool is_seen(const dn_ui_node *node) {
    return !node->stock->has_flow || node->style != DN_STYLE_BOX || stops_clicks(node);
}

dn_node dn_ui_node_at(dn_ui *ui, dn_vec2 point) {
    if (!ui) {
        DN_REFUSE("the UI is NULL");
        return DN_NO_NODE;
    }

    dn_ui_settle(ui);
    return dn_node_handle(topmost_in_scope(ui, point, is_seen));
}

static dn_ui_node *settled(dn_ui *ui, dn_node node, const char *call) {
    if (ui) {
        dn_ui_lay_out(ui);
    }

    return dn_ui_require(ui, node, call);
}

dn_rect dn_ui_rect(dn_ui *ui, dn_node node) {
    const dn_ui_node *found = settled(ui, node, __func__);
    return found && dn_node_is_shown(found) ? dn_ui_place(ui, found).rect : (dn_rect){0};
}

void dn_ui_reveal(dn_ui *ui, dn_node node) {
    const dn_ui_node *found = settled(ui, node, __func__);

    if (found && dn_node_is_shown(found)) {
        dn_node_reveal(found);
        ui->focus.unrevealed = false;
    }
}

/* A label is reached wherever a click gets to it or to what it lies on. */
static bool is_reached_at(const dn_ui *ui, const dn_ui_node *node, dn_vec2 point) {
    const dn_ui_node *hit = dn_ui_hit(ui, point);

    if (stops_clicks(node)) {
        return hit == node;
    }

    return !hit || dn_node_is_within(node, hit) || dn_node_is_within(hit, node);
}

static bool find_way_in(const dn_ui *ui, const dn_ui_node *node, dn_rect area, dn_vec2 *position) {
    static const float fractions[] = {0.5f, 0.25f, 0.75f, 0.02f, 0.98f};

    for (size_t row = 0; row < DN_COUNT_OF(fractions); row++) {
        for (size_t column = 0; column < DN_COUNT_OF(fractions); column++) {
            *position =
                (dn_vec2){area.x + area.w * fractions[column], area.y + area.h * fractions[row]};

            if (is_reached_at(ui, node, *position)) {
                return true;
            }
        }
    }

    return false;
}

bool dn_ui_aim(dn_ui *ui, dn_node node, dn_vec2 *position) {
    dn_ui_settle(ui);

    const dn_ui_node *found = dn_ui_get(ui, node);
    if (!found) {
        return dn_fail("the widget does not exist");
    }

    if (!dn_node_is_usable(found)) {
        return dn_fail("the widget is %s", dn_node_is_shown(found) ? "disabled" : "hidden");
    }

    dn_node_reveal(found);
    dn_placement placement = dn_ui_place(ui, found);

    if (!dn_placement_shows(&placement)) {
        return dn_fail("the widget is off the screen");
    }

    return find_way_in(ui, found, dn_placement_visible(&placement), position) ||
           dn_fail("the widget is covered");
}
