#pragma once

#include <QString>

namespace ffti::test {

/// A path under tests/data: below the working directory if it is there, else in the source tree of the build.
QString dataPath(const QString& relative);

} // namespace ffti::test
