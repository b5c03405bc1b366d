#include "ui/tools/tool_actions.h"

#include "core/support/text.h"
#include "core/tools/shape_list.h"
#include "core/tools/sweep_csv.h"
#include "ui/session/session.h"
#include "ui/tools/tool_dialog.h"
#include "ui/tools/tool_fields.h"
#include "ui/tools/verify_dialog.h"

#include <QFileDialog>
#include <QFormLayout>
#include <QMenu>

namespace ffti {
namespace {

/// It starts from the transform in the main window.
class CheckDialog final : public ToolDialog {
public:
    CheckDialog(Session& session, QWidget& window) : CheckDialog(session, window, session.experiment()) {}

private:
    CheckDialog(Session& session, QWidget& window, const Experiment& shown)
        : ToolDialog(session, window, "check", "Basis check",
                     "Runs every product of cosines and sines, and every impulse, and holds each result against its "
                     "closed form. A large shape is sampled."),
          engine_(new EngineChoice(settings(), session)),
          shape_(addField(settings(), "Shape", formatShape(shown.transform.shape), "The logical size, such as 16x16")),
          precision_(
              addChoice(settings(), "Precision", {"Single", "Double"}, static_cast<int>(shown.transform.precision))),
          pattern_(settings(), shown.transform),
          samples_(addField(settings(), "Samples", "", "The most frequencies and positions to try along each axis",
                            "automatic")) {
        if (shown.b.runsOneThat(isSlow) && !hasRecording(shown))
            engine_->choose(*shown.b.engine());
    }

    Work work() const override {
        Transform transform = withShape(pattern_.pattern(), parseShape(textOf(shape_)));
        transform.precision = static_cast<Precision>(precision_->currentIndex());
        const EngineSpec id = engine_->chosen().value();
        const Index samples = textOf(samples_).empty() ? 0 : parseInteger(textOf(samples_), "Samples");
        return
            [=](const Progress& progress) { return ToolResult::of(runBasisCheck(transform, id, samples, progress)); };
    }

    EngineChoice* engine_;
    QLineEdit* shape_;
    Choice* precision_;
    PatternFields pattern_;
    QLineEdit* samples_;
};

/// It starts from the case that only a sweep can find.
class SweepDialog final : public ToolDialog {
public:
    SweepDialog(Session& session, QWidget& window)
        : ToolDialog(session, window, "sweep", "Size sweep",
                     "Measures error and time at each size. With C2R and the signal 'random', which is not "
                     "Hermitian, it finds the sizes at which a card departs from FFTW."),
          engines_(new EngineChoice(settings(), session, "All that can run")),
          sizes_(addField(settings(), "Sizes", "2^1..2^16",
                          "Such as 1000, 64x64, 2^4..2^20, 90..110:5, 16x16..1024x1024:x2")),
          signal_(addField(settings(), "Signal", "random", "Such as random:seed=7, hermitian or cosine:k=3")),
          precisions_(addChoice(settings(), "Precision", {"Both", "Single", "Double"}, 0)),
          pattern_(settings(), {.kind = Kind::C2R}) {
        addButton("openCsv", "&Open CSV…", [this] { chooseCsv(); });
    }

private:
    Work work() const override {
        SweepRequest request{.pattern = pattern_.pattern(),
                             .shapes = parseShapeList(textOf(sizes_)),
                             .signal = SignalSpec::parse(textOf(signal_))};
        if (const auto chosen = engines_->chosen())
            request.engines = {*chosen};
        if (precisions_->currentIndex() > 0)
            request.precisions = {static_cast<Precision>(precisions_->currentIndex() - 1)};
        return [request](const Progress& progress) { return ToolResult::of(runSweep(request, progress)); };
    }

    void chooseCsv() {
        auto* chooser = new QFileDialog(this, "Open a saved sweep", {}, "CSV (*.csv)");
        chooser->setAttribute(Qt::WA_DeleteOnClose);
        chooser->setFileMode(QFileDialog::ExistingFile);
        connect(chooser, &QFileDialog::fileSelected, this, [this](const QString& path) {
            start([path](const Progress&) { return ToolResult::of(readSweepCsv(path.toStdString())); });
        });
        chooser->open();
    }

    EngineChoice* engines_;
    QLineEdit* sizes_;
    QLineEdit* signal_;
    Choice* precisions_;
    PatternFields pattern_;
};

template <typename Dialog>
void addTool(Session& session, QWidget& window, QMenu& menu, const QString& name, const QString& text) {
    const auto present = [&session, &window, dialog = static_cast<Dialog*>(nullptr)]() mutable {
        if (dialog == nullptr)
            dialog = new Dialog(session, window);
        dialog->present();
    };
    menu.addAction(text, &window, present)->setObjectName(name);
}

} // namespace

void addToolActions(Session& session, QWidget& window, QMenu& menu) {
    addTool<VerifyDialog>(session, window, menu, "verifyCode", "&Verify my code…");
    addTool<CheckDialog>(session, window, menu, "basisCheck", "Basis &check…");
    addTool<SweepDialog>(session, window, menu, "sizeSweep", "Size &sweep…");
}

} // namespace ffti
