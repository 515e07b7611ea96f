/* A small headless renderer for picture tests, and ways to judge what it draws. */
#ifndef TESTS_UNIT_RENDER_STAGE_H
#define TESTS_UNIT_RENDER_STAGE_H

#include "render/renderer.h"
#include "support/test.h"

enum {
    STAGE_WIDTH = 96,
    STAGE_HEIGHT = 64,
};

#define RED dn_rgb(0xff0000)
#define GREEN dn_rgb(0x00ff00)
#define BLUE dn_rgb(0x0000ff)
#define YELLOW dn_rgb(0xffff00)
#define SCREEN ((dn_rect){0, 0, STAGE_WIDTH, STAGE_HEIGHT})

typedef struct test_stage {
    dn_backend_kind backend;
    dn_resources *resources; /* rooted in test_folder() */
    dn_renderer *renderer;
    dn_assets *assets;

    dn_color *pixels; /* of the last frame */
    int width, height;
} test_stage;

extern test_stage stage;

/* Defines a case that runs once on each back end. The cases of one back end run together, and share
 * its renderer, because starting OpenGL is slow. */
#define PICTURE_TEST(name)                           \
    static void name(void);                          \
    ON_BACKEND_(name, gl, DN_BACKEND_GL)             \
    ON_BACKEND_(name, gles, DN_BACKEND_GLES)         \
    ON_BACKEND_(name, sdl, DN_BACKEND_SDL)           \
    ON_BACKEND_(name, software, DN_BACKEND_SOFTWARE) \
    static void name(void)

/* The same, for the back ends that run shaders. */
#define SHADER_TEST(name)                    \
    static void name(void);                  \
    ON_BACKEND_(name, gl, DN_BACKEND_GL)     \
    ON_BACKEND_(name, gles, DN_BACKEND_GLES) \
    static void name(void)

#define ON_BACKEND_(name, suffix, kind)                                                 \
    static void name##_##suffix(void **state __attribute__((unused))) {                 \
        stage_use(kind);                                                                \
        name();                                                                         \
    }                                                                                   \
    __attribute__((constructor)) static void add_##name##_##suffix(void) {              \
        test_add(#name "_on_" #suffix, name##_##suffix, (kind + 1) * 10000 + __LINE__); \
    }

/* Gives the stage new assets, and a new renderer unless it has a usual one of that kind. */
void stage_use(dn_backend_kind backend);

/* Renews the stage for a case that loads files, because each case has its own folder. */
void stage_use_files(dn_backend_kind backend);

/* Always makes a new renderer. The stage fills in the resources, and makes the window headless. */
void stage_open(dn_renderer_desc desc);
void stage_close(void);

/* Each begins a frame cleared to black, and a pass. stage_finish ends both and takes the picture.
 */
dn_canvas *stage_screen(void);
dn_canvas *stage_world(const dn_camera *camera, float alpha);
void stage_finish(void);

/* Ends a frame whose passes have ended, and takes the picture. */
void stage_end_frame(void);

/* Textures with names of their own. In a coded one, every texel differs: see coded_texel. */
dn_id stage_texture(dn_texture_desc desc);
dn_id stage_solid(int width, int height, dn_color color);
dn_id stage_coded(int width, int height);
dn_color coded_texel(int x, int y);

dn_color stage_pixel(int x, int y);
int stage_count(dn_color color);

/* The smallest rectangle that holds every pixel of a colour. */
dn_rect stage_extent(dn_color color);

/* The largest difference in any channel. */
int color_distance(dn_color a, dn_color b);

#define assert_pixel(x, y, color) stage_assert_pixel(x, y, color, 0, __FILE__, __LINE__)
#define assert_pixel_near(x, y, color, slack) \
    stage_assert_pixel(x, y, color, slack, __FILE__, __LINE__)

/* The pixels of a colour are exactly this rectangle. */
#define assert_block(color, x, y, w, h) \
    stage_assert_block(color, (dn_rect){x, y, w, h}, __FILE__, __LINE__)

void stage_assert_pixel(int x, int y, dn_color color, int slack, const char *file, int line);
void stage_assert_block(dn_color color, dn_rect block, const char *file, int line);

/* Windows has no OpenGL ES of its own. stage_use skips a case that asks for it there. */
bool stage_has(dn_backend_kind backend);

#endif
