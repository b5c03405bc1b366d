#include "tests/support/sample_routines.h"

#include "core/support/error.h"
#include "tests/support/test_data.h"

#include <QProcess>

namespace ffti::test {

void compileRoutines(const QString& path, const QStringList& flags) {
    const QStringList arguments{dataPath("routines/routines.c"), "-o", path, "-lm"};
    if (QProcess::execute(FFTI_C_COMPILER, flags + arguments) != 0)
        throw Error("the sample routines don't compile");
}

} // namespace ffti::test
