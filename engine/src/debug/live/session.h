/* New code for a running game. Under `dunlin run`, a game is a shared object with its ordinary
 * `main`, and the engine is in a host program that loads it.
 *
 * The engine holds pointers of many kinds into a game, so none is patched. Instead the game ends as
 * it always does, its `main` returns, and the new code's `main` runs. Only the app stays, with its
 * window, its sound and the assets that know nothing of the game. Play crosses over as a save does.
 *
 *     host.c         the program: it hears of new code, and runs each `main` in turn
 *     code.c         loading a shared object, and finding its `main` and its types
 *     handover.c     what is taken from the old game, let go of, and given to the new
 *     checkpoint.c   the stack and the app's state as bytes
 *     backtrace.c    saying where the game crashed
 *
 * `dunlin run` (engine/tools/run.c) watches and builds the sources, and outlives a crash. It starts
 * the host as `HOST SESSION GAME FLAGS...`, where GAME stands for argv[0], and the two speak
 * through these files in the folder SESSION. */
#ifndef DUNLIN_DEBUG_LIVE_SESSION_H
#define DUNLIN_DEBUG_LIVE_SESSION_H

/* Replaced after each build. Its first line is the file in that folder with the latest code that
 * compiled, which has a new name each time. Any more lines are a notice for the screen. */
#define DN_SESSION_NEWS "news"

/* The game as it was before the latest reload. A host that finds one starts from it, and one that
 * ends in good order deletes it. */
#define DN_SESSION_CHECKPOINT "checkpoint"

/* Touched a few times a second for as long as frames end, and as soon as news has been read. */
#define DN_SESSION_PULSE "pulse"

int dn_live_main(int argc, char **argv);

#endif
