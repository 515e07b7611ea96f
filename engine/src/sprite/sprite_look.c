#include "sprite/sprite_look.h"

const dn_texture_memo *dn_sprite_memo(const dn_canvas *canvas, const dn_sprite *sprite) {
    const dn_texture_memo *memo = &canvas->memos[sprite->texture % DN_TEXTURE_MEMO_SIZE];
    bool known = memo->id == sprite->texture && memo->has_state;

    return known && sprite->blend <= DN_BLEND_ADD ? memo : NULL;
}

bool dn_look_make(dn_look *look, const dn_canvas *canvas, const dn_sprite *sprite, dn_lanes scale) {
    const dn_view *view = dn_pass_view(canvas->pass, sprite->layer);
    const dn_texture_memo *memo = dn_sprite_memo(canvas, sprite);
    if (!memo || !memo->ordinary || !view->ordinary) {
        return false;
    }

    const dn_texture *texture = memo->texture;
    dn_lanes source = dn_lanes_load(dn_source_or_whole(texture, &sprite->source));
    dn_lanes box = dn_box_around(sprite->size, source, sprite->pivot, sprite->offset);
    dn_upright shape = dn_upright_of(view, dn_lanes_mul(box, scale), dn_sprite_flip(sprite));
    dn_sampling sampling =
        dn_sampling_of(texture, dn_source_within(texture, source), dn_upright_extent(&shape));

    look->shape = shape;
    look->texels = sampling.texels;
    look->state = sampling.flags | memo->state | (sprite->blend == DN_BLEND_ADD ? DN_QUAD_ADD : 0U);
    look->shown = !view->hidden && !sampling.empty;
    look->y_sort = view->y_sort;
    return true;
}
