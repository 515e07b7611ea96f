/* The part of OpenGL 3.3 and OpenGL ES 3.0 that is used, and the programs that draw quads. */
#ifndef DUNLIN_RENDER_BACKENDS_GL_H
#define DUNLIN_RENDER_BACKENDS_GL_H

#include "render/backend.h"

#include <GL/glcorearb.h>

#define DN_GL_FUNCTIONS(X)                              \
    X(ACTIVETEXTURE, ActiveTexture)                     \
    X(ATTACHSHADER, AttachShader)                       \
    X(BINDBUFFER, BindBuffer)                           \
    X(BINDFRAMEBUFFER, BindFramebuffer)                 \
    X(BINDTEXTURE, BindTexture)                         \
    X(BINDVERTEXARRAY, BindVertexArray)                 \
    X(BLENDEQUATION, BlendEquation)                     \
    X(BLENDFUNCSEPARATE, BlendFuncSeparate)             \
    X(BLITFRAMEBUFFER, BlitFramebuffer)                 \
    X(BUFFERDATA, BufferData)                           \
    X(CHECKFRAMEBUFFERSTATUS, CheckFramebufferStatus)   \
    X(CLEAR, Clear)                                     \
    X(CLEARCOLOR, ClearColor)                           \
    X(COMPILESHADER, CompileShader)                     \
    X(COPYTEXSUBIMAGE2D, CopyTexSubImage2D)             \
    X(CREATEPROGRAM, CreateProgram)                     \
    X(CREATESHADER, CreateShader)                       \
    X(DELETEBUFFERS, DeleteBuffers)                     \
    X(DELETEFRAMEBUFFERS, DeleteFramebuffers)           \
    X(DELETEPROGRAM, DeleteProgram)                     \
    X(DELETESHADER, DeleteShader)                       \
    X(DELETETEXTURES, DeleteTextures)                   \
    X(DELETEVERTEXARRAYS, DeleteVertexArrays)           \
    X(DISABLE, Disable)                                 \
    X(DRAWARRAYSINSTANCED, DrawArraysInstanced)         \
    X(ENABLE, Enable)                                   \
    X(ENABLEVERTEXATTRIBARRAY, EnableVertexAttribArray) \
    X(FRAMEBUFFERTEXTURE2D, FramebufferTexture2D)       \
    X(GENBUFFERS, GenBuffers)                           \
    X(GENFRAMEBUFFERS, GenFramebuffers)                 \
    X(GENTEXTURES, GenTextures)                         \
    X(GENVERTEXARRAYS, GenVertexArrays)                 \
    X(GETACTIVEUNIFORM, GetActiveUniform)               \
    X(GETERROR, GetError)                               \
    X(GETINTEGERV, GetIntegerv)                         \
    X(GETPROGRAMINFOLOG, GetProgramInfoLog)             \
    X(GETPROGRAMIV, GetProgramiv)                       \
    X(GETSHADERINFOLOG, GetShaderInfoLog)               \
    X(GETSHADERIV, GetShaderiv)                         \
    X(GETUNIFORMLOCATION, GetUniformLocation)           \
    X(ISBUFFER, IsBuffer)                               \
    X(LINKPROGRAM, LinkProgram)                         \
    X(PIXELSTOREI, PixelStorei)                         \
    X(READPIXELS, ReadPixels)                           \
    X(SCISSOR, Scissor)                                 \
    X(SHADERSOURCE, ShaderSource)                       \
    X(TEXIMAGE2D, TexImage2D)                           \
    X(TEXPARAMETERI, TexParameteri)                     \
    X(TEXSUBIMAGE2D, TexSubImage2D)                     \
    X(UNIFORM1F, Uniform1f)                             \
    X(UNIFORM1I, Uniform1i)                             \
    X(UNIFORM1FV, Uniform1fv)                           \
    X(UNIFORM1IV, Uniform1iv)                           \
    X(UNIFORM2FV, Uniform2fv)                           \
    X(UNIFORM2IV, Uniform2iv)                           \
    X(UNIFORM3FV, Uniform3fv)                           \
    X(UNIFORM3IV, Uniform3iv)                           \
    X(UNIFORM4FV, Uniform4fv)                           \
    X(UNIFORM4IV, Uniform4iv)                           \
    X(UNIFORMMATRIX2FV, UniformMatrix2fv)               \
    X(UNIFORMMATRIX3FV, UniformMatrix3fv)               \
    X(UNIFORMMATRIX4FV, UniformMatrix4fv)               \
    X(USEPROGRAM, UseProgram)                           \
    X(VERTEXATTRIBDIVISOR, VertexAttribDivisor)         \
    X(VERTEXATTRIBIPOINTER, VertexAttribIPointer)       \
    X(VERTEXATTRIBPOINTER, VertexAttribPointer)         \
    X(VIEWPORT, Viewport)

typedef struct dn_gl {
#define DN_GL_MEMBER(upper, name) PFNGL##upper##PROC name;
    DN_GL_FUNCTIONS(DN_GL_MEMBER)
#undef DN_GL_MEMBER

    bool es;
} dn_gl;

typedef enum dn_gl_variant {
    DN_GL_PLAIN = 0,   /* pictures with one filter, and no clamping or flash: the least work */
    DN_GL_FULL = 1,    /* any quad */
    DN_GL_CUSTOM = 2,  /* the same, through the game's `shade` function */
    DN_GL_FILLS = 3,   /* whole, filled shapes whose corners are square or circular */
    DN_GL_SOLID = 4,   /* pictures and triangles that show no texture */
    DN_GL_ROUNDED = 5, /* fills whose corners all have a radius of half a pixel or more */
    DN_GL_VARIANTS,
} dn_gl_variant;

/* Each is pieces of GLSL that follow a definition of DN_VARIANT. The vertex shader reads a dn_quad
 * as four inputs of four words: three of floats, and one of integers. */
extern const char dn_gl_vertex_source[];
extern const char dn_gl_coverage_source[];
extern const char dn_gl_fragment_source[];
extern const char dn_gl_fill_source[]; /* the whole fragment shader of those two for fills */

/* The uniforms that a game's shader declares. All zero is none. */
typedef struct dn_gl_uniforms {
    struct dn_gl_numbers *numbers;
    struct dn_gl_texture *textures;
    float *floats; /* these two are room for the longest */
    GLint *ints;
} dn_gl_uniforms;

/* Fails, naming `file`, on one that a material could not set. */
bool dn_gl_uniforms_find(const dn_gl *gl, dn_gl_uniforms *uniforms, GLuint program,
                         const char *file);
bool dn_gl_uniforms_have(const dn_gl_uniforms *uniforms, dn_id name);
void dn_gl_uniforms_set(const dn_gl *gl, const dn_gl_uniforms *uniforms, const dn_batch *batch);
void dn_gl_uniforms_free(dn_gl_uniforms *uniforms);

/* Fails with a message that starts with `name`, and the line if it is known. */
dn_program *dn_gl_program_create(const dn_gl *gl, dn_gl_variant variant, const char *name,
                                 const char *source);
void dn_gl_program_destroy(const dn_gl *gl, dn_program *program);

/* Compiles it again, for a context that was lost. */
bool dn_gl_program_rebuild(const dn_gl *gl, dn_program *program);

bool dn_gl_program_has_uniform(const dn_program *program, dn_id name);

/* Selects a program and sets its uniforms, to draw from `page`. That must be bound to unit 0, and
 * the material's textures to those that follow. */
void dn_gl_program_use(const dn_gl *gl, const dn_program *program, const dn_batch *batch,
                       const dn_page *page);

#endif
