/* For `dunlin check`: finding animators in a prefab that name a clip which their set lacks. */
#include "prefab/prefab.h"

#include "animation/clips.h"
#include "core/array.h"
#include "core/string.h"
#include "core/values.h"
#include "dunlin/animator.h"
#include "dunlin/log.h"

/* A set that does not load, or has no clips at all, is reported by itself. */
static void check_animator(dn_assets *assets, const dn_animator *animator, const char *place) {
    const dn_clips *set = dn_assets_require(assets, DN_CLIPS_KIND, animator->clips);

    if (set && set->clips && !dn_clips_find(set, animator->clip)) {
        dn_clips_fail_unknown(set, dn_id_name(animator->clip));
        dn_log(DN_LOG_ERROR, "%scomponents.animator.clip: %s", place, dn_error());
    }
}

/* Frees `place`. */
static void check_part(dn_assets *assets, const dn_part *part, char *place) {
    const dn_animator *animator = dn_values_find(part->values, DN_TYPE(dn_animator));
    if (animator) {
        check_animator(assets, animator, place);
    }

    for (size_t i = 0; i < arrlenu(part->children); i++) {
        const dn_part *child = &part->children[i];
        check_part(assets, child,
                   dn_string_format("%schildren.%s.", place, dn_id_name(child->name)));
    }

    dn_free(place);
}

void dn_prefab_check_clips(dn_assets *assets, dn_id prefab, const char *path) {
    const dn_prefab *loaded = dn_assets_require(assets, DN_PREFAB_KIND, prefab);

    if (loaded) {
        check_part(assets, &loaded->root, dn_string_format("%s: ", path));
    }
}
