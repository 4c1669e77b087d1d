#include "app/cli/console.h"

#include <stdio.h>
#include <time.h>

static void say_plainly(void *context, const char *text)
{
    (void)context;
    fprintf(stderr, "beamcade: %s\n", text);
}

static void say_with_time(void *context, const char *text)
{
    (void)context;
    const time_t now = time(NULL);
    struct tm local;
    char stamp[40];
    strftime(stamp, sizeof stamp, "%Y-%m-%dT%H:%M:%S%z", localtime_r(&now, &local));
    fprintf(stderr, "%s %s\n", stamp, text);
}

reporter_t console_reporter(void)
{
    return (reporter_t){ .say = say_plainly };
}

reporter_t console_log_reporter(void)
{
    return (reporter_t){ .say = say_with_time };
}
