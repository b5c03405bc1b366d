#include "core/array/half_spectrum.h"
#include "core/array/operations.h"
#include "core/experiment/assessment.h"
#include "core/experiment/json_archive.h"
#include "core/experiment/round_trip.h"
#include "core/io/write.h"
#include "core/teaching/cell_edits.h"
#include "tests/support/direct_dft.h"
#include "tests/support/error_message.h"
#include "ui/figure/figure_file.h"
#include "ui/lessons/lesson_file.h"
#include "ui/plots/domain_fields.h"
#include "ui/plots/memory_figure.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QTemporaryDir>
#include <QTest>

#include <numeric>

namespace ffti {
namespace {

QJsonArray listOf(const Position& position) {
    QJsonArray list;
    for (const Index index : position)
        list.append(qint64{index});
    return list;
}

std::vector<double> magnitudesOf(const Array& array) {
    std::vector<double> magnitudes(array.size());
    for (Index i = 0; i < array.size(); ++i)
        magnitudes[i] = std::abs(array.at(i));
    return magnitudes;
}

/// The correlation of the steps from each cell to the next, which is high only if edges lie in the same places.
double edgeLikeness(const Array& a, const Array& b) {
    double both = 0;
    std::array<double, 2> squares{};
    for (Index i = 1; i < a.size(); ++i) {
        const double stepOfA = (a.at(i) - a.at(i - 1)).real();
        const double stepOfB = (b.at(i) - b.at(i - 1)).real();
        both += stepOfA * stepOfB;
        squares = {squares[0] + stepOfA * stepOfA, squares[1] + stepOfB * stepOfB};
    }
    return both / std::sqrt(squares[0] * squares[1]);
}

Position positionIn(const QJsonValue& list) {
    Position cell;
    for (const auto& index : list.toArray())
        cell.push_back(index.toInteger());
    return cell;
}

/// What happens in a step, in the terms of its claims.
class Outcome {
public:
    explicit Outcome(const Scene& scene)
        : scene_(scene), comparison_(*scene.comparison), magnitudes_(magnitudesOf(comparison_.a.values())),
          peak_(std::ranges::max(magnitudes_)), maps_(memoryMapsOf(scene.transform(), scene.view.memory)),
          diagnosis_(assess(comparison_).diagnosis) {}

    /// What was found, or the claim itself if that holds within its range.
    QJsonValue found(const QString& key, const QJsonValue& claim) const {
        for (const auto finder :
             {&Outcome::ofDiagnosis, &Outcome::ofSymmetry, &Outcome::ofValues, &Outcome::ofReturn, &Outcome::ofMemory})
            if (QJsonValue value = (this->*finder)(key, claim); !value.isNull())
                return value;
        throw Error("there is no claim '{}'", key.toStdString());
    }

private:
    static QJsonValue within(double value, const QJsonValue& range) {
        return value >= range[0].toDouble() && value <= range[1].toDouble() ? range : value;
    }

    QJsonValue ofDiagnosis(const QString& key, const QJsonValue& claim) const {
        QJsonArray causes;
        for (const Mistake& mistake : diagnosis_.explanations.empty() ? Chain() : diagnosis_.explanations[0].chain)
            causes.append(mistake.cause.c_str());
        if (key == "verdict")
            return nameOf(diagnosis_.verdict).c_str();
        if (key == "causes")
            return causes;
        if (key == "firstCause")
            return causes.at(0).toString();
        if (key == "warning")
            return std::ranges::count(diagnosis_.warnings, claim.toString().toStdString(), &Warning::id) > 0 ? claim
                                                                                                             : "none";
        return key == "error" ? within(comparison_.norms.relativeL2, claim) : QJsonValue();
    }

    QJsonValue ofSymmetry(const QString& key, const QJsonValue& /*claim*/) const {
        const Transform& transform = scene_.transform();
        const auto count = [&](BinRole role) { return qint64{symmetryOf(scene_).count(role)}; };
        if (key == "shape")
            return listOf(comparison_.a.values().shape());
        if (key == "bins")
            return QJsonObject{{"free", count(BinRole::Free)},
                               {"real", count(BinRole::Real)},
                               {"repeated", count(BinRole::Repeated)},
                               {"implied", count(BinRole::Implied)}};
        if (key == "free")
            return qint64{symmetryOf(scene_).freeNumbers()};
        if (key == "partner")
            return listOf(conjugatePartner(scene_.view.cursor.value().position, transform));
        if (key == "firstBin")
            return qint64{
                Grid(transform, scene_.view, Domain::Spectrum, transform.shape).plane().columns.firstCoordinate};
        return key == "hermitian" ? comparison_.hermitian.value().holds() : QJsonValue();
    }

