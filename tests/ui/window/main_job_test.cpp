#include "core/io/read.h"
#include "core/io/write.h"
#include "tests/support/direct_dft.h"
#include "tests/ui/driver/window_driver.h"

#include <QDir>
#include <QTest>

#include <csignal>

using namespace ffti;
using namespace ffti::test;

namespace {

/// The cuFFT worker is this process's only child.
QList<int> childProcesses() {
    QList<int> children;
    for (const QString& entry : QDir("/proc").entryList({"[0-9]*"}, QDir::Dirs))
        if (QFile status("/proc/" + entry + "/status");
            status.open(QIODevice::ReadOnly) &&
            status.readAll().contains("\nPPid:\t" + QByteArray::number(QCoreApplication::applicationPid()) + "\n"))
            children.append(entry.toInt());
    return children;
}

void report(WindowDriver& driver) {
    qInfo("%s: error %.3g, tolerance %.3g. %s", driver.comparison().transform().describe().c_str(),
          driver.comparison().norms.relativeL2, driver.comparison().tolerance, qPrintable(driver.textOf("verdict")));
}

/// Which sizes depart depends on the card, so either outcome is right if it is said truly.
void verifyNonHermitianIsNamed(WindowDriver& driver) {
    const Diagnosis diagnosis = driver.session().assessment()->diagnosis;
    if (driver.comparison().agree)
        QCOMPARE(diagnosis.warnings.at(0).id, "non-hermitian");
    else
        QCOMPARE(diagnosis.explanations.at(0).chain.at(0).cause, "non-hermitian");
}

/// The inverse of a picture's spectrum, whose column 0 lacks its negative frequencies.
Experiment halfFilledColumn() {
    Experiment picture =
        generated("disc:radius=330:at=760,700+box:width=520,620:at=1150,1100:amp=0.7+gaussian:sigma=120:at=450,1550",
                  Kind::R2C, {2048, 2048});
    picture.transform.norm = Norm::Backward;
    const Array whole = evaluate(picture)->a.values();
    const Index rows = whole.shape()[0];
    ArrayBuilder<std::complex<float>> spectrum(whole.shape());
    std::ranges::copy(whole.values<std::complex<float>>(), spectrum.data());
    for (Index row = rows / 2 + 1; row < rows; ++row)
        spectrum[row * whole.shape()[1]] = 0;
    return {.signal = Signal{Dataset{spectrum.finish(), "spectrum.npy"}}, .transform = picture.transform.inverted()};
}

} // namespace

/// FFTW against real cuFFT, in the window. With FFTI_WINDOW_PICTURE set, it saves the manual's screenshot there.
class MainJobTest : public QObject {
    Q_OBJECT

private slots:
    void init() {
        if (const EngineStatus status = engine(engines::cufft).status(); !status.available)
            QSKIP(("cuFFT can't run: " + status.detail).c_str());
    }

    void opensOnCufftWithoutWaitingForIt() {
        Session session(exampleExperiment());
        QTRY_VERIFY_WITH_TIMEOUT(session.comparison() && session.comparison()->b.data.name == "cuFFT", 60'000);
        QVERIFY(session.comparison()->agree);
    }

    void aLargeFileAgreesToRounding() {
        const QTemporaryDir folder;
        const std::string path = folder.filePath("x.npy").toStdString();
        std::mt19937 random(1);
        writeArray(path, randomArray({2048, 2048}, ElementType::Float32, random));
        WindowDriver driver({.signal = Signal{readArray(path).dataset},
                             .transform = Transform::of(Kind::R2C, {2048, 2048}, Precision::Single)});
        driver.choose("sideB", "cuFFT");
        driver.settle();
        report(driver);
        QCOMPARE(driver.comparison().b.data.name, "cuFFT");
        QCOMPARE(driver.session().assessment()->diagnosis.verdict, Verdict::Agree);
    }

    void aNonHermitianInputIsNamedAndRepaired() {
        WindowDriver driver(generated("random:seed=7", Kind::C2R, {2048, 2048}));
        driver.choose("sideB", "cuFFT");
        driver.settle();
        report(driver);
        verifyNonHermitianIsNamed(driver);

        driver.type("shape", "2048x2049");
        driver.settle();
        report(driver);
        driver.type("shape", "2048x2048");
        driver.settle();
        driver.click("repair");
        driver.settle();
        report(driver);
        QCOMPARE(driver.session().assessment()->diagnosis.verdict, Verdict::Agree);
    }

    void aHalfFilledColumnIsNamed() {
        WindowDriver driver(halfFilledColumn());
        driver.choose("sideB", "cuFFT");
        driver.settle();
        report(driver);
        if (const QString picture = qEnvironmentVariable("FFTI_WINDOW_PICTURE"); !picture.isEmpty()) {
            driver.window().resize(1400, 860);
            driver.session().changeView([](ViewState& view) { view.centred = true; });
            driver.session().setCursor(Cursor{Domain::Spectrum, {3, 0}}, false);
            driver.settle();
            QVERIFY(driver.window().grab().save(picture));
        }
        verifyNonHermitianIsNamed(driver);
    }

    void survivesTheWorkerBeingKilled() {
        WindowDriver driver(generated("random", Kind::C2C, {64, 64}));
        driver.choose("sideB", "cuFFT");
        driver.settle();
        const ComparisonPtr before = driver.session().comparison();
        // A stopped worker holds the request for as long as it takes to see the FFTW side drawn alone.
        const QList<int> workers = childProcesses();
        QCOMPARE(workers.size(), 1);
        kill(workers.front(), SIGSTOP);
        driver.type("shape", "96x96");
        QTRY_VERIFY_WITH_TIMEOUT(driver.session().earlyResult().has_value(), 60'000);
        kill(workers.front(), SIGKILL);
        driver.settle();
        qInfo("%s", qPrintable(driver.textOf("verdict")));
        QVERIFY(driver.textOf("verdict").contains("worker"));
        QCOMPARE(driver.session().comparison(), before);
        driver.click("retry");
        driver.settle();
        QCOMPARE(driver.comparison().transform().shape, (Shape{96, 96}));
        QVERIFY(driver.comparison().agree);
    }
};

QTEST_MAIN(MainJobTest)
#include "main_job_test.moc"
