#include "dunlin/command.h"

#include "core/array.h"
#include "core/causes.h"
#include "core/id_chain.h"
#include "core/string.h"
#include "core/suggest.h"
#include "dunlin/id.h"
#include "event/commands.h"
#include "event/words.h"

#include <float.h>
#include <limits.h>
#include <math.h>
#include <string.h>

typedef struct command {
    char *name;
    char *usage;
    int fewest_args, most_args;
    dn_command_fn *run;
    dn_command_target_fn *find_target; /* optional */
    void *user;
    size_t index; /* in the list */
    dn_id_link by_name, by_owner;
} command;

/* In a queue, each line comes after one of these and ends in its terminator. */
typedef struct posting {
    const void *sender;
    bool is_dropped;
} posting;

struct dn_commands {
    command **list;
    dn_id_map by_name, by_owner;
    char *waiting; /* the queue of posted lines */
    char *due;     /* the queue that is being flushed */

    int depth;        /* of the calls to dn_commands_run */
    int posted_depth; /* that at which a flush runs its lines, or zero */

    dn_interceptor_fn *interceptor;
    void *interceptor_user;

    /* Spare storage, which a call takes while it runs, since commands may run commands. */
    char *spare_queue;
    dn_words spare_words;
};

dn_commands *dn_commands_create(void) {
    return dn_alloc(sizeof(dn_commands));
}

static void free_command(command *entry) {
    dn_free(entry->name);
    dn_free(entry->usage);
    dn_free(entry);
}

void dn_commands_destroy(dn_commands *commands) {
    if (!commands) {
        return;
    }

    for (size_t i = 0; i < arrlenu(commands->list); i++) {
        free_command(commands->list[i]);
    }

    arrfree(commands->list);
    dn_id_map_free(&commands->by_name);
    dn_id_map_free(&commands->by_owner);
    arrfree(commands->waiting);
    arrfree(commands->spare_queue);
    dn_words_free(&commands->spare_words);
    dn_free(commands);
}

static void count_arguments(command *entry) {
    int open_brackets = 0;

    for (const char *at = entry->usage; *at; at++) {
        bool starts_word = *at != ' ' && (at == entry->usage || at[-1] == ' ');

        open_brackets += (*at == '[') - (*at == ']');
        entry->most_args += starts_word;
        entry->fewest_args += starts_word && open_brackets == 0;
    }

    if (strstr(entry->usage, "...")) {
        entry->most_args = INT_MAX;
    }
}

/* Never zero, although NULL is an owner. */
static uint64_t key_of_owner(const void *owner) {
    return owner ? (uintptr_t)owner : UINT64_MAX;
}

bool dn_commands_add(dn_commands *commands, const dn_command_desc *desc) {
    if (DN_REFUSED_NULL(commands) || DN_REFUSED_NULL(desc) || DN_REFUSED_NULL(desc->run) ||
        DN_REFUSED_NULL(desc->name)) {
        return false;
    }

    if (!*desc->name || strpbrk(desc->name, " \t\r\n\"")) {
        return DN_REFUSE("the name \"%s\" is not one word", desc->name);
    }

    command *entry = dn_alloc(sizeof *entry);
    *entry = (command){
        .name = dn_string_copy(desc->name),
        .usage = dn_string_copy(desc->usage ? desc->usage : ""),
        .run = desc->run,
        .user = desc->user,
        .index = arrlenu(commands->list),
    };

    count_arguments(entry);
    arrput(commands->list, entry);
    dn_id_chain_add(&commands->by_name, dn_id_hash(entry->name), &entry->by_name, entry);
    dn_id_chain_add(&commands->by_owner, key_of_owner(desc->owner), &entry->by_owner, entry);
    return true;
}

void dn_commands_add_setter(dn_commands *commands, const dn_command_desc *desc,
                            dn_command_target_fn *find_target) {
    if (dn_commands_add(commands, desc)) {
        arrlast(commands->list)->find_target = find_target;
    }
}

