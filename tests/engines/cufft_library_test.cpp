#include "core/engines/cufft_engine.h"
#include "core/engines/cufft_worker/nvidia_api.h"
#include "tests/support/error_message.h"

#include <QDir>
#include <QProcess>
#include <QScopeGuard>
#include <QTemporaryDir>
#include <QTest>

#ifdef FFTI_HAS_TOOLKIT
#include <cuda.h>
#include <cufft.h>
#endif

using namespace ffti;
using test::errorOf;

namespace {

QString besideTest(const char* name) {
    return QCoreApplication::applicationDirPath() + '/' + name;
}

/// A folder that stands for a machine: a mock driver, and mock cuFFTs in the places where people have one.
class Machine {
public:
    Machine(int cuda, int capability, const QStringList& libraries) : cuda_(cuda), capability_(capability) {
        put("mock-driver.so", "system/libcuda.so.1");
        for (const QString& library : libraries)
            put("mock-cufft.so", library);
    }

    QString path(const QString& relative) const { return QDir(root_.path()).canonicalPath() + '/' + relative; }

    /// What the real worker makes of it.
    EngineStatus status(const QString& named = {}, const QString& libraryPath = {}) const {
        std::vector<std::string> command{"/usr/bin/env"};
        for (const QString& setting :
             {"LD_LIBRARY_PATH=" + libraryPath + path("system"), "CUDA_HOME=" + path("toolkit"),
              "CONDA_PREFIX=" + path("conda [1]"), "PYTHONPATH=" + path("packages"), QString("MOCK_CUDA=%1").arg(cuda_),
              QString("MOCK_CAPABILITY=%1").arg(capability_)})
            command.push_back(setting.toStdString());
        command.push_back(findCufftWorker());
        if (!named.isEmpty())
            command.push_back(path(named).toStdString());
        return CufftEngine(command, {}).status();
    }

private:
    void put(const char* mock, const QString& relative) const {
        QDir().mkpath(QFileInfo(path(relative)).path());
        QFile::copy(besideTest(mock), path(relative));
    }

    QTemporaryDir root_;
    int cuda_;
    int capability_;
};

#ifdef FFTI_HAS_TOOLKIT
/// What a caller and a library must agree on about a type.
template <typename T>
QString passedAs() {
    using Target = std::remove_cv_t<std::remove_pointer_t<T>>;
    if constexpr (!std::is_pointer_v<T>)
        return QString(std::is_floating_point_v<T> ? "float%1" : "int%1").arg(sizeof(T));
    else if constexpr (std::is_scalar_v<Target>)
        return passedAs<Target>() + '*';
    else
        return "any*";
}

template <typename Result, typename... Parameters>
QStringList signatureOf(std::type_identity<Result(Parameters...)>) {
    return {passedAs<Result>(), passedAs<Parameters>()...};
}

/// We pass the GPU's arrays as void*, whatever they hold.
bool fits(const QString& ours, const QString& theirs) {
    return ours == theirs || (ours == "any*" && theirs.endsWith('*'));
}
#endif

} // namespace

