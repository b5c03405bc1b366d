#include "core/array/operations.h"
#include "core/io/atomic_file.h"
#include "core/io/npy.h"
#include "core/io/write.h"
#include "core/io/zip_archive.h"
#include "tests/support/direct_dft.h"
#include "tests/support/error_message.h"
#include "tests/support/test_data.h"

#include <QDir>
#include <QTemporaryDir>
#include <QTest>

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

using namespace ffti;

class WriteTest : public QObject {
    Q_OBJECT

    std::string path(const char* name) const { return folder_.filePath(name).toStdString(); }
    QByteArray contentsOf(const char* name) const {
        QFile file(folder_.filePath(name));
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }

    QTemporaryDir folder_;
    std::mt19937 random_{1};

private slots:
    void writesTheBytesThatNumpyDoes() {
        const std::string samples = test::dataPath("read/every-type.npz").toStdString();
        const ZipReader archive(samples);
        for (const FoundArray& found : readFile(samples)) {
            const NpyOptions options{StoredType::parse(found.storedType, "type"),
                                     found.key.find("big") != std::string::npos ? ByteOrder::Big : ByteOrder::Little,
                                     found.key.ends_with("column") ? Order::ColumnMajor : Order::RowMajor};
            writeNpy(path("a.npy"), found.dataset.values, options);
            std::string expected(archive.sizeOf(found.key + ".npy"), '\0');
            archive.open(found.key + ".npy")(std::as_writable_bytes(std::span(expected)));
            // NumPy leaves a long double's padding uninitialised.
            if (options.type->partBytes() > 8)
                QCOMPARE(test::relativeError(readArray(path("a.npy")).dataset.values, found.dataset.values), 0.0);
            else
                QVERIFY2(contentsOf("a.npy").toStdString() == expected, found.key.c_str());
        }
    }

    void roundsToHalfPrecision() {
        const std::vector<double> values{65519, 1 + 0x1p-11, 1 + 0x3p-11, -0x1p-24, 0x1p-26, 2 - 0x1p-12, INFINITY};
        writeNpy(path("a.npy"), arrayOf({7}, values), {StoredType{'f', 2}});
        QCOMPARE(contentsOf("a.npy").right(14).toHex(), "ff7b003c023c018000000040007c");
        QCOMPARE(readArray(path("a.npy")).dataset.values.at(3), Complex(-0x1p-24));
    }

    void refusesToLoseValues() {
        const auto write = [&](Complex value, const char* type) {
            const Array array = arrayOf<Complex>({1}, {value});
            writeNpy(path("a.npy"), value.imag() != 0 ? array : converted(array, ElementType::Float64),
                     {StoredType::parse(type, "type")});
        };
        QVERIFY_THROWS_EXCEPTION(Error, write(0.5, "int16"));
        QVERIFY_THROWS_EXCEPTION(Error, write(-1, "uint8"));
        QVERIFY_THROWS_EXCEPTION(Error, write(0x1p63, "int64"));
        QVERIFY_THROWS_EXCEPTION(Error, write(1e300, "float32"));
        QVERIFY_THROWS_EXCEPTION(Error, write({1, 2}, "float64"));
        QVERIFY_THROWS_EXCEPTION(Error, writeArray(path("a.xyz"), arrayOf<double>({1}, {1})));
    }

    void everyFormatReadsBackExactly() {
        for (const auto& [type, typeName] : namesOf(ElementType{}))
            for (const Shape& shape :
                 {Shape{7}, Shape{4, 5}, Shape{2, 4, 3}, Shape{2, 1, 4, 3}, Shape{1, 2, 1, 2, 2, 1, 2, 3}}) {
                const Array array = test::randomArray(shape, type, random_);
                for (const char* name : {"a.npy", "a.mat", "a.csv", "a.cf64", "a.raw"}) {
                    writeArray(path(name), array);
                    ReadOptions options;
                    if (name[2] == 'r' || name[3] == 'f')
                        options = {.shape = shape, .rawType = name[2] == 'r' ? std::string(typeName) : ""};
                    if (name[3] == 's' && rankOf(shape) > 2)
                        options.shape = shape;
                    const Array back = converted(readArray(path(name), options).dataset.values, type);
                    QVERIFY2(test::relativeError(back, array) == 0,
                             fmt::format("{} {} {}", name, typeName, formatShape(shape)).c_str());
                }
            }
    }

