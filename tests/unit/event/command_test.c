#include "support/test.h"

#include "dunlin/command.h"
#include "event/commands.h"

#include <stdio.h>
#include <string.h>

static char calls[256];

static bool record(const dn_command_call *call) {
    size_t length = strlen(calls);
    length += snprintf(calls + length, sizeof calls - length, "%s", (const char *)call->user);

    for (int i = 0; i < call->count; i++) {
        length += snprintf(calls + length, sizeof calls - length, "<%s>", call->args[i]);
    }

    return true;
}

static void assert_calls(const char *expected) {
    assert_string_equal(calls, expected);
    calls[0] = '\0';
}

static dn_commands *commands_with_say(const char *usage) {
    dn_commands *commands = dn_commands_create();

    assert_true(dn_commands_add(commands, &(dn_command_desc){"say", record, usage, "say", NULL}));
    return commands;
}

TEST(a_line_splits_at_spaces_outside_quotes) {
    dn_commands *commands = commands_with_say("[WORD]...");

    assert_true(dn_commands_run(commands, "  say a\t\"b c\" k=\"\\\"\\\\\" \"\" #1 d\\e"));
    assert_calls("say<a><b c><k=\"\\><><#1><d\\e>");
    assert_false(dn_commands_run(commands, "say \"a"));
    assert_error("a quote is not closed");
    dn_commands_destroy(commands);
}

TEST(a_posted_value_is_always_one_argument) {
    dn_commands *commands = commands_with_say("[WORD]...");

    assert_true(dn_commands_post(commands, "say a", "\" quit \\\n%s\\"));
    assert_true(dn_commands_post(commands, "say", ""));
    assert_false(dn_commands_post(commands, " ", "say"));
    assert_false(dn_commands_post(commands, "say \"", "x"));
    assert_int_equal(test_count_logged("dn_commands_post: "), 2);
    assert_calls("");

    assert_true(dn_commands_flush(commands));
    assert_calls("say<a><\" quit \\\n%s\\>say<>");
    dn_commands_destroy(commands);
}

TEST(the_usage_sets_the_number_of_arguments) {
    dn_commands *commands = commands_with_say("WHAT [TO]");

    assert_false(dn_commands_run(commands, "say"));
    assert_error("say: expected WHAT [TO], found 0 arguments");
    assert_false(dn_commands_run(commands, "say a b c"));
    assert_false(dn_commands_run(commands, "sya a"));
    assert_error("unknown command \"sya\" (the nearest is \"say\")");
    assert_true(dn_commands_run(commands, "say a") && dn_commands_run(commands, "say a b"));
    assert_calls("say<a>say<a><b>");
    dn_commands_destroy(commands);
}

TEST(all_the_words_in_one_pair_of_brackets_are_optional) {
    dn_commands *commands = commands_with_say("WHAT [X Y]");

    assert_true(dn_commands_run(commands, "say a") && dn_commands_run(commands, "say a 1 2"));
    assert_false(dn_commands_run(commands, "say"));
    assert_calls("say<a>say<a><1><2>");
    dn_commands_destroy(commands);
}

TEST(a_later_command_hides_an_earlier_until_it_is_removed) {
    dn_commands *commands = commands_with_say(NULL);

    dn_commands_add(commands, &(dn_command_desc){"say", record, NULL, "new", calls});
    dn_commands_run(commands, "say");
    dn_commands_remove(commands, calls);
    dn_commands_run(commands, "say");

    assert_calls("newsay");
    dn_commands_destroy(commands);
}

static bool run_others(const dn_command_call *call) {
    dn_commands_run(call->user, "say now and at some length, to move any shared storage");
    return dn_commands_post(call->user, "say", call->args[0]);
}

TEST(commands_can_run_and_post_others) {
    dn_commands *commands = commands_with_say("[WORD]...");
    dn_commands_add(commands, &(dn_command_desc){"outer", run_others, "WORD", commands, NULL});

    dn_commands_post(commands, "nothing", NULL);
    dn_commands_post(commands, "outer later", NULL);
    assert_false(dn_commands_flush(commands));
    assert_logged_once("unknown command \"nothing\"");
    assert_null(strstr(calls, "later"));

    calls[0] = '\0';
    assert_true(dn_commands_flush(commands));
    assert_calls("say<later>");
    dn_commands_destroy(commands);
}

TEST(arguments_read_as_numbers) {
    dn_command_call call = {.count = 3, .args = (const char *[]){"-3", "0.25", "3000000000"}};
    int whole = 0;
    float real = 0;

    assert_true(dn_command_int(&call, 0, &whole) && whole == -3);
    assert_true(dn_command_float(&call, 1, &real) && real == 0.25f);
    assert_false(dn_command_int(&call, 1, &whole));
    assert_false(dn_command_int(&call, 2, &whole));
    assert_false(dn_command_float(&call, 3, &real));
    assert_error("argument 4 is missing");
}

TEST(the_newest_of_a_name_runs_whichever_owners_have_gone) {
    static char *const owners[] = {"a", "b", "c", "d"};
    dn_commands *commands = commands_with_say(NULL);

    for (int i = 0; i < 4; i++) {
        dn_commands_add(commands, &(dn_command_desc){"say", record, NULL, owners[i], owners[i]});
    }

    static const int going[] = {1, 3, 0, 2};
    static const char *const newest[] = {"d", "c", "c", "say"};

    for (int i = 0; i < 4; i++) {
        dn_commands_remove(commands, owners[going[i]]);
        assert_true(dn_commands_run(commands, "say"));
        assert_calls(newest[i]);
    }

    dn_commands_remove(commands, NULL);
    assert_false(dn_commands_run(commands, "say"));
    dn_commands_destroy(commands);
}
