#include "core/io/isolated.h"
#include "core/io/npy_header.h"
#include "core/io/read.h"
#include "core/io/write.h"
#include "tests/support/direct_dft.h"
#include "tests/support/error_message.h"
#include "tests/support/test_data.h"

#include <QFile>
#include <QTemporaryDir>
#include <QTest>

using namespace ffti;
using test::errorOf;

namespace {

std::string sample(const QString& name) {
    return test::dataPath("read/" + name).toStdString();
}

std::string contentsOf(const QString& name) {
    QFile file(test::dataPath("read/" + name));
    return file.open(QIODevice::ReadOnly) ? file.readAll().toStdString() : "";
}

/// What the sample files hold.
Array ramp(const Shape& shape, bool isComplex, double step = 1) {
    ArrayBuilder<Complex> values(shape);
    for (Index i = 0; i < values.size(); ++i)
        values[i] = step * Complex(static_cast<double>(i), isComplex ? static_cast<double>(i + 100) : 0);
    return values.finish();
}

std::string npyWithHeader(const std::string& dictionary) {
    return std::string("\x93NUMPY\1\0", 8) + static_cast<char>(dictionary.size()) + '\0' + dictionary +
           std::string(24, '\0');
}

} // namespace

class ReadTest : public QObject {
    Q_OBJECT

private slots:
    void readsWhatOthersWrote_data() {
        QTest::addColumn<QString>("shape");
        QTest::addColumn<QString>("type");
        const auto row = [](const std::string& argument, const char* shape, const char* type) {
            QTest::newRow(argument.c_str()) << shape << type;
        };
        row("version2.npy", "3x4", "float64");
        row("version3.npy", "3x4", "float64");
        row("mixed.npz:spectrum", "3x4", "complex128");
        row("mixed.npz:2", "3x4", "complex128");
        row("mixed.npz:tall", "1x2x1x3", "float64");
        row("mixed.npz:deep", "2x2x2x2", "float64");
        row("mixed.npz:scalar", "1", "float64");
        for (const std::string file : {"level5.mat:", "level5-compressed.mat:"}) {
            row(file + "row", "6", "float64");
            row(file + "column", "6", "float32");
            row(file + "z", "2x3x4", "complex128");
            row(file + "zs", "3x4", "complex64");
            row(file + "n", "3x4", "float64");
            row(file + "s.field", "3x4", "float64");
            row(file + "s.inner.v", "5", "float64");
            row(file + "c{2}", "2x3", "float64");
        }
        row("level4.mat", "3x4", "complex128");
        row("v73.mat:z", "2x3x4", "complex128");
        row("v73.mat:row", "6", "float32");
        row("v73-python.mat:z", "2x3x4", "complex128");
        row("v73-python.mat:s.row", "6", "float32");
        row("h5py.h5:run/out", "3x4", "complex64");
        row("h5py.h5:/run/out", "3x4", "complex64");
        row("h5py.h5:half", "5", "float32");
        row("h5py.h5:big", "2x3", "float64");
        row("h5py.h5:swapped", "4", "complex128");
        row("h5py.h5:flags", "2", "float64");
        row("julia.jld2", "3x4", "complex128");
        row("octave.h5:z", "3x4", "complex128");
        row("octave.h5:row", "6", "float64");
        row("virtual.h5:outside", "3x4", "complex64");
        row("virtual.h5:inside", "6", "float64");
        row("octave-kinds.h5", "3x4", "float64");
        row("stereo.wav", "6x2", "float32");
        for (const char* key : {"run/out", "second", "latest", "last/out"})
            row(std::string("links.h5:") + key, "3x4", "complex128");
        row("links.h5:outside", "3x4", "complex64");
        for (const char* argument :
             {"newer.h5", "objects.mat:first", "objects.mat:s.x", "objects.mat:last", "v73-objects.mat"})
            row(argument, "3x4", "float64");
        row("complex.tif", "3x4", "complex128");
        for (const char* image : {"grey.png", "deep.png", "alpha.png", "grey.pgm", "grey.bmp", "grey.gif", "tiled.tif",
                                  "turned.tif", "alpha.tif"})
            row(image, "3x4", "float64");
    }
    void readsWhatOthersWrote() {
        QFETCH(QString, shape);
        QFETCH(QString, type);
        const Array values = readArray(sample(QTest::currentDataTag())).dataset.values;
        QCOMPARE(nameOf(values.type()), type.toStdString());
        QCOMPARE(test::relativeError(values, ramp(parseShape(shape.toStdString()), values.isComplex())), 0.0);
    }

