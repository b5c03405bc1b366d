#include "app/cli/array_options.h"

#include "core/support/text.h"

#include <cmath>

namespace ffti {
namespace {

const char* flagOf(ReadSetting setting) {
    switch (setting) {
    case ReadSetting::ArrayShape:
        return "read-shape";
    case ReadSetting::FillOrder:
        return "read-order";
    case ReadSetting::PartPairing:
        return "pairing";
    case ReadSetting::Columns:
        return "columns";
    case ReadSetting::RawType:
        return "raw-type";
    case ReadSetting::HexType:
        return "hex";
    }
    return "";
}

/// With the role's prefix, since the other arrays seldom need the same.
RemedyWording flagsOf(const std::string& role) {
    return [prefix = role.empty() ? "--" : "--" + role + "-"](const ReadRemedy& remedy) {
        return prefix + flagOf(remedy.setting) + (remedy.value.empty() ? "" : " " + remedy.value);
    };
}

ReadOptions readOptionsFrom(const Arguments& arguments, const std::string& role) {
    const auto named = [&](const std::string& option) {
        return arguments.has(role + "-" + option) ? role + "-" + option : option;
    };
    ReadOptions options;
    if (const auto shape = arguments.find(named("read-shape")))
        options.shape = parseShape(*shape);
    options.order = arguments.choice<Order>(named("read-order")).value_or(options.order);
    options.pairing = arguments.choice<Pairing>(named("pairing")).value_or(options.pairing);
    options.rawType = arguments.find(named("raw-type")).value_or("");
    options.byteOrder = arguments.choice<ByteOrder>(named("byte-order")).value_or(options.byteOrder);
    options.byteOffset = parseInteger(arguments.find(named("offset")).value_or("0"), "--offset");
    options.hexType = arguments.find(named("hex")).value_or("");
    if (const auto roles = arguments.find(named("columns")))
        for (const std::string_view name : split(*roles, ","))
            options.columns.push_back(parseName<ColumnRole>(name, "column role"));
    return options;
}

} // namespace

Options readOptions(const std::vector<std::string>& roles) {
    const Options plain{
        {"read-shape", "S", "Give the values that are read this shape"},
        {"read-order", "row|column", "The order in which they fill it"},
        {"pairing", "P", "How reals pair into complex values: " + allNames<Pairing>()},
        {"columns", "ROLE,...", "A role for each column of a table: " + allNames<ColumnRole>()},
        {"hex", "T", "Hexadecimal words in a text, or the bytes of a dump, are values of this type"},
        {"raw-type", "T", "Read as raw values of this type, such as int16 or complex64"},
        {"byte-order", "little|big", "Of raw values and dumps"},
        {"offset", "BYTES", "Where raw values start"},
    };
    Options options = plain;
    for (const std::string& role : roles)
        for (const Option& option : plain)
            options.push_back(
                {role + "-" + option.name, option.valueName,
                 roles.size() > 1 && role == roles.front() && option.name == "offset"
                     ? "The same for one array only; each of the eight above takes the array's name as a prefix"
                     : ""});
    return options;
}

Options readOptionsOf(const std::string& role) {
    Options options = readOptions({role});
    std::erase_if(options, [&](const Option& option) { return !option.name.starts_with(role + "-"); });
    return options;
}

FoundArray readArgument(const std::string& argument, const Arguments& arguments, const std::string& role) {
    try {
        return readArray(argument, readOptionsFrom(arguments, role));
    } catch (const ReadError& error) {
        throw Error("{}", worded(error, flagsOf(role)));
    }
}

std::string withFlags(const ReadNote& note, const std::string& role) {
    return worded(note, flagsOf(role));
}

Options storageOptions(const std::string& role, bool shownInHelp) {
    Options options{
        {role + "-layout", "L", "How it is stored: " + allNames<Layout>()},
        {role + "-order", "row|column", "Its memory order"},
        {role + "-norm", "N", "Its own normalisation"},
        {role + "-scale", "X", "A further factor that it carries"},
        {role + "-precision", "P", "Its own precision; --expected takes these five as well"},
    };
    if (!shownInHelp)
        for (Option& option : options)
            option.help.clear();
    return options;
}

Storage storageFrom(const Arguments& arguments, const std::string& role, const Storage& defaults) {
    const auto scale = arguments.find(role + "-scale");
    const Storage storage{
        .layout = arguments.choice<Layout>(role + "-layout").value_or(defaults.layout),
        .order = arguments.choice<Order>(role + "-order").value_or(defaults.order),
        .norm = arguments.choice<Norm>(role + "-norm"),
        .scale = scale ? parseNumber(*scale, "--" + role + "-scale") : defaults.scale,
        .precision = arguments.choice<Precision>(role + "-precision"),
    };
    if (!std::isnormal(storage.scale))
        throw Error("--{}-scale needs a finite number other than 0", role);
    return storage;
}

} // namespace ffti
