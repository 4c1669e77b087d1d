// shipped.h: the files in hardware/profiles, compiled in.
#pragma once

typedef struct {
    const char *name, *text;
} shipped_profile_t;

// Ends with a null name.
extern const shipped_profile_t SHIPPED_PROFILES[];