    void readsEveryNumpyType() {
        const auto arrays = readFile(sample("every-type.npz"));
        QCOMPARE(arrays.size(), 4 * StoredType::all().size());
        for (const FoundArray& found : arrays) {
            const Array& values = found.dataset.values;
            QVERIFY(found.key.starts_with(found.storedType + '-'));
            QCOMPARE(values.precision() == Precision::Single,
                     found.storedType == "float16" || found.storedType == "float32" || found.storedType == "complex64");
            if (found.storedType == "bool")
                QCOMPARE(values.at(22) - values.at(23), Complex(-1));
            else
                QVERIFY2(test::relativeError(values, ramp({2, 3, 4}, found.key[0] == 'c')) == 0, found.key.c_str());
        }
    }

    void readsOctavesOwnFile() {
        QCOMPARE(test::relativeError(readArray(sample("octave-v7.mat:U")).dataset.values,
                                     readArray(sample("octave-v7-U.npy")).dataset.values),
                 0.0);
    }

    void scalesAudioAndWeighsColours() {
        for (const char* name : {"mono.wav", "mono.flac"})
            QCOMPARE(test::relativeError(readArray(sample(name)).dataset.values, ramp({12}, false, 0x1p-15)), 0.0);
        QCOMPARE(readArray(sample("stereo.wav:channel2")).dataset.values.at(2), Complex(5));
        const Array grey = arrayOf<double>({1, 3}, {0.299 * 255, 0.587 * 255, 0.114 * 255});
        QVERIFY(test::relativeError(readArray(sample("colour.png")).dataset.values, grey) < 1e-15);
        QVERIFY(test::relativeError(readArray(sample("grey.jpg")).dataset.values, ramp({3, 4}, false)) < 0.1);
    }

    void keepsEveryBitOfAPixel_data() {
        QTest::addColumn<double>("step");
        QTest::newRow("signed.tif") << -1000.0;
        QTest::newRow("float.tif") << 0.25;
        QTest::newRow("twelve-bit.tif") << 300.0;
        QTest::newRow("twelve-bit.pgm") << 300.0;
        QTest::newRow("plain.pgm") << 5000.0;
    }
    void keepsEveryBitOfAPixel() {
        QFETCH(double, step);
        const Array values = readArray(sample(QTest::currentDataTag())).dataset.values;
        QCOMPARE(test::relativeError(values, ramp({3, 4}, false, step)), 0.0);
    }

    void saysWhatItDidToAPicture_data() {
        QTest::addColumn<QString>("words");
        QTest::newRow("turned.tif") << "rotated";
        QTest::newRow("turned.jpg") << "rotated";
        QTest::newRow("alpha.tif") << "alpha";
        QTest::newRow("alpha.png") << "alpha";
        QTest::newRow("colour.png") << "Colours";
    }
    void saysWhatItDidToAPicture() {
        QFETCH(QString, words);
        const std::vector<ReadNote> notes = readArray(sample(QTest::currentDataTag())).notes;
        QCOMPARE(notes.size(), 2U);
        VERIFY_CONTAINS(notes[1].text.c_str(), words);
    }

    void picksAColumnByName() {
        const std::string path = folder_.filePath("table.csv").toStdString();
        writeFileAtomically(path, "k,time,signal,back,coeffs\n1,0.5,3.5,4.5,5.5\n0,0,0.5,1.5,2.5\n");
        QCOMPARE(readFromFile(path, "").dataset.values.shape(), (Shape{2, 3}));
        QCOMPARE(test::relativeError(readFromFile(path, "back").dataset.values, arrayOf<double>({2}, {1.5, 4.5})), 0.0);
        QCOMPARE(readFromFile(path, "time").dataset.values.at(1), Complex(0.5));
        VERIFY_CONTAINS(errorOf([&] { readFromFile(path, "other"); }), "signal, back, coeffs");
    }

    void stopsAWaitForTheReader() {
        std::stop_source stop;
        Source source{std::filesystem::path(sample("level5.mat"))};
        const Listing listing = listIsolated(source, "MAT", stop.get_token());
        const Entry& entry = *std::ranges::find(listing.entries, "row", &Entry::key);
        QCOMPARE(entry.load().values.size(), 6);
        stop.request_stop();
        QVERIFY_THROWS_EXCEPTION(Cancelled, entry.load());
    }

