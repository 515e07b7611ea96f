/* The `dunlin` command: finds the tool that is named, and checks its arguments. */
#include "tools.h"

#include "core/refuse.h"
#include "core/suggest.h"

#include <stdio.h>
#include <string.h>

enum {
    EXIT_OK = 0,
    EXIT_FAILED = 1,
    EXIT_WRONG_USAGE = 2
};

static const dn_tool *const tools[] = {
    &dn_tool_check,   &dn_tool_new, &dn_tool_package, &dn_tool_render_map, &dn_tool_run,
    &dn_tool_strings, NULL,
};

/* Operands are gathered at the front of the words that they came from. */
typedef struct arguments {
    char **operands;
    int count;
    const char *value;
    bool help;
} arguments;

static bool asks_for_help(const char *word) {
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

static void print_help(FILE *stream) {
    fprintf(stream, "Usage: dunlin COMMAND [ARGUMENTS]\n\n");

    for (const dn_tool *const *tool = tools; *tool; tool++) {
        fprintf(stream, "  %-12s %s\n", (*tool)->name, (*tool)->summary);
    }

    fprintf(stream, "\n`dunlin COMMAND --help` says more. The exit status is 0 for success, 1 for\n"
                    "failure and 2 for wrong usage.\n");
}

static const dn_tool *find_tool(const char *name) {
    dn_suggestion suggestion = {.word = name};

    for (const dn_tool *const *tool = tools; *tool; tool++) {
        if (strcmp((*tool)->name, name) == 0) {
            return *tool;
        }

        dn_suggest(&suggestion, (*tool)->name);
    }

    dn_fail_unknown("command", &suggestion);
    return NULL;
}

/* Takes "--name value" or "--name=value" from `*word`, and leaves it at the last word used. */
static bool read_option(const dn_tool *tool, char ***word, const char **value) {
    const char *text = **word;
    size_t length = strcspn(text, "=");

    if (!tool->option || strlen(tool->option) != length ||
        strncmp(text, tool->option, length) != 0) {
        return dn_fail("unknown option \"%s\"", text);
    }

    *value = text[length] == '=' ? text + length + 1 : *++*word;
    return (*value && **value) || dn_fail("%s takes a value", tool->option);
}

static bool read_arguments(const dn_tool *tool, char **words, arguments *found) {
    bool has_options = true;
    *found = (arguments){.operands = words};

    for (char **word = words; *word && !found->help; word++) {
        if (!has_options || (*word)[0] != '-') {
            found->operands[found->count++] = *word;
        } else if (strcmp(*word, "--") == 0) {
            has_options = false;
        } else if (asks_for_help(*word)) {
            found->help = true;
        } else if (!read_option(tool, &word, &found->value)) {
            return false;
        }
    }

    return found->help || (found->count >= tool->least && found->count <= tool->most) ||
           dn_fail("%s takes %s", tool->name, tool->operands);
}

static int run(const dn_tool *tool, char **words) {
    arguments found;

    if (!read_arguments(tool, words, &found)) {
        dn_log(DN_LOG_ERROR, "%s; see `dunlin %s --help`", dn_error(), tool->name);
        return EXIT_WRONG_USAGE;
    }

    if (found.help) {
        printf("Usage: dunlin %s %s\n\n%s", tool->name, tool->operands, tool->details);
        return EXIT_OK;
    }

    if (!tool->run(found.operands, found.count, found.value)) {
        dn_log_error();
        return EXIT_FAILED;
    }

    return EXIT_OK;
}

int main(int argc, char **argv) {
    if (argc < 2) {
        print_help(stderr);
        return EXIT_WRONG_USAGE;
    }

    if (asks_for_help(argv[1]) || strcmp(argv[1], "help") == 0) {
        print_help(stdout);
        return EXIT_OK;
    }

    const dn_tool *tool = find_tool(argv[1]);
    if (!tool) {
        dn_log(DN_LOG_ERROR, "%s; `dunlin --help` lists the commands", dn_error());
        return EXIT_WRONG_USAGE;
    }

    return run(tool, argv + 2);
}
