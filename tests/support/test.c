#include "tests/support/test.h"

#include <stdio.h>
#include <string.h>

#include "base/clock.h"
#include "engine/profile/profile.h"

void check_patience(double began_s, const char *what, const char *file, int line)
{
    if (clock_now_s() > began_s + 60) {
        print_error("waited in vain for %s\n", what);
        _fail(file, line);
    }
    clock_sleep_s(0.001);
}

void check_between(double value, double low, double high, const char *what, const char *file,
                   int line)
{
    if (!(value >= low && value <= high)) {
        print_error("%s is %g, not from %g to %g\n", what, value, low, high);
        _fail(file, line);
    }
}

void check_contains(const char *text, const char *part, const char *file, int line)
{
    if (!strstr(text, part)) {
        print_error("\"%s\" is not in:\n%s\n", part, text);
        _fail(file, line);
    }
}

float random_between(uint64_t *state, float low, float high)
{
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return low + (high - low) * (float)(*state >> 40) / (float)(1 << 24);
}

rig_t test_rig(const char *profile, const char *settings)
{
    rig_t rig;
    problem_t problem;
    char copy[1024], *rest = NULL;
    snprintf(copy, sizeof copy, "%s", settings);
    bool loaded = profile_load(&rig, profile, &problem);
    for (char *key = strtok_r(copy, ";", &rest); loaded && key; key = strtok_r(NULL, ";", &rest)) {
        char *equals = strchr(key, '=');
        assert_non_null(equals);
        *equals = '\0';
        loaded = profile_set(&rig, key, equals + 1, &problem);
    }
    if (!loaded || !profile_check(&rig, &problem)) {
        fail_msg("%s", problem.text);
    }
    return rig;
}
