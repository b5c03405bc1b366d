#include "core/diagnosis/diagnosis.h"
#include "core/experiment/comparison.h"
#include "core/experiment/experiment_file.h"
#include "core/experiment/experiment_json.h"
#include "core/io/write.h"
#include "core/io/zip_archive.h"
#include "tests/support/error_message.h"
#include "tests/support/test_data.h"

#include <QFile>
#include <QJsonDocument>
#include <QTemporaryDir>
#include <QTest>

#include <cmath>

using namespace ffti;
using test::errorOf;

namespace {

/// No field has its default. tests/data/experiments/version1.fftexp holds this, and must never be saved again.
SavedExperiment everything() {
    const Signal signal{Dataset{arrayOf<float>({2, 2}, {1, 2, 3, 4}), "x <é>", {}}, Window::Hann, 2, true};
    const Transform transform{Kind::C2C,         {2, 4}, {1}, Direction::Inverse, Norm::Ortho, Precision::Single,
                              Placement::InPlace};
    const Dataset pasted{arrayOf<Complex>({3}, {{1.5, -2}, {NAN, NAN}, {0.1, 7}}), "paste",
                         Printing{2, true, arrayOf<double>({3}, {0.1, NAN, 1}), {{0, 2}}}};
    const OwnResult own{pasted,
                        {Layout::Full, Order::ColumnMajor, Norm::Forward, 0.1, Precision::Double},
                        Dataset{arrayOf<double>({2, 4}, {1, 2, 0, 0, 3, 5, 0, 0}), "own input", {}}};
    const Array recorded = arrayOf<std::complex<float>>({2, 4}, {1, 2, 3, 4, 5, 6, 7, {8, 9}});
    return {{signal,
             transform,
             {engines::cufft, {{"unwritten", "tail", {3, INFINITY}}}, {}},
             {own, {}, {{"scale", "fitted", {1.0 / 3}}, {"sign", "conjugate", {}}}},
             Recording{signal, transform, recorded, "test values, not from a card"},
             "julia"},
            {{"tab", "memory"}, {"zoom", 2.5}}};
}

/// Arrays compare by identity, so this swaps in the expected one if its contents are the same.
void adopt(Array& actual, const Array& expected) {
    if (actual.shape() == expected.shape() && actual.type() == expected.type() &&
        std::ranges::equal(actual.bytes(), expected.bytes()))
        actual = expected;
}

void compareWithEverything(SavedExperiment loaded) {
    const SavedExperiment expected = everything();
    QCOMPARE(loaded.view, expected.view);
    QVERIFY(hasRecording(loaded.experiment));
    const auto arraysOf = [](auto& experiment) {
        auto& own = std::get<OwnResult>(experiment.b.source);
        return std::array{&std::get<Dataset>(experiment.signal.value().source).values,
                          &own.data.values,
                          &own.data.printing.value().lastDigit,
                          &own.input.value().values,
                          &experiment.recording.value().values,
                          &std::get<Dataset>(experiment.recording->signal.source).values};
    };
    for (std::size_t i = 0; i < arraysOf(expected.experiment).size(); ++i)
        adopt(*arraysOf(loaded.experiment)[i], *arraysOf(expected.experiment)[i]);
    QVERIFY(loaded.experiment == expected.experiment);
}

} // namespace

class ExperimentFileTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;
    const std::string path_ = folder_.filePath("a.fftexp").toStdString();
    const std::string version1_ = test::dataPath("experiments/version1.fftexp").toStdString();

