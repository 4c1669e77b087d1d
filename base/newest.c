#include "base/newest.h"

enum { UNREAD = 4 };

void newest_publish(newest_t *newest)
{
    newest->writing = atomic_exchange(&newest->spare, newest->writing | UNREAD) % UNREAD;
}

// Swaps a thread's own slot for the spare one, if that holds a value which the reader has not had.
static bool swap_if_unread(newest_t *newest, unsigned *own)
{
    unsigned spare = newest->spare;
    while (spare & UNREAD) {
        if (atomic_compare_exchange_weak(&newest->spare, &spare, *own)) {
            *own = spare % UNREAD;
            return true;
        }
    }
    return false;
}

bool newest_take_back(newest_t *newest)
{
    return swap_if_unread(newest, &newest->writing);
}

bool newest_take(newest_t *newest)
{
    return swap_if_unread(newest, &newest->reading);
}

bool newest_is_waiting(const newest_t *newest)
{
    return (newest->spare & UNREAD) != 0;
}
