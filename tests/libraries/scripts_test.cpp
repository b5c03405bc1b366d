#include "core/array/buffer_layout.h"
#include "core/libraries/fix.h"
#include "tests/libraries/conversions.h"
#include "tests/libraries/transforms.h"
#include "tests/support/direct_dft.h"
#include "tests/support/snippets.h"

#include <QTest>

using namespace ffti;
using namespace ffti::operation;
using namespace ffti::test;

namespace {

struct Case {
    Snippet snippet;
    Array expected;
};

struct ConversionCase {
    Array y;
    Operations operations;
    Array expected;
};

Array randomComplex(const Shape& shape) {
    std::mt19937 random(elementCount(shape));
    return randomArray(shape, ElementType::Complex128, random);
}

Array randomReal(const Shape& shape) {
    std::mt19937 random(elementCount(shape));
    return randomArray(shape, ElementType::Float64, random);
}

Transform realTransform(const Shape& shape, const Axes& axes) {
    return {Kind::R2C, shape, axes};
}

Array validInput(const Transform& transform) {
    if (transform.kind == Kind::C2C)
        return randomComplex(transform.shape);
    const Array signal = randomReal(transform.shape);
    return transform.kind == Kind::R2C ? signal : directDft(transform.inverted(), signal);
}

/// The nearest valid half spectrum: that of the real signal which this one gives.
Array projected(const Array& half, Transform transform) {
    transform.norm = Norm::Backward;
    return directDft(transform.inverted(), directDft(transform, half));
}

ConversionCase convert(const Array& y, const Operations& operations) {
    return {y, operations, applied(operations, y)};
}

std::vector<ConversionCase> singleOperations() {
    const Array row = randomComplex({16});
    const Array odd = randomComplex({5, 9});
    const Array cube = randomComplex({4, 8, 3});
    std::vector<ConversionCase> cases;
    const auto add = [&](const Array& y, const Operations& each) {
        for (const Operation& one : each)
            cases.push_back(convert(y, {one}));
    };
    add(row, {Reshape{{2, 8}}, Reshape{{2, 2, 2, 2}}, Crop{{9}}, Roll{{8}}, Roll{{-3}}, Reverse{{0}}, Alternate{{0}},
              ReverseDigits{0, 2}, ReverseDigits{0, 4}, Stride{0, 3, 5}, Stride{0, 5, 0}, Stride{0, -1, 0},
              Stride{0, -1, 15}, Stride{0, 1, 3}, Take{0, {3, 1, 2}}, Take{0, {0, 1, 2}}, ToParts{}});
    add(odd,
        {Reshape{{9, 5}}, Reshape{{45}},  Transpose{{1, 0}}, Crop{{5, 4}},        Crop{{2, 3}},    Roll{{2, 4}},
         Roll{{3, 5}},    Roll{{2, 5}},   Roll{{0, 4}},      Roll{{3, 0}},        Roll{{-1, 20}},  Reverse{{1}},
         Reverse{{1, 0}}, Alternate{{0}}, Alternate{{0, 1}}, ReverseDigits{1, 3}, Stride{0, 2, 1}, Take{1, {8, 0, 8}},
         ToParts{},       RealPart{},     Conjugate{}});
    add(cube, {Reshape{{12, 8}}, Reshape{{3, 8, 4}}, Transpose{{2, 0, 1}}, Transpose{{1, 0, 2}}, Crop{{4, 5, 1}},
               Roll{{2, 4, 0}}, Roll{{1, 0, 1}}, Reverse{{0, 2}}, Alternate{{0, 2}}, Alternate{{1}},
               ReverseDigits{0, 2}, ReverseDigits{1, 2}, Stride{1, 3, 0}, Take{2, {2, 0, 1}}, ToParts{}});
    add(randomComplex({1, 6, 1}), {Transpose{{1, 0, 2}}, Roll{{1, 2, 1}}, Roll{{0, 3, 0}}, Reverse{{0, 1, 2}}});
    add(randomReal({3, 4}), {ToComplex{}, ToParts{}});
    add(row, {HalveRange{0, 1, 15}});
    add(cube, {HalveRange{1, 1, 8}, HalveRange{0, 1, 2}});
    add(randomReal({6}), {ToComplex{}});
    for (const double factor :
         {8.0, 1.0 / 49, -1.0, -0.5, std::sqrt(60.0), -1 / std::sqrt(7.0), 1.0 / 3 + 1e-13, 3e-40, 1e30})
        add(odd, {Scale{factor}});
    add(odd, {Scale{{0, -1}}, Scale{{0.1, -1.0 / 3}}, Scale{{-2e-9, 1e20}}});
    return cases;
}

/// Neighbours that merge or cancel, and ones that only look as if they might.
std::vector<ConversionCase> operationPairs() {
    const Operations keepingShape{Scale{3},        Scale{{0, 2}},       Conjugate{},          RealPart{},
                                  Roll{{1, 2, 0}}, Roll{{3, 2, 2}},     Reverse{{0, 1}},      Reverse{{1, 2}},
                                  Alternate{{0}},  Alternate{{0, 2}},   Transpose{{1, 2, 0}}, Transpose{{1, 0, 2}},
                                  Stride{1, 3, 0}, ReverseDigits{0, 2}, ReverseDigits{1, 2},  Stride{2, 1, 1}};
    const Array cube = randomComplex({4, 4, 4});
    std::vector<ConversionCase> cases;
    for (const Operation& first : keepingShape)
        for (const Operation& second : keepingShape)
            cases.push_back(convert(cube, {first, second}));
    cases.push_back(convert(cube, {Scale{2}, ToParts{}, Reshape{{2, 64}}, Transpose{{1, 0}}, ToComplex{}, Scale{7}}));
    cases.push_back(convert(cube, {ToParts{}, ToComplex{}, Reshape{{8, 8}}, Crop{{8, 5}}, Crop{{3, 5}}}));
    cases.push_back(convert(cube, {Scale{{0, 1}}, Scale{2}, Conjugate{}, Scale{{1, 1}}}));
    return cases;
}

std::vector<ConversionCase> spectrumOperations() {
    std::vector<ConversionCase> cases;
    for (const Transform& transform : variedTransforms()) {
        if (transform.kind != Kind::R2C || transform.norm != Norm::None)
            continue;
        const Array half = directDft(transform, randomReal(transform.shape));
        cases.push_back(convert(half, {Mirror{transform}}));

        const auto addPacked = [&](PackedFormat format, Layout layout) {
            const Array packed = BufferLayout(transform, layout).store(half).reshaped(transform.shape);
            cases.push_back({packed, {Unpack{format, transform}}, half});
        };
        if (transform.axes.size() <= 2)
            addPacked(PackedFormat::OpenCv, Layout::Pack);
        if (transform.axes.size() > 1)
            continue;
        addPacked(PackedFormat::Pack, Layout::Pack);
        addPacked(PackedFormat::Perm, Layout::Perm);
        addPacked(PackedFormat::Halfcomplex, Layout::Halfcomplex);
    }
    // Written out, so that the layouts themselves are checked too.
    const Array p = arrayOf<double>({6}, {1, 2, 3, 4, 5, 6});
    const Transform six = realTransform({6}, {0});
    cases.push_back({p, {Unpack{PackedFormat::Pack, six}}, arrayOf<Complex>({4}, {1, {2, 3}, {4, 5}, 6})});
    cases.push_back({p, {Unpack{PackedFormat::Perm, six}}, arrayOf<Complex>({4}, {1, {3, 4}, {5, 6}, 2})});
    cases.push_back({p, {Unpack{PackedFormat::Halfcomplex, six}}, arrayOf<Complex>({4}, {1, {2, 6}, {3, 5}, 4})});
    return cases;
}

} // namespace

