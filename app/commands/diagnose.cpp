#include "app/commands/commands.h"

#include "app/cli/array_options.h"
#include "app/cli/verdict.h"

namespace ffti {

Command diagnoseCommand() {
    return {.name = "diagnose",
            .summary = "Say why your result is not the intended one. Exits 0 if it is, else 1.",
            .usage = "--observed ARRAY (--input ARRAY | --signal SPEC --shape S | --expected ARRAY) [options]",
            .example = "--input x.npy --observed printed.txt --like numpy.rfft2 --fix-for cufft",
            .options = ownSideOptions() + signalAndTransformOptions() + verdictOptions() +
                       readOptions({"input", "observed", "expected"}),
            .run = [](const Arguments& arguments) {
                arguments.require("observed");
                return printVerdict(requestFrom(arguments, false), arguments);
            }};
}

} // namespace ffti
