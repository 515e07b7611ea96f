/* Writes the adventure's pictures and maps into the current folder. */
#include "makers.h"

int main(void) {
    make_people();
    make_things();
    make_props();
    make_maps();
    return 0;
}