    void refuses_data() {
        QTest::addColumn<QString>("words");
        QTest::newRow("mixed.npz") << "x (6 float64), spectrum (3x4 complex128)";
        QTest::newRow("mixed.npz:y") << "no array 'y'";
        QTest::newRow("mixed.npz:0") << "no array '0'";
        QTest::newRow("mixed.npz:label") << "not a numeric";
        QTest::newRow("mixed.npz:none") << "empty";
        QTest::newRow("mixed.npz:record") << "structured";
        QTest::newRow("mixed.npz:pickle") << "pickled";
        QTest::newRow("level5.mat:sparse") << "sparse: save full()";
        QTest::newRow("level5.mat:label") << "no numbers";
        QTest::newRow("v73-python.mat:label") << "no numbers";
        QTest::newRow("v73.mat:none") << "empty";
        QTest::newRow("h5py.h5:points") << "name them r and i";
        QTest::newRow("links.h5:dangling") << "link to something";
        QTest::newRow("links.h5:elsewhere") << "another file";
        QTest::newRow("links.h5:lzf") << "lzf) is unsupported";
        QTest::newRow("virtual.h5:no-file") << "absent.h5:x can't be opened";
        QTest::newRow("virtual.h5:no-dataset") << "h5py.h5:absent can't be opened";
        QTest::newRow("octave-kinds.h5:sparse") << "sparse: save full()";
        QTest::newRow("newer.h5:z") << "newer format";
        QTest::newRow("objects.mat:thing") << "object, which is unsupported";
        QTest::newRow("v73-objects.mat:when") << "datetime, is unsupported";
        QTest::newRow("v73-objects.mat:sparse/ir") << "no array";
        QTest::newRow("cmyk.tif") << "unsupported";
        QTest::newRow("huge.h5") << "too large";
        QTest::newRow("absent.npy") << "can't open";
        QTest::newRow(".") << "folder";
    }
    void refuses() {
        QFETCH(QString, words);
        VERIFY_CONTAINS(errorOf([] { readArray(sample(QTest::currentDataTag())); }), words);
    }

    void saysWhatItLeftOut() {
        const auto arrays = readFile(sample("mixed.npz"));
        QCOMPARE(arrays.size(), 5U);
        QCOMPARE(arrays[1].dataset.name, "mixed.npz:spectrum");
        QCOMPARE(arrays[0].notes.size(), 4U);
        VERIFY_CONTAINS(arrays[0].notes[0].text.c_str(), "Left out label");
    }

    void refusesNineAxesUnlessFolded() {
        const std::string bytes =
            npyWithHeader("{'descr': '<f8', 'fortran_order': False, 'shape': (1, 1, 1, 1, 1, 1, 1, 1, 3)}");
        VERIFY_CONTAINS(errorOf([&] { readBytes(bytes, "a"); }), "9 axes, and the limit is 8");
        QCOMPARE(readBytes(bytes, "a", {.shape = Shape{3}})[0].dataset.values.shape(), Shape{3});
    }

    void checksNpyHeaders() {
        const auto shapeOf = [](const std::string& dictionary) {
            return readBytes(npyWithHeader(dictionary), "a")[0].dataset.values.shape();
        };
        QCOMPARE(shapeOf("{\"shape\": (3L,), 'fortran_order': True, 'descr': '=f8'}"), Shape{3});
        const std::string start = "{'descr': '<f8', 'fortran_order': False";
        VERIFY_CONTAINS(errorOf([&] { shapeOf(start + ", 'shape': (99999, 99999)}"); }), "truncated");
        VERIFY_CONTAINS(errorOf([&] { shapeOf(start + ", 'shape': (4294967296, 4294967296)}"); }), "too large");
        VERIFY_CONTAINS(errorOf([&] { shapeOf(start + ", 'shape': (-3,)}"); }), "byte 61");
        VERIFY_CONTAINS(errorOf([&] { shapeOf(start + "}"); }), "'shape'");
    }

    void refusesWhatIsNoFormat() {
        VERIFY_CONTAINS(errorOf([] { readBytes("", "a"); }), "empty");
        VERIFY_CONTAINS(errorOf([] { readBytes(std::string("1 2 \0\1\2", 7), "a"); }), "unknown format");
        for (const std::string start : {"\x1f\x8b", "Octave-1-L", "RIFF1234WEBP", "Pf\n2 2", "P7\nWIDTH"})
            VERIFY_CONTAINS(errorOf([&] { readBytes(start + std::string(32, '\1'), "a"); }), "unsupported format");
    }

    void neverReadsACutFile_data() {
        QTest::addColumn<QString>("name");
        for (const char* name : {"version2.npy", "mixed.npz", "level4.mat", "level5.mat", "level5-compressed.mat",
                                 "v73.mat", "h5py.h5", "mono.wav", "mono.flac", "grey.png", "grey.jpg", "grey.pgm",
                                 "grey.bmp", "grey.gif", "signed.tif", "float.tif"})
            QTest::newRow(name) << name;
    }
    void neverReadsACutFile() {
        QFETCH(QString, name);
        const std::string whole = contentsOf(name);
        const std::string path = folder_.filePath(name).toStdString();
        for (const std::size_t size : {whole.size() - 5, whole.size() * 3 / 4 + 1, whole.size() / 2 + 3}) {
            writeFileAtomically(path, whole.substr(0, size));
            VERIFY_CONTAINS(errorOf([&] { readFile(path); }), "truncated");
        }
    }

