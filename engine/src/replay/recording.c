#include "replay/recording.h"

#include "core/array.h"
#include "core/string.h"
#include "data/disk.h"
#include "data/file.h"
#include "dunlin/log.h"
#include "replay/driver.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum {
    ASSETS_NAMED = 5,
    LONGEST_VERSION = 9
};

typedef struct text_line {
    const char *start;
    size_t length; /* without spaces at its end */
    bool is_whole; /* it has its newline */
} text_line;

/* The state of the pass that checks a file. */
typedef struct survey {
    dn_recording *recording;
    char *scratch;
    uint64_t line_number, summed_lines;
    uLong sum;
    bool has_seed, has_end;
} survey;

static bool is_blank(char c) {
    return c == ' ' || c == '\t' || c == '\r';
}

static text_line take_line(const char **at, const char *end) {
    const char *newline = memchr(*at, '\n', (size_t)(end - *at));
    text_line line = {*at, (size_t)((newline ? newline : end) - *at), newline != NULL};

    while (line.length > 0 && is_blank(line.start[line.length - 1])) {
        line.length--;
    }

    *at = newline ? newline + 1 : end;
    return line;
}

static bool is_remark(text_line line) {
    return line.length == 0 || line.start[0] == '#';
}

static void add_to_sum(survey *state, text_line line) {
    state->sum = crc32(state->sum, (const Bytef *)line.start, (uInt)line.length);
    state->sum = crc32(state->sum, (const Bytef *)"\n", 1);
}

bool dn_recording_is_signed(const char *text) {
    static const char start[] = DN_RECORDING_SIGNATURE " ";
    return strncmp(text, start, strlen(start)) == 0;
}

static bool check_signature(text_line line, long *version) {
    if (!dn_recording_is_signed(line.start)) {
        return dn_fail("is not a recording: it does not start with \"" DN_RECORDING_SIGNATURE "\"");
    }

    const char *number = line.start + sizeof DN_RECORDING_SIGNATURE;
    size_t digits = strspn(number, "0123456789");
    if (digits > LONGEST_VERSION || number + digits != line.start + line.length ||
        number[0] == '0') {
        return dn_fail("the recording is damaged: it has no version");
    }

    *version = strtol(number, NULL, 10);
    return *version <= DN_RECORDING_VERSION ||
           dn_fail("the recording is of version %ld, which is newer than this game's %d", *version,
                   DN_RECORDING_VERSION);
}

static bool keep_once(char **kept, const char *text) {
    if (*kept) {
        return dn_fail("a line of this kind came before");
    }

    *kept = dn_string_copy(text);
    return true;
}

static bool take_check(survey *state, const dn_record *record) {
    dn_recording *recording = state->recording;

    if (record->digits != DN_CHECKSUM || record->hash != state->sum ||
        record->whole[0] != recording->ticks) {
        return dn_fail("the checksum of lines %llu to %llu is wrong",
                       (unsigned long long)state->summed_lines + 1,
                       (unsigned long long)state->line_number);
    }

    state->summed_lines = state->line_number;
    recording->summed_ticks = recording->ticks;
    recording->is_finished = state->has_end;
    return true;
}

static bool check_asset(const dn_record *record) {
    char path[DN_PATH_SIZE];

    return (record->digits == DN_WHOLE_HASH && dn_path_normalize(record->text, path) &&
            dn_path_within("", path)) ||
           dn_fail("expected a hash, and a path inside the asset folder");
}

static bool is_screen_side(float side) {
    return side > 0 && side <= DN_TEXTURE_SIDE_LIMIT * 16;
}

static bool take_record(survey *state, const dn_record *record) {
    dn_recording *recording = state->recording;

    switch (record->kind) {
    case DN_RECORD_GAME:
        return keep_once(&recording->game, record->text);
    case DN_RECORD_ENGINE:
        return keep_once(&recording->engine, record->text);
    case DN_RECORD_SCENE:
        return keep_once(&recording->scene, record->text);
    case DN_RECORD_STOPPED:
        return keep_once(&recording->why_stopped, record->text);
    case DN_RECORD_RATE:
        recording->rate = record->whole[0];
        return true;
    case DN_RECORD_SEED:
        recording->seed = record->whole[0];
        state->has_seed = true;
        return true;
    case DN_RECORD_ARG:
        arrput(recording->args, dn_string_copy(record->text));
        return arrlen(recording->args) <= DN_SCENE_ARG_LIMIT ||
               dn_fail("there are more than the limit of %d arguments", DN_SCENE_ARG_LIMIT);
    case DN_RECORD_SAVES:
        recording->has_saves = true;
        return true;
    case DN_RECORD_ASSET:
        return check_asset(record);
    case DN_RECORD_CHECK:
        return take_check(state, record);
    case DN_RECORD_SCREEN:
        return (is_screen_side(record->real[0]) && is_screen_side(record->real[1])) ||
               dn_fail("no screen has that size");
    case DN_RECORD_DROP:
        return strchr(record->text, '/') || dn_fail("expected a slash after the file's name");
    case DN_RECORD_LOADING:
        return record->whole[1] < record->whole[2] || dn_fail("the load is not under way");
    case DN_RECORD_TICK:
    case DN_RECORD_END:
        recording->ticks += record->kind == DN_RECORD_TICK;
        state->has_end = record->kind == DN_RECORD_END;
        return record->digits == 0 || record->digits == DN_SHORT_HASH ||
               record->digits == DN_WHOLE_HASH || dn_fail("expected a hash of 4 or 16 digits");
    default:
        return true;
    }
}

