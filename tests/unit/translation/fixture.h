/* An app with one empty scene, whose asset folder has the case's translations. */
#ifndef TESTS_UNIT_TRANSLATION_FIXTURE_H
#define TESTS_UNIT_TRANSLATION_FIXTURE_H

#include "unit/app/files.h"

#define ISOLATED(text) "\xe2\x81\xa8" text "\xe2\x81\xa9"

extern dn_app *app;

/* Writes translations/CODE.po, and returns its path. */
const char *write_po(const char *code, const char *text);

/* Starts `app` with that --language, or with none, and returns its scene's UI. */
dn_ui *start_in(const char *language);

const char *said(const dn_phrase *phrase);

#define assert_said(phrase, expected) assert_string_equal(said(phrase), expected)

#endif
