/* The gl back end: each quad is one instance, and goes to the GPU as the draw list holds it. */
#include "render/backends/gl.h"

#include "core/array.h"
#include "core/refuse.h"
#include "dunlin/log.h"
#include "dunlin/memory.h"
#include "platform/browser.h"

enum {
    QUAD_INPUTS = 4,
    INPUT_BYTES = sizeof(dn_quad) / QUAD_INPUTS,

    /* Asking for errors makes a browser or a threaded driver catch up, and they keep until asked.
     */
    FRAMES_BETWEEN_CHECKS = 120,
};

typedef struct gl_page {
    GLuint texture;
    GLuint framebuffer; /* of a target */
    GLint filter;
} gl_page;

typedef struct gl_backend {
    dn_backend base;
    dn_gl gl;

    GLuint vertex_array, stream;
    const dn_quad *streamed; /* the first of those that the stream holds */
    int frames_to_check;
    unsigned said_errors;                 /* a bit for each */
    dn_program *built_in[DN_GL_VARIANTS]; /* but for DN_GL_CUSTOM */
    dn_program **programs;                /* those, and the game's */
    dn_page backdrop;                     /* a copy of the target, for a full-screen pass to read */
} gl_backend;

/* A context that the browser has taken away fails every call. Its objects stay gone when it comes
 * back, where even deleting one is an error, so this holds until `restore` has made new ones. */
static bool is_lost(const gl_backend *backend) {
    return backend->base.can_lose_pages && !backend->gl.IsBuffer(backend->stream);
}

/* Logs each kind of error once, since its cause would repeat in every frame. */
static void report_errors(gl_backend *backend) {
    static const char *const names[] = {
        "GL_INVALID_ENUM",
        "GL_INVALID_VALUE",
        "GL_INVALID_OPERATION",
        "GL_STACK_OVERFLOW",
        "GL_STACK_UNDERFLOW",
        "GL_OUT_OF_MEMORY",
        "GL_INVALID_FRAMEBUFFER_OPERATION",
        "an unknown error",
    };
    const int last = DN_COUNT_OF(names) - 1;
    GLenum error = GL_NO_ERROR;

    for (int i = 0; i <= last && (error = backend->gl.GetError()) != GL_NO_ERROR; i++) {
        unsigned kind =
            error - GL_INVALID_ENUM < (unsigned)last ? error - GL_INVALID_ENUM : (unsigned)last;

        if (!(backend->said_errors >> kind & 1) && !is_lost(backend)) {
            dn_log(DN_LOG_ERROR, "the gl renderer could not draw: OpenGL reports %s (0x%04x)",
                   names[kind], error);
            backend->said_errors |= 1U << kind;
        }
    }
}

static void check_framebuffer(const gl_backend *backend, const dn_page *page) {
    GLenum status = backend->gl.CheckFramebufferStatus(GL_FRAMEBUFFER);

    if (status != GL_FRAMEBUFFER_COMPLETE && !is_lost(backend)) {
        dn_log(DN_LOG_ERROR,
               "the gl renderer cannot draw into a target of %d by %d pixels: its framebuffer is "
               "incomplete (0x%04x)",
               page->width, page->height, status);
    }
}

static void set_scissor(const dn_gl *gl, dn_irect box) {
    gl->Scissor(box.x, box.y, box.w, box.h);
}

static void clear_box(const dn_gl *gl, dn_irect box, dn_color color) {
    set_scissor(gl, box);
    gl->ClearColor((float)color.r / 255, (float)color.g / 255, (float)color.b / 255,
                   (float)color.a / 255);
    gl->Clear(GL_COLOR_BUFFER_BIT);
}

static gl_page *make_page(gl_backend *backend, const dn_page *page) {
    const dn_gl *gl = &backend->gl;
    gl_page *device = dn_alloc(sizeof *device);
    GLint wrap = page->repeat ? GL_REPEAT : GL_CLAMP_TO_EDGE;

    /* A desktop's windows are BGRA, and a target in the same order is shown by a plain copy. Mesa
     * takes the hint only when the internal format has no size. */
    bool like_window = page->target && !gl->es;

    gl->GenTextures(1, &device->texture);
    gl->BindTexture(GL_TEXTURE_2D, device->texture);
    gl->TexImage2D(GL_TEXTURE_2D, 0, like_window ? GL_RGBA : GL_RGBA8, page->width, page->height, 0,
                   like_window ? GL_BGRA : GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap);

    if (page->target) {
        gl->GenFramebuffers(1, &device->framebuffer);
        gl->BindFramebuffer(GL_FRAMEBUFFER, device->framebuffer);
        gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                                 device->texture, 0);
        check_framebuffer(backend, page);
        clear_box(gl, dn_page_box(page), (dn_color){0});
    }

    backend->frames_to_check = 0;
    return device;
}

