// A script's heading and checksum, a parameter, and the wrapping of an error that quotes them.
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "input/script/params.h"
#include "input/script/script_text.h"
#include "vector/text_wrap.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const bytes_t text = { (const char *)data, size };
    script_heading_t heading;
    problem_t problem;
    script_text_heading(text, "s.lua", &heading, &problem);
    assert(strlen(heading.title) <= SCRIPT_TITLE_BYTES);
    assert(strlen(heading.summary) <= SCRIPT_SUMMARY_BYTES);
    assert(heading.players == 1 || heading.players == 2);
    script_text_checksum(text);

    char *words = strndup(text.data, size);
    params_t params = { 0 };
    const bool assigned = params_assign(&params, words, &problem);
    assert(params.count == assigned);
    const wrapped_text_t wrapped = text_wrap(words, (float)(size % 300), 10);
    assert(strlen(wrapped.text) < sizeof wrapped.text);
    free(words);
    return 0;
}
