#include "ui/widgets/code_dialog.h"

#include "core/engines/outside/command_words.h"
#include "core/engines/outside/routine.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/kind_choices.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>
#include <QSettings>
#include <QSpinBox>

namespace ffti {
namespace {

struct CodeKind {
    const char* id;
    const char* title;
    /// Of the field that says where the code is.
    const char* label;
    const char* example;
};

constexpr std::array codeKinds{CodeKind{"function", "A function in a shared library", "Library", "build/libmine.so"},
                               CodeKind{"command", "A program", "Command", "./my-fft {in} {out} {shape}"},
                               CodeKind{"python", "A Python callable", "Module or file", "numpy.fft, or my_fft.py"}};

struct CodeNumbers {
    const char* title;
    const char* cType;
    Precision precision;
    std::optional<NumberFormat> format;
};

constexpr std::array codeNumbers{CodeNumbers{"Single precision", "float", Precision::Single},
                                 CodeNumbers{"Double precision", "double", Precision::Double},
                                 CodeNumbers{"Half", "_Float16", Precision::Double, NumberFormat::Half},
                                 CodeNumbers{"bfloat16", "__bf16", Precision::Double, NumberFormat::BFloat16},
                                 CodeNumbers{"Q15", "int16_t", Precision::Double, NumberFormat::Q15},
                                 CodeNumbers{"Q31", "int32_t", Precision::Double, NumberFormat::Q31}};

class CodeDialog final : public QDialog {
public:
    CodeDialog(QWidget& parent, Transform transform, CodeListener chosen)
        : QDialog(&parent), transform_(std::move(transform)), chosen_(std::move(chosen)) {
        setObjectName("codeDialog");
        setWindowTitle("My code");
        setAttribute(Qt::WA_DeleteOnClose);
        setMinimumWidth(36 * fontMetrics().height());
        for (const CodeKind& kind : codeKinds)
            kind_->addItem(kind.title);
        for (const KindChoice& choice : kindChoices)
            computes_->addItem(choice.title);
        for (const CodeNumbers& numbers : codeNumbers)
            numbers_->addItem(numbers.title);
        timeLimit_->setRange(1, 3600);
        timeLimit_->setSuffix(" s for each call");
        addRows();
        restore();
        for (Choice* choice : {kind_, numbers_})
            connect(choice, &QComboBox::currentIndexChanged, this, &CodeDialog::showKind);
        connect(name_, &QLineEdit::textChanged, this, &CodeDialog::showKind);
        showKind();
        place_->setFocus();
    }

    void accept() override {
        try {
            const EngineSpec made = spec();
            remember();
            chosen_(made, computed());
            QDialog::accept();
        } catch (const Error& error) {
            explanation_->setText(QString("Not set up: %1.").arg(error.what()));
        }
    }

private:
    static QLineEdit* field(const QString& name, const QString& ifEmpty = {}) {
        auto* made = new QLineEdit;
        made->setObjectName(name);
        made->setPlaceholderText(ifEmpty);
        return made;
    }

    const CodeKind& kind() const { return codeKinds.at(kind_->currentIndex()); }
    const CodeNumbers& numbers() const { return codeNumbers.at(numbers_->currentIndex()); }
    bool is(std::string_view id) const { return kind().id == id; }
    std::array<QLineEdit*, 4> fields() const { return {place_, name_, arrays_, interpreter_}; }

    Transform computed() const {
        Transform result = transform_;
        result.kind = kindChoices.at(computes_->currentIndex()).kind;
        result.direction = kindChoices.at(computes_->currentIndex()).direction;
        result.precision = numbers().precision;
        return result;
    }

    void addRows() {
        auto* browse = new QPushButton("Browse…");
        browse->setAutoDefault(false);
        connect(browse, &QPushButton::clicked, this, &CodeDialog::browse);
        auto* placeRow = new QHBoxLayout;
        placeRow->addWidget(place_);
        placeRow->addWidget(browse);
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
        buttons->button(QDialogButtonBox::Ok)->setText("Run it");
        buttons->button(QDialogButtonBox::Ok)->setObjectName("runCode");
        connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        explanation_->setTextInteractionFlags(Qt::TextSelectableByMouse);
        explanation_->setAlignment(Qt::AlignTop);
        explanation_->setMinimumHeight(4 * fontMetrics().height());
        form_->addRow("It is", kind_);
        form_->addRow(placeLabel_, placeRow);
        form_->addRow("Name", name_);
        form_->addRow("Arrays", arrays_);
        form_->addRow("Interpreter", interpreter_);
        form_->addRow("It computes", computes_);
        form_->addRow("Numbers", numbers_);
        form_->addRow("Time limit", timeLimit_);
        auto* whole = new QVBoxLayout(this);
        whole->addLayout(form_);
        whole->addWidget(explanation_, 1);
        whole->addWidget(buttons);
    }

