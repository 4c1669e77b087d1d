#include "base/newest.h"

enum { UNREAD = 4 };

void newest_publish(newest_t *newest)
{
    newest->writing = atomic_exchange(&newest->spare, newest->writing | UNREAD) % UNREAD;
}

bool newest_take(newest_t *newest)
{
    if (!newest_is_waiting(newest)) {
        return false;
    }
    newest->reading = atomic_exchange(&newest->spare, newest->reading) % UNREAD;
    return true;
}

bool newest_is_waiting(const newest_t *newest)
{
    return (newest->spare & UNREAD) != 0;
}