    QJsonValue ofCells(const QJsonValue& claims) const {
        for (const auto& item : claims.toArray()) {
            const QJsonValue claim = item;
            const Position cell = positionIn(claim["at"]);
            const Complex value = (claim["of"] == "b" ? comparison_.b : comparison_.a).values().at(cell);
            const Complex claimed(claim["is"][0].toDouble(), claim["is"][1].toDouble());
            if (claim["is"].isArray() ? !(std::abs(value - claimed) < 1e-5)
                                      : !within(std::abs(value), claim["magnitude"]).isArray())
                return QJsonArray{claim["at"], value.real(), value.imag()};
        }
        return claims;
    }

    QJsonValue ofValues(const QString& key, const QJsonValue& claim) const {
        const Array& a = comparison_.a.values();
        const Array& b = comparison_.b.values();
        if (key == "values")
            return ofCells(claim);
        if (key == "peaks")
            return qint64{std::ranges::count_if(magnitudes_, [&](double size) { return size > 1e-5 * peak_; })};
        if (key == "peakAt")
            return listOf(positionOf(std::ranges::max_element(magnitudes_) - magnitudes_.begin(), a.shape()));
        if (key == "magnitudes")
            return std::ranges::all_of(magnitudes_,
                                       [&](double size) { return std::abs(size - claim.toDouble()) < 1e-12; })
                       ? claim
                       : "uneven";
        if (key == "floor") {
            const double floor = peak_ * std::pow(10, claim.toDouble() / 20);
            return std::ranges::count_if(magnitudes_, [&](double size) { return size > floor; }) == 1 ? claim
                                                                                                      : "higher";
        }
        if (key == "samePeak")
            return std::abs(std::ranges::max(magnitudesOf(b)) / peak_ - 1) < 1e-6;
        if (key == "realOfBIsImaginaryOfA") {
            for (Index i = 0; i < a.size(); ++i)
                if (!comparison_.b.data.isMissing(i) && std::abs(b.at(i) - a.at(i).imag()) > 1e-3)
                    return false;
            return true;
        }
        if (key != "roundTrip")
            return {};
        const Array back = evaluate(withResultAsInput(comparison_.experiment, {}, SideId::A).experiment)->a.values();
        return test::relativeError(back, scaled(comparison_.input->values, claim.toDouble())) < 1e-12 ? claim : "other";
    }

    QJsonValue ofReturn(const QString& key, const QJsonValue& claim) const {
        if (!key.startsWith("returned") && !key.startsWith("edgesOf") && key != "overshoot")
            return {};
        const Array& signal = comparison_.input.value().values;
        const Array back = returnedSignal(comparison_, SideId::A);
        const std::vector<double> sizes = magnitudesOf(back);
        if (key == "returnedError")
            return within(test::relativeError(back, signal), claim);
        if (key == "overshoot")
            return within(std::ranges::max(sizes) / std::ranges::max(magnitudesOf(signal)), claim);
        if (key == "returnedPeakAt")
            return listOf(positionOf(std::ranges::max_element(sizes) - sizes.begin(), back.shape()));
        if (key == "edgesOfSignal")
            return within(edgeLikeness(back, signal), claim);
        if (key == "edgesOfSecond") {
            const auto& step = std::get<Combination>(comparison_.experiment.steps.at(0));
            return within(edgeLikeness(back, secondSignal(step, scene_.transform())), claim);
        }
        if (key == "returnedMean") {
            const auto values = back.values<double>();
            const double mean = std::reduce(values.begin(), values.end()) / static_cast<double>(values.size());
            return std::abs(mean - claim.toDouble()) < 1e-9 ? claim : mean;
        }
        if (key == "returnedPeaks") {
            const Array spectrum = test::directDft(scene_.transform(), back);
            QJsonArray peaks;
            for (Index i = 0; i < spectrum.size(); ++i)
                if (std::abs(spectrum.at(i)) > 1e-5 * peak_)
                    peaks.append(listOf(positionOf(i, spectrum.shape())));
            return peaks;
        }
        for (const QJsonValue cell : claim.toArray())
            if (const double value = back.at(positionIn(cell["at"])).real();
                std::abs(value - cell["is"].toDouble()) > 1e-5)
                return QJsonArray{cell["at"], value};
        return key == "returned" ? claim : QJsonValue();
    }

