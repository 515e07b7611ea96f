/* Finding the uniforms of a game's shader, and giving them a batch's values. */
#include "core/array.h"
#include "dunlin/log.h"
#include "render/backends/gl.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    NAME_SIZE = 256
};

typedef enum number_kind {
    FLOATS, /* which OpenGL also takes for bools */
    INTS,
    MATRIX,
} number_kind;

typedef struct number_type {
    GLenum type;
    number_kind kind;
    int side;
} number_type;

static const number_type number_types[] = {
    {GL_FLOAT, FLOATS, 1},      {GL_FLOAT_VEC2, FLOATS, 2}, {GL_FLOAT_VEC3, FLOATS, 3},
    {GL_FLOAT_VEC4, FLOATS, 4}, {GL_BOOL, FLOATS, 1},       {GL_BOOL_VEC2, FLOATS, 2},
    {GL_BOOL_VEC3, FLOATS, 3},  {GL_BOOL_VEC4, FLOATS, 4},  {GL_INT, INTS, 1},
    {GL_INT_VEC2, INTS, 2},     {GL_INT_VEC3, INTS, 3},     {GL_INT_VEC4, INTS, 4},
    {GL_FLOAT_MAT2, MATRIX, 2}, {GL_FLOAT_MAT3, MATRIX, 3}, {GL_FLOAT_MAT4, MATRIX, 4},
};

typedef struct dn_gl_numbers {
    dn_id name;
    GLint location;
    number_type type;
    GLint length; /* of an array, or 1 */
    size_t count; /* of numbers in all */
} dn_gl_numbers;

/* The members of a dn_texture, which gl_source.c declares. */
typedef struct dn_gl_texture {
    dn_id name;
    GLint page, area, mode;
} dn_gl_texture;

bool dn_gl_uniforms_have(const dn_gl_uniforms *uniforms, dn_id name) {
    bool found = false;

    for (size_t i = 0; i < arrlenu(uniforms->numbers); i++) {
        found |= uniforms->numbers[i].name == name;
    }

    for (size_t i = 0; i < arrlenu(uniforms->textures); i++) {
        found |= uniforms->textures[i].name == name;
    }

    return found;
}

static GLint find_member(const dn_gl *gl, GLuint program, const char *name, const char *member) {
    char path[2 * NAME_SIZE];

    snprintf(path, sizeof path, "%s.%s", name, member);
    return gl->GetUniformLocation(program, path);
}

static void add_texture(const dn_gl *gl, dn_gl_uniforms *uniforms, GLuint program,
                        const char *name) {
    dn_gl_texture found = {dn_id_of(name), find_member(gl, program, name, "dn_page"),
                           find_member(gl, program, name, "dn_area"),
                           find_member(gl, program, name, "dn_mode")};

    if (!dn_gl_uniforms_have(uniforms, found.name)) {
        arrput(uniforms->textures, found);
    }
}

static const number_type *number_type_of(GLenum type) {
    for (size_t i = 0; i < DN_COUNT_OF(number_types); i++) {
        if (number_types[i].type == type) {
            return &number_types[i];
        }
    }

    return NULL;
}

static void add_numbers(dn_gl_uniforms *uniforms, dn_gl_numbers found) {
    int side = found.type.side;

    found.count = (size_t)found.length * (size_t)(found.type.kind == MATRIX ? side * side : side);
    arrput(uniforms->numbers, found);

    if (found.count > arrlenu(uniforms->floats)) {
        arrsetlen(uniforms->floats, found.count);
        arrsetlen(uniforms->ints, found.count);
    }
}

static bool add_uniform(const dn_gl *gl, dn_gl_uniforms *uniforms, GLuint program, GLuint index,
                        const char *file) {
    char name[NAME_SIZE] = "";
    GLint length = 0;
    GLenum type = 0;

    gl->GetActiveUniform(program, index, sizeof name, NULL, &length, &type, name);
    if (strncmp(name, "dn_", 3) == 0) {
        return true;
    }

    char *member = strstr(name, ".dn_");
    if (member) {
        *member = '\0';
        add_texture(gl, uniforms, program, name);
        return true;
    }

    /* An array is listed as its first item. */
    char *last_index = strrchr(name, '[');
    if (last_index && strcmp(last_index, "[0]") == 0) {
        *last_index = '\0';
    }

    if (type == GL_SAMPLER_2D) {
        return dn_fail("%s: textures share pages, so declare \"%s\" as a dn_texture, and read it "
                       "with dn_sample(%s, uv)",
                       file, name, name);
    }

    if (!number_type_of(type)) {
        return dn_fail("%s: uniform \"%s\" must be a float, int or bool, a vector of them, a "
                       "square matrix, a dn_texture, or an array",
                       file, name);
    }

    add_numbers(uniforms, (dn_gl_numbers){.name = dn_id_of(name),
                                          .location = gl->GetUniformLocation(program, name),
                                          .type = *number_type_of(type),
                                          .length = length});
    return true;
}