/* Brings a page up to date, which may change the texture and framebuffer that are bound. */
static gl_page *device_page(gl_backend *backend, dn_page *page) {
    const dn_gl *gl = &backend->gl;
    gl_page *device = page->device = page->device ? page->device : make_page(backend, page);
    dn_irect dirty = page->dirty;

    if (dirty.w > 0) {
        gl->BindTexture(GL_TEXTURE_2D, device->texture);
        gl->PixelStorei(GL_UNPACK_ROW_LENGTH, page->width);
        gl->TexSubImage2D(GL_TEXTURE_2D, 0, dirty.x, dirty.y, dirty.w, dirty.h, GL_RGBA,
                          GL_UNSIGNED_BYTE, dn_page_at(page, dirty.x, dirty.y));
        page->dirty = (dn_irect){0};
    }

    return device;
}

static void release(dn_backend *base, dn_page *page) {
    const gl_backend *backend = (gl_backend *)base;
    gl_page *device = page->device;

    if (device && !is_lost(backend)) {
        backend->gl.DeleteFramebuffers(1, &device->framebuffer);
        backend->gl.DeleteTextures(1, &device->texture);
    }

    dn_free(device);
    page->device = NULL;
}

static void bind_target(gl_backend *backend, dn_page *target) {
    const dn_gl *gl = &backend->gl;

    gl->BindFramebuffer(GL_FRAMEBUFFER, device_page(backend, target)->framebuffer);
    gl->Viewport(0, 0, target->width, target->height);
}

static void bind_source(gl_backend *backend, dn_page *page, GLint filter) {
    const dn_gl *gl = &backend->gl;
    gl_page *device = device_page(backend, page);

    gl->BindTexture(GL_TEXTURE_2D, device->texture);

    if (device->filter != filter) {
        gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
        gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
        device->filter = filter;
    }
}

/* A smooth picture whose texels fall on pixels asks for neither filter, but a game's shader may
 * read it between them. */
static bool needs_filtering(const dn_batch *batch) {
    for (int i = 0; batch->program && i < batch->count; i++) {
        if (!(batch->quads[i].state & (DN_QUAD_NEAREST | DN_QUAD_SOLID))) {
            return true;
        }
    }

    return batch->flags & DN_QUAD_LINEAR;
}

/* A page has one filter, but may be read with both, so the shader does nearest sampling itself.
 * Returns the filter for the batch's own page, which may be one of these. */
static GLint bind_material_textures(gl_backend *backend, const dn_batch *batch) {
    GLint filter = needs_filtering(batch) ? GL_LINEAR : GL_NEAREST;

    for (GLenum i = 0; batch->program && i < DN_MATERIAL_TEXTURE_LIMIT; i++) {
        dn_page *page = batch->inputs->textures[i].page;

        if (page) {
            backend->gl.ActiveTexture(GL_TEXTURE1 + i);
            bind_source(backend, page, GL_LINEAR);
            backend->gl.ActiveTexture(GL_TEXTURE0);
            filter = page == batch->page ? GL_LINEAR : filter;
        }
    }

    return filter;
}

static dn_page *backdrop_for(gl_backend *backend, const dn_page *target) {
    dn_page *backdrop = &backend->backdrop;

    if (backdrop->width < target->width || backdrop->height < target->height) {
        release(&backend->base, backdrop);
        backdrop->width = dn_max_int(backdrop->width, target->width);
        backdrop->height = dn_max_int(backdrop->height, target->height);
    }

    return backdrop;
}

static void set_blending(const dn_gl *gl, const dn_batch *batch) {
    static const GLenum of_source[] = {GL_ZERO, GL_ONE, GL_DST_ALPHA, GL_ONE_MINUS_DST_ALPHA,
                                       GL_DST_COLOR};
    static const GLenum of_target[] = {GL_ZERO, GL_ONE, GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA,
                                       GL_SRC_COLOR};
    dn_blend_rule rule = dn_blend_rule_of(batch->page ? batch->blend : DN_BLEND_COPY);
    GLenum source = of_source[rule.source];
    GLenum target = of_target[rule.target];

    gl->BlendEquation(rule.subtracts ? GL_FUNC_REVERSE_SUBTRACT : GL_FUNC_ADD);
    gl->BlendFuncSeparate(source, target, rule.keeps_alpha ? GL_ZERO : source,
                          rule.keeps_alpha ? GL_ONE : target);
}

/* OpenGL takes an offset into a buffer as a pointer. */
static const void *at(size_t offset) {
    return (const void *)offset;
}

/* Giving the buffer new contents lets the driver find fresh storage for them, where writing into
 * the old would wait for the draws that still read it. */
