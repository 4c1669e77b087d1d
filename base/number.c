#include "base/number.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool number_parse(const char *word, double *value, problem_t *problem)
{
    char *end;
    *value = strtod(word, &end);
    if (end != word && end[0] == ',' && end[1] >= '0' && end[1] <= '9') {
        return FAIL(problem, "\"%.40s\" has a comma; write numbers with a decimal point only",
                    word);
    }
    if (end == word || *end || strpbrk(word, "xX")) {
        return FAIL(problem, "\"%.40s\" is not a number", word);
    }
    if (!isfinite(*value)) {
        return FAIL(problem, "\"%.40s\" is not a finite number", word);
    }
    return true;
}

bool number_parse_within(const char *word, double low, double high, bool whole, double *value,
                         problem_t *problem)
{
    if (!number_parse(word, value, problem)) {
        return false;
    }
    if (*value < low || *value > high || (whole && *value != floor(*value))) {
        return FAIL(problem, "%.40s is not a %snumber from %.10g to %.10g", word,
                    whole ? "whole " : "", low, high);
    }
    return true;
}
