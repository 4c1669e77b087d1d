// listing.h: the profiles that a user can name.
#pragma once

#include <stdbool.h>

// `about` is what a shipped profile is for, or the path of a saved one.
typedef void profile_visitor_t(void *context, const char *name, const char *about);

// Visits the shipped profiles, and then the user's own by name. False if memory runs out.
bool profiles_list(profile_visitor_t *visit, void *context);
