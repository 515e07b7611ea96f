/* What stands in for standard error in a program that has no console of its own, as a packaged one
 * on Windows: a log in the user folder, and a message box. In other programs these do nothing. */
#ifndef DUNLIN_APP_REPORT_H
#define DUNLIN_APP_REPORT_H

#include "app/flags.h"

/* Copies the log to log.txt from here on, if the run has a user folder. */
void dn_report_open_log(const dn_flags *flags, const char *game);

/* Each shows a message box, if a player is there to close it. The second's cause is dn_error. */
void dn_report_failed_start(const dn_flags *flags, const char *game, const char *cause);
void dn_report_wrong_flags(const char *game, int argc, char **argv);

#endif
