/* The scene stack: arguments going in, a result coming back, and each kind of transition. */
#include <dunlin/dunlin.h>

typedef struct Question {
    char text[64];
} Question;
DN_TYPE_DEFINE(Question, DN_FIELDS(DN_FIELD(Question, text)));

typedef struct Answer {
    bool yes;
} Answer;
DN_TYPE_DEFINE(Answer, DN_FIELDS(DN_FIELD(Answer, yes)));

static bool ask(const dn_command_call *call) {
    int transition;
    if (!dn_command_int(call, 0, &transition)) {
        return false;
    }

    dn_change_desc change = {
        .value = DN_VALUE(Question, {"Is the tide in?"}),
        .transition = (dn_transition)transition,
        .transition_seconds = DN_SOME(0.6f),
    };
    return dn_scene_push(call->user, "question", &change);
}

static bool enter_menu(dn_scene *scene) {
    dn_ui *ui = scene->ui;
    dn_node menu = dn_ui_panel(ui, NULL);

    dn_ui_label(ui, &(dn_node_desc){.parent = menu, .id = "answer", .text = "No answer yet"});
    dn_ui_button(ui, &(dn_node_desc){.parent = menu,
                                     .id = "fade",
                                     .text = "Ask, with a fade",
                                     .command = "ask 2",
                                     .focused = true});
    dn_ui_button(ui,
                 &(dn_node_desc){.parent = menu, .text = "With a cross-fade", .command = "ask 3"});
    dn_ui_button(
        ui,
        &(dn_node_desc){.parent = menu, .id = "slide", .text = "With a slide", .command = "ask 4"});

    return dn_scene_add_command(scene, "ask", "TRANSITION", ask);
}

static void resume_menu(dn_scene *scene) {
    const Answer *answer = DN_RESULT(scene, Answer);

    if (answer) {
        dn_ui_set_text(scene->ui, dn_ui_find(scene->ui, "answer"), answer->yes ? "Yes" : "No");
    }
}

static bool reply(const dn_command_call *call) {
    Answer answer = {call->args[0][0] == 'y'};
    return dn_scene_pop(call->user, &(dn_change_desc){.value = DN_VALUE(Answer, answer)});
}

static bool enter_question(dn_scene *scene) {
    const Question *question = scene->args;
    dn_ui *ui = scene->ui;
    dn_node box = dn_ui_panel(ui, NULL);

    dn_ui_label(ui, &(dn_node_desc){.parent = box, .text = question->text, .style = "heading"});
    dn_ui_button(
        ui,
        &(dn_node_desc){
            .parent = box, .id = "yes", .text = "Yes", .command = "reply yes", .focused = true});
    dn_ui_button(ui,
                 &(dn_node_desc){.parent = box, .id = "no", .text = "No", .command = "reply no"});
    dn_ui_set_back(ui, "pop");

    return dn_scene_add_command(scene, "reply", "yes|no", reply);
}

int main(int argc, char **argv) {
    dn_scene_desc menu = {
        .name = "menu", .enter = enter_menu, .resume = resume_menu, .background = dn_rgb(0x27a0b4)};
    dn_scene_desc question = {
        .name = "question",
        .enter = enter_question,
        .args = DN_TYPE(Question),
        .background = dn_rgb(0xf5d9a0),
        .transition = DN_TRANSITION_CROSS_FADE,
    };

    return dn_main(&(dn_app_desc){.name = "Scenes", .scenes = {&menu, &question}}, argc, argv);
}
