/* The renderer adds the loaders of textures and shaders itself, since it owns their placeholders.
 */
#include "dunlin/shader.h"
#include "render/camera/system.h"
#include "render/renderer.h"

static void install(dn_registry *world, const dn_module_setup *setup) {
    (void)setup;
    dn_cameras_install(world);
}

const dn_module dn_render_module = {
    .components = DN_MODULE_TYPES(DN_TYPE(dn_material), DN_TYPE(dn_camera)),
    .install = install,
};
