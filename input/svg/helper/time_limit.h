// time_limit.h: each part of the work on a file, such as a frame, has a time limit of its own.
#pragma once

// From now on the process ends after `limit_s` more of processor time, or at SVG_MOST_SECONDS in
// all. With 0 it does nothing.
void time_limit_renew(int limit_s);
