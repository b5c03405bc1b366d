#pragma once

#include "core/io/read.h"

#include <QScrollArea>

#include <functional>

class QComboBox;

namespace ffti {

/// A role for each column of the table that an array was taken from. It reports only the user's edits.
class ColumnForm : public QScrollArea {
public:
    explicit ColumnForm(std::function<void()> edited);

    /// Hides the form if the table has no two columns to choose from.
    void display(const std::vector<std::string>& names, const std::vector<ColumnRole>& roles);
    std::vector<ColumnRole> roles() const;

private:
    void makeChoices();

    std::function<void()> edited_;
    std::vector<std::string> names_;
    std::vector<QComboBox*> choices_;
};

} // namespace ffti
