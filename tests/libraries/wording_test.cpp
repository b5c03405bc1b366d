#include "core/experiment/evidence.h"
#include "core/libraries/fft_library.h"
#include "core/libraries/fix.h"
#include "tests/libraries/transforms.h"
#include "tests/support/error_message.h"

#include <QTest>

#include <set>

using namespace ffti;
using namespace ffti::operation;
using namespace ffti::test;

class WordingTest : public QObject {
    Q_OBJECT

    static QString textOf(const Remedy& remedy, std::string_view library) {
        return QString::fromStdString(fixOf(remedy, library).text);
    }

    static Remedy converting(const Shape& shape, const Operations& operations) {
        return {.intended = Transform::of(Kind::C2C, shape), .conversion = {{shape, operations}}};
    }

private slots:
    void theConversionIsASeparateAlternative() {
        Remedy remedy{.intended = Transform::of(Kind::C2C, {8}),
                      .causes = {"sign", "scale", "scale"},
                      .steps = {"Fill the buffer."},
                      .changesCall = true,
                      .conversion = {{{8}, {Reverse{{0}}, Scale{8}}}}};
        QCOMPARE(textOf(remedy, "numpy"),
                 "Fill the buffer. The intended transform of x is `y = np.fft.fft(x)`. Unless norm says otherwise, "
                 "NumPy divides only the inverse by N. Or convert the result that you have: "
                 "`y = np.roll(np.flip(y), 1); y = y * 8`.");
        QCOMPARE(textOf(remedy, "generic"),
                 "Fill the buffer. The intended transform is the forward DFT (exponent -i) of 8 complex values, "
                 "unscaled. Or convert the result that you have: replace y[k] by y[-k mod n], then multiply it by 8.");
        QCOMPARE(fixOf(remedy, "generic").convert, fixOf(remedy, "numpy").convert);

        remedy.changesCall = false;
        remedy.conversion.reset();
        QCOMPARE(textOf(remedy, "generic"), "Fill the buffer.");
        QCOMPARE(fixOf(remedy, "julia").code.c_str(), "y = fft(x)");
    }

    void needlessOperationsAreDropped_data() {
        QTest::addColumn<Operations>("operations");
        QTest::addColumn<QString>("convert");
        QTest::newRow("nothing") << Operations{Reshape{{5, 8}}, Roll{{5, 0}}, Scale{49}, Scale{1.0 / 49}} << "";
        QTest::newRow("cancelling") << Operations{Conjugate{}, Transpose{{1, 0}}, Transpose{{1, 0}}, Conjugate{}} << "";
        QTest::newRow("reshapes") << Operations{Reshape{{40}}, Reshape{{1, 40}}, Transpose{{1, 0}}, Reshape{{8, 5}}}
                                  << "y = y.reshape(8, 5)";
        QTest::newRow("factors") << Operations{Scale{0.5}, Conjugate{}, Scale{1.0 / 20}} << "y = y.conj()\ny = y / 40";
        QTest::newRow("root") << Operations{Scale{1 / std::sqrt(40.0)}} << "y = y / np.sqrt(40)";
        QTest::newRow("half roll") << Operations{Roll{{-2, 0}}, Roll{{0, 4}}} << "y = np.fft.ifftshift(y)";
        QTest::newRow("other half") << Operations{Roll{{2, 0}}} << "y = np.fft.fftshift(y, axes=0)";
    }

    void needlessOperationsAreDropped() {
        QFETCH(Operations, operations);
        QTEST(QString::fromStdString(fixOf(converting({5, 8}, operations), "fftw").convert), "convert");
    }

    void aLongListOfIndicesStaysOutOfTheParagraph() {
        Take take;
        for (Index k = 0; k < 1000; ++k)
            take.indices.push_back(999 - k);
        const Fix fix = fixOf(converting({1000}, {take}), "numpy");
        QVERIFY(fix.text.size() < 200);
        QVERIFY(fix.convert.ends_with("2, 1, 0]]"));
    }

    void saysWhatALibraryCannotDo_data() {
        QTest::addColumn<QString>("library");
        QTest::addColumn<Transform>("transform");
        QTest::addColumn<QString>("advice");
        QTest::newRow("middle axis") << "cufft" << Transform{Kind::C2C, {3, 4, 6}, {1}} << "axis order (0, 2, 1)";
        QTest::newRow("first halved") << "cufft" << Transform{Kind::R2C, {4, 6}, {1, 0}} << "cufftPlan2d(&plan, 6, 4,";
        QTest::newRow("odd real") << "kissfft" << Transform::of(Kind::R2C, {7}) << "need an even length";
        QTest::newRow("short") << "cmsis" << Transform::of(Kind::R2C, {16}) << "from 32 to 4096";
        QTest::newRow("no power") << "vdsp" << Transform::of(Kind::C2C, {12}) << "powers of two";
        QTest::newRow("batch") << "gsl" << Transform{Kind::C2C, {3, 8}, {1}} << "each row along axis 1";
        QTest::newRow("matrix") << "eigen" << Transform::of(Kind::C2R, {4, 8}) << "after complex ones";
        QTest::newRow("cube") << "opencv" << Transform::of(Kind::C2C, {2, 3, 4}) << "two axes at most";
    }