    void noticesAChangedByte_data() {
        QTest::addColumn<int>("offset");
        QTest::newRow("mixed.npz") << 200;
        QTest::newRow("level5-compressed.mat") << 180;
    }
    void noticesAChangedByte() {
        QFETCH(int, offset);
        std::string bytes = contentsOf(QTest::currentDataTag());
        bytes[offset] ^= 1;
        VERIFY_CONTAINS(errorOf([&] { readBytes(bytes, "a"); }), "damaged");
    }

    void survivesRandomDamage() {
        std::mt19937 random(1);
        int refused = 0;
        for (const char* name :
             {"level5.mat", "v73.mat", "julia.h5", "mixed.npz", "stereo.wav", "grey.bmp", "float.tif"})
            for (int trial = 0; trial < 12; ++trial) {
                std::string bytes = contentsOf(name);
                for (int change = 0; change < 8; ++change)
                    bytes[random() % bytes.size()] = static_cast<char>(random());
                const QString message = errorOf([&] { readBytes(bytes, "a"); });
                QVERIFY(!message.contains('\n'));
                refused += !message.isEmpty();
            }
        QVERIFY(refused > 12);
    }

    void readsRawAsTold() {
        const std::string bytes("ab\0\1\0\2\0\3\0\4\0\5\xff\xfa", 14);
        ReadOptions options{.rawType = "int16", .byteOrder = ByteOrder::Big, .byteOffset = 2};
        const auto errorFrom = [&](const Shape& shape, const std::vector<Complex>& values) {
            return test::relativeError(readBytes(bytes, "a", options)[0].dataset.values, arrayOf(shape, values));
        };
        QCOMPARE(errorFrom({6}, {1, 2, 3, 4, 5, -6}), 0.0);
        options.shape = {2, 3};
        options.order = Order::ColumnMajor;
        QCOMPARE(errorFrom({2, 3}, {1, 3, 5, 2, 4, -6}), 0.0);
        options.shape = Shape{3};
        VERIFY_CONTAINS(errorOf([&] { readBytes(bytes, "a", options); }), "don't fill the shape");
        options.pairing = Pairing::Interleaved;
        QCOMPARE(errorFrom({3}, {{1, 2}, {3, 4}, {5, -6}}), 0.0);
        options.pairing = Pairing::Split;
        QCOMPARE(errorFrom({3}, {{1, 4}, {2, 5}, {3, -6}}), 0.0);
        options.byteOffset = 1;
        VERIFY_CONTAINS(errorOf([&] { readBytes(bytes, "a", options); }), "1 bytes into");
    }

    void reversesAxesForColumnMajor() {
        const FoundArray found = readArray(sample("julia.h5"), {.order = Order::ColumnMajor});
        QCOMPARE(test::relativeError(found.dataset.values, ramp({3, 4}, true)), 0.0);
    }

    void decodesTextByItsByteOrderMark() {
        for (const std::string& bytes : {std::string("\xef\xbb\xbf[7, 9]"), std::string("\xff\xfe[\0"
                                                                                        "7\0,\0"
                                                                                        "9\0]\0",
                                                                                        12)})
            QCOMPARE(readBytes(bytes, "a")[0].dataset.values.at(1), Complex(9));
    }

    void printedDigitsFollowTheirCells() {
        const ReadOptions options{.shape = Shape{2, 2}, .order = Order::ColumnMajor, .pairing = Pairing::Interleaved};
        const Dataset dataset = readBytes("[1.5, 2.5, 3.25, 4.25, 5.125, 6.5, 7.5, 8.5]", "a", options)[0].dataset;
        const Dataset flat = readBytes("[1.5, 2.5, 3.25, 4.25, 5.125, 6.5, 7.5, 8.5]", "a")[0].dataset;
        QCOMPARE(dataset.values.at({1, 0}), Complex(3.25, 4.25));
        QCOMPARE(dataset.printing->lastDigit.at({1, 0}), flat.printing->lastDigit.at(2));
        QCOMPARE(dataset.printing->lastDigit.at({0, 1}), flat.printing->lastDigit.at(5));

        const Dataset elided = readBytes("[1.5, 2.5, ..., 6.5]", "a", {.shape = Shape{2, 3}})[0].dataset;
        QCOMPARE(elided.missingCount(), 3);
        QCOMPARE(elided.values.at({1, 2}), Complex(6.5));
    }

private:
    QTemporaryDir folder_;
};

QTEST_GUILESS_MAIN(ReadTest)
#include "read_test.moc"
