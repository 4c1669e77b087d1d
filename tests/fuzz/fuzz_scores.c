// Whatever is accepted is a table in order, of valid scores.
#include <stdlib.h>

#include "engine/play/score_file.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    score_table_t table;
    problem_t problem;
    score_file_parse(&table, (bytes_t){ (const char *)data, size }, "fuzz", &problem);
    for (int i = 0; i < table.count; i++) {
        if (!score_is_valid(&table.scores[i]) ||
            (i > 0 && table.scores[i].points > table.scores[i - 1].points)) {
            abort();
        }
    }
    return 0;
}
