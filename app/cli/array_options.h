#pragma once

#include "app/cli/command.h"
#include "core/io/read.h"

namespace ffti {

/// --read-shape, --pairing and the rest. Each also exists as --ROLE-NAME for the given roles, such as "input".
Options readOptions(const std::vector<std::string>& roles = {});

/// Only those with the role as their prefix, and kept out of --help.
Options readOptionsOf(const std::string& role);
/// Reads an ARRAY argument. An option with the role's prefix wins over the plain one, and errors name those options.
FoundArray readArgument(const std::string& argument, const Arguments& arguments, const std::string& role = {});
/// With its remedy as an option.
std::string withFlags(const ReadNote& note, const std::string& role = {});

/// --ROLE-layout and the rest, which declare how a result is stored.
Options storageOptions(const std::string& role, bool shownInHelp);
/// The layout, order and scale are those of `defaults` unless they are stated.
Storage storageFrom(const Arguments& arguments, const std::string& role, const Storage& defaults = {});

} // namespace ffti
