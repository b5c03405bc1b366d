#include "core/engines/engine_type.h"
#include "core/engines/outside/command_words.h"
#include "core/engines/outside/link.h"
#include "core/engines/outside/routine.h"
#include "core/engines/outside/routine_data.h"
#include "core/engines/outside/scratch_folder.h"
#include "core/io/npy_header.h"
#include "core/support/text.h"

#include <QStandardPaths>

#include <fstream>

// A program, run once for each call and without a shell. Its data travels in files, or as text.
namespace ffti::known_engines::command {
namespace {

namespace fs = std::filesystem;

enum class Medium { Raw, Npy, Text };

std::string textOf(const Array& array) {
    std::string text;
    for (Index offset = 0; offset < array.size(); ++offset) {
        const Complex value = array.at(offset);
        text +=
            array.isComplex() ? fmt::format("{} {}\n", value.real(), value.imag()) : fmt::format("{}\n", value.real());
    }
    return text;
}

std::string encodedInput(const RoutineData& data, Medium medium) {
    const Array& input = data.input();
    if (medium == Medium::Raw)
        return data.rawInput();
    if (medium == Medium::Text)
        return textOf(input);
    return formatNpyHeader({.type = StoredType::of(input.type()), .shape = input.shape()})
        .append(asChars(input.bytes()));
}

/// Up to a byte past the limit. Empty if there is no such file.
std::string contentOf(const fs::path& path, std::size_t limit) {
    std::error_code absent;
    const auto size = fs::file_size(path, absent);
    std::string bytes(absent ? 0 : std::min<std::size_t>(size, limit + 1), '\0');
    std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes));
    return bytes;
}

/// Of the ways to read the text, the first that gives as many values as are due; else the reader's own choice.
Dataset valuesInText(std::string_view text, const RoutineData& data) {
    const Pairing plain = data.outputIsComplex() ? Pairing::Interleaved : Pairing::None;
    std::optional<Dataset> fallback;
    for (const Pairing pairing : {plain, Pairing::Auto}) {
        try {
            for (const FoundArray& found : readBytes(text, "its output", {.pairing = pairing})) {
                const Array& values = found.dataset.values;
                if (values.size() == data.outputCount() && values.isComplex() == data.outputIsComplex())
                    return found.dataset;
                fallback = found.dataset;
            }
        } catch (const Error&) {
            if (pairing == Pairing::Auto && !fallback)
                throw;
        }
    }
    return fallback.value();
}

void replaceAll(std::string& text, const std::string& mark, const std::string& value) {
    for (auto at = text.find(mark); at != std::string::npos; at = text.find(mark, at + value.size()))
        text.replace(at, mark.size(), value);
}

class ProgramCall final : public Routine {
public:
    using Routine::Routine;

    std::string prepare(const std::stop_token& /*stop*/) override {
        const std::string program = splitCommand(spec().target).front();
        if (pathOf(program).empty())
            throw Error("there is no program '{}'{}", program,
                        program.find('/') == std::string::npos ? " on PATH; for one in this folder, start with ./"
                                                               : " that can be run");
        return "a program";
    }

    std::vector<std::string> files() const override {
        std::vector<std::string> found;
        try {
            const std::vector<std::string> words = splitCommand(spec().target);
            const bool isPath = words.front().find('/') != std::string::npos;
            found.push_back(isPath ? words.front() : pathOf(words.front()));
            // The program may be an interpreter, and the code its first argument that is a file.
            std::error_code ignored;
            const auto script = std::find_if(words.begin() + 1, words.end(), [&](const std::string& word) {
                return fs::is_regular_file(word, ignored);
            });
            if (script != words.end())
                found.push_back(*script);
        } catch (const Error&) {
            // prepare() says what is wrong with the command.
        }
        return found;
    }

