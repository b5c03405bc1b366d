#include "core/array/operations.h"
#include "core/experiment/comparison.h"
#include "core/tools/basis_check.h"
#include "core/tools/csv.h"
#include "core/tools/shape_list.h"
#include "core/tools/sweep_csv.h"
#include "tests/support/error_message.h"

#include <QTest>

#include <cmath>

using namespace ffti;
using test::errorOf;

namespace {

/// FFTW, with one bin of the result multiplied by a factor.
class FaultyEngine final : public Engine {
public:
    FaultyEngine(Position bin, Complex factor) : bin_(std::move(bin)), factor_(factor) {}

private:
    EngineStatus findStatus(const std::stop_token& /*stop*/) override { return {true, "faulty"}; }

    EngineResult compute(const Transform& transform, const Array& input, const std::stop_token& stop) override {
        const Array right = engine(engines::fftw).run(transform, input, stop).values;
        std::vector values(right.values<Complex>().begin(), right.values<Complex>().end());
        values[offsetOf(bin_, right.shape())] *= factor_;
        return {arrayOf(right.shape(), values)};
    }

    Position bin_;
    Complex factor_;
};

std::string joined(const std::vector<Shape>& shapes) {
    std::string text;
    for (const Shape& shape : shapes)
        text += (text.empty() ? "" : " ") + formatShape(shape);
    return text;
}

SweepRequest onFftw(Kind kind, std::string_view shapes) {
    return {.pattern = {.kind = kind}, .shapes = parseShapeList(shapes), .engines = {engines::fftw}};
}

} // namespace

class ToolsTest : public QObject {
    Q_OBJECT

private slots:
    void listsShapes_data() {
        QTest::addColumn<QString>("shapes");
        QTest::newRow("8, 6x10,8,") << "8 6x10";
        QTest::newRow("2^2..2^5") << "4 8 16 32";
        QTest::newRow("3^0..100") << "1 3 9 27 81";
        QTest::newRow("5..7") << "5 6 7";
        QTest::newRow("10 .. 35 : 10") << "10 20 30";
        QTest::newRow("4x4..16x16:x2") << "4x4 8x8 16x16";
        QTest::newRow("7x2^1..7x2^3") << "7x2 7x4 7x8";
        QTest::newRow("2^40..2^40") << "1099511627776";
    }
    void listsShapes() {
        QFETCH(QString, shapes);
        QCOMPARE(joined(parseShapeList(QTest::currentDataTag())), shapes.toStdString());
    }

    void refusesBadLists_data() {
        QTest::addColumn<QString>("message");
        QTest::newRow(" ") << "no size";
        QTest::newRow("8..") << "whole number";
        QTest::newRow("8..4") << "smaller size to a larger";
        QTest::newRow("8..16x16") << "as many axes";
        QTest::newRow("1..9:0") << "doesn't move";
        QTest::newRow("1..9:x1") << "doesn't move";
        QTest::newRow("0") << "below 1";
        QTest::newRow("2^99999999999") << "too large";
        QTest::newRow("1..2^30") << "more than 10000";
    }
    void refusesBadLists() {
        QFETCH(QString, message);
        VERIFY_CONTAINS(errorOf([] { parseShapeList(QTest::currentDataTag()); }), message);
    }

    void everyEnginePassesTheWholeBasis_data() {
        QTest::addColumn<EngineSpec>("id");
        for (const EngineSpec& id : builtInEngines())
            QTest::newRow(nameOf(id).c_str()) << id;
    }
    void everyEnginePassesTheWholeBasis() {
        QFETCH(EngineSpec, id);
        if (const EngineStatus status = engine(id).status(); !status.available)
            QSKIP(status.detail.c_str());
        for (const auto& kind : namesOf(Kind{}))
            for (const auto& precision : namesOf(Precision{}))
                for (const Transform& transform :
                     {Transform::of(kind.value, {1}, precision.value), Transform::of(kind.value, {31}, precision.value),
                      Transform::of(kind.value, {6, 5}, precision.value),
                      Transform{kind.value, {3, 2, 4}, {2, 0}, Direction::Inverse, Norm::Ortho, precision.value}}) {
                    const BasisCheck check = runBasisCheck(transform, id);
                    QVERIFY2(check.failures() == 0, (transform.describe() + ": " + check.summary()).c_str());
                    QCOMPARE(std::ssize(check.cases), 2 * elementCount(transform.shape));
                    QVERIFY(evaluate(experimentOf(check, check.worst()))->agree);
                }
    }

    void theMapShowsWhichFrequencyIsWrong() {
        for (const double factor : {1 + 1e-12, std::nan("")}) {
            FaultyEngine faulty({6, 3}, factor);
            const BasisCheck check = runBasisCheck(Transform::of(Kind::R2C, {8, 10}), faulty, 0, {});
            VERIFY_CONTAINS(check.summary().c_str(), "misses");
            const BasisMap map = mapOf(check, BasisFamily::Wave);
            QCOMPARE(map.rows, (std::vector<Index>{0, 1, 2, 3, 4}));
            QCOMPARE(map.columns, (std::vector<Index>{0, 1, 2, 3, 4, 5}));
            // Row 6 of 8 is frequency -2. A NaN spoils every case.
            for (std::size_t cell = 0; cell < map.worstCases.size(); ++cell)
                QCOMPARE(check.cases[map.worstCases[cell]].measured.departs(), cell == 2 * 6 + 3 || std::isnan(factor));
        }
    }

