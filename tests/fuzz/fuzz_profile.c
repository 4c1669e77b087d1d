// Profiles. Any that is accepted must print as one that reads back the same.
#include <stdlib.h>

#include "engine/profile/profile.h"
#include "engine/profile/saved.h"
#include "engine/profile/values.h"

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
        rig_t back;
        if (!profile_parse(&back, "again.ini", text, length, &problem) ||
            profile_next_difference(&rig, &back, NULL)) {
            abort();
        }
        free(text);
    }
    return 0;
}
