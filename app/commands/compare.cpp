#include "app/commands/commands.h"

#include "app/cli/array_options.h"
#include "app/cli/step_options.h"
#include "app/cli/verdict.h"

namespace ffti {

Command compareCommand() {
    return {.name = "compare",
            .summary = "Run two engines on one input, and say why they differ. Exits 0 if they agree, else 1.",
            .usage = "(--input ARRAY | --signal SPEC --shape S) [--a ENGINE] [--b ENGINE] [options]",
            .example = "--signal random:seed=7 --shape 2048x2048 --kind c2r --precision single",
            .options = signalAndTransformOptions() + stepOptions() + engineSideOptions() + verdictOptions() +
                       readOptions({"input"}),
            .run = [](const Arguments& arguments) { return printVerdict(requestFrom(arguments, true), arguments); }};
}

} // namespace ffti