    void saysWhatALibraryCannotDo() {
        QFETCH(QString, library);
        QFETCH(Transform, transform);
        QFETCH(QString, advice);
        const Fix fix = fixOf({.intended = transform, .changesCall = true}, library.toStdString());
        QVERIFY(fix.code.empty());
        VERIFY_CONTAINS(QString::fromStdString(fix.text), advice);
        VERIFY_CONTAINS(QString::fromStdString(fix.text), "DFT (exponent");
    }

    void callsKeepTheirAxesAndNorm() {
        const Remedy remedy{.intended = {Kind::C2R, {3, 7, 4}, {2, 1}}, .repairsInput = true};
        VERIFY_CONTAINS(textOf(remedy, "julia"), "`y = brfft(x, 7, (2, 3))`");
        VERIFY_CONTAINS(textOf(remedy, "julia"), "conj.(x[:, [1], [1; 4:-1:2]])");
        QCOMPARE(textOf(remedy, "generic"),
                 "Before the transform, make its input Hermitian: in the slices at index 0 of axis 1, replace X[k] by "
                 "(X[k] + conj(X[-k mod n])) / 2, where k runs along axis 2. The intended transform is the inverse DFT "
                 "(exponent +i) from 3x4x4 complex bins to 3x7x4 real values, along axes 1 and 2 only, unscaled.");
        const Remedy scaled{.intended = {Kind::C2C, {6, 10}, {1}, Direction::Inverse, Norm::Backward},
                            .changesCall = true};
        VERIFY_CONTAINS(textOf(scaled, "cufft"), "CUFFT_Z2Z, 6); cufftExecZ2Z(plan, x, y, CUFFT_INVERSE);` Then "
                                                 "multiply y by 1.0 / 10");
    }

    // Were two transforms worded alike, one of them would lack something.
    void noLibraryWordsTwoTransformsAlike() {
        for (const FftLibrary& library : allLibraries()) {
            std::set<QString> texts;
            for (const Transform& transform : variedTransforms())
                if (transform.norm == Norm::Ortho && transform.shape == Shape{3, 4, 6})
                    QVERIFY2(texts.insert(textOf({.intended = transform, .changesCall = true}, library.id)).second,
                             library.id.c_str());
        }
    }

    void namesAreFound() {
        QCOMPARE(findLibrary("Torch", "--fix-for").id.c_str(), "numpy");
        VERIFY_CONTAINS(errorOf([] { findLibrary("cobol", "--fix-for"); }), "'cobol': choose one of generic, cmsis,");
        QCOMPARE(findCallPreset("scipy.fft.rfft").name.c_str(), "numpy.rfft");
        QCOMPARE(findCallPreset("scipy.fftpack.rfft").name.c_str(), "scipy.fftpack.rfft");
        QCOMPARE(findCallPreset("vdsp.vDSP_fft_zropD").name.c_str(), "vdsp.fft_zripd");
        VERIFY_CONTAINS(errorOf([] { findCallPreset("scipy.fftpack.rfft2"); }), "scipy.fftpack.irfft");
        VERIFY_CONTAINS(errorOf([] { findCallPreset("generic.fft"); }), "LIBRARY.CALL");
        for (const CallPreset& preset : callPresets()) {
            QCOMPARE(findCallPreset(preset.name).name, preset.name);
            for (const std::string& alias : preset.aliases)
                QCOMPARE(findCallPreset(preset.library + "." + alias).name, preset.name);
        }
    }

    void anUnchosenLibraryFollowsTheEngine() {
        Experiment experiment{.a = {engines::cufft}, .b = {OwnResult{}}};
        QCOMPARE(fixLibraryOf(experiment, SideId::A).c_str(), "cufft");
        QCOMPARE(fixLibraryOf(experiment, SideId::B).c_str(), "generic");
        experiment.a.source = engines::reference;
        QCOMPARE(fixLibraryOf(experiment, SideId::A).c_str(), "generic");
        experiment.fixFor = "r";
        QCOMPARE(fixLibraryOf(experiment, SideId::A).c_str(), "r");
    }
};

QTEST_GUILESS_MAIN(WordingTest)
#include "wording_test.moc"
