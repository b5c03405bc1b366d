#include "core/libraries/fix.h"
#include "tests/libraries/transforms.h"
#include "tests/support/direct_dft.h"
#include "tests/support/program.h"
#include "tests/support/snippets.h"

#include <QTemporaryDir>
#include <QTest>

using namespace ffti;
using namespace ffti::test;

class CCodeTest : public QObject {
    Q_OBJECT

    /// Reads x from standard input, runs the code, and writes y to standard output.
    static std::string blockFor(const Transform& transform, const std::string& code) {
        return fmt::format(
            "{{ {} x[{}]; {} y[{}];\nif (!fread(x, sizeof x, 1, stdin)) return 1;\n{}\n"
            "fwrite(y, sizeof y, 1, stdout); }}\n",
            transform.kind == Kind::R2C ? "double" : "fftw_complex", elementCount(transform.inputShape()),
            transform.kind == Kind::C2R ? "double" : "fftw_complex", elementCount(transform.outputShape()), code);
    }

private slots:
    void theQuotedFftwCodeGivesTheIntendedResult() {
        std::mt19937 random(1);
        std::string program = "#include <fftw3.h>\nint main(void) {\n";
        QByteArray inputs;
        std::vector<Array> expected;
        for (const Transform& transform : variedTransforms()) {
            const Array x = randomArray(transform.inputShape(), transform.inputType(), random);
            const Fix fix = fixOf({.intended = transform, .changesCall = true}, "fftw");
            program += blockFor(transform, quotedIn(fix.text).at(0));
            inputs.append(reinterpret_cast<const char*>(x.bytes().data()), std::ssize(x.bytes()));
            expected.push_back(directDft(transform, x));
        }
        const QTemporaryDir folder;
        outputOf(FFTI_C_COMPILER,
                 {"-xc", "-", "-std=c99", "-Wall", "-Werror", "-o", folder.filePath("calls"), "-lfftw3"},
                 QByteArray::fromStdString(program + "}\n"));
        QByteArray results = outputOf(folder.filePath("calls"), {}, inputs);

        for (std::size_t i = 0; const Transform& transform : variedTransforms()) {
            const Index reals = elementCount(transform.outputShape()) * (transform.kind == Kind::C2R ? 1 : 2);
            const auto bytes = reals * static_cast<Index>(sizeof(double));
            QVERIFY(results.size() >= bytes);
            ArrayBuilder<double> parts({reals});
            std::copy_n(results.constData(), bytes, reinterpret_cast<char*>(parts.data()));
            results.remove(0, bytes);
            const Array y = parts.finish().reinterpreted(transform.outputShape(), transform.outputType());
            QVERIFY2(relativeError(y, expected[i++]) < 1e-14, transform.describe().c_str());
        }
    }
};

QTEST_GUILESS_MAIN(CCodeTest)
#include "c_code_test.moc"