/// Runs what the fixes for NumPy and Octave suggest, both as their paragraph quotes it and as their fields hold it.
class ScriptsTest : public QObject {
    Q_OBJECT

    std::string library_;
    Interpreter interpreter_ = Interpreter::Numpy;
    std::vector<Case> cases_;

    void add(const std::string& code, const std::string& variable, const Array& value, const Array& expected) {
        cases_.push_back({{code, {{variable, value}}, expected.shape()}, expected});
        // Octave's users have rows as well as columns.
        if (interpreter_ == Interpreter::Octave && value.rank() == 1)
            cases_.push_back({{code, {{variable, value.reshaped({1, value.size()})}}, expected.shape()}, expected});
    }

    void addConversions(const std::vector<ConversionCase>& conversions) {
        for (const ConversionCase& each : conversions) {
            const Fix fix = fixOf(
                {.intended = realTransform({8}, {0}), .conversion = {{each.y.shape(), each.operations}}}, library_);
            add(codeIn(fix.text), "y", each.y, each.expected);
            if (interpreter_ == Interpreter::Numpy)
                add(fix.convert, "y", each.y, each.expected);
        }
    }

    void verifyCases(double tolerance) {
        std::vector<Snippet> snippets;
        snippets.reserve(cases_.size());
        for (const Case& each : cases_)
            snippets.push_back(each.snippet);
        const std::vector<SnippetResult> results = runSnippets(interpreter_, snippets);
        for (std::size_t i = 0; i < cases_.size(); ++i) {
            const std::string what =
                fmt::format("{}\ngave {} for {}. {}", snippets[i].code, formatShape(results[i].y.shape()),
                            formatShape(cases_[i].expected.shape()), results[i].error);
            QVERIFY2(relativeError(results[i].y, cases_[i].expected) < tolerance, what.c_str());
        }
    }

private slots:
    void initTestCase_data() {
        QTest::addColumn<QString>("library");
        QTest::newRow("numpy") << "numpy";
        QTest::newRow("octave") << "octave";
    }

