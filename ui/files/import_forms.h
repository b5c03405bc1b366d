#pragma once

#include "core/io/read.h"

#include <QGroupBox>

#include <functional>

class QComboBox;
class QFormLayout;
class QLineEdit;

// The import dialog's settings for one array. They report the user's edits, and never what they are told to show.
namespace ffti {

/// The field of the reading form that a remedy means, with the choice to make there.
std::string controlOf(const ReadRemedy& remedy);

/// The types that hexadecimal words can hold.
QStringList hexTypes();

class ReadingForm : public QGroupBox {
public:
    explicit ReadingForm(const std::function<void()>& edited);

    void display(const ReadOptions& options, const FoundArray& found);
    /// `options` with those of this form replaced. Throws an Error if a field makes no sense.
    ReadOptions appliedTo(ReadOptions options) const;

private:
    QFormLayout* rows_;
    QLineEdit* shape_;
    QComboBox* order_;
    QComboBox* pairing_;
    QComboBox* rawType_;
    QComboBox* hexType_;
    QComboBox* byteOrder_;
    QLineEdit* offset_;
    bool isRaw_ = false;
};

class StorageForm : public QGroupBox {
public:
    explicit StorageForm(const std::function<void()>& edited);

    void display(const Storage& storage);
    /// Throws an Error if the scale makes no sense.
    Storage storage() const;

private:
    QComboBox* layout_;
    QComboBox* order_;
    QComboBox* norm_;
    QLineEdit* scale_;
    QComboBox* precision_;
};

} // namespace ffti
