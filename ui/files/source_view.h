#pragma once

#include "core/io/read.h"

#include <QPlainTextEdit>

namespace ffti {

/// The start of a paste or a text file, with the numbers that became an array's values highlighted.
class SourceView : public QPlainTextEdit {
public:
    SourceView();

    /// Scrolls to the first highlight.
    void setSource(const SourceText& source);

private:
    SourceText shown_;
};

} // namespace ffti
