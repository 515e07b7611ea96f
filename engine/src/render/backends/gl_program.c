/* The GLSL that draws quads, and compiling a game's shader into it. */
#include "core/array.h"
#include "core/string.h"
#include "dunlin/log.h"
#include "render/backends/gl.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    LOG_SIZE = 2048,
    NAME_SIZE = 256,
};

typedef struct game_uniform {
    dn_id name;
    GLint location;
    GLenum type;
} game_uniform;

struct dn_program {
    dn_gl_variant variant;
    char *name, *source;

    GLuint handle;
    GLint scales, time, wraps;
    game_uniform *uniforms;
};

_Static_assert(DN_QUAD_NEAREST == 1 && DN_QUAD_CLAMP == 4 && DN_QUAD_ADD == 16,
               "the vertex shader spells these flags as numbers");

/* Targets are drawn with their top row first, as pages are stored, and flipped when shown. */
static const char vertex_source[] =
    "layout(location = 0) in vec4 upper_corners;\n"
    "layout(location = 1) in vec4 lower_corners;\n"
    "layout(location = 2) in vec4 source;\n"
    "layout(location = 3) in vec4 tint;\n"
    "layout(location = 4) in vec4 flash;\n"
    "layout(location = 5) in uint state;\n"
    "uniform vec4 dn_scales;\n"
    "uniform bool dn_wraps;\n"
    "out vec2 dn_at;\n"
    "flat out vec4 dn_color;\n"
    "#if DN_VARIANT > 0\n"
    "flat out vec4 dn_glow;\n"
    "flat out vec4 dn_limits;\n"
    "flat out vec4 dn_source;\n"
    "#endif\n"
    "void main() {\n"
    "    bool right = (gl_VertexID & 1) == 0;\n"
    "    bool lower = gl_VertexID >= 2;\n"
    "    vec4 pair = lower ? lower_corners.zwxy : upper_corners;\n"
    "    gl_Position = vec4((right ? pair.zw : pair.xy) * dn_scales.xy - 1.0, 0.0, 1.0);\n"
    "    dn_at = vec2(right ? source.z : source.x, lower ? source.w : source.y);\n"
    "    dn_color = vec4(tint.rgb * tint.a, (state & 16u) != 0u ? 0.0 : tint.a);\n"
    "#if DN_VARIANT == 0\n"
    "    dn_at *= dn_scales.zw;\n"
    "#else\n"
    "    dn_color.rgb *= 1.0 - flash.a;\n"
    "    dn_glow = vec4(flash.rgb * flash.a * tint.a, float(state & 1u));\n"
    "    dn_source = source;\n"
    "    vec2 middle = (source.xy + source.zw) * 0.5;\n"
    "    bool clamps = (state & 4u) != 0u || (DN_VARIANT == 2 && !dn_wraps);\n"
    "    dn_limits = clamps ? vec4(min(source.xy + 0.5, middle), max(source.zw - 0.5, middle))\n"
    "                       : vec4(-1e9, -1e9, 1e9, 1e9);\n"
    "#endif\n"
    "}\n";

