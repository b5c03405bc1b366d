#pragma once

#include "core/engines/engine_spec.h"

#include <functional>
#include <map>
#include <optional>
#include <vector>

class QJsonArray;
class QJsonObject;

namespace ffti {

/// As diff has them.
enum class ExitStatus { Done = 0, Differ = 1, Error = 2 };

struct Option {
    std::string name;
    /// Empty for a switch.
    std::string valueName;
    /// Empty keeps it out of --help.
    std::string help;
};
using Options = std::vector<Option>;

Options operator+(Options first, const Options& second);

class Arguments {
public:
    /// An option's name and value.
    using Given = std::pair<std::string, std::string>;

    Arguments(std::vector<Given> given, std::vector<std::string> positional);

    bool has(const std::string& option) const { return values_.contains(option); }
    std::optional<std::string> find(const std::string& option) const;
    /// For an option that may be repeated. Otherwise the last value overrules the others.
    std::vector<std::string> findAll(const std::string& option) const;
    /// Throws an Error if the option wasn't given.
    std::string require(const std::string& option) const;
    /// Every option, in the order of the command line. A switch has an empty value.
    const std::vector<Given>& inOrder() const { return given_; }
    const std::vector<std::string>& positional() const { return positional_; }
    bool json() const { return has("json"); }

    template <typename Enum>
    std::optional<Enum> choice(const std::string& option) const {
        const auto name = find(option);
        return name ? std::optional(parseName<Enum>(*name, "--" + option)) : std::nullopt;
    }

    /// The engine that the option names.
    std::optional<EngineSpec> engine(const std::string& option) const {
        const auto name = find(option);
        return name ? std::optional(engineNamed(*name, "--" + option)) : std::nullopt;
    }

private:
    std::vector<Given> given_;
    std::map<std::string, std::vector<std::string>> values_;
    std::vector<std::string> positional_;
};

struct Command {
    std::string name;
    std::string summary;
    /// What follows the name on the usage line.
    std::string usage;
    /// What follows the name in the example.
    std::string example;
    /// --json and --help are added to these.
    Options options;
    std::size_t positionalCount = 0;
    /// It needs fonts, and so runs under a QGuiApplication on the offscreen platform.
    bool draws = false;
    /// Reports failure by throwing an Error.
    std::function<ExitStatus(const Arguments&)> run;
};

/// Parses the words after the subcommand's name, and runs it or prints its help.
ExitStatus runCommand(const Command& command, const std::vector<std::string>& words);

QJsonArray lengthsJson(const Shape& shape);
void printJson(const QJsonObject& object);
/// One line on standard error.
void printProblem(std::string_view message);

} // namespace ffti
