/* Reading the log of a shader that did not compile or link, which each driver words its own way. */
#ifndef DUNLIN_RENDER_BACKENDS_GL_LOG_H
#define DUNLIN_RENDER_BACKENDS_GL_LOG_H

#include <stdbool.h>

/* Fails with `name`, the line if it is known, and the log's first error. It cuts `log` short. */
bool dn_gl_fail_with_log(const char *name, char *log);

#endif
