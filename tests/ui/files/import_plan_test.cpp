#include "core/array/operations.h"
#include "core/experiment/comparison.h"
#include "tests/support/direct_dft.h"
#include "tests/support/error_message.h"
#include "tests/ui/driver/window_driver.h"
#include "ui/files/import_roles.h"

#include <QTest>

using namespace ffti;

namespace {

/// Arrays that belong together, by the name that a user's file might give each.
std::map<QString, Array> samples() {
    std::mt19937 random(1);
    const Array real = test::randomArray({4, 7}, ElementType::Float64, random);
    const Array complex = test::randomArray({4, 7}, ElementType::Complex128, random);
    const Transform r2c = Transform::of(Kind::R2C, {4, 7});
    const Transform c2c = Transform::of(Kind::C2C, {4, 7});
    const Array half = test::directDft(r2c, real);
    const Array spectrum = test::directDft(c2c, complex);
    const Array batch = test::randomArray({2, 3, 4, 6}, ElementType::Complex128, random);
    const Array tensor = test::randomArray({1, 4, 6, 1}, ElementType::Float64, random);
    return {{"real", real},
            {"batch", batch},
            {"spectra", test::directDft({Kind::C2C, batch.shape(), {2, 3}}, batch)},
            {"tensor", tensor},
            {"halves", test::directDft({Kind::R2C, tensor.shape(), {1, 2}}, tensor)},
            {"wholes", test::directDft({Kind::C2C, tensor.shape(), {1, 2}}, tensor)},
            {"half", half},
            {"single", converted(half, ElementType::Complex64)},
            {"pairs", half.reinterpreted({32}, ElementType::Float64)},
            {"full", test::directDft(c2c, real)},
            {"julia", test::directDft({Kind::R2C, {4, 7}, {1, 0}}, real)},
            {"overrun", resized(half.reshaped({16}), {28}, {7, 7}).reshaped({4, 7})},
            {"back", test::directDft(r2c.inverted(), half)},
            {"in", half},
            {"complex", complex},
            {"spectrum", spectrum},
            {"again", spectrum},
            {"other", test::randomArray({9}, ElementType::Float64, random)},
            {"n", arrayOf<double>({1}, {28})}};
}

ImportPlan planOf(const QStringList& names, const Experiment& current) {
    static const auto arrays = samples();
    std::vector<ImportItem> items;
    for (const QString& name : names)
        items.push_back({{Dataset{arrays.at(name), name.toStdString(), {}}}, ArraySource{}});
    ImportPlan plan = ImportPlan::of(current, items);
    suggestAll(plan);
    return plan;
}

std::string summaryOf(const Experiment& experiment) {
    std::string text = experiment.signal ? std::get<Dataset>(experiment.signal->source).name + ' ' : "";
    text += nameOf(experiment.transform.kind) + ' ' + formatShape(experiment.transform.shape) + ':';
    for (const Side& side : {experiment.a, experiment.b}) {
        const auto* own = std::get_if<OwnResult>(&side.source);
        text += ' ' + (own != nullptr ? own->data.name : nameOf(std::get<EngineSpec>(side.source)));
        if (own != nullptr && own->storage.layout != Layout::Natural)
            text += '/' + nameOf(own->storage.layout);
    }
    return text;
}

} // namespace

