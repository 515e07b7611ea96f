/* A game whose name no folder can have, whose window no display can hold, and whose main SDL.h
 * would like to rename. It names no icon, and keeps its log from standard error. */
#include <SDL.h>
#include <dunlin/dunlin.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

static void discard(const dn_log_entry *entry) {
    (void)entry;
}

/* Wine tells no other process what a window's icon is. */
static void greet(dn_scene *scene) {
    HINSTANCE program = GetModuleHandleA(NULL);
    WNDCLASSA kind;
    bool has_icon = GetClassInfoA(program, "SDL_app", &kind) && kind.hIcon &&
                    kind.hIcon == LoadIconA(program, MAKEINTRESOURCEA(1));

    (void)scene;
    dn_log(DN_LOG_WARNING, "ahoy%s", has_icon ? " from a window with the program's icon" : "");
}

int main(int argc, char **argv) {
    const dn_scene_desc bay = {.name = "bay", .draw = greet};
    const dn_app_desc game = {
        .name = "Aux. Why?.", .scenes = {&bay}, .width = 3000, .height = 3000};

    dn_log_set_hook(discard, NULL);
    return dn_main(&game, argc, argv);
}