    QJsonValue ofMemory(const QString& key, const QJsonValue& /*claim*/) const {
        const BufferMap& writer = maps_.writer;
        if (key == "bytes")
            return qint64{writer.bytes()};
        if (key == "offset")
            return qint64{writer.placeOf(scene_.view.cursor.value().position).real / writer.numbersPerElement()};
        if (!maps_.reader)
            return {};
        const Array meant = wholeDomain(scene_, scene_.view.memory.domain).values;
        const Dataset read = readAs(meant, writer, *maps_.reader);
        if (key == "readBytes")
            return qint64{maps_.reader->bytes()};
        if (key == "garbage")
            return qint64{read.missingCount()};
        return key == "misread" ? measureError(read.values, meant).relativeL2 > 0.5 : QJsonValue();
    }

    const Scene& scene_;
    const Comparison& comparison_;
    std::vector<double> magnitudes_;
    double peak_;
    MemoryMaps maps_;
    Diagnosis diagnosis_;
};

/// The texts speak of the recorded card, so on a machine with another one the recording takes cuFFT's place.
Experiment asRecorded(Experiment experiment) {
    if (experiment.b.runs(engines::cufft) && engine(engines::cufft).status().available)
        experiment.b.source = OwnResult{{experiment.recording.value().values, "recorded", {}}};
    return experiment;
}

/// A lesson whose second step has these fields, in a folder that also holds x.npy. Beside that lies secret.npy.
class LessonFolder {
public:
    explicit LessonFolder(const QString& fields) {
        QDir(root_.path()).mkdir("class");
        writeArray(path("x.npy"), arrayOf<double>({4}, {1, 2, 3, 4}));
        writeArray(path("../secret.npy"), arrayOf<double>({4}, {5, 6, 7, 8}));
        std::filesystem::create_symlink("../secret.npy", path("link.npy"));
        std::filesystem::create_directory_symlink("..", path("up"));
        writeFileAtomically(path("x.h5"), std::string("\x89HDF\r\n\x1a\n") + std::string(64, '\0'));
        json_ = QString(R"({"title": "T", "steps": [
            {"title": "1", "experiment": {"signal": {"data": "x.npy"}, "transform": {"shape": [4]}}},
            {"title": "2", %1}]})")
                    .arg(QString(fields).replace("ROOT", root_.path()))
                    .toStdString();
        writeFileAtomically(path("lesson.json"), json_);
    }

    std::string path(const QString& name = {}) const { return root_.filePath("class/" + name).toStdString(); }
    Lesson open(const QString& name = {}) const { return openLesson(QString::fromStdString(path(name))); }
    Lesson openAsArchive() const {
        writeZip(path("zipped.fftlesson"), {{"lesson.json", {json_}}, {"x.npy", {bytesOf("x.npy")}}});
        return open("zipped.fftlesson");
    }

private:
    std::string bytesOf(const QString& name) const {
        QFile file(QString::fromStdString(path(name)));
        return file.open(QIODevice::ReadOnly) ? file.readAll().toStdString() : throw Error("no file");
    }

    QTemporaryDir root_;
    std::string json_;
};

} // namespace

class LessonsTest : public QObject {
    Q_OBJECT

private slots:
    void thereAreAtLeastTwelve() {
        QVERIFY(lessonTitles().size() >= 12);
        QVERIFY_THROWS_EXCEPTION(Error, loadLesson("no-such-lesson"));
    }

    void aLessonOpensFromAFolderAFileOrAnArchive() {
        const LessonFolder folder(R"("experiment": {"steps": [{"keep": "phase"}]}, "view": {"view": "explore"})");
        for (const Lesson& lesson : {folder.open(), folder.open("lesson.json"), folder.openAsArchive()}) {
            QCOMPARE(lesson.steps.size(), 2U);
            QCOMPARE(evaluate(lesson.steps[1].experiment)->a.values().at(0), Complex(10));
            QVERIFY(lesson.steps[1].experiment.steps == Steps{Keep::Phase});
            QCOMPARE(lesson.steps[1].view.view, ViewId::Explore);
        }
    }

    void theDataDeterminesTheShape() {
        const auto shapeWith = [](const char* fields) {
            const QString step = R"("experiment": {"transform": null, "signal": {"data": "x.npy"%1}})";
            return LessonFolder(step.arg(fields)).open().steps[1].experiment.transform.shape;
        };
        QCOMPARE(shapeWith(""), Shape{4});
        QCOMPARE(shapeWith(R"(, "padding": 2, "segment": {"of": "4", "range": "1:4"})"), Shape{6});
    }

