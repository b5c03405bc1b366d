#pragma once

#include "core/engines/engine_spec.h"

#include <functional>
#include <map>
#include <optional>
#include <vector>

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
    /// Each option with its values, in the order in which they were given. A switch has one, which is empty.
    using Values = std::map<std::string, std::vector<std::string>>;

    Arguments(Values values, std::vector<std::string> positional)
        : values_(std::move(values)), positional_(std::move(positional)) {}

    bool has(const std::string& option) const { return values_.contains(option); }
    std::optional<std::string> find(const std::string& option) const;
    /// For an option that may be repeated. Otherwise the last value overrules the others.
    std::vector<std::string> findAll(const std::string& option) const;
    /// Throws an Error if the option wasn't given.
    std::string require(const std::string& option) const;
    const std::vector<std::string>& positional() const { return positional_; }
    bool json() const { return has("json"); }

    template <typename Enum>
    std::optional<Enum> choice(const std::string& option) const {
        const auto name = find(option);
        return name ? std::optional(parseName<Enum>(*name, "--" + option)) : std::nullopt;
    }

    /// The built-in engine that the option names.
    std::optional<EngineSpec> engine(const std::string& option) const {
        const auto name = find(option);
        return name ? std::optional(findBuiltIn(*name, "--" + option)) : std::nullopt;
    }

private:
    Values values_;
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

void printJson(const QJsonObject& object);
/// One line on standard error.
void printProblem(std::string_view message);

} // namespace ffti
