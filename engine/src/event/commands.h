/* The event module has the two ways in which parts of a game talk without knowing each other.
 *
 * An event is a described value that says what has happened. A bus (bus.c) takes it to whoever
 * listens for its type, at once or at the next flush. A command is a line of text, such as
 * "push pause", that asks for something to happen: words.c splits it, and command.c finds its
 * function by the first word. Buttons, scripts and the console all act on play through commands,
 * which wait for the start of a tick and so can be recorded.
 *
 * This header has what the owner of a set of commands does with it. */
#ifndef DUNLIN_EVENT_COMMANDS_H
#define DUNLIN_EVENT_COMMANDS_H

#include "dunlin/command.h"
#include "dunlin/type.h"

dn_commands *dn_commands_create(void);
void dn_commands_destroy(dn_commands *commands);

/* Runs the queued lines in order, logs those that fail, and returns whether all succeeded. Lines
 * posted meanwhile wait for the next flush. The app flushes at the start of each tick. */
bool dn_commands_flush(dn_commands *commands);

/* Whether the command that is running was queued, so that no caller waits for its result. */
bool dn_commands_is_running_posted(const dn_commands *commands);

/* Marks the end of the queue, and drops the lines posted since a mark. No flush may come between.
 */
size_t dn_commands_mark(const dn_commands *commands);
void dn_commands_drop_since(dn_commands *commands, size_t mark);

/* As dn_commands_post, for a sender whose lines can be taken back until they run. */
bool dn_commands_post_from(dn_commands *commands, const void *sender, const char *line,
                           const char *value);
void dn_commands_drop_from(dn_commands *commands, const void *sender);

/* Whether `line` is queued, with a value. */
bool dn_commands_is_waiting(const dn_commands *commands, const char *line);

/* The value that a command sets. It lasts as long as the commands do. */
typedef struct dn_command_target {
    dn_field field;
    const void *value;
} dn_command_target;

typedef bool dn_command_target_fn(const char *name, void *user, dn_command_target *target);

/* Adds a command that takes NAME VALUE, with the function that finds what a NAME stands for. */
void dn_commands_add_setter(dn_commands *commands, const dn_command_desc *desc,
                            dn_command_target_fn *find_target);

/* Whether `line` is such a command and a name that it knows, as in "setting fullscreen". */
bool dn_commands_find_target(dn_commands *commands, const char *line, dn_command_target *target);

#endif
