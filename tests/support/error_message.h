#pragma once

#include "core/support/error.h"

#include <QString>

namespace ffti::test {

/// The message of the Error that the call throws, or an empty string.
template <typename Call>
QString errorOf(Call call) {
    try {
        call();
    } catch (const Error& error) {
        return error.what();
    }
    return {};
}

} // namespace ffti::test

#define VERIFY_CONTAINS(text, part)                                                                                    \
    do {                                                                                                               \
        const QString& wholeText = (text);                                                                             \
        QVERIFY2(wholeText.contains(part), qPrintable("got: " + wholeText));                                           \
    } while (false)
