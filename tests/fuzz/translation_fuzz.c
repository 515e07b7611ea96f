/* gettext's files. What loads is also looked in, and the input is tried as a phrase. */
#include "fuzz/fuzz.h"

#include "core/array.h"
#include "core/string.h"
#include "translation/messages.h"
#include "translation/translator.h"

FUZZ_TARGET(po) {
    const dn_messages *messages = fuzz_load("translation", "ar.po", data, size);
    char *text = dn_string_format("%.*s", (int)size, size > 0 ? (const char *)data : "");
    char *written = NULL;

    for (int count = 0; messages && count < 200; count += 1 + count / 2) {
        const char *found = dn_messages_find(messages, DN_PLURAL("{count} egg", "eggs", count));

        dn_phrase_write(NULL, DN_PLURAL(found ? found : "", "", 1), &written);
    }

    dn_phrase_write(NULL, DN_PHRASE(text, DN_VERBATIM("name", "[x]"), DN_DECIMAL("n", -1.5, 2)),
                    &written);
    arrfree(written);
    dn_free(text);
}