    void init() {
        QFETCH_GLOBAL(QString, library);
        library_ = library.toStdString();
        interpreter_ = library == "octave" ? Interpreter::Octave : Interpreter::Numpy;
        cases_.clear();
        if (!canRun(interpreter_))
            QSKIP(library == "octave" ? "Octave isn't installed." : "NumPy isn't installed.");
    }

    void callsGiveTheIntendedResult() {
        for (const Transform& transform : variedTransforms()) {
            const Fix fix = fixOf({.intended = transform, .changesCall = true}, library_);
            const Array x = validInput(transform);
            const Array expected = directDft(transform, x);
            add(fix.code, "x", x, expected);
            add(codeIn(fix.text), "x", x, expected);
        }
        verifyCases(1e-14);
    }

    // These libraries give the same result without the repair, so it is the repaired input that is looked at.
    void theRepairMakesTheInputHermitian() {
        for (const Transform& transform : variedTransforms()) {
            if (transform.kind != Kind::C2R || transform.norm != Norm::Ortho)
                continue;
            const Fix fix = fixOf({.intended = transform, .repairsInput = true}, library_);
            const Array x = randomComplex(transform.inputShape());
            const Array repaired = projected(x, transform);
            add(fix.code + "\ny = x;", "x", x, repaired);
            add(quotedIn(fix.text).at(0) + "\ny = x;", "x", x, repaired);
            add(codeIn(fix.text), "x", x, directDft(transform, repaired));
        }
        verifyCases(1e-14);
    }

    void eachOperationConverts() {
        addConversions(singleOperations());
        verifyCases(1e-15);
    }

    void simplifyingKeepsTheMeaning() {
        addConversions(operationPairs());
        verifyCases(1e-15);
    }

    void spectraAreUnpackedAndMirrored() {
        addConversions(spectrumOperations());
        verifyCases(1e-14);
    }

    void aFailingSnippetSparesTheOthers() {
        const Array x = arrayOf<double>({2}, {1, 2});
        const auto results = runSnippets(
            interpreter_, {{"z = x; y = x;", {{"x", x}}, {2}}, {"y = z;", {}, {2}}, {"y = 2 * x;", {{"x", x}}, {2}}});
        QVERIFY(results[1].error.find("'z'") != std::string::npos);
        QCOMPARE(relativeError(results[2].y, arrayOf<double>({2}, {2, 4})), 0.0);
    }
};

QTEST_GUILESS_MAIN(ScriptsTest)
#include "scripts_test.moc"
