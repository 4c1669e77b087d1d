// c_locale.h: keeps the decimal point a point, in a program that has chosen another locale.
#pragma once

#include <locale.h>

typedef struct {
    locale_t own, before;
} c_locale_t;

// Puts the calling thread, and no other, into the C locale until c_locale_leave.
static inline c_locale_t c_locale_enter(void)
{
    const locale_t own = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    return (c_locale_t){ .own = own, .before = uselocale(own) };
}

static inline void c_locale_leave(c_locale_t locale)
{
    uselocale(locale.before);
    if (locale.own) {
        freelocale(locale.own);
    }
}