    void restore() {
        const QSettings settings;
        const auto choose = [&](Choice* choice, int fallback) {
            const int index = settings.value("code/" + choice->objectName(), fallback).toInt();
            choice->setCurrentIndex(std::clamp(index, 0, choice->count() - 1));
        };
        choose(kind_, 0);
        choose(computes_, kindChoiceOf(transform_));
        choose(numbers_, static_cast<int>(transform_.precision));
        for (QLineEdit* each : fields())
            each->setText(settings.value("code/" + each->objectName()).toString());
        timeLimit_->setValue(settings.value("code/timeLimit", defaultTimeLimit).toInt());
    }

    void remember() const {
        QSettings settings;
        for (const Choice* choice : {kind_, computes_, numbers_})
            settings.setValue("code/" + choice->objectName(), choice->currentIndex());
        for (const QLineEdit* each : fields())
            settings.setValue("code/" + each->objectName(), each->text());
        settings.setValue("code/timeLimit", timeLimit_->value());
    }

    QString howItIsCalled() const {
        if (is("command"))
            return "It runs without a shell. {in} and {out} are raw files, {in.npy} and {out.npy} are NPY, and "
                   "{shape} is like 6x10. Without them, text goes through its standard input and output.";
        if (is("python"))
            return "It gets one array, and returns the result.";
        QString lengths = transform_.rank() == 1 ? ", int n" : "";
        for (int axis = 0; transform_.rank() > 1 && axis < transform_.rank(); ++axis)
            lengths += QString(", int n%1").arg(axis);
        return QString("void %1(const %2* in, %2* out%3)\nComplex values are interleaved.")
            .arg(name_->text().isEmpty() ? "NAME" : name_->text(), numbers().cType, lengths);
    }

    void showKind() {
        placeLabel_->setText(kind().label);
        place_->setPlaceholderText(kind().example);
        form_->setRowVisible(name_, !is("command"));
        form_->setRowVisible(arrays_, is("python"));
        form_->setRowVisible(interpreter_, is("python"));
        explanation_->setText(howItIsCalled());
    }

    void browse() {
        auto* chooser = new QFileDialog(this, "Choose your code");
        chooser->setAttribute(Qt::WA_DeleteOnClose);
        chooser->setFileMode(QFileDialog::ExistingFile);
        connect(chooser, &QFileDialog::fileSelected, this, [this](const QString& path) {
            const QString command = QString::fromStdString(quotedForShell(path.toStdString())) + " {in} {out} {shape}";
            place_->setText(is("command") ? command : path);
        });
        chooser->open();
    }

    EngineSpec spec() const {
        const auto typed = [](const QLineEdit* edit) { return edit->text().trimmed().toStdString(); };
        EngineSpec made{kind().id, typed(place_)};
        made.options = {.timeLimit = static_cast<double>(timeLimit_->value()), .format = numbers().format};
        if (is("command")) {
            splitCommand(made.target);
            return made;
        }
        if (made.target.empty() || typed(name_).empty())
            throw Error("say where the code is, and give its name");
        made.target += ':' + typed(name_);
        if (is("python")) {
            made.options.program = typed(interpreter_);
            made.options.arrays = typed(arrays_);
        }
        return made;
    }

    Transform transform_;
    CodeListener chosen_;
    QFormLayout* form_ = new QFormLayout;
    Choice* kind_ = new Choice("codeKind", {});
    QLabel* placeLabel_ = new QLabel;
    QLineEdit* place_ = field("codePlace");
    QLineEdit* name_ = field("codeName", "my_fft");
    QLineEdit* arrays_ = field("codeArrays", "by its module; or numpy, cupy, torch, torch:cuda");
    QLineEdit* interpreter_ = field("codeInterpreter", "python3");
    Choice* computes_ = new Choice("codeTransform", "The transform that your code is meant to compute");
    Choice* numbers_ = new Choice("codeNumbers", "What your code computes in");
    QSpinBox* timeLimit_ = new QSpinBox;
    QLabel* explanation_ = plainLabel("codeExplanation");
};

} // namespace

void askForCode(QWidget& parent, const Transform& transform, const CodeListener& chosen) {
    (new CodeDialog(parent, transform, chosen))->open();
}

} // namespace ffti
