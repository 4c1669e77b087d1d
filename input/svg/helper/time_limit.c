#include "input/svg/helper/time_limit.h"

#include <time.h>

#include "base/child.h"
#include "input/svg/svg.h"

void time_limit_renew(int limit_s)
{
    if (limit_s > 0) {
        const int end_s = (int)(clock() / CLOCKS_PER_SEC) + limit_s;
        child_limit_life(end_s < SVG_MOST_SECONDS ? end_s : SVG_MOST_SECONDS);
    }
}