static const char fragment_source[] =
    "uniform sampler2D dn_page;\n"
    "uniform vec4 dn_scales;\n"
    "uniform float dn_time;\n"
    "in vec2 dn_at;\n"
    "flat in vec4 dn_color;\n"
    "out vec4 dn_result;\n"
    "#if DN_VARIANT == 0\n"
    "void main() { dn_result = texture(dn_page, dn_at) * dn_color; }\n"
    "#else\n"
    "flat in vec4 dn_glow;\n"
    "flat in vec4 dn_limits;\n"
    "flat in vec4 dn_source;\n"
    "vec4 dn_fetch(vec2 at) {\n"
    "    at = clamp(at, dn_limits.xy, dn_limits.zw);\n"
    "    return texture(dn_page, (dn_glow.a > 0.5 ? floor(at) + 0.5 : at) * dn_scales.zw);\n"
    "}\n"
    "#if DN_VARIANT == 2\n"
    "#define dn_size round(dn_source.zw - dn_source.xy)\n"
    "vec4 dn_sample(vec2 uv) {\n"
    "    vec4 texel = dn_fetch(mix(dn_source.xy, dn_source.zw, uv));\n"
    "    return vec4(texel.rgb / max(texel.a, 1e-6), texel.a);\n"
    "}\n"
    "vec4 shade(vec2 uv);\n"
    "vec4 dn_texel() {\n"
    "    vec2 uv = (dn_at - dn_source.xy) / max(dn_source.zw - dn_source.xy, 1e-3);\n"
    "    vec4 shaded = clamp(shade(uv), 0.0, 1.0);\n"
    "    return vec4(shaded.rgb * shaded.a, shaded.a);\n"
    "}\n"
    "#else\n"
    "vec4 dn_texel() { return dn_fetch(dn_at); }\n"
    "#endif\n"
    "void main() {\n"
    "    vec4 texel = dn_texel();\n"
    "    dn_result = texel * dn_color + vec4(dn_glow.rgb * texel.a, 0.0);\n"
    "}\n"
    "#endif\n"
    "#line 1\n";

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
                                           "#define DN_VARIANT 2\n"};
    const char *pieces[] = {
        gl->es ? "#version 300 es\nprecision highp float;\nprecision highp int;\n"
               : "#version 330 core\n",
        variants[variant],
        kind == GL_VERTEX_SHADER ? vertex_source : fragment_source,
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

static bool is_supported(GLenum type) {
    return type == GL_FLOAT || type == GL_INT || type == GL_BOOL || type == GL_FLOAT_VEC2 ||
           type == GL_FLOAT_VEC3 || type == GL_FLOAT_VEC4;
}

static bool find_uniforms(const dn_gl *gl, dn_program *program, const char *file) {
    GLint count = 0;
    gl->GetProgramiv(program->handle, GL_ACTIVE_UNIFORMS, &count);

    for (GLuint i = 0; i < (GLuint)count; i++) {
        char name[NAME_SIZE] = "";
        GLint length = 0;
        GLenum type = 0;

        gl->GetActiveUniform(program->handle, i, sizeof name, NULL, &length, &type, name);
        if (strncmp(name, "dn_", 3) == 0) {
            continue;
        }

        if (length != 1 || !is_supported(type)) {
            return dn_fail("%s: uniform \"%s\" must be one float, int, bool, vec2, vec3 or vec4",
                           file, name);
        }

        game_uniform found = {dn_id_of(name), gl->GetUniformLocation(program->handle, name), type};
        arrput(program->uniforms, found);
    }

    program->scales = gl->GetUniformLocation(program->handle, "dn_scales");
    program->time = gl->GetUniformLocation(program->handle, "dn_time");
    program->wraps = gl->GetUniformLocation(program->handle, "dn_wraps");
    return true;
}

bool dn_gl_program_rebuild(const dn_gl *gl, dn_program *program) {
    const char *name = program->name;

    gl->DeleteProgram(program->handle);
    arrfree(program->uniforms);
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
        arrfree(program->uniforms);
        dn_free(program->name);
        dn_free(program->source);
        dn_free(program);
    }
}

bool dn_gl_program_has_uniform(const dn_program *program, dn_id name) {
    for (ptrdiff_t i = 0; i < arrlen(program->uniforms); i++) {
        if (program->uniforms[i].name == name) {
            return true;
        }
    }

    return false;
}

static const float *value_of(const dn_uniform *given, dn_id name) {
    static const float zero[4];

    for (int i = 0; i < DN_UNIFORM_LIMIT; i++) {
        if (given[i].name == name) {
            return given[i].value;
        }
    }

    return zero;
}

static void set_uniform(const dn_gl *gl, const game_uniform *uniform, const float *value) {
    const float int_limit = 2e9f;

    switch (uniform->type) {
    case GL_INT:
        gl->Uniform1i(uniform->location, fabsf(*value) < int_limit ? (GLint)*value : 0);
        break;
    case GL_FLOAT_VEC2:
        gl->Uniform2fv(uniform->location, 1, value);
        break;
    case GL_FLOAT_VEC3:
        gl->Uniform3fv(uniform->location, 1, value);
        break;
    case GL_FLOAT_VEC4:
        gl->Uniform4fv(uniform->location, 1, value);
        break;
    default:
        gl->Uniform1f(uniform->location, *value);
    }
}

void dn_gl_program_use(const dn_gl *gl, const dn_program *program, const dn_batch *batch,
                       const dn_page *page) {
    float scales[4] = {2 / (float)batch->target->width, 2 / (float)batch->target->height,
                       1 / (float)page->width, 1 / (float)page->height};

    gl->UseProgram(program->handle);
    gl->Uniform4fv(program->scales, 1, scales);
    gl->Uniform1f(program->time, batch->time);
    gl->Uniform1i(program->wraps, page->repeat);

    for (ptrdiff_t i = 0; i < arrlen(program->uniforms); i++) {
        const game_uniform *uniform = &program->uniforms[i];
        set_uniform(gl, uniform, value_of(batch->uniforms, uniform->name));
    }
}