    void aRecordingReadsBackWithItsRate() {
        for (const Shape& shape : {Shape{7}, Shape{6, 2}}) {
            const Array samples = test::randomArray(shape, ElementType::Float32, random_);
            writeArray(path("a.wav"), converted(samples, ElementType::Float64), 22050);
            const FoundArray found = readArray(path("a.wav") + (shape.size() > 1 ? ":all" : ""));
            QCOMPARE(found.sampleRate, 22050.0);
            QCOMPARE(found.dataset.values.shape(), shape);
            QCOMPARE(test::relativeError(found.dataset.values, samples), 0.0);
        }
        const auto refusal = [&](const Shape& shape, ElementType type, double rate) {
            return test::errorOf([&] { writeArray(path("a.wav"), test::randomArray(shape, type, random_), rate); });
        };
        VERIFY_CONTAINS(refusal({4}, ElementType::Float32, 0), "sample rate");
        VERIFY_CONTAINS(refusal({4}, ElementType::Float32, 99.5), "whole sample rate");
        VERIFY_CONTAINS(refusal({4}, ElementType::Complex64, 8000), "complex");
        VERIFY_CONTAINS(refusal({2, 100}, ElementType::Float32, 8000), "channels");
    }

    void writesLiterals() {
        const Array matrix = arrayOf<std::complex<float>>({2, 2}, {{1, -2}, {0.1F, 0}, {-0.0F, 1}, {3, INFINITY}});
        QCOMPARE(arrayLiteral(matrix, Library::Numpy).c_str(),
                 "np.array([[1.0-2.0j, 0.1+0.0j],\n          [complex(-0.0, 1.0), complex(3.0, np.inf)]], "
                 "dtype=np.complex64)");
        QCOMPARE(arrayLiteral(matrix, Library::Matlab).c_str(),
                 "single([1.0-2.0i, 0.1+0.0i;\n complex(-0.0, 1.0), complex(3.0, Inf)])");
        QCOMPARE(arrayLiteral(matrix, Library::Julia).c_str(),
                 "ComplexF32[1.0-2.0im 0.1+0.0im;\n complex(-0.0, 1.0) complex(3.0, Inf)]");
        QCOMPARE(arrayLiteral(matrix, Library::Cufft).c_str(),
                 "cufftComplex values[2][2] =\n    {{{1.0f, -2.0f}, {0.1f, 0.0f}},\n     {{-0.0f, 1.0f}, {3.0f, "
                 "INFINITY}}};");
        const Array cube = arrayOf<double>({2, 1, 2}, {1, 2, 3, 4});
        QCOMPARE(arrayLiteral(cube, Library::Matlab).c_str(), "cat(3, [1.0;\n 3.0], ...\n[2.0;\n 4.0])");
        QCOMPARE(arrayLiteral(cube, Library::Julia).c_str(),
                 "cat(Float64[1.0;\n 3.0;;],\nFloat64[2.0;\n 4.0;;]; dims=3)");
        QCOMPARE(arrayLiteral(arrayOf<double>({1, 1, 2, 2}, {1, 2, 3, 4}), Library::Matlab).c_str(),
                 "cat(4, cat(3, [1.0], ...\n[3.0]), ...\ncat(3, [2.0], ...\n[4.0]))");
        // Its shortest digits, read as a double and then narrowed, give the next float.
        QCOMPARE(arrayLiteral(arrayOf<float>({1}, {7.038531e-26F}), Library::Julia).c_str(), "Float32[7.03853069e-26]");
    }

    void literalsPasteBack() {
        for (const Library language : {Library::Numpy, Library::Matlab, Library::Julia})
            for (const Shape& shape :
                 {Shape{7}, Shape{4, 5}, Shape{2, 4, 3}, Shape{2, 3, 1, 4}, Shape{1, 2, 3, 1, 2, 1, 2, 1}}) {
                const Array array = test::randomArray(shape, ElementType::Complex128, random_);
                QCOMPARE(test::relativeError(readBytes(arrayLiteral(array, language), "a")[0].dataset.values, array),
                         0.0);
            }
    }

    void aFullDiskLeavesTheOldFile() {
        const Array array = test::randomArray({200}, ElementType::Float64, random_);
        rlimit original{};
        getrlimit(RLIMIT_FSIZE, &original);
        std::signal(SIGXFSZ, SIG_IGN);
        for (const char* name : {"full.npy", "full.mat", "full.csv", "full.f64"}) {
            writeFileAtomically(path(name), "old");
            const rlimit small{1000, original.rlim_max};
            setrlimit(RLIMIT_FSIZE, &small);
            const QString message = test::errorOf([&] { writeArray(path(name), array); });
            setrlimit(RLIMIT_FSIZE, &original);
            QVERIFY(message.contains("can't write"));
            QCOMPARE(contentsOf(name), "old");
        }
        QCOMPARE(QDir(folder_.path()).entryList({"full*"}).size(), 4);
    }

    void aKillLeavesTheOldFile() {
        writeFileAtomically(path("killed.npy"), "old");
        const pid_t child = fork();
        if (child == 0)
            writeAtomically(path("killed.npy"), [](const ByteWriter& write) {
                write("half of the new");
                raise(SIGKILL);
            });
        int status = 0;
        waitpid(child, &status, 0);
        QCOMPARE(WTERMSIG(status), SIGKILL);
        QCOMPARE(contentsOf("killed.npy"), "old");
    }
};

QTEST_GUILESS_MAIN(WriteTest)
#include "write_test.moc"
