#include "output/sink_kinds.h"

#include <string.h>

#include "base/paths.h"

// The first row that matches is taken, so words come before endings.
const sink_kind_t SINK_KINDS[] = {
    { "window", .traits = SINK_WINDOW | SINK_PICTURE, .open = window_sink_open },
    { "audio", "[:DEVICE]", .traits = SINK_SOUND_CARD, .open = audio_sink_open,
      .list = audio_list_devices },
    { "etherdream", "[:HOST[:PORT]]", .traits = SINK_LASER_DAC, .open = etherdream_sink_open,
      .scan = etherdream_list_devices },
    { "idn", "[:HOST[:PORT]]", .traits = SINK_LASER_DAC, .open = idn_sink_open,
      .scan = idn_list_devices },
    { "helios", "[:UNIT]", .traits = SINK_LASER_DAC, .open = helios_sink_open,
      .list = helios_list_devices, .list_may_fail = true },
    { "video", "[:FILE]", .traits = SINK_FILM, .open = video_sink_open,
      .bytes_per_s = video_bytes_per_s },
    { ".wav", .traits = SINK_SOUND_FILE, .open = wav_sink_open, .check_length = wav_check_length,
      .bytes_per_s = wav_bytes_per_s },
    { ".png", .traits = SINK_FILE | SINK_PICTURE, .open = png_sink_open },
    { ".vec", .traits = SINK_FILE | SINK_LISTS, .open = vec_sink_open },
    { ".ild", .traits = SINK_FILE | SINK_POINTS, .open = ilda_sink_open,
      .check_length = ilda_check_length, .bytes_per_s = ilda_bytes_per_s },
    { ".ilda", .unlisted = true, .traits = SINK_FILE | SINK_POINTS, .open = ilda_sink_open,
      .check_length = ilda_check_length, .bytes_per_s = ilda_bytes_per_s },
    { ".y4m", .traits = SINK_FILM, .open = video_sink_open, .bytes_per_s = video_bytes_per_s },
    { ".mp4", .traits = SINK_FILM | SINK_HEARS, .open = clip_sink_open },
    { 0 },
};

const sink_kind_t *sink_kind_named(const char *word)
{
    const sink_kind_t *kind = SINK_KINDS;
    while (strcmp(kind->word, word) != 0) {
        kind++;
    }
    return kind;
}

static bool is_ending(const sink_kind_t *kind)
{
    return kind->word[0] == '.';
}

static bool matches(const sink_kind_t *kind, const char *text)
{
    if (is_ending(kind)) {
        return path_has_ending(text, kind->word);
    }
    const size_t length = strlen(kind->word);
    if (strncmp(text, kind->word, length) != 0) {
        return false;
    }
    return text[length] == '\0' || (text[length] == ':' && kind->argument);
}

// `text` matches the kind.
static const char *name_in(const sink_kind_t *kind, const char *text)
{
    if (is_ending(kind)) {
        return text;
    }
    const char *rest = text + strlen(kind->word);
    if (*rest == ':') {
        return rest + 1;
    }
    return kind->traits & SINK_FILE ? "-" : "";
}

bool sink_spec_parse(sink_spec_t *spec, const char *text, problem_t *problem)
{
    for (const sink_kind_t *kind = SINK_KINDS; kind->word; kind++) {
        if (matches(kind, text)) {
            *spec = (sink_spec_t){ kind, text, name_in(kind, text) };
            return true;
        }
    }
    const problem_t words = sink_kinds_list_words(), endings = sink_kinds_list_endings();
    return FAIL(problem, "unknown output \"%.200s\"; choose %s, or a file: %s", text, words.text,
                endings.text);
}

static problem_t list_kinds(bool endings)
{
    problem_t list = { "" };
    for (const sink_kind_t *kind = SINK_KINDS; kind->word; kind++) {
        if (is_ending(kind) == endings && !kind->unlisted) {
            problem_list_add(&list, "%s%s", kind->word, kind->argument ? kind->argument : "");
        }
    }
    return list;
}

problem_t sink_kinds_list_words(void)
{
    return list_kinds(false);
}

problem_t sink_kinds_list_endings(void)
{
    return list_kinds(true);
}
