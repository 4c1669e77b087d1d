#include "input/svg/helper/path_data.h"

#include <string.h>

static const char SPACE[] = " \t\r\n\f", DIGITS[] = "0123456789";

// What each command takes: n for a number, and f for a flag. NULL if it is no command.
static const char *arguments_of(char command)
{
    static const char COMMANDS[] = "MmLlTtHhVvSsQqCcAaZz";
    static const char *const ARGUMENTS[] = { "nn",   "nn",   "nn",     "n",       "n",
                                             "nnnn", "nnnn", "nnnnnn", "nnnffnn", "" };
    const char *found = command ? strchr(COMMANDS, command) : NULL;
    return found ? ARGUMENTS[(found - COMMANDS) / 2] : NULL;
}

static const char *past_space(const char *text)
{
    return text + strspn(text, SPACE);
}

static const char *past_separator(const char *text)
{
    text = past_space(text);
    return *text == ',' ? past_space(text + 1) : text;
}

static const char *past_sign(const char *text)
{
    return text + (*text == '+' || *text == '-');
}

// This and the next give NULL if the text does not start with one.
static const char *past_number(const char *text)
{
    text = past_sign(text);
    size_t digits = strspn(text, DIGITS);
    text += digits;
    if (*text == '.') {
        const size_t decimals = strspn(text + 1, DIGITS);
        text += 1 + decimals;
        digits += decimals;
    }
    if (digits > 0 && (*text == 'e' || *text == 'E')) {
        text = past_sign(text + 1);
        digits = strspn(text, DIGITS);
        text += digits;
    }
    return digits > 0 ? text : NULL;
}

static const char *past_arguments(const char *text, const char *arguments)
{
    for (const char *kind = arguments; text && *kind; kind++) {
        text = kind == arguments ? past_space(text) : past_separator(text);
        if (*kind == 'n') {
            text = past_number(text);
        } else {
            text = *text == '0' || *text == '1' ? text + 1 : NULL;
        }
    }
    return text;
}

path_data_t path_data_of_path(const char *text)
{
    path_data_t data = { 0 };
    text = past_space(text);
    const bool begins = *text == 'M' || *text == 'm';
    const char *arguments = "";
    size_t points = 0; // since the last move
    while (begins && *text) {
        const char *next = past_separator(text);
        const char *fresh = arguments_of(*text);
        if (fresh) {
            arguments = fresh;
            points = *text == 'M' || *text == 'm' ? 0 : points;
            data.encloses |= strchr("SsQqCcAa", *text) != NULL;
            next = text + 1;
        } else if (!*arguments) {
            break;
        }
        next = past_arguments(next, arguments);
        if (!next) {
            break;
        }
        points += *arguments != '\0';
        data.encloses |= points > 2;
        text = past_space(next);
    }
    data.cut_short = strpbrk(text, DIGITS) != NULL;
    return data;
}

path_data_t path_data_of_points(const char *text)
{
    size_t points = 0;
    for (const char *next = past_arguments(text, "nn"); next; next = past_arguments(text, "nn")) {
        text = past_separator(next);
        points++;
    }
    return (path_data_t){ .cut_short = strpbrk(text, DIGITS) != NULL, .encloses = points > 2 };
}