void dn_commands_remove(dn_commands *commands, const void *owner) {
    command *entry;

    while (commands && (entry = dn_id_chain_newest(&commands->by_owner, key_of_owner(owner)))) {
        dn_id_chain_remove(&commands->by_name, &entry->by_name);
        dn_id_chain_remove(&commands->by_owner, &entry->by_owner);
        arrlast(commands->list)->index = entry->index;
        arrdelswap(commands->list, entry->index);
        free_command(entry);
    }
}

dn_command_desc dn_commands_at(const dn_commands *commands, size_t index) {
    if (index >= arrlenu(commands->list)) {
        return (dn_command_desc){0};
    }

    const command *entry =
        dn_id_chain_newest(&commands->by_name, commands->list[index]->by_name.key);
    return (dn_command_desc){.name = entry->name, .usage = entry->usage};
}

static const command *command_named(const dn_commands *commands, const char *name) {
    const command *found = dn_id_chain_newest(&commands->by_name, dn_id_hash(name));
    return found && strcmp(found->name, name) == 0 ? found : NULL;
}

static const command *find_command(const dn_commands *commands, const char *name) {
    const command *found = command_named(commands, name);
    if (found) {
        return found;
    }

    dn_suggestion suggestion = {.word = name};
    for (size_t i = arrlenu(commands->list); i-- > 0;) {
        dn_suggest(&suggestion, commands->list[i]->name);
    }

    dn_fail_unknown("command", &suggestion);
    return NULL;
}

void dn_commands_intercept(dn_commands *commands, dn_interceptor_fn *interceptor, void *user) {
    commands->interceptor = interceptor;
    commands->interceptor_user = user;
}

bool dn_commands_run_words(const dn_commands *commands, const char *const *words, int count) {
    if (count == 0) {
        return dn_fail("the command line is empty");
    }

    return commands->interceptor ? commands->interceptor(words, count, commands->interceptor_user)
                                 : dn_commands_dispatch(commands, words, count);
}

bool dn_commands_dispatch(const dn_commands *commands, const char *const *words, int count) {
    const command *entry = find_command(commands, words[0]);
    if (!entry) {
        return false;
    }

    dn_command_call call = {words[0], count - 1, words + 1, entry->user};
    if (call.count < entry->fewest_args || call.count > entry->most_args) {
        return dn_fail("%s: expected %s, found %d argument%s", call.name,
                       *entry->usage ? entry->usage : "no arguments", call.count,
                       call.count == 1 ? "" : "s");
    }

    /* In case it fails without saying why. */
    dn_fail("failed");
    return entry->run(&call) || dn_fail_in("%s", call.name);
}

static dn_words take_words(dn_commands *commands) {
    dn_words words = commands->spare_words;

    commands->spare_words = (dn_words){0};
    return words;
}

static void return_words(dn_commands *commands, dn_words words) {
    dn_words_free(&commands->spare_words);
    commands->spare_words = words;
}

bool dn_commands_run(dn_commands *commands, const char *line) {
    if (DN_REFUSED_NULL(commands) || DN_REFUSED_NULL(line)) {
        return false;
    }

    dn_words words = take_words(commands);
    commands->depth++;
    bool succeeded = dn_words_split(&words, line, false) &&
                     dn_commands_run_words(commands, words.items, words.count);

    commands->depth--;
    return_words(commands, words);
    return succeeded;
}

static posting posting_at(const char *queue, size_t start) {
    posting found;

    memcpy(&found, queue + start, sizeof found);
    return found;
}

static const char *line_at(const char *queue, size_t start) {
    return queue + start + sizeof(posting);
}

static size_t next_start(const char *queue, size_t start) {
    return start + sizeof(posting) + strlen(line_at(queue, start)) + 1;
}

bool dn_commands_post(dn_commands *commands, const char *line, const char *value) {
    if (DN_REFUSED_NULL(commands) || DN_REFUSED_NULL(line)) {
        return false;
    }

    /* An open quote would take in the value, and no name would let the value be the name. */
    if (DN_REFUSED(!dn_words_split(&commands->spare_words, line, false),
                   "the line has an unclosed quote: %s", line) ||
        DN_REFUSED(commands->spare_words.count == 0, "the line is empty")) {
        return false;
    }

    memset(arraddnptr(commands->waiting, sizeof(posting)), 0, sizeof(posting));

    for (const char *at = line; *at; at++) {
        arrput(commands->waiting, *at);
    }

    if (value) {
        dn_words_quote(&commands->waiting, value);
    }

    arrput(commands->waiting, '\0');
    return true;
}

