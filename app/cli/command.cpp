#include "app/cli/command.h"

#include <QCommandLineParser>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <algorithm>

namespace ffti {
namespace {

void printHelp(const Command& command, const Options& options) {
    fmt::print("Usage: fft-inspector {} {}\n\n{}\n\nOptions:\n", command.name, command.usage, command.summary);
    for (const Option& option : options)
        if (!option.help.empty())
            fmt::print("  {:<30} {}\n", fmt::format("--{} {}", option.name, option.valueName), option.help);
    fmt::print("\nExample:\n  fft-inspector {} {}\n", command.name, command.example);
}

} // namespace

Options operator+(Options first, const Options& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

Arguments::Arguments(std::vector<Given> given, std::vector<std::string> positional)
    : given_(std::move(given)), positional_(std::move(positional)) {
    for (const auto& [option, value] : given_)
        values_[option].push_back(value);
}

std::optional<std::string> Arguments::find(const std::string& option) const {
    const auto found = values_.find(option);
    return found == values_.end() ? std::nullopt : std::optional(found->second.back());
}

std::vector<std::string> Arguments::findAll(const std::string& option) const {
    return has(option) ? values_.at(option) : std::vector<std::string>();
}

std::string Arguments::require(const std::string& option) const {
    if (!has(option))
        throw Error("--{} is missing; --help shows an example", option);
    return values_.at(option).back();
}

ExitStatus runCommand(const Command& command, const std::vector<std::string>& words) {
    const Options options =
        command.options + Options{{"json", "", "Print one JSON object"}, {"help", "", "Show this help"}};
    QCommandLineParser parser;
    for (const Option& option : options)
        parser.addOption({QString::fromStdString(option.name), {}, QString::fromStdString(option.valueName)});
    parser.addOption(QCommandLineOption("h"));
    QStringList line{"fft-inspector"};
    std::ranges::transform(words, std::back_inserter(line), QString::fromStdString);
    if (!parser.parse(line))
        throw Error("{} See 'fft-inspector {} --help'.", parser.errorText().toStdString(), command.name);
    if (parser.isSet("help") || parser.isSet("h")) {
        printHelp(command, options);
        return ExitStatus::Done;
    }

    std::vector<Arguments::Given> given;
    std::map<QString, qsizetype> uses;
    for (const QString& name : parser.optionNames())
        given.emplace_back(name.toStdString(), parser.values(name).value(uses[name]++).toStdString());
    std::vector<std::string> positional;
    for (const QString& word : parser.positionalArguments())
        positional.push_back(word.toStdString());
    if (positional.size() > command.positionalCount)
        throw Error("unexpected argument '{}'; usage: fft-inspector {} {}", positional[command.positionalCount],
                    command.name, command.usage);
    if (positional.size() < command.positionalCount)
        throw Error("an argument is missing; usage: fft-inspector {} {}", command.name, command.usage);
    return command.run({std::move(given), std::move(positional)});
}

QJsonArray lengthsJson(const Shape& shape) {
    QJsonArray lengths;
    for (const Index length : shape)
        lengths.append(qint64{length});
    return lengths;
}

void printJson(const QJsonObject& object) {
    fmt::print("{}", QJsonDocument(object).toJson().toStdString());
}

void printProblem(std::string_view message) {
    std::string line(message);
    std::ranges::replace(line, '\n', ' ');
    fmt::print(stderr, "fft-inspector: {}\n", line);
}

} // namespace ffti