static void upload(dn_backend *base, const dn_quad *quads, int count) {
    gl_backend *backend = (gl_backend *)base;

    backend->streamed = quads;
    backend->gl.BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)((size_t)count * sizeof *quads), quads,
                           GL_STREAM_DRAW);
}

static void point_at_quads(const gl_backend *backend, const dn_batch *batch) {
    const dn_gl *gl = &backend->gl;
    size_t offset = (size_t)(batch->quads - backend->streamed) * sizeof(dn_quad);

    for (GLuint input = 0; input < QUAD_INPUTS - 1; input++, offset += INPUT_BYTES) {
        gl->VertexAttribPointer(input, 4, GL_FLOAT, GL_FALSE, sizeof(dn_quad), at(offset));
    }

    gl->VertexAttribIPointer(QUAD_INPUTS - 1, 4, GL_UNSIGNED_INT, sizeof(dn_quad), at(offset));
}

static bool are_plain_fills(const dn_quad *quads, int count) {
    const float solid_border = 1e7f;

    for (const dn_quad *quad = quads; quad < quads + count; quad++) {
        const dn_smooth_box *shape = &quad->shape;

        if (!(quad->state & DN_QUAD_SHAPE) || shape->border.x < solid_border ||
            shape->radii.x != shape->radii.y || shape->sweep > 0) {
            return false;
        }
    }

    return true;
}

static bool are_rounded(const dn_quad *quads, int count) {
    for (const dn_quad *quad = quads; quad < quads + count; quad++) {
        if (quad->shape.radii.x < 0.5f) {
            return false;
        }
    }

    return true;
}

static bool are_solid(const dn_quad *quads, int count) {
    for (const dn_quad *quad = quads; quad < quads + count; quad++) {
        if ((quad->state & (DN_QUAD_SOLID | DN_QUAD_SHAPE)) != DN_QUAD_SOLID) {
            return false;
        }
    }

    return true;
}

/* The shortest shader that can draw the batch. */
static dn_gl_variant variant_for(const dn_batch *batch) {
    if (are_plain_fills(batch->quads, batch->count)) {
        return are_rounded(batch->quads, batch->count) ? DN_GL_ROUNDED : DN_GL_FILLS;
    }

    if (are_solid(batch->quads, batch->count)) {
        return DN_GL_SOLID;
    }

    bool mixes_filters = (batch->flags & DN_QUAD_NEAREST) && (batch->flags & DN_QUAD_LINEAR);
    bool plain =
        !mixes_filters &&
        !(batch->flags & (DN_QUAD_CLAMP | DN_QUAD_FLASH | DN_QUAD_SHAPE | DN_QUAD_TRIANGLE));
    return plain ? DN_GL_PLAIN : DN_GL_FULL;
}

static void draw(dn_backend *base, const dn_batch *batch) {
    gl_backend *backend = (gl_backend *)base;
    const dn_gl *gl = &backend->gl;
    const dn_program *program =
        batch->program ? batch->program : backend->built_in[variant_for(batch)];
    dn_page *page = batch->page ? batch->page : backdrop_for(backend, batch->target);
    dn_irect clip = batch->clip;

    device_page(backend, batch->target);
    bind_source(backend, page, bind_material_textures(backend, batch));
    bind_target(backend, batch->target);

    if (!batch->page) {
        gl->CopyTexSubImage2D(GL_TEXTURE_2D, 0, clip.x, clip.y, clip.x, clip.y, clip.w, clip.h);
    }

    set_scissor(gl, clip);
    set_blending(gl, batch);
    dn_gl_program_use(gl, program, batch, page);
    point_at_quads(backend, batch);
    gl->DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, batch->count);
}

static void clear(dn_backend *base, dn_page *target, dn_color color) {
    gl_backend *backend = (gl_backend *)base;
    const dn_gl *gl = &backend->gl;

    bind_target(backend, target);
    clear_box(gl, dn_page_box(target), color);
}

