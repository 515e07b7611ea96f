#include "render/backends/gl_log.h"

#include "dunlin/log.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"

/* The line that holds the first error, or else the first line. Capitals come first, since AMD's log
 * has a heading that ends in "the following errors:". */
static char *first_error(char *log) {
    char *found = strstr(log, "ERROR");
    found = found ? found : strstr(log, "error");
    found = found ? found : log;

    while (found > log && found[-1] != '\n') {
        found--;
    }

    found[strcspn(found, "\r\n")] = '\0';
    return found;
}

/* Drivers write a place as "0:12(5): ", "0(12) : " or "ERROR: 0:12: ". The first number is that of
 * the piece of source, if they count those. */
bool dn_gl_fail_with_log(const char *name, char *log) {
    char *message = first_error(log);
    char *place = message + strcspn(message, DIGITS);

    if (!*place || (place[1] != ':' && place[1] != '(') || !isdigit((unsigned char)place[2])) {
        return dn_fail("%s: %s", name, message);
    }

    char *rest = NULL;
    long line = strtol(place + 2, &rest, 10);
    return dn_fail("%s:%ld: %s", name, line, rest + strspn(rest, DIGITS "(): "));
}
