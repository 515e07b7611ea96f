#include "render/sprite_kernel_body.h"

const dn_sprite_kernel dn_sprite_kernel_portable = {DN_LANES, write_sprites};
