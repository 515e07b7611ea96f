/* Compiling the GLSL that draws quads, with a game's shader in it. */
#include "core/string.h"
#include "dunlin/memory.h"
#include "render/backends/gl.h"
#include "render/backends/gl_log.h"

enum {
    LOG_SIZE = 2048
};

typedef struct linked_form {
    GLuint handle;
    GLint scales, area, time, wraps, hides;
    dn_gl_uniforms uniforms;
} linked_form;

/* A driver without a GPU works out a shape's coverage even where there is no shape, so a batch that
 * has none is drawn by a form without that code. */
struct dn_program {
    dn_gl_variant variant;
    char *name, *source;
    linked_form usual, for_shapes; /* only DN_GL_FULL and DN_GL_CUSTOM have the second */
};

static bool attach(const dn_gl *gl, const dn_program *program, const linked_form *form,
                   GLenum kind) {
    static const char *const variants[] = {
        "#define DN_VARIANT 0\n", "#define DN_VARIANT 1\n",
        "#define DN_VARIANT 2\n", "#define DN_VARIANT 3\n",
        "#define DN_VARIANT 4\n", "#define DN_VARIANT 3\n#define DN_ROUNDED\n"};
    bool fills = program->variant == DN_GL_FILLS || program->variant == DN_GL_ROUNDED;
    const char *fragment = fills ? dn_gl_fill_source : dn_gl_fragment_source;
    const char *pieces[] = {
        gl->es ? "#version 300 es\nprecision highp float;\nprecision highp int;\n"
               : "#version 330 core\n",
        variants[program->variant],
        form == &program->for_shapes ? "#define DN_SHAPES\n" : "",
        kind == GL_VERTEX_SHADER || fills ? "" : dn_gl_coverage_source,
        kind == GL_VERTEX_SHADER ? dn_gl_vertex_source : fragment,
        kind == GL_VERTEX_SHADER ? "" : program->source,
    };

    GLuint shader = gl->CreateShader(kind);
    GLint compiled = 0;
    char log[LOG_SIZE] = "";

    gl->ShaderSource(shader, DN_COUNT_OF(pieces), pieces, NULL);
    gl->CompileShader(shader);
    gl->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    gl->GetShaderInfoLog(shader, sizeof log, NULL, log);
    gl->AttachShader(form->handle, shader);
    gl->DeleteShader(shader);

    return compiled || dn_gl_fail_with_log(program->name, log);
}

static bool link(const dn_gl *gl, GLuint program, const char *name) {
    GLint linked = 0;
    char log[LOG_SIZE] = "";

    gl->LinkProgram(program);
    gl->GetProgramiv(program, GL_LINK_STATUS, &linked);
    gl->GetProgramInfoLog(program, sizeof log, NULL, log);

    return linked || dn_gl_fail_with_log(name, log);
}

static bool find_uniforms(const dn_gl *gl, linked_form *form, const char *file) {
    form->scales = gl->GetUniformLocation(form->handle, "dn_scales");
    form->area = gl->GetUniformLocation(form->handle, "dn_area");
    form->time = gl->GetUniformLocation(form->handle, "dn_time");
    form->wraps = gl->GetUniformLocation(form->handle, "dn_wraps");
    form->hides = gl->GetUniformLocation(form->handle, "dn_hides");
    return dn_gl_uniforms_find(gl, &form->uniforms, form->handle, file);
}

static void release_form(const dn_gl *gl, linked_form *form) {
    gl->DeleteProgram(form->handle);
    dn_gl_uniforms_free(&form->uniforms);
}

static bool build_form(const dn_gl *gl, const dn_program *program, linked_form *form) {
    dn_gl_uniforms_free(&form->uniforms);
    form->handle = gl->CreateProgram();

    return attach(gl, program, form, GL_VERTEX_SHADER) &&
           attach(gl, program, form, GL_FRAGMENT_SHADER) && link(gl, form->handle, program->name) &&
           find_uniforms(gl, form, program->name);
}

static bool has_two_forms(const dn_program *program) {
    return program->variant == DN_GL_FULL || program->variant == DN_GL_CUSTOM;
}

bool dn_gl_program_rebuild(const dn_gl *gl, dn_program *program) {
    return build_form(gl, program, &program->usual) &&
           (!has_two_forms(program) || build_form(gl, program, &program->for_shapes));
}

dn_program *dn_gl_program_create(const dn_gl *gl, dn_gl_variant variant, const char *name,
                                 const char *source) {
    dn_program *program = dn_alloc(sizeof *program);
    *program = (dn_program){
        .variant = variant, .name = dn_string_copy(name), .source = dn_string_copy(source)};

    if (dn_gl_program_rebuild(gl, program)) {
        return program;
    }

    dn_gl_program_destroy(gl, program);
    return NULL;
}

void dn_gl_program_destroy(const dn_gl *gl, dn_program *program) {
    if (program) {
        release_form(gl, &program->usual);
        release_form(gl, &program->for_shapes);
        dn_free(program->name);
        dn_free(program->source);
        dn_free(program);
    }
}

bool dn_gl_program_has_uniform(const dn_program *program, dn_id name) {
    return dn_gl_uniforms_have(&program->usual.uniforms, name);
}

void dn_gl_program_use(const dn_gl *gl, const dn_program *program, const dn_batch *batch,
                       const dn_page *page) {
    float scales[4] = {2 / (float)batch->target->width, 2 / (float)batch->target->height,
                       1 / (float)page->width, 1 / (float)page->height};
    float area[4] = {batch->area.x, batch->area.y, batch->area.w, batch->area.h};
    bool has_shapes = (batch->flags & DN_QUAD_SHAPE) && has_two_forms(program);
    const linked_form *form = has_shapes ? &program->for_shapes : &program->usual;

    gl->UseProgram(form->handle);
    gl->Uniform4fv(form->scales, 1, scales);
    gl->Uniform4fv(form->area, 1, area);
    gl->Uniform1f(form->time, batch->time);
    gl->Uniform1i(form->wraps, page->repeat);
    gl->Uniform1i(form->hides, batch->blend == DN_BLEND_NORMAL);
    dn_gl_uniforms_set(gl, &form->uniforms, batch);
}
