#include "tests/support/test_data.h"

#include <QDir>

namespace ffti::test {

QString dataPath(const QString& relative) {
    const QDir here("tests/data");
    return (here.exists() ? here : QDir(FFTI_SOURCE_DIR "/tests/data")).absoluteFilePath(relative);
}

} // namespace ffti::test