class ImportPlanTest : public QObject {
    Q_OBJECT

private slots:
    /// Commas separate imports, and spaces the arrays of one.
    void defaultsNeedNoCorrection_data() {
        QTest::addColumn<QString>("expected");
        QTest::newRow("real") << "real r2c 4x7: fftw reference";
        QTest::newRow("complex") << "complex c2c 4x7: fftw reference";
        QTest::newRow("real half") << "real r2c 4x7: fftw half";
        QTest::newRow("half n real") << "real r2c 4x7: fftw half";
        QTest::newRow("real other half") << "real r2c 4x7: fftw half";
        QTest::newRow("real pairs") << "real r2c 4x7: fftw pairs";
        QTest::newRow("real single") << "real r2c 4x7: fftw single";
        QTest::newRow("real julia") << "real r2c 4x7: fftw julia/half-first";
        QTest::newRow("real overrun") << "real r2c 4x7: fftw overrun";
        QTest::newRow("real full half") << "real r2c 4x7: full/full half";
        QTest::newRow("full half") << "r2c 4x7: full/full half";
        QTest::newRow("spectrum complex") << "complex c2c 4x7: fftw spectrum";
        QTest::newRow("spectrum again") << "c2c 4x7: spectrum again";
        QTest::newRow("in back") << "in c2r 4x7: fftw back";
        QTest::newRow("real,half") << "real r2c 4x7: fftw half";
        QTest::newRow("half,real") << "real r2c 4x7: fftw half";
        QTest::newRow("half,back") << "half c2r 4x7: fftw back";
        QTest::newRow("full,half") << "r2c 4x7: full/full half";
        QTest::newRow("half,full") << "r2c 4x7: half full/full";
        QTest::newRow("full half,real") << "real r2c 4x7: full/full half";
        QTest::newRow("real,half,full") << "real r2c 4x7: full/full half";
        QTest::newRow("real,half,single") << "real r2c 4x7: fftw single";
        QTest::newRow("real,full half") << "real r2c 4x7: full/full half";
        QTest::newRow("complex,spectrum") << "complex c2c 4x7: fftw spectrum";
        QTest::newRow("spectrum,again") << "c2c 4x7: spectrum again";
        QTest::newRow("spectrum,complex") << "complex c2c 4x7: fftw spectrum";
        QTest::newRow("pairs,real") << "real r2c 4x7: fftw pairs";
        QTest::newRow("full,real") << "real r2c 4x7: fftw full/full";
        QTest::newRow("spectra batch") << "batch c2c 2x3x4x6: fftw spectra";
        QTest::newRow("tensor halves") << "tensor r2c 1x4x6x1: fftw halves";
        QTest::newRow("wholes halves") << "r2c 1x4x6x1: wholes/full halves";
        QTest::newRow("real half,other") << "other r2c 9: fftw reference";
    }
    void defaultsNeedNoCorrection() {
        QFETCH(QString, expected);
        Experiment experiment = test::exampleExperiment();
        for (const QString& names : QString(QTest::currentDataTag()).split(','))
            experiment = planOf(names.split(' '), experiment).experiment();
        QCOMPARE(QString::fromStdString(summaryOf(experiment)), expected);
        if (!expected.contains("overrun"))
            QVERIFY(evaluate(experiment)->agree);
    }

    void aRoleHasOneHolder() {
        ImportPlan plan = planOf({"real", "full", "half"}, test::exampleExperiment());
        plan.assign(1, Role::SideB);
        QCOMPARE(summaryOf(plan.experiment()), "real r2c 4x7: half full/full");
    }

    void saysWhatToCorrect() {
        const auto problemAfter = [](const std::function<void(ImportPlan&)>& change) {
            ImportPlan plan = planOf({"real", "half"}, test::exampleExperiment());
            change(plan);
            return test::errorOf([&] { plan.experiment(); });
        };
        VERIFY_CONTAINS(problemAfter([](auto& plan) { plan.assign(0, Role::Unused); }), "Side A has nothing to show");
        VERIFY_CONTAINS(problemAfter([](auto& plan) { plan.assign(1, Role::Input); }), "R2C takes real input");
        VERIFY_CONTAINS(problemAfter([](auto& plan) { plan.transform.shape[1] = 8; }), "takes 4x8");
        VERIFY_CONTAINS(problemAfter([](auto& plan) { plan.items[1].storage.layout = Layout::Full; }), "layout has 28");
    }
};

QTEST_GUILESS_MAIN(ImportPlanTest)
#include "import_plan_test.moc"
