#include "ui/files/import_forms.h"

#include "core/io/stored_type.h"
#include "core/support/text.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>

#include <cmath>

namespace ffti {
namespace {

using Edited = std::function<void()>;

struct Field {
    const char* objectName;
    const char* label;
    const char* help;
};

void addRow(QFormLayout* rows, const Field& field, QWidget* widget) {
    widget->setObjectName(field.objectName);
    widget->setToolTip(field.help);
    rows->addRow(field.label, widget);
}

/// The choices are in the order of their enum.
QComboBox* addChoice(QFormLayout* rows, const Field& field, const QStringList& choices, const Edited& edited) {
    auto* box = new QComboBox;
    box->addItems(choices);
    QObject::connect(box, &QComboBox::activated, box, edited);
    addRow(rows, field, box);
    return box;
}

QLineEdit* addText(QFormLayout* rows, const Field& field, const QString& placeholder, const Edited& edited) {
    auto* line = new QLineEdit;
    line->setPlaceholderText(placeholder);
    QObject::connect(line, &QLineEdit::textEdited, line, edited);
    addRow(rows, field, line);
    return line;
}

QStringList orders() {
    return {"Row-major (C, NumPy)", "Column-major (Fortran)"};
}

template <typename Enum>
Enum chosen(const QComboBox* box) {
    return static_cast<Enum>(box->currentIndex());
}

// These two are for a box whose first choice is "As the transform".
template <typename Enum>
std::optional<Enum> chosenIfOwn(const QComboBox* box) {
    return box->currentIndex() == 0 ? std::nullopt : std::optional(static_cast<Enum>(box->currentIndex() - 1));
}
template <typename Enum>
void chooseOwn(QComboBox* box, std::optional<Enum> value) {
    box->setCurrentIndex(value ? static_cast<int>(*value) + 1 : 0);
}

std::string textOr(const QLineEdit* line, const char* fallback) {
    return line->text().trimmed().isEmpty() ? fallback : line->text().toStdString();
}

} // namespace

std::string controlOf(const ReadRemedy& remedy) {
    if (remedy.setting == ReadSetting::Columns)
        return "the choices under the text";
    constexpr std::array labels{"Shape", "Order", "Pairing", "Columns", "Type", "Hex type"};
    QString choice = QString::fromStdString(remedy.value);
    if (!choice.isEmpty())
        choice = ": " + choice.left(1).toUpper() + choice.mid(1);
    return fmt::format("“{}{}”", labels.at(static_cast<std::size_t>(remedy.setting)), choice.toStdString());
}

QStringList hexTypes() {
    return {"int8", "uint8", "int16", "uint16", "int32", "uint32", "int64", "uint64", "float16", "float32", "float64"};
}

ReadingForm::ReadingForm(const Edited& edited) : QGroupBox("Reading"), rows_(new QFormLayout(this)) {
    QStringList types;
    for (const StoredType type : StoredType::all())
        types << QString::fromStdString(type.name());
    rawType_ = addChoice(rows_, {"rawType", "T&ype", "The type of each raw value"}, types, edited);
    hexType_ = addChoice(rows_, {"hexType", "&Hex type", "What the hexadecimal words or bytes hold"},
                         QStringList("None: decimal") + hexTypes(), edited);
    connect(hexType_, &QComboBox::currentIndexChanged, this,
            [this](int index) { rows_->setRowVisible(byteOrder_, isRaw_ || index > 0); });
    byteOrder_ = addChoice(rows_, {"byteOrder", "&Byte order", "Little-endian is usual on x86, ARM and GPUs"},
                           {"Little-endian", "Big-endian"}, edited);
    offset_ = addText(rows_, {"rawOffset", "O&ffset", "The bytes to skip at the start of the file"}, "0", edited);
    shape_ = addText(rows_, {"readShape", "&Shape", "The array's own shape, slowest axis first"},
                     "As found, or like 6x10", edited);
    order_ =
        addChoice(rows_,
                  {"readOrder", "&Order",
                   "The order in which the values fill that shape. With no shape, column-major reverses the axes."},
                  orders(), edited);
    pairing_ = addChoice(
        rows_, {"pairing", "&Pairing", "How real numbers join into complex values"},
        {"Automatic", "None: all are real", "Interleaved: re, im, re, im", "Split: all re, then all im"}, edited);
}

void ReadingForm::display(const ReadOptions& options, const FoundArray& found) {
    isRaw_ = found.format == "raw";
    const bool isHex = !options.hexType.empty();
    rows_->setRowVisible(rawType_, isRaw_);
    rows_->setRowVisible(hexType_, isHex || found.format == "text");
    rows_->setRowVisible(byteOrder_, isRaw_ || isHex);
    rows_->setRowVisible(offset_, isRaw_);
    hexType_->setCurrentIndex(std::max(0, hexType_->findText(QString::fromStdString(options.hexType))));
    rawType_->setCurrentText(QString::fromStdString(options.rawType.empty() ? found.storedType : options.rawType));
    byteOrder_->setCurrentIndex(static_cast<int>(options.byteOrder));
    offset_->setText(options.byteOffset == 0 ? "" : QString::number(options.byteOffset));
    shape_->setText(QString::fromStdString(options.shape ? formatShape(*options.shape) : ""));
    order_->setCurrentIndex(static_cast<int>(options.order));
    pairing_->setCurrentIndex(static_cast<int>(options.pairing));
}

ReadOptions ReadingForm::appliedTo(ReadOptions options) const {
    const std::string shape = textOr(shape_, "");
    options.shape = shape.empty() ? std::nullopt : std::optional(parseShape(shape));
    options.order = chosen<Order>(order_);
    options.pairing = chosen<Pairing>(pairing_);
    options.byteOrder = chosen<ByteOrder>(byteOrder_);
    options.byteOffset = parseInteger(textOr(offset_, "0"), "the offset");
    if (isRaw_)
        options.rawType = rawType_->currentText().toStdString();
    options.hexType = hexType_->currentIndex() > 0 ? hexType_->currentText().toStdString() : "";
    return options;
}

StorageForm::StorageForm(const Edited& edited) : QGroupBox("How this result is stored") {
    auto* rows = new QFormLayout(this);
    layout_ = addChoice(
        rows, {"storageLayout", "&Layout", "If you aren't sure, leave it: the diagnosis looks for the others"},
        {"As the transform gives it", "Full spectrum (MATLAB)", "Last axis halved (cuFFT, NumPy)",
         "First axis halved (Julia)", "Split: all re, then all im", "Padded rows (in place)", "Pack (OpenCV, fftpack)",
         "Perm (CMSIS, vDSP)", "Halfcomplex (FFTW R2HC)"},
        edited);
    order_ = addChoice(rows,
                       {"storageOrder", "&Memory order",
                        "For a flat dump of memory. A matrix that looks right in the preview is row-major here."},
                       orders(), edited);
    norm_ =
        addChoice(rows, {"storageNorm", "&Normalisation", "Where its library puts 1/N"},
                  {"As the transform", "None (FFTW, cuFFT)", "Backward (NumPy, MATLAB)", "Ortho", "Forward"}, edited);
    scale_ = addText(rows, {"storageScale", "S&cale", "A further factor that its values carry, such as vDSP's 2"}, "1",
                     edited);
    precision_ = addChoice(rows, {"storagePrecision", "Pr&ecision", "The precision that it was computed in"},
                           {"As the transform", "Single", "Double"}, edited);
}

void StorageForm::display(const Storage& storage) {
    layout_->setCurrentIndex(static_cast<int>(storage.layout));
    order_->setCurrentIndex(static_cast<int>(storage.order));
    chooseOwn(norm_, storage.norm);
    scale_->setText(QString::fromStdString(storage.scale == 1 ? "" : fmt::format("{}", storage.scale)));
    chooseOwn(precision_, storage.precision);
}

Storage StorageForm::storage() const {
    const double scale = parseNumber(textOr(scale_, "1"), "the scale");
    if (!std::isnormal(scale))
        throw Error("the scale needs a finite number other than 0");
    return {chosen<Layout>(layout_), chosen<Order>(order_), chosenIfOwn<Norm>(norm_), scale,
            chosenIfOwn<Precision>(precision_)};
}

} // namespace ffti