    RoutineAnswer call(const RoutineCall& call, const std::stop_token& stop) override {
        const Transform& transform = call.transform;
        const RoutineData data(transform, spec().options, call.input);
        const ScratchFolder temporary;
        const Medium in = mediumOf("in");
        const Medium out = mediumOf("out");
        const fs::path folder = temporary.path();
        const fs::path inputFile = folder / (in == Medium::Npy ? "in.npy" : "in");
        const fs::path outputFile = folder / (out == Medium::Npy ? "out.npy" : "out");
        const std::string input = encodedInput(data, in);
        if (!std::ofstream(inputFile, std::ios::binary).write(input.data(), std::ssize(input)).flush())
            throw Error("the input can't be written to {}", inputFile.string());

        Link::Launch launch{wordsFor(transform.shape, inputFile, outputFile)};
        if (in == Medium::Text)
            launch.inputFile = inputFile;
        if (out == Medium::Text)
            launch.dataOn = {STDOUT_FILENO};
        // Room for any printed form of the result, and an end to a program that prints for ever.
        const std::size_t limit = (1 << 20) + 256 * static_cast<std::size_t>(elementCount(transform.shape));
        const Stopwatch watch;
        std::string output = run(std::move(launch), limit, transform, stop);
        RoutineAnswer answer{.timing = {.transform = watch.seconds()}};
        if (out != Medium::Text)
            output = contentOf(outputFile, limit);
        if (output.size() > limit)
            throw crashed(transform,
                          fmt::format("gave more than {} of output", formatBytes(static_cast<double>(limit))));
        answer.result = resultIn(output, out, data, transform);
        answer.overwroteInput = contentOf(inputFile, input.size()) != input;
        return answer;
    }

private:
    static std::string pathOf(const std::string& program) {
        if (program.find('/') == std::string::npos)
            return QStandardPaths::findExecutable(QString::fromStdString(program)).toStdString();
        std::error_code ignored;
        return fs::is_regular_file(program, ignored) && access(program.c_str(), X_OK) == 0 ? program : "";
    }

    Medium mediumOf(const std::string& role) const {
        if (spec().target.find('{' + role + ".npy}") != std::string::npos)
            return Medium::Npy;
        return spec().target.find('{' + role + '}') != std::string::npos ? Medium::Raw : Medium::Text;
    }

    std::vector<std::string> wordsFor(const Shape& shape, const fs::path& input, const fs::path& output) const {
        std::vector<std::string> words = splitCommand(spec().target);
        for (std::string& word : words) {
            replaceAll(word, "{shape}", formatShape(shape));
            for (std::size_t axis = 0; axis < shape.size(); ++axis)
                replaceAll(word, fmt::format("{{n{}}}", axis), std::to_string(shape[axis]));
            for (int axis = rankOf(shape); axis <= 9; ++axis)
                if (word.find(fmt::format("{{n{}}}", axis)) != std::string::npos)
                    throw Error("the command has {{n{}}}, and the shape {} has no such axis: the first is {{n0}}", axis,
                                formatShape(shape));
            for (const char* extension : {"}", ".npy}"}) {
                replaceAll(word, std::string("{in") + extension, input);
                replaceAll(word, std::string("{out") + extension, output);
            }
        }
        return words;
    }

    /// Gives what came on the data stream.
    std::string run(Link::Launch launch, std::size_t limit, const Transform& transform, const std::stop_token& stop) {
        transcript().clear();
        Deadline deadline{stop, timeLimit()};
        try {
            Link link(std::move(launch), transcript());
            std::string output = link.receiveAll(limit, deadline);
            if (output.size() > limit)
                return output;
            if (const Ending ending = link.awaitEnd(deadline).value(); !ending.isSuccess()) {
                if (transcript().text().empty())
                    transcript().append(output);
                throw crashed(transform, ending.describe());
            }
            return output;
        } catch (const TimedOut&) {
            throw hung(transform);
        }
    }

    Dataset resultIn(const std::string& output, Medium medium, const RoutineData& data, const Transform& transform) {
        if (medium == Medium::Text && output.empty())
            throw crashed(transform, "ended with nothing on its standard output");
        if (medium != Medium::Text && std::ssize(output) < data.partBytes())
            throw crashed(transform, "ended without writing its output file");
        if (medium == Medium::Raw)
            return data.resultFromRaw(output);
        try {
            if (medium == Medium::Text)
                return data.resultFrom(valuesInText(output, data));
            return data.resultFrom(readBytes(output, "out.npy").front().dataset);
        } catch (const Error& error) {
            if (medium == Medium::Text)
                transcript().append(output);
            throw crashed(transform, fmt::format("gave no result that can be read ({})", error.what()));
        }
    }
};

std::string title(const EngineSpec& spec) {
    try {
        return fs::path(splitCommand(spec.target).front()).filename();
    } catch (const Error&) {
        return "the command";
    }
}

} // namespace

EngineType type() {
    return {.id = "command",
            .place = 50,
            .nature = EngineType::Nature::UsersCode,
            .title = title,
            .makeRoutine = [](const EngineSpec& spec) -> std::unique_ptr<Routine> {
                return std::make_unique<ProgramCall>(spec);
            }};
}

} // namespace ffti::known_engines::command
