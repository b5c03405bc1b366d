#include "app/commands/commands.h"

#include "app/cli/array_options.h"
#include "app/cli/experiment_options.h"
#include "ui/figure/figure_file.h"
#include "ui/plots/scene.h"

namespace ffti {

Command exportCommand() {
    return {.name = "export",
            .summary = "Draw a figure.",
            .usage = "WHAT --out FILE",
            .example = "--signal cosine:k=3,5 --shape 16x16 --out figure.png",
            .options = Options{{"out", "FILE", "The figure"}} + signalAndTransformOptions() + engineSideOptions() +
                       ownSideOptions() + readOptions({"input", "observed", "expected"}),
            .draws = true,
            .run = [](const Arguments& arguments) {
                const Scene scene{evaluate(requestFrom(arguments, true).experiment), {}};
                writeFigure(arguments.require("out"), figureOf(scene), {}, scene.theme);
                return ExitStatus::Done;
            }};
}

} // namespace ffti