class CufftLibraryTest : public QObject {
    Q_OBJECT

private slots:
    void takesTheNewestThatSuits_data() {
        QTest::addColumn<int>("cuda");
        QTest::addColumn<int>("capability");
        QTest::addColumn<QStringList>("libraries");
        QTest::addColumn<QString>("taken");
        const QStringList all{"system/libcufft.so.10", "system/libcufft.so.11", "system/libcufft.so.12"};
        QTest::newRow("CUDA 13") << 13 << 90 << all << all[2];
        QTest::newRow("CUDA 12") << 12 << 90 << all << all[1];
        QTest::newRow("CUDA 11") << 11 << 80 << all << all[0];
        QTest::newRow("a driver of the future") << 14 << 120 << all << all[2];
        QTest::newRow("Turing") << 13 << 75 << all << all[2];
        QTest::newRow("Volta") << 13 << 70 << all << all[1];
        QTest::newRow("Kepler") << 12 << 37 << all << all[0];
        for (const char* only :
             {"toolkit/lib64/libcufft.so.12", "conda [1]/lib/libcufft.so.11", "packages/nvidia/cu13/lib/libcufft.so.12",
              "packages/nvidia/cufft/lib/libcufft.so.11", "packages/torch/lib/libcufft.so.10"})
            QTest::newRow(only) << 13 << 86 << QStringList{only} << only;
        const QString pip = "packages/nvidia/cufft/lib/libcufft.so.11";
        QTest::newRow("a newer one in a later place") << 12 << 90 << QStringList{all[0], pip} << pip;
        QTest::newRow("the system's first") << 12 << 90 << QStringList{all[1], pip} << all[1];
        QTest::newRow("one that can't plan")
            << 12 << 90 << QStringList{"packages/nvidia/broken/lib/libcufft.so.11", all[0]} << all[0];
    }
    void takesTheNewestThatSuits() {
        QFETCH(int, cuda);
        QFETCH(int, capability);
        QFETCH(QStringList, libraries);
        QFETCH(QString, taken);
        const Machine machine(cuda, capability, libraries);
        const EngineStatus status = machine.status();
        QVERIFY2(status.available, status.detail.c_str());
        QCOMPARE(QString::fromStdString(status.library), machine.path(taken));
        QCOMPARE(QString::fromStdString(status.detail), "cuFFT " + taken.right(2) + ".1.2 on mock card");
    }

    void saysWhatIsMissing_data() {
        QTest::addColumn<int>("cuda");
        QTest::addColumn<int>("capability");
        QTest::addColumn<QStringList>("libraries");
        QTest::addColumn<QStringList>("messages");
        const QStringList none;
        const QStringList newest{"system/libcufft.so.12"};
        QTest::newRow("a GPU") << 13 << 0 << newest << QStringList{"finds no GPU"};
        QTest::newRow("a recent driver") << 10 << 70 << newest << QStringList{"driver is too old: it runs CUDA 10"};
        QTest::newRow("a recent card") << 11 << 30 << newest << QStringList{"no longer supports the mock card"};
        QTest::newRow("any library") << 13 << 90 << none
                                     << QStringList{"pip install \"nvidia-cufft==12.*\"", "system's library path",
                                                    "CUDA_HOME", "conda [1]", "Python in /"};
        QTest::newRow("one for the driver")
            << 12 << 90 << newest << QStringList{"pip install nvidia-cufft-cu12", "libcufft.so.12 (the NVIDIA driver"};
        QTest::newRow("one for the card")
            << 13 << 61 << newest << QStringList{"pip install nvidia-cufft-cu12", "CUDA 13 no longer supports"};
    }
    void saysWhatIsMissing() {
        QFETCH(int, cuda);
        QFETCH(int, capability);
        QFETCH(QStringList, libraries);
        QFETCH(QStringList, messages);
        const EngineStatus status = Machine(cuda, capability, libraries).status();
        QVERIFY(!status.available);
        for (const QString& message : messages)
            VERIFY_CONTAINS(status.detail.c_str(), message);
    }

    void takesANamedLibraryOrNone() {
        const Machine machine(12, 90,
                              {"system/libcufft.so.11", "own/libcufft.so.10", "own/libcufft.so.12", "broken/a.so.11"});
        QCOMPARE(machine.status("own/libcufft.so.10").detail, "cuFFT 10.1.2 on mock card");
        VERIFY_CONTAINS(machine.status("own/libcufft.so.12").detail.c_str(), "driver is too old");
        VERIFY_CONTAINS(machine.status("own/absent.so").detail.c_str(), "no such file");
        VERIFY_CONTAINS(machine.status("broken/a.so.11").detail.c_str(), "CUFFT_INTERNAL_ERROR");
        VERIFY_CONTAINS(machine.status("system/libcuda.so.1").detail.c_str(), "has no function cufftGetProperty");
    }

    void takesNothingFromTheCurrentFolder() {
        const Machine machine(13, 90, {"system/libcufft.so.11", "here/libcufft.so.12", "here/libstdc++.so.6"});
        const auto goBack = qScopeGuard([before = QDir::currentPath()] { QDir::setCurrent(before); });
        QVERIFY(QDir::setCurrent(machine.path("here")));
        // An empty entry, as `LD_LIBRARY_PATH=$LD_LIBRARY_PATH:DIR` leaves, means the current folder.
        for (const char* entry : {"", ":", ".:"})
            QCOMPARE(machine.status({}, entry).detail, "cuFFT 11.1.2 on mock card");
    }