static bool take_whole_line(survey *state, text_line line) {
    dn_record record;
    if (!dn_record_parse(line.start, line.length, &record, &state->scratch)) {
        return false;
    }

    if (dn_record_first_version(record.kind) > state->recording->version) {
        return dn_fail("version %ld has no line of this kind", state->recording->version);
    }

    if (state->recording->is_finished || (state->has_end && record.kind != DN_RECORD_CHECK)) {
        return dn_fail("there is more after the end");
    }

    bool taken = take_record(state, &record);
    add_to_sum(state, line);
    return taken;
}

/* A crash can cut the last line short, so that is dropped, unless it proves itself whole. */
static void take_cut_line(survey *state, text_line line) {
    dn_record record;

    if (dn_record_parse(line.start, line.length, &record, &state->scratch) &&
        record.kind == DN_RECORD_CHECK) {
        take_check(state, &record);
    }

    state->recording->end = line.start;
}

static bool check_lines(survey *state, const char *path) {
    dn_recording *recording = state->recording;

    for (const char *at = recording->first; at < recording->end;) {
        text_line line = take_line(&at, recording->end);
        state->line_number++;

        if (!line.is_whole) {
            take_cut_line(state, line);
        } else if (!is_remark(line) && !take_whole_line(state, line)) {
            return dn_fail_in("%s:%llu: the recording is damaged", path,
                              (unsigned long long)state->line_number);
        }
    }

    return (state->summed_lines > 0 && recording->game && recording->rate > 0 && state->has_seed) ||
           dn_fail("%s: the recording is damaged: its opening lines are not all there", path);
}

bool dn_recording_load(dn_recording *recording, const char *path) {
    size_t size;

    *recording = (dn_recording){.text = (char *)dn_file_read(path, &size)};
    if (!recording->text) {
        return false;
    }

    /* A crash can leave zero bytes in the last line, so those are for each line to judge. */
    if (!dn_file_as_text(recording->text, &(size_t){strlen(recording->text)})) {
        return dn_fail_in("%s", path);
    }

    recording->first = recording->text + dn_file_mark_size(recording->text, size);
    recording->end = recording->text + size;

    survey state = {.recording = recording, .line_number = 1};
    text_line signature = take_line(&recording->first, recording->end);
    if (!check_signature(signature, &recording->version)) {
        return dn_fail_in("%s", path);
    }

    add_to_sum(&state, signature);

    bool is_sound = check_lines(&state, path);
    arrfree(state.scratch);
    return is_sound;
}

void dn_recording_free(dn_recording *recording) {
    for (size_t i = 0; i < arrlenu(recording->args); i++) {
        dn_free(recording->args[i]);
    }

    arrfree(recording->args);
    dn_free(recording->text);
    dn_free(recording->game);
    dn_free(recording->engine);
    dn_free(recording->scene);
    dn_free(recording->why_stopped);
}

dn_record_reader dn_recording_reader(const dn_recording *recording) {
    return (dn_record_reader){.at = recording->first, .end = recording->end};
}

dn_record dn_record_next(dn_record_reader *reader) {
    dn_record record;

    while (reader->at < reader->end) {
        text_line line = take_line(&reader->at, reader->end);

        if (!is_remark(line) &&
            dn_record_parse(line.start, line.length, &record, &reader->scratch)) {
            return record;
        }
    }

    return (dn_record){.kind = DN_RECORD_NONE, .text = ""};
}

uint64_t dn_recording_hash_file(const char *path) {
    return dn_file_exists(path) ? dn_disk_hash(path) : 0;
}

/* NULL if the file is as it was. */
static const char *change_in(const dn_record *asset, const char *folder) {
    char path[DN_PATH_SIZE];
    uint64_t hash = dn_path_join(folder, asset->text, path) ? dn_recording_hash_file(path) : 0;

    if (hash == asset->hash) {
        return NULL;
    }

    return hash == 0 ? "is missing" : (asset->hash == 0 ? "is new" : "differs");
}

bool dn_recording_check_assets(const dn_recording *recording, const char *folder) {
    dn_record_reader reader = dn_recording_reader(recording);
    char list[DN_PATH_SIZE] = "";
    int count = 0;

    for (dn_record record; (record = dn_record_next(&reader)).kind != DN_RECORD_NONE;) {
        const char *change = record.kind == DN_RECORD_ASSET ? change_in(&record, folder) : NULL;

        if (change && ++count <= ASSETS_NAMED) {
            size_t length = strlen(list);
            snprintf(list + length, sizeof list - length, "%s%s %s", count > 1 ? ", " : "",
                     record.text, change);
        }
    }

    arrfree(reader.scratch);
    return count == 0 || dn_fail("the recording was made with other assets: %s%s", list,
                                 count > ASSETS_NAMED ? ", and more" : "");
}