private slots:
    void keepsEverything() {
        saveExperiment(path_, everything());
        compareWithEverything(loadExperiment(path_));
    }

    void opensVersion1() { compareWithEverything(loadExperiment(version1_)); }

    void keepsAGeneratedSignal() {
        const Experiment experiment{Signal{SignalSpec::parse("basis:k=0.1,3:of=sin,cos+random:seed=7:amp=1e-30")},
                                    Transform::of(Kind::C2R, {5, 6})};
        saveExperiment(path_, {experiment, {}});
        QVERIFY(loadExperiment(path_).experiment == experiment);
    }

    void omittedFieldsTakeDefaults() {
        const Dataset data{arrayOf<double>({2}, {1, 2}), "found", {}};
        const auto json = QJsonDocument::fromJson(R"({"signal": {"data": "x"}, "transform": {"shape": [2]}})").object();
        const Experiment expected{Signal{data}, Transform::of(Kind::R2C, {2})};
        QVERIFY(experimentFromJson(json, [&](const std::string&) -> const Dataset& { return data; }) == expected);
    }

    void refusesAnAlteredManifest_data() {
        QTest::addColumn<QString>("from");
        QTest::addColumn<QString>("to");
        QTest::addColumn<QString>("words");
        const auto row = [](const char* from, const char* to, const char* words) {
            QTest::newRow(words) << from << to << words;
        };
        row(R"("version":1)", R"("version":3)", "newer FFT Inspector, in format version 3");
        row(R"("version":1)", R"("version":"1")", "version must be");
        row("fft-inspector-experiment", "other", "not a saved experiment");
        row(R"("view":{)", R"("view":)", "damaged at byte");
        row("[2,4]", "[2,0]", "transform.shape[1] must be");
        row("[2,4]", "[2,6]", "signal.data must be an input for");
        row("[2,4]", "[2,4,1,1,1,1,1,1,1]", "1 to 8 axes");
        row(R"("axes":[1])", R"("axes":[2])", "transform.axes[0]");
        row(R"("padding":2)", R"("padding":0)", "signal.padding");
        row(R"("before":2)", R"("before":4)", "gaps[0].before");
        row(R"("axis":0)", R"("axis":1)", "gaps[0].axis");
        row(R"("lastDigit":"array3.npy")", R"("lastDigit":"array2.npy")", "lastDigit must be a 3 float64");
        row("array5.npy", "array1.npy", "recording.values must be the 2x4 complex64");
        row("array5.npy", "array9.npy", "array9.npy is missing");
        row(R"("scale":0.1)", R"("scale":0)", "b.scale");
        row("julia", "cobol", "unknown fixFor");
    }
    void refusesAnAlteredManifest() {
        QFETCH(QString, from);
        QFETCH(QString, to);
        QFETCH(QString, words);
        const ZipReader archive(version1_);
        std::map<std::string, QByteArray> contents;
        std::vector<ZipMember> members;
        for (const std::string& name : archive.names()) {
            QByteArray& bytes = contents[name] = QByteArray(archive.sizeOf(name), '\0');
            archive.open(name)(std::as_writable_bytes(std::span(bytes.data(), bytes.size())));
            if (name.ends_with(".json"))
                bytes =
                    QJsonDocument::fromJson(bytes).toJson(QJsonDocument::Compact).replace(from.toUtf8(), to.toUtf8());
            members.push_back({name, {std::string_view(bytes.data(), bytes.size())}});
        }
        writeZip(path_, members);
        VERIFY_CONTAINS(errorOf([&] { loadExperiment(path_); }), words);
    }

    void damageIsRefusedOrHarmless() {
        QFile file(version1_.c_str());
        QVERIFY(file.open(QIODevice::ReadOnly));
        const std::string whole = file.readAll().toStdString();
        for (std::size_t offset = 0; offset < whole.size(); offset += 53) {
            writeFileAtomically(path_, whole.substr(0, offset));
            QVERIFY(!errorOf([&] { loadExperiment(path_); }).isEmpty());
            std::string changed = whole;
            changed[offset] ^= 4;
            writeFileAtomically(path_, changed);
            errorOf([&] { compareWithEverything(loadExperiment(path_)); });
        }
    }

    /// Only the diagnosis knows what a mistake's parameters mean, so they are checked when it is evaluated.
    void alteredMistakesNeverCrash() {
        const Transform transform = Transform::of(Kind::R2C, {4, 8});
        int refused = 0;
        for (const PlantableMistake& entry : plantableMistakes(transform)) {
            std::vector<std::vector<double>> alterations{{}, std::vector<double>(9, 1)};
            for (const double value : {-1.0, 0.0, 1e6, 1e30, std::nan("")})
                alterations.emplace_back(entry.mistake.parameters.size(), value);
            for (const auto& parameters : alterations)
                for (const auto chain : {&Side::planted, &Side::undone}) {
                    Experiment altered{Signal{SignalSpec::parse("random")}, transform};
                    altered.a.*chain = {{entry.mistake.cause, entry.mistake.form, parameters}};
                    refused +=
                        !errorOf([&] { evaluate(experimentFromJson(experimentToJson(altered, {}), {})); }).isEmpty();
                }
        }
        QVERIFY(refused > 0);
    }

    void neverWritesWhatItCouldNotLoad() {
        SavedExperiment saved = everything();
        saveExperiment(path_, saved);
        saved.experiment.transform.shape = {4, 4};
        VERIFY_CONTAINS(errorOf([&] { saveExperiment(path_, saved); }), "can't be saved");
        compareWithEverything(loadExperiment(path_));
    }
};

QTEST_GUILESS_MAIN(ExperimentFileTest)
#include "experiment_file_test.moc"