    void aFileCannotNameALibrary() {
        const EngineSpec named = engineNamed("cufft:" + besideTest("mock-cufft.so").toStdString(), "engine");
        QCOMPARE(engineNamed(nameOf(named), "engine"), named);
        QVERIFY(!isBuiltIn(named));
        QVERIFY(isRecord(engineFromRecord(nameOf(named), "engine")));
        VERIFY_CONTAINS(errorOf([&] { findBuiltIn(nameOf(named), "engine"); }), "unknown engine");
        VERIFY_CONTAINS(errorOf([&] { engineNamed("fftw:/lib/a.so", "engine"); }), "takes no library");
    }

    void declarationsMatchTheToolkit() {
#ifndef FFTI_HAS_TOOLKIT
        QSKIP("there is no CUDA toolkit to check the worker's declarations against");
#else
        using namespace worker;
        struct Function {
            QString symbol;
            QString theirSymbol;
            QStringList signature;
            QStringList theirSignature;
        };
// Two steps, because cuda.h renames functions by macro: cuMemAlloc is cuMemAlloc_v2.
#define FFTI_QUOTED(name) #name
// NOLINTBEGIN(bugprone-macro-parentheses)
#define FFTI_LISTED(name, suffix, parameters)                                                                          \
    Function{#name suffix, FFTI_QUOTED(name), signatureOf(std::type_identity<int parameters>()),                       \
             signatureOf(std::type_identity<decltype(::name)>())},
        // NOLINTEND(bugprone-macro-parentheses)
        for (Function function : {FFTI_DRIVER_FUNCTIONS(FFTI_LISTED) FFTI_CUFFT_FUNCTIONS(FFTI_LISTED)}) {
            // Drivers before CUDA 12.8 lack that newer twin, and all of them have the first.
            function.theirSymbol.replace("cuEventElapsedTime_v2", "cuEventElapsedTime");
            QCOMPARE(function.symbol, function.theirSymbol);
            QVERIFY2(std::ranges::equal(function.signature, function.theirSignature, fits),
                     qPrintable(function.symbol));
        }
#define FFTI_SAME(ours, theirs) QCOMPARE(static_cast<int>(ours), static_cast<int>(theirs))
        FFTI_SAME(DriverResult::Success, CUDA_SUCCESS);
        FFTI_SAME(DriverResult::NoDevice, CUDA_ERROR_NO_DEVICE);
        FFTI_SAME(DeviceAttribute::CapabilityMajor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR);
        FFTI_SAME(DeviceAttribute::CapabilityMinor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
        FFTI_SAME(FftResult::Success, CUFFT_SUCCESS);
        FFTI_SAME(FftResult::AllocFailed, CUFFT_ALLOC_FAILED);
        FFTI_SAME(FftResult::InternalError, CUFFT_INTERNAL_ERROR);
        FFTI_SAME(FftResult::ExecFailed, CUFFT_EXEC_FAILED);
        FFTI_SAME(FftResult::InvalidSize, CUFFT_INVALID_SIZE);
        FFTI_SAME(FftResult::NotSupported, CUFFT_NOT_SUPPORTED);
        FFTI_SAME(FftType::R2C, CUFFT_R2C);
        FFTI_SAME(FftType::C2R, CUFFT_C2R);
        FFTI_SAME(FftType::C2C, CUFFT_C2C);
        FFTI_SAME(FftType::D2Z, CUFFT_D2Z);
        FFTI_SAME(FftType::Z2D, CUFFT_Z2D);
        FFTI_SAME(FftType::Z2Z, CUFFT_Z2Z);
        FFTI_SAME(FftDirection::Forward, CUFFT_FORWARD);
        FFTI_SAME(FftDirection::Inverse, CUFFT_INVERSE);
        FFTI_SAME(VersionPart::Major, MAJOR_VERSION);
        FFTI_SAME(VersionPart::Minor, MINOR_VERSION);
        FFTI_SAME(VersionPart::Patch, PATCH_LEVEL);
#endif
    }
};

QTEST_GUILESS_MAIN(CufftLibraryTest)
#include "cufft_library_test.moc"