static void read_target(dn_backend *base, dn_page *target, dn_color *pixels) {
    gl_backend *backend = (gl_backend *)base;
    const dn_gl *gl = &backend->gl;

    bind_target(backend, target);
    gl->ReadPixels(0, 0, target->width, target->height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    report_errors(backend);
}

static void present(dn_backend *base, dn_page *target, dn_irect area) {
    gl_backend *backend = (gl_backend *)base;
    const dn_gl *gl = &backend->gl;
    dn_irect window = {0};

    dn_window_pixel_size(base->window, &window.w, &window.h);
    bind_target(backend, target);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    set_scissor(gl, window);

    if (!dn_irect_equal(area, window)) {
        clear_box(gl, window, DN_BLACK);
    }

    int top = window.h - area.y;
    gl->BlitFramebuffer(0, 0, target->width, target->height, area.x, top, area.x + area.w,
                        top - area.h, GL_COLOR_BUFFER_BIT, GL_NEAREST);

    if (backend->frames_to_check-- == 0) {
        report_errors(backend);
        backend->frames_to_check = FRAMES_BETWEEN_CHECKS;
    }

    dn_window_gl_swap(base->window);
}

static dn_program *add_program(gl_backend *backend, dn_gl_variant variant, const char *name,
                               const char *source) {
    dn_program *program = dn_gl_program_create(&backend->gl, variant, name, source);

    if (program) {
        arrput(backend->programs, program);
    }

    return program;
}

static bool add_built_in_programs(gl_backend *backend) {
    for (dn_gl_variant variant = 0; variant < DN_GL_VARIANTS; variant++) {
        if (variant == DN_GL_CUSTOM) {
            continue;
        }

        backend->built_in[variant] = add_program(backend, variant, "the built-in shader", "");
        if (!backend->built_in[variant]) {
            return false;
        }
    }

    return true;
}

static dn_program *compile(dn_backend *base, const char *name, const char *source) {
    return add_program((gl_backend *)base, DN_GL_CUSTOM, name, source);
}

static void release_program(dn_backend *base, dn_program *program) {
    gl_backend *backend = (gl_backend *)base;

    for (ptrdiff_t i = arrlen(backend->programs) - 1; i >= 0; i--) {
        if (backend->programs[i] == program) {
            arrdelswap(backend->programs, i);
            break;
        }
    }

    dn_gl_program_destroy(&backend->gl, program);
}

static void destroy(dn_backend *base) {
    gl_backend *backend = (gl_backend *)base;

    release(base, &backend->backdrop);
    backend->gl.DeleteBuffers(1, &backend->stream);
    backend->gl.DeleteVertexArrays(1, &backend->vertex_array);

    for (int i = 0; i < DN_GL_VARIANTS; i++) {
        release_program(base, backend->built_in[i]);
    }

    arrfree(backend->programs);
    dn_free(backend);
}

static dn_gl_function find_function(const char *name, bool *complete) {
    dn_gl_function function = dn_window_gl_function(name);

    if (!function) {
        *complete = dn_fail("the OpenGL driver lacks %s", name);
    }

    return function;
}

static bool load_functions(dn_gl *gl) {
    bool complete = true;

#define LOAD(upper, name) gl->name = (PFNGL##upper##PROC)find_function("gl" #name, &complete);
    DN_GL_FUNCTIONS(LOAD)
#undef LOAD

    return complete;
}

/* The state that never changes. */
static void set_up(gl_backend *backend) {
    const dn_gl *gl = &backend->gl;

    gl->GetIntegerv(GL_MAX_TEXTURE_SIZE, &backend->base.side_limit);
    gl->Enable(GL_BLEND);
    gl->Enable(GL_SCISSOR_TEST);
    gl->Disable(GL_DITHER); /* it starts on, and some devices then dither even eight bits */

    gl->GenVertexArrays(1, &backend->vertex_array);
    gl->BindVertexArray(backend->vertex_array);
    gl->GenBuffers(1, &backend->stream);
    gl->BindBuffer(GL_ARRAY_BUFFER, backend->stream);

    for (GLuint input = 0; input < QUAD_INPUTS; input++) {
        gl->EnableVertexAttribArray(input);
        gl->VertexAttribDivisor(input, 1);
    }
}

static void restore(dn_backend *base) {
    gl_backend *backend = (gl_backend *)base;

    /* The context may have gone in the middle of a frame, whose errors this takes in silence. */
    report_errors(backend);
    release(base, &backend->backdrop);
    set_up(backend);

    for (size_t i = 0; i < arrlenu(backend->programs); i++) {
        if (!dn_gl_program_rebuild(&backend->gl, backend->programs[i])) {
            dn_log_error();
        }
    }
}

dn_backend *dn_gl_backend_create(dn_window *window, bool es) {
    dn_gl gl = {.es = es};
    if (!load_functions(&gl)) {
        return NULL;
    }

    gl_backend *backend = dn_alloc(sizeof *backend);
    backend->base = (dn_backend){
        .name = "gl",
        .window = window,
        .can_lose_pages = DN_IN_BROWSER,
        .destroy = destroy,
        .clear = clear,
        .draw = draw,
        .read = read_target,
        .release = release,
        .present = present,
        .upload = upload,
        .restore = restore,
        .compile = compile,
        .has_uniform = dn_gl_program_has_uniform,
        .release_program = release_program,
    };
    backend->gl = gl;

    if (!add_built_in_programs(backend)) {
        destroy(&backend->base);
        return NULL;
    }

    set_up(backend);
    return &backend->base;
}