    void aMistakeIsNamedByStepAndField_data() {
        QTest::addColumn<QString>("fields");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* fields, const char* message) { QTest::newRow(fields) << fields << message; };
        row(R"("txet": "a")", "the field txet is unknown");
        row(R"("text": 3)", "text");
        row(R"("experiment": {"signal": {"spec": "sine", "windwo": "hann"}})", "experiment.signal.windwo");
        row(R"("experiment": {"signal": {"spec": "sine", "window": "han"}})", "experiment.signal.window");
        row(R"("experiment": {"signal": {"spec": "sine:k=1,2"}})", "experiment.signal.spec");
        row(R"("experiment": {"steps": [{"filter": "lowpass"}]})", "experiment.steps[0].filter");
        row(R"("experiment": {"transform": {"shape": [5]}})", "experiment.signal.data");
        row(R"("experiment": {"signal": {"data": "gone.npy"}})", "experiment.signal.data");
        row(R"("view": {"centered": true})", "view.centered");
        row(R"("view": {"centred": "yes"})", "view.centred");
        row(R"("view": {"zoom": [0, 1]})", "view.zoom");
        row(R"("view": {"parts": "both"})", "parts");
        row(R"("view": {"cursor": {"position": [4]}})", "view.cursor.position");
    }
    void aMistakeIsNamedByStepAndField() {
        QFETCH(QString, fields);
        QFETCH(QString, message);
        const QString problem = test::errorOf([&] { LessonFolder(fields).open(); });
        VERIFY_CONTAINS(problem, "step 2: ");
        VERIFY_CONTAINS(problem, message);
    }

    void aLessonReadsNothingOutsideItself() {
        const auto reading = [](const char* name) {
            return LessonFolder(QString(R"("experiment": {"signal": {"data": "%1"}})").arg(name));
        };
        for (const char* name : {"../secret.npy", "ROOT/secret.npy", "link.npy", "up/secret.npy"}) {
            VERIFY_CONTAINS(test::errorOf([&] { reading(name).open(); }), "outside the lesson's folder");
            VERIFY_CONTAINS(test::errorOf([&] { reading(name).openAsArchive(); }), "reads nothing else");
        }
        VERIFY_CONTAINS(test::errorOf([&] { reading("x.h5").open(); }), "may not use");
    }

    void everyLessonIsTheSameOnceSaved() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("saved.fftlesson");
        const auto jsonOf = [](const LessonStep& step) {
            const auto byContent = [](const Array& array) {
                return std::to_string(qHashBits(array.bytes().data(), array.bytes().size()));
            };
            Experiment experiment = step.experiment;
            // Where there is a GPU, saving records its results.
            if (engine(engines::cufft).status().available || !hasRecording(experiment))
                experiment.recording.reset();
            return QJsonArray{step.title, step.text, step.toTry, experimentToJson(experiment, byContent),
                              toJson(step.view)};
        };
        for (const LessonTitle& title : lessonTitles()) {
            const Lesson lesson = loadLesson(title.id);
            saveLesson(path, lesson);
            QVERIFY2(std::ranges::equal(openLesson(path).steps, lesson.steps, {}, jsonOf, jsonOf), title.id.c_str());
        }
    }

    void eachStepDoesWhatItSays_data() {
        QTest::addColumn<QString>("id");
        QTest::addColumn<int>("index");
        for (const LessonTitle& title : lessonTitles())
            for (int index = 0, count = static_cast<int>(loadLesson(title.id).steps.size()); index < count; ++index)
                QTest::addRow("%s %d", title.id.c_str(), index + 1) << QString::fromStdString(title.id) << index;
    }

    void eachStepDoesWhatItSays() {
        QFETCH(QString, id);
        QFETCH(int, index);
        const LessonStep step = loadLesson(id.toStdString()).steps[index];
        QVERIFY(!step.title.isEmpty() && !step.text.isEmpty() && !step.toTry.isEmpty() && !step.claims.isEmpty());
        QCOMPARE(hasRecording(step.experiment), step.experiment.b.runs(engines::cufft));

        const Scene scene{evaluate(asRecorded(step.experiment)), step.view};
        if (scene.comparison->experiment.b.runs(engines::cufft))
            QCOMPARE(scene.comparison->b.data.name, "cuFFT (recorded)");
        const Figure figure = figureOf(scene);
        QVERIFY(!PageDrawing(figure, {{760, 440}}, scene.theme).image().isNull());

        const Outcome outcome(scene);
        QJsonObject found;
        for (const QString& key : step.claims.keys())
            found[key] = outcome.found(key, step.claims[key]);
        QVERIFY2(found == step.claims, QJsonDocument(found).toJson(QJsonDocument::Compact).constData());
    }
};

} // namespace ffti

QTEST_MAIN(ffti::LessonsTest)
#include "lessons_test.moc"
