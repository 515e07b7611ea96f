/* Splitting a command line into words, as dunlin/command.h describes. */
#ifndef DUNLIN_EVENT_WORDS_H
#define DUNLIN_EVENT_WORDS_H

#include "dunlin/command.h"

/* All zero is empty. Its storage is reused from line to line. */
typedef struct dn_words {
    char *text;         /* every word, each with its terminator */
    const char **items; /* into `text` */
    int count;
} dn_words;

/* Replaces the words with those of `line`. With `comments`, a word that starts with # ends the
 * line. Fails on an unclosed quote. */
bool dn_words_split(dn_words *words, const char *line, bool comments);

void dn_words_free(dn_words *words);

/* dn_commands_run, for a line that is already split. */
bool dn_commands_run_words(const dn_commands *commands, const char *const *words, int count);

/* Has dn_commands_run_words, and so every command, go through `interceptor`, which may refuse it or
 * pass it on to dn_commands_dispatch. There is at least one word. */
typedef bool dn_interceptor_fn(const char *const *words, int count, void *user);
void dn_commands_intercept(dn_commands *commands, dn_interceptor_fn *interceptor, void *user);
bool dn_commands_dispatch(const dn_commands *commands, const char *const *words, int count);

/* Appends a line that splits back into these words, and its terminator, to an stb_ds array. */
void dn_words_join(char **line, const char *const *words, int count);

/* The name and usage of each command, or of the one that hides it, good until that is removed. Past
 * the last, the name is NULL. */
dn_command_desc dn_commands_at(const dn_commands *commands, size_t index);

/* Appends a space and `word` to an stb_ds array, quoted so that it splits back unchanged. */
void dn_words_quote(char **line, const char *word);

#endif
