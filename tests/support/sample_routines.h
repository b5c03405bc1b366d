#pragma once

#include <QStringList>

namespace ffti::test {

/// Compiles tests/data/routines/routines.c to that file, as a shared library unless the flags say otherwise. Throws an
/// Error if that fails.
void compileRoutines(const QString& path, const QStringList& flags = {"-shared", "-fPIC"});

} // namespace ffti::test