    void aLargeShapeIsSampledWithItsEdges() {
        const BasisCheck check = runBasisCheck(Transform::of(Kind::R2C, {64, 100}), engines::fftw, 4);
        QVERIFY(check.sampled() && check.failures() == 0);
        QCOMPARE(mapOf(check, BasisFamily::Wave).columns, (std::vector<Index>{0, 15, 33, 50}));
        QCOMPARE(mapOf(check, BasisFamily::Impulse).rows, (std::vector<Index>{0, 21, 41, 63}));
        QCOMPARE(parseCsv(basisCheckCsv(check), ',').size(), 1 + 6 * 6 + 4 * 4);
        VERIFY_CONTAINS(errorOf([] {
                            runBasisCheck(Transform::of(Kind::R2C, {4096, 4096}), engines::fftw, 4096);
                        }),
                        "choose fewer");
    }

    void bothToolsReportProgressAndStop() {
        for (const bool sweeps : {false, true}) {
            const std::stop_source source;
            double last = 0;
            const Progress progress{source.get_token(), [&](double fraction, const std::string&) {
                                        last = fraction;
                                        if (fraction >= 0.5)
                                            source.request_stop();
                                    }};
            if (sweeps)
                QVERIFY_THROWS_EXCEPTION(Cancelled, runSweep(onFftw(Kind::R2C, "1..20"), progress));
            else
                QVERIFY_THROWS_EXCEPTION(Cancelled,
                                         runBasisCheck(Transform::of(Kind::C2C, {20}), engines::fftw, 0, progress));
            QVERIFY(last >= 0.5 && last < 0.6);
        }
    }

    void eachPointOpensAsItsOwnCase() {
        SweepRequest request = onFftw(Kind::C2R, "64,6x10");
        request.pattern.axes = {-1};
        const Sweep sweep = runSweep(request);
        QCOMPARE(sweep.size(), 4);
        QCOMPARE(sweep.back().transform.axes, Axes{1});
        for (const SweepPoint& point : sweep) {
            QVERIFY(point.nonHermitian && !point.measured.departs() && point.timing.transform > 0);
            QVERIFY(point.measured.error > 0.1 * epsilonOf(point.transform.precision));
            QCOMPARE(evaluate(experimentOf(point))->norms.relativeL2, point.measured.error);
        }
        QCOMPARE(findingsOf(sweep).front(), "4 results agree with the reference to rounding.");
        VERIFY_CONTAINS(findingsOf(sweep).back().c_str(), "cuFFT took no part");
    }

    void aSizeThatWillNotFitSpoilsOnlyItself() {
        const Sweep sweep = runSweep(onFftw(Kind::R2C, "2^40,8"));
        VERIFY_CONTAINS(sweep.front().failure.c_str(), "is too large");
        QVERIFY(sweep.back().failure.empty());
        VERIFY_CONTAINS(findingsOf(sweep).back().c_str(), "2 couldn't run");
        VERIFY_CONTAINS(errorOf([] { runSweep(onFftw(Kind::R2C, "2^40")); }), "is too large");
    }

    void nanIsNeverCalledAgreement() {
        SweepRequest request = onFftw(Kind::R2C, "8");
        request.signal = SignalSpec::parse("constant:amp=inf+constant:amp=-inf");
        QCOMPARE(findingsOf(runSweep(request)),
                 std::vector<std::string>{"2 couldn't be compared: the reference holds NaN or infinity."});
    }

    void cufftAgreesOnValidHalfSpectra() {
        if (const EngineStatus status = engine(engines::cufft).status(); !status.available)
            QSKIP(status.detail.c_str());
        const Sweep sweep = runSweep({.pattern = {.kind = Kind::C2R},
                                      .shapes = parseShapeList("2^12..2^15,2048x2048"),
                                      .engines = {engines::cufft},
                                      .signal = SignalSpec::parse("hermitian")});
        QCOMPARE(findingsOf(sweep), std::vector<std::string>{"10 results agree with the reference to rounding."});
    }

    void csvComesBackAlsoFromASpreadsheet() {
        SweepRequest request = onFftw(Kind::C2R, "6x10,2^20x2^20");
        request.signal = SignalSpec::parse("cosine:k=1,2");
        Sweep sweep = runSweep(request);
        sweep[0].detail = "a \"card\"; of\ntwo lines";
        const std::string csv = sweepCsv(sweep);
        QCOMPARE(sweepCsv(parseSweepCsv(csv)), csv);
        QVERIFY(experimentOf(parseSweepCsv(csv)[1]) == experimentOf(sweep[1]));

        QString saved = "\ufeff";
        for (const CsvRow& row : parseCsv(csv, ',')) {
            for (const std::string& cell : row) {
                QString text = QString::fromStdString(cell).replace('"', "\"\"");
                const bool number = text.toDouble() > 0;
                saved += (number ? text.replace('.', ',') : text == "false" ? "FALSE" : '"' + text + '"') + ';';
            }
            saved += "\r\n;;\r\n";
        }
        QCOMPARE(sweepCsv(parseSweepCsv(saved.toStdString())), csv);

        VERIFY_CONTAINS(errorOf([&] { parseSweepCsv(csv.substr(0, csv.find("c2r"))); }), "row 2");
        VERIFY_CONTAINS(errorOf([] { parseSweepCsv("a,b\n1,2\n"); }), "no column");
        VERIFY_CONTAINS(errorOf([] { readSweepCsv("no-such.csv"); }), "No such file");
        QCOMPARE(csvLine({"=1+1", "2"}), "'=1+1,2\n");
    }
};

QTEST_GUILESS_MAIN(ToolsTest)
#include "tools_test.moc"
