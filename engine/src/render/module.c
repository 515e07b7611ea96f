/* The renderer adds the loaders of textures and shaders itself, since it owns their placeholders.
 */
#include "dunlin/camera.h"
#include "dunlin/shader.h"
#include "render/renderer.h"

const dn_module dn_render_module = {
    .components = DN_MODULE_TYPES(DN_TYPE(dn_material), DN_TYPE(dn_camera)),
};
