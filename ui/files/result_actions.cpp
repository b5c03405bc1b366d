#include "ui/files/result_actions.h"

#include "core/experiment/round_trip.h"
#include "core/io/write.h"
#include "ui/figure/array_file.h"
#include "ui/session/background.h"
#include "ui/session/session.h"
#include "ui/widgets/file_dialogs.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>

namespace ffti {
namespace {

struct ShownArray {
    const char* title;
    const char* stem;
    /// Nothing stands for the input.
    std::optional<SideId> side;

    /// Empty if there is none.
    Array in(const Session& session) const {
        const ComparisonPtr& comparison = session.comparison();
        if (!comparison)
            return {};
        return side ? comparison->side(*side).values() : comparison->input.value_or(Dataset{}).values;
    }
};
constexpr std::array shownArrays{ShownArray{"&Input", "input", {}}, ShownArray{"Side &A", "a", SideId::A},
                                 ShownArray{"Side &B", "b", SideId::B}};

void enableWhileShown(QAction* action, const ShownArray& shown, Session& session) {
    const auto update = [action, shown, &session] { action->setEnabled(!shown.in(session).empty()); };
    QObject::connect(&session, &Session::comparisonChanged, action, update);
    update();
}

void save(const std::function<Array()>& make, const QString& path, Session& session, Background& background,
          QWidget& window) {
    background.run(
        [make, path, rate = session.experiment().sampleRate, &session](const Background::Job&) {
            const Array array = make();
            saveArray(path.toStdString(), array, rate);
            const std::string what = fmt::format("{} {}", formatShape(array.shape()), nameOf(array.type()));
            return [=, &session] { session.notify(QString("Saved %1 (%2).").arg(path, what.c_str())); };
        },
        [&window](const QString& problem) { warn(window, "The array wasn't saved.", problem); });
}

void copy(const Array& array, Library language, Session& session, Background& background) {
    background.run(
        [array, language, &session](const Background::Job&) {
            return [&session, text = QString::fromStdString(arrayLiteral(array, language)), count = array.size()] {
                QGuiApplication::clipboard()->setText(text);
                session.notify(QString("Copied %1 values.").arg(count));
            };
        },
        [&session](const QString& problem) { session.notify("Nothing was copied: " + problem + '.'); });
}

} // namespace

void addSaveArrayMenu(QMenu& menu, Session& session, Background& background, QWidget& window) {
    QMenu* arrays = menu.addMenu("Save an arra&y");
    const auto ask = [&](const char* stem, ElementType type, const std::function<Array()>& make) {
        const QString raw =
            QString(isComplex(type) ? "cf" : "f") + (precisionOf(type) == Precision::Single ? "32" : "64");
        QStringList formats{"NumPy (*.npy)", "MATLAB (*.mat)", "CSV (*.csv)", "Raw (*." + raw + ")"};
        if (session.experiment().sampleRate > 0 && !isComplex(type))
            formats.prepend("Sound (*.wav)");
        if (session.experiment().transform.rank() == 2 && !isComplex(type))
            formats << "Grey picture (*.png)";
        askFileToSave(window, "Save an array", stem, formats,
                      [&, make](const QString& path) { save(make, path, session, background, window); });
    };
    for (const ShownArray& shown : shownArrays) {
        QAction* action = arrays->addAction(QString(shown.title) + "…", arrays, [&session, ask, shown] {
            ask(shown.stem, shown.in(session).type(), [array = shown.in(session)] { return array; });
        });
        action->setObjectName(QString("save-") + shown.stem);
        enableWhileShown(action, shown, session);
    }
    QAction* returned = arrays->addAction("What &comes back…", arrays, [&session, ask] {
        const ComparisonPtr& comparison = session.comparison();
        ask("returned", wayBack(comparison->transform()).outputType(),
            [comparison, side = session.view().side] { return returnedSignal(*comparison, side); });
    });
    returned->setObjectName("save-returned");
    enableWhileShown(returned, shownArrays.back(), session);
}

void addCopyArrayMenu(QMenu& menu, Session& session, Background& background) {
    QMenu* arrays = menu.addMenu("Copy an arra&y");
    for (const ShownArray& shown : shownArrays) {
        QMenu* languages = arrays->addMenu(shown.title);
        enableWhileShown(languages->menuAction(), shown, session);
        for (const auto& choice : std::to_array<Named<Library>>({{Library::Numpy, "As &NumPy"},
                                                                 {Library::Matlab, "As &MATLAB"},
                                                                 {Library::Julia, "As &Julia"},
                                                                 {Library::Cufft, "As C for &cuFFT"},
                                                                 {Library::Fftw, "As C for &FFTW"}})) {
            QAction* action = languages->addAction(choice.name.data(), languages, [&, shown, language = choice.value] {
                copy(shown.in(session), language, session, background);
            });
            enableWhileShown(action, shown, session);
        }
    }
}

} // namespace ffti
