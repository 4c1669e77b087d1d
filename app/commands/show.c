#include "app/commands/commands.h"

#include "app/drive.h"
#include "engine/show/remote/steered_piece.h"

result_t artwork_from_options(artwork_t *artwork, const options_t *options, problem_t *problem)
{
    artwork_request_t request = options->artwork;
    request.name = options->operand;
    request.script = &options->script;
    request.seed = options->game.seed;
    request.has_seed = options->has_seed;
    request.for_check = options->command == COMMAND_CHECK;
    if (request.listen && (request.name || request.text)) {
        return REFUSE(problem, "--listen takes the place of a file or --text; give only one");
    }
    if (!request.listen && !request.name == !request.text) {
        return REFUSE(problem, "%s needs either a file or --text \"WORDS IN QUOTES\"",
                      command_name(options->command));
    }
    return artwork_prepare(artwork, &request, &options->output, problem);
}

result_t command_show(const options_t *options, problem_t *problem)
{
    artwork_t artwork;
    const result_t prepared = artwork_from_options(&artwork, options, problem);
    if (prepared != RESULT_OK) {
        return prepared;
    }
    engine_desc_t desc = options->engine;
    output_report_default(&artwork.output, &desc.reporter);
    artwork_describe(&artwork, &desc);
    steered_piece_t steered = { 0 };
    if (options->osc) {
        const result_t described =
            steered_piece_describe(&steered, &artwork, options->osc, &desc, problem);
        if (described != RESULT_OK) {
            return described;
        }
    }
    return drive_engine(desc, &options->service, problem);
}
