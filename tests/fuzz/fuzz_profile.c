// Profiles, and through them the INI reader.
#include <stdlib.h>

#include "app/profile/profile.h"
#include "app/profile/saved.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    rig_t rig;
    problem_t problem;
    // A base is looked for beside the file, in a folder that does not exist.
    if (profile_parse(&rig, "/nonexistent/fuzz.ini", (const char *)data, size, &problem) &&
        profile_check(&rig, &problem)) {
        char *text = NULL;
        size_t length = 0;
        FILE *out = open_memstream(&text, &length);
        profile_print(out, &rig);
        fclose(out);
        free(text);
    }
    return 0;
}
