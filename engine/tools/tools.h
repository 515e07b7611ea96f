/* The commands of `dunlin`. Each is a file here, and a row of the table in main.c. */
#ifndef DUNLIN_TOOLS_TOOLS_H
#define DUNLIN_TOOLS_TOOLS_H

#include "core/path.h"

typedef struct dn_tool {
    const char *name;
    const char *operands; /* as the usage line shows them */
    const char *summary;
    const char *details; /* for its own --help; ends in a newline */
    int least, most;     /* operands */
    const char *option;  /* one that it takes with a value, such as "--assets"; may be NULL */

    /* `value` is the option's, or NULL. It fails through dn_fail, and main reports that. */
    bool (*run)(char **operands, int count, const char *value);
} dn_tool;

extern const dn_tool dn_tool_check;
extern const dn_tool dn_tool_new;
extern const dn_tool dn_tool_package;
extern const dn_tool dn_tool_render_map;
extern const dn_tool dn_tool_run;
extern const dn_tool dn_tool_strings;

/* The path of a file or folder of the engine's sources. Fails if it is not there. */
bool dn_tool_find_source(const char *name, char path[DN_PATH_SIZE]);

#endif