bool dn_commands_post_from(dn_commands *commands, const void *sender, const char *line,
                           const char *value) {
    size_t start = dn_commands_mark(commands);
    if (!dn_commands_post(commands, line, value)) {
        return false;
    }

    memcpy(commands->waiting + start, &(posting){.sender = sender}, sizeof(posting));
    return true;
}

static void drop_in(char *queue, const void *sender) {
    for (size_t start = 0; start < arrlenu(queue); start = next_start(queue, start)) {
        if (posting_at(queue, start).sender == sender) {
            memcpy(queue + start, &(posting){.is_dropped = true}, sizeof(posting));
        }
    }
}

void dn_commands_drop_from(dn_commands *commands, const void *sender) {
    drop_in(commands->waiting, sender);
    drop_in(commands->due, sender);
}

bool dn_commands_is_running_posted(const dn_commands *commands) {
    return commands->depth > 0 && commands->depth == commands->posted_depth;
}

size_t dn_commands_mark(const dn_commands *commands) {
    return arrlenu(commands->waiting);
}

void dn_commands_drop_since(dn_commands *commands, size_t mark) {
    if (mark < arrlenu(commands->waiting)) {
        arrsetlen(commands->waiting, mark);
    }
}

bool dn_commands_is_waiting(const dn_commands *commands, const char *line) {
    const char *queue = commands->waiting;
    size_t length = strlen(line);

    for (size_t start = 0; start < arrlenu(queue); start = next_start(queue, start)) {
        const char *waiting = line_at(queue, start);

        if (!posting_at(queue, start).is_dropped && strncmp(waiting, line, length) == 0 &&
            waiting[length] == ' ') {
            return true;
        }
    }

    return false;
}

bool dn_commands_find_target(dn_commands *commands, const char *line, dn_command_target *target) {
    dn_words *words = &commands->spare_words;
    if (!dn_words_split(words, line, false) || words->count != 2) {
        return false;
    }

    const command *entry = command_named(commands, words->items[0]);
    return entry && entry->find_target && entry->find_target(words->items[1], entry->user, target);
}

bool dn_commands_flush(dn_commands *commands) {
    if (!commands) {
        return DN_REFUSE("the commands are NULL");
    }

    char *due = commands->waiting;
    commands->waiting = commands->spare_queue;
    commands->spare_queue = NULL;

    int outer_depth = commands->posted_depth;
    char *outer_due = commands->due;
    commands->posted_depth = commands->depth + 1;
    commands->due = due;

    bool all_succeeded = true;
    for (size_t start = 0; start < arrlenu(due); start = next_start(due, start)) {
        if (!posting_at(due, start).is_dropped && !dn_commands_run(commands, line_at(due, start))) {
            dn_log_error();
            all_succeeded = false;
        }
    }

    commands->posted_depth = outer_depth;
    commands->due = outer_due;
    arrclear(due);
    arrfree(commands->spare_queue);
    commands->spare_queue = due;
    return all_succeeded;
}

static bool has_argument(const dn_command_call *call, int index) {
    return (index >= 0 && index < call->count) || dn_fail("argument %d is missing", index + 1);
}

bool dn_command_int(const dn_command_call *call, int index, int *value) {
    int64_t number;

    if (!has_argument(call, index) || !dn_string_to_int(call->args[index], &number)) {
        return false;
    }

    if (number < INT_MIN || number > INT_MAX) {
        return dn_fail("%s is too large", call->args[index]);
    }

    *value = (int)number;
    return true;
}

bool dn_command_float(const dn_command_call *call, int index, float *value) {
    double number;

    if (!has_argument(call, index) || !dn_string_to_double(call->args[index], &number)) {
        return false;
    }

    if (fabs(number) > FLT_MAX) {
        return dn_fail("%s is too large", call->args[index]);
    }

    *value = (float)number;
    return true;
}