bool dn_gl_uniforms_find(const dn_gl *gl, dn_gl_uniforms *uniforms, GLuint program,
                         const char *file) {
    GLint count = 0;
    gl->GetProgramiv(program, GL_ACTIVE_UNIFORMS, &count);

    for (GLuint i = 0; i < (GLuint)count; i++) {
        if (!add_uniform(gl, uniforms, program, i, file)) {
            return false;
        }
    }

    return true;
}

void dn_gl_uniforms_free(dn_gl_uniforms *uniforms) {
    arrfree(uniforms->numbers);
    arrfree(uniforms->textures);
    arrfree(uniforms->floats);
    arrfree(uniforms->ints);
}

/* Copies as many as there is room for, and returns how many. */
static size_t take(float *to, size_t room, const float *from, size_t count) {
    count = count < room ? count : room;
    memcpy(to, from, count * sizeof *to);
    return count;
}

/* The material's numbers or else the canvas's, and then zeros. */
static void gather(const dn_gl_numbers *uniform, const dn_batch *batch, float *values) {
    const dn_shader_inputs *inputs = batch->inputs;
    size_t filled = 0;

    for (int i = 0; i < DN_UNIFORM_LIMIT; i++) {
        const dn_uniform *given = &inputs->uniforms[i];

        if (given->name == uniform->name) {
            filled += take(values + filled, uniform->count - filled, given->value,
                           DN_COUNT_OF(given->value));
        }
    }

    for (size_t i = 0; i < inputs->arrays.count && filled == 0; i++) {
        const dn_uniform_array *given = &batch->arrays[inputs->arrays.first + i];

        if (given->name == uniform->name && given->floats.count > 0) {
            filled = take(values, uniform->count, batch->floats + given->floats.first,
                          given->floats.count);
        }
    }

    memset(values + filled, 0, (uniform->count - filled) * sizeof *values);
}

static void set_numbers(const dn_gl *gl, const dn_gl_numbers *uniform, const float *values,
                        GLint *ints) {
    const float int_limit = 2e9f;
    const PFNGLUNIFORM1FVPROC set_floats[] = {gl->Uniform1fv, gl->Uniform2fv, gl->Uniform3fv,
                                              gl->Uniform4fv};
    const PFNGLUNIFORM1IVPROC set_ints[] = {gl->Uniform1iv, gl->Uniform2iv, gl->Uniform3iv,
                                            gl->Uniform4iv};
    const PFNGLUNIFORMMATRIX2FVPROC set_matrices[] = {gl->UniformMatrix2fv, gl->UniformMatrix3fv,
                                                      gl->UniformMatrix4fv};
    int side = uniform->type.side;

    if (uniform->type.kind == FLOATS) {
        set_floats[side - 1](uniform->location, uniform->length, values);
    } else if (uniform->type.kind == MATRIX) {
        set_matrices[side - 2](uniform->location, uniform->length, GL_FALSE, values);
    } else {
        for (size_t i = 0; i < uniform->count; i++) {
            ints[i] = fabsf(values[i]) < int_limit ? (GLint)values[i] : 0;
        }

        set_ints[side - 1](uniform->location, uniform->length, ints);
    }
}

/* One that is not given has no area, and so reads as transparent. */
static void set_texture(const dn_gl *gl, const dn_gl_texture *uniform,
                        const dn_shader_texture *textures) {
    int index = 0;
    while (index < DN_MATERIAL_TEXTURE_LIMIT && textures[index].name != uniform->name) {
        index++;
    }

    if (index == DN_MATERIAL_TEXTURE_LIMIT) {
        gl->Uniform1i(uniform->page, 0);
        gl->Uniform4fv(uniform->area, 1, (float[4]){0});
        return;
    }

    const dn_shader_texture *given = &textures[index];
    const dn_page *page = given->page;
    dn_rect area = given->area;

    gl->Uniform1i(uniform->page, 1 + index);
    gl->Uniform4fv(uniform->area, 1, (float[]){area.x, area.y, area.w, area.h});
    gl->Uniform4fv(
        uniform->mode, 1,
        (float[]){1 / (float)page->width, 1 / (float)page->height, given->linear, page->repeat});
}

void dn_gl_uniforms_set(const dn_gl *gl, const dn_gl_uniforms *uniforms, const dn_batch *batch) {
    for (size_t i = 0; i < arrlenu(uniforms->numbers); i++) {
        gather(&uniforms->numbers[i], batch, uniforms->floats);
        set_numbers(gl, &uniforms->numbers[i], uniforms->floats, uniforms->ints);
    }

    for (size_t i = 0; i < arrlenu(uniforms->textures); i++) {
        set_texture(gl, &uniforms->textures[i], batch->inputs->textures);
    }
}
