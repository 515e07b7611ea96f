/* Compiling the GLSL that draws quads, with a game's shader in it. */
#include "core/string.h"
#include "dunlin/log.h"
#include "dunlin/memory.h"
#include "render/backends/gl.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    LOG_SIZE = 2048
};

struct dn_program {
    dn_gl_variant variant;
    char *name, *source;

    GLuint handle;
    GLint scales, area, time, wraps;
    dn_gl_uniforms uniforms;
};

/* The line of a driver's log that holds its first error, or else all of the log. */
static char *first_error(char *log) {
    char *found = strstr(log, "error");
    found = found ? found : strstr(log, "ERROR");
    found = found ? found : log;

    while (found > log && found[-1] != '\n') {
        found--;
    }

    found[strcspn(found, "\r\n")] = '\0';
    return found;
}

/* Drivers write a place as "0:12(5): ", "0(12) : " or "ERROR: 0:12: ". */
static bool fail_with_log(const char *name, char *log) {
    char *message = first_error(log);
    char *place = message + strcspn(message, "0");

    if (!*place || (place[1] != ':' && place[1] != '(') || !isdigit((unsigned char)place[2])) {
        return dn_fail("%s: %s", name, message);
    }

    char *rest = NULL;
    long line = strtol(place + 2, &rest, 10);
    return dn_fail("%s:%ld: %s", name, line, rest + strspn(rest, "0123456789(): "));
}

static bool attach(const dn_gl *gl, GLuint program, GLenum kind, dn_gl_variant variant,
                   const char *name, const char *source) {
    static const char *const variants[] = {"#define DN_VARIANT 0\n", "#define DN_VARIANT 1\n",
                                           "#define DN_VARIANT 2\n", "#define DN_VARIANT 3\n"};
    const char *fragment = variant == DN_GL_FILLS ? dn_gl_fill_source : dn_gl_fragment_source;
    const char *pieces[] = {
        gl->es ? "#version 300 es\nprecision highp float;\nprecision highp int;\n"
               : "#version 330 core\n",
        variants[variant],
        kind == GL_VERTEX_SHADER || variant == DN_GL_FILLS ? "" : dn_gl_coverage_source,
        kind == GL_VERTEX_SHADER ? dn_gl_vertex_source : fragment,
        source,
    };

    GLuint shader = gl->CreateShader(kind);
    GLint compiled = 0;
    char log[LOG_SIZE] = "";

    gl->ShaderSource(shader, DN_COUNT_OF(pieces), pieces, NULL);
    gl->CompileShader(shader);
    gl->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    gl->GetShaderInfoLog(shader, sizeof log, NULL, log);
    gl->AttachShader(program, shader);
    gl->DeleteShader(shader);

    return compiled || fail_with_log(name, log);
}

static bool link(const dn_gl *gl, GLuint program, const char *name) {
    GLint linked = 0;
    char log[LOG_SIZE] = "";

    gl->LinkProgram(program);
    gl->GetProgramiv(program, GL_LINK_STATUS, &linked);
    gl->GetProgramInfoLog(program, sizeof log, NULL, log);

    return linked || fail_with_log(name, log);
}

static bool find_uniforms(const dn_gl *gl, dn_program *program, const char *file) {
    program->scales = gl->GetUniformLocation(program->handle, "dn_scales");
    program->area = gl->GetUniformLocation(program->handle, "dn_area");
    program->time = gl->GetUniformLocation(program->handle, "dn_time");
    program->wraps = gl->GetUniformLocation(program->handle, "dn_wraps");
    return dn_gl_uniforms_find(gl, &program->uniforms, program->handle, file);
}

bool dn_gl_program_rebuild(const dn_gl *gl, dn_program *program) {
    const char *name = program->name;

    gl->DeleteProgram(program->handle);
    dn_gl_uniforms_free(&program->uniforms);
    program->handle = gl->CreateProgram();

    return attach(gl, program->handle, GL_VERTEX_SHADER, program->variant, name, "") &&
           attach(gl, program->handle, GL_FRAGMENT_SHADER, program->variant, name,
                  program->source) &&
           link(gl, program->handle, name) && find_uniforms(gl, program, name);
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
        gl->DeleteProgram(program->handle);
        dn_gl_uniforms_free(&program->uniforms);
        dn_free(program->name);
        dn_free(program->source);
        dn_free(program);
    }
}

bool dn_gl_program_has_uniform(const dn_program *program, dn_id name) {
    return dn_gl_uniforms_have(&program->uniforms, name);
}

void dn_gl_program_use(const dn_gl *gl, const dn_program *program, const dn_batch *batch,
                       const dn_page *page) {
    float scales[4] = {2 / (float)batch->target->width, 2 / (float)batch->target->height,
                       1 / (float)page->width, 1 / (float)page->height};
    float area[4] = {batch->area.x, batch->area.y, batch->area.w, batch->area.h};

    gl->UseProgram(program->handle);
    gl->Uniform4fv(program->scales, 1, scales);
    gl->Uniform4fv(program->area, 1, area);
    gl->Uniform1f(program->time, batch->time);
    gl->Uniform1i(program->wraps, page->repeat);
    dn_gl_uniforms_set(gl, &program->uniforms, batch);
}
