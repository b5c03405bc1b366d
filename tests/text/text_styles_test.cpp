// Prints random arrays as each console would, and reads them back.

#include "core/io/text/read_text.h"
#include "core/support/error.h"

#include <fmt/ranges.h>

#include <QTest>
#include <fmt/format.h>

#include <functional>
#include <random>

using namespace ffti;

namespace {

using Spelling = std::function<std::string(double)>;

struct Sample {
    Shape shape;
    bool complex = false;
    std::vector<Complex> values;
    /// Each value as the style spells it.
    std::vector<std::string> cells;

    Index rows() const { return shape.size() > 1 ? shape[0] : 1; }
    Index columns() const { return shape.size() > 1 ? shape[1] : shape[0]; }
    Index pages() const { return shape.size() > 2 ? shape[2] : 1; }

    std::string row(Index index, const char* separator, Index page = 0, Index from = 0, Index to = 1000) const {
        std::string text;
        for (Index column = from; column < std::min(to, columns()); ++column)
            text += (column > from ? separator : "") + cells[(index * columns() + column) * pages() + page];
        return text;
    }
    std::string table(const char* separator, const char* rowEnd = "\n", Index page = 0) const {
        std::string text;
        for (Index index = 0; index < rows(); ++index)
            text += row(index, separator, page) + rowEnd;
        return text;
    }
};

struct Style {
    const char* name;
    int maxRank;
    /// The most that printing may change a value of about 1.
    double precision;
    Spelling real;
    /// Takes the real part, the imaginary part, its sign and its magnitude.
    const char* complexPattern;
    std::function<std::string(const Sample&)> layOut;
    /// What the layout says that its numbers must be multiplied by.
    double scale = 1;
};

Spelling spelled(const char* pattern, const char* from = "", const char* to = "") {
    return [=](double value) {
        const QString text = QString::fromStdString(fmt::format(fmt::runtime(pattern), value));
        return (*from ? QString(text).replace(from, to) : text).toStdString();
    };
}

std::string numpyDigits(double value) {
    std::string text = fmt::format("{:.8f}", value);
    std::fill(text.begin() + static_cast<Index>(text.find_last_not_of('0')) + 1, text.end(), ' ');
    return text;
}

/// Nested brackets, with lines wrapped at NumPy's width.
void nest(std::string& text, const Sample& sample, int axis, Index& next, const char* brackets, const char* comma) {
    text += brackets[0];
    for (Index i = 0; i < sample.shape[axis]; ++i) {
        const bool inner = axis + 1 == rankOf(sample.shape);
        const std::size_t used = text.size() - (text.rfind('\n') + 1);
        if (i > 0)
            text += comma + std::string(inner && used + sample.cells[next].size() < 74 ? " " : "\n ");
        if (inner)
            text += sample.cells[next++];
        else
            nest(text, sample, axis + 1, next, brackets, comma);
    }
    text += brackets[1];
}

auto nested(const char* before, const char* brackets, const char* comma, const char* after) {
    return [=](const Sample& sample) {
        std::string text = before;
        Index next = 0;
        nest(text, sample, 0, next, brackets, comma);
        return text + after;
    };
}

/// Pages of blocks of four columns, under the headings that the patterns give.
std::string blocks(const Sample& sample, const char* pagePattern, const char* scale, bool r) {
    std::string text;
    for (Index page = 0; page < sample.pages(); ++page) {
        text += (sample.pages() > 1 ? fmt::format(fmt::runtime(pagePattern), page + 1) : r ? "" : "A =\n\n") + scale;
        for (Index from = 0; from < sample.columns(); from += 4) {
            const Index to = std::min(from + 4, sample.columns());
            for (Index column = from; r && column < to; ++column)
                text += fmt::format("   [,{}]{}", column + 1, column + 1 == to ? "\n" : "");
            if (!r && sample.columns() > 4)
                text += to == from + 1 ? fmt::format("  Column {}\n\n", to)
                                       : fmt::format("  Columns {} through {}\n\n", from + 1, to);
            for (Index row = 0; row < sample.rows(); ++row)
                text += (r ? fmt::format("[{},] ", row + 1) : "   ") + sample.row(row, "  ", page, from, to) + "\n";
            text += r ? "" : "\n";
        }
    }
    return text;
}

std::string asR(const Sample& sample) {
    if (sample.shape.size() > 1)
        return blocks(sample, "\n, , {}\n\n", "", true);
    std::string text;
    for (Index from = 0; from < sample.columns(); from += 3)
        text += fmt::format("[{}] {}\n", from + 1, sample.row(0, " ", 0, from, from + 3));
    return text;
}

std::string asJulia(const Sample& sample) {
    const char* type = sample.complex ? "ComplexF32" : "Float32";
    if (sample.shape.size() == 1)
        return fmt::format("{}-element Vector{{{}}}:\n {}\n", sample.shape[0], type, sample.row(0, "\n "));
    std::string text = fmt::format("{} Array{{{}, {}}}:\n", fmt::join(sample.shape, "×"), type, sample.shape.size());
    for (Index page = 0; page < sample.pages(); ++page)
        text +=
            (sample.pages() > 1 ? fmt::format("[:, :, {}] =\n", page + 1) : "") + sample.table("  ", "\n", page) + "\n";
    return text;
}

std::string asOctaveSave(const Sample& sample) {
    std::string text = fmt::format("# name: A\n# type: {}matrix\n", sample.complex ? "complex " : "");
    if (sample.pages() == 1)
        return text + fmt::format("# rows: {}\n# columns: {}\n{}", sample.rows(), sample.columns(), sample.table(" "));
    text += fmt::format("# ndims: 3\n {}\n", fmt::join(sample.shape, " "));
    for (Index page = 0; page < sample.pages(); ++page)
        for (Index column = 0; column < sample.columns(); ++column)
            for (Index row = 0; row < sample.rows(); ++row)
                text += sample.row(row, "", page, column, column + 1) + "\n";
    return text;
}

/// A line for each value. The pattern takes its position and the value.
auto listed(const char* header, const char* pattern, const char* between, Index base) {
    return [=](const Sample& sample) {
        std::string text = header;
        for (Index offset = 0; offset < std::ssize(sample.cells); ++offset) {
            Position position = positionOf(offset, sample.shape);
            for (Index& index : position)
                index += base;
            text += fmt::format(fmt::runtime(pattern), fmt::format("{}", fmt::join(position, between)),
                                sample.cells[offset]);
        }
        return text;
    };
}

auto tabled(const char* separator, const char* rowEnd = "\n", const char* before = "", const char* after = "") {
    return [=](const Sample& sample) { return before + sample.table(separator, rowEnd) + after; };
}

const std::vector<Style>& styles() {
    static const std::vector<Style> all = {
        {"NumPy print", 3, 1e-8, numpyDigits, "{0}{2}{3}j", nested("", "[]", "", "")},
        {"NumPy repr", 3, 1e-8, spelled("{:.8e}"), "{0} {2}{3}j", nested("array(", "[]", ",", ")")},
        {"NumPy savetxt", 2, 1e-16, spelled("{:.18e}"), " ({0}{2}{3}j)", tabled(" ")},
        {"Python", 3, 1e-14, spelled("{}"), "({0}{2}{3}j)", nested("", "[]", ",", "")},
        {"PyTorch", 3, 1e-4, spelled("{:.4f}"), "{0}{2}{3}j", nested("tensor(", "[]", ",", ", device='cuda:0')")},
        {"JAX", 3, 1e-7, spelled("{:.8g}"), "{0} {2}{3}j", nested("Array(", "[]", ",", ", dtype=complex64)")},
        {"Mathematica", 3, 1e-5, spelled("{:.5e}", "e", "*^"), "{0} {2} {3} I", nested("Out[1]= ", "{}", ",", "")},
        {"MATLAB", 3, 1e-4, spelled("{:.4f}"), "{0} {2} {3}i",
         [](const Sample& sample) { return blocks(sample, "A(:,:,{}) =\n\n", "   1.0e+03 *\n\n", false); }, 1000},
        {"MATLAB literal", 2, 1e-5, spelled("{:g}"), "{0}{2}{3}i", tabled(" ", ";\n", "A = [", "];")},
        {"Octave", 3, 1e-4, spelled("{:.4e}"), "{0} {2}  {3}i",
         [](const Sample& sample) { return blocks(sample, "ans(:,:,{}) =\n\n", "", false); }},
        {"Octave save", 3, 1e-16, spelled("{:.17g}"), "({0},{1})", asOctaveSave},
        {"Julia", 3, 1e-5, spelled("{:.5e}", "e", "f"), "{0} {2} {3}im", asJulia},
        {"R", 3, 1e-6, spelled("{:.6f}"), "{0}{2}{3}i", asR},
        {"C subscripts", 3, 1e-6, spelled("{:f}"), "{0} + {1}i", listed("", "out[{}] = {}\n", "][", 0)},
        {"C positions", 3, 1e-6, spelled("{:e}"), "{0} +i {1}", listed("Result:\n", "({}): {}\n\n", ",", 1)},
        {"C labels", 1, 1e-5, spelled("{:g}"), "re={0} im={1}", listed("", "k={} {}\n", "", 0)},
        {"C columns", 3, 1e-6, spelled("{:12.6f}"), "{0}\t{1}", listed("", "{}\t{}\n", "\t", 0)},
        {"C++", 2, 1e-5, spelled("{:g}"), "({0},{1})", tabled(" ")},
        {"Fortran", 2, 1e-7, spelled("{:16.7E}", "E", "D"), "({0},{1})", tabled("")},
        {"CSV", 2, 1e-14, spelled("{}"), "{0}{2}{3}j", tabled(",", "\r\n")},
        {"CSV with decimal commas", 1, 1e-6, spelled("{:.6f}", ".", ","), "{0};{1}",
         listed("Export;;\n;;\n", "{};{};\n", "", 1)},
        {"TSV", 2, 1e-6, spelled("\"{:.6f}\"", ".", ","), nullptr, tabled("\t")},
    };
    return all;
}

Sample randomSample(const Style& style, std::mt19937& random) {
    Sample sample{Shape(1 + random() % style.maxRank), style.complexPattern && random() % 2 == 0};
    // From 3, since two bare columns are real and imaginary parts by design.
    for (Index& length : sample.shape)
        length = 3 + static_cast<Index>(random() % 7);
    const auto part = [&] {
        const double value = std::ldexp(static_cast<double>(random()), -28) - 8;
        return random() % 8 == 0 ? std::round(2 * value) / 2 + 0.0 : value;
    };
    for (Index i = 0; i < elementCount(sample.shape); ++i) {
        const double re = part();
        const double im = sample.complex ? part() : 0;
        sample.values.push_back(Complex(re, im) * style.scale);
        std::string magnitude = style.real(std::abs(im));
        magnitude.erase(magnitude.find_last_not_of(' ') + 1);
        sample.cells.push_back(sample.complex ? fmt::format(fmt::runtime(style.complexPattern), style.real(re),
                                                            style.real(im), im < 0 ? '-' : '+', magnitude)
                                              : style.real(re));
    }
    return sample;
}

/// Empty if the text gives back the sample, each value within its last digit, and that digit isn't needlessly wide.
std::string faultIn(const std::string& text, const Sample& sample, const Style& style) try {
    const std::vector<FoundArray> arrays = readText(text);
    const Dataset& dataset = arrays[0].dataset;
    if (arrays.size() != 1 || dataset.values.shape() != sample.shape || dataset.values.isComplex() != sample.complex)
        return fmt::format("{} arrays, the first {}", arrays.size(), formatShape(dataset.values.shape()));
    std::vector<double> units;
    for (Index i = 0; i < dataset.values.size(); ++i) {
        const Complex error = dataset.values.at(i) - sample.values[i];
        units.push_back(dataset.printing->lastDigit.values<double>()[i]);
        if (!(std::max(std::abs(error.real()), std::abs(error.imag())) <= units.back()))
            return fmt::format("cell {} is off by {}, and its last digit is {}", i, std::abs(error), units.back());
    }
    const double widest = std::ranges::max(units);
    return sample.values.size() > 5 && widest > 1001 * style.precision * style.scale
               ? fmt::format("a last digit is {}", widest)
               : "";
} catch (const Error& error) {
    return error.what();
}

template <typename T>
const T& pick(std::mt19937& random, const std::vector<T>& choices) {
    return choices[random() % choices.size()];
}

/// What a logger that was made up on the spot puts before line `k`.
class Logger {
public:
    explicit Logger(std::mt19937& random) : start_(100 + random() % 9000), step_(2 + random() % 40) {
        // They take the tick, its thousands, the rest of it, and a level.
        static const std::vector<const char*> parts = {"09:26:{1:02}.{2:03}",
                                                       "2026-03-14T09:26:{1:02}.{2:03}Z",
                                                       "[2026/03/14 09:26:{1:02},{2:03}]",
                                                       "Mar 14 09:26:{1:02}",
                                                       "[{1:5}.{2:03}000]",
                                                       "({0})",
                                                       "[{0:8}]",
                                                       "{0}ms",
                                                       "<{3}>",
                                                       "[{3}]",
                                                       "[main]",
                                                       "[rank 3]",
                                                       "fft.c:88:",
                                                       "src/dsp.cpp:120:7",
                                                       "[tid 4711]",
                                                       "\x1b[32m[{3}]\x1b[0m",
                                                       "dsp[812]:"};
        for (auto count = 1 + random() % 3; count > 0; --count)
            pattern_ += pick(random, parts) + std::string(" ");
        pattern_ += pick<const char*>(random, {"", "", "- ", "-> ", "| ", "fft: "});
    }

    std::string prefix(Index k) const {
        const Index tick = start_ + step_ * k + k % 3 / 2;
        return fmt::format(fmt::runtime(pattern_), tick, tick / 1000, tick % 1000, k % 5 == 3 ? "debug" : "info");
    }

private:
    std::string pattern_;
    Index start_;
    Index step_;
};

std::string logged(const std::string& text, const Logger& logger) {
    std::string result;
    Index k = 0;
    for (const QString& line : QString::fromStdString(text).trimmed().split('\n'))
        result += logger.prefix(k++) + line.toStdString() + '\n';
    return result;
}

/// A list, in a spelling of a record that is put together at random.
Style recordStyle(std::mt19937& random, std::string& pattern) {
    using Pair = std::pair<const char*, const char*>;
    const auto [open, close] = pick<Pair>(random, {{"(", ")"}, {"{{", "}}"}, {"[", "]"}, {" {{\n  ", ",\n}}"}});
    const auto [re, im] = pick<Pair>(random, {{"re", "im"},
                                              {"real", "imag"},
                                              {"x", "y"},
                                              {"r", "i"},
                                              {"m_re", "m_im"},
                                              {"\"Re\"", "\"Im\""},
                                              {"_M_real", "_M_imag"}});
    const char* assign = pick<const char*>(random, {"=", " = ", ": ", " => "});
    const std::string first = fmt::format("{}{}{{0}}", re, assign);
    const std::string second = fmt::format("{}{}{{1}}", im, assign);
    const bool swapped = random() % 4 == 0;
    pattern = pick<std::string>(random, {"", "Complex", "cpx_t", "dsp::C32"}) + open + (swapped ? second : first) +
              pick<const char*>(random, {", ", "; ", ",\n  "}) + (swapped ? first : second) + close;
    const char* brackets = pick<const char*>(random, {"[]", "{}"});
    return {"",
            2,
            1e-6,
            spelled("{:.6f}"),
            pattern.c_str(),
            nested(pick<const char*>(random, {"", "out = ", "$3 = "}), brackets, ",", "")};
}

/// A refusal, or a choice of arrays that the user has to make, is no misreading.
bool isRefused(const std::string& text) try { return readText(text).size() > 1; } catch (const Error&) {
    return true;
}

} // namespace

class TextStylesTest : public QObject {
    Q_OBJECT

private slots:
    void readsBack_data() {
        QTest::addColumn<unsigned>("index");
        for (unsigned index = 0; index < styles().size(); ++index)
            QTest::newRow(styles()[index].name) << index;
    }
    void readsBack() {
        QFETCH(unsigned, index);
        const Style& style = styles()[index];
        std::mt19937 random(index);
        for (int round = 0; round < 200; ++round) {
            const Sample sample = randomSample(style, random);
            const std::string text = style.layOut(sample);
            const std::string fault = faultIn(text, sample, style);
            QVERIFY2(fault.empty(), fmt::format("round {}: {}, in\n{}", round, fault, text).c_str());
        }
    }

    /// Some of these look like dates or codes: 1342-80.78j, 2026-11j, 1.5e+03-12.5j.
    void takesNoValueForAStamp() {
        std::mt19937 random(2);
        for (int round = 0; round < 200; ++round) {
            const int digits = 3 + round % 4;
            const char* unit = pick<const char*>(random, {"j", "i", "im", "*I", " i"});
            const bool sorted = round % 3 == 0;
            const auto part = [&] { return std::pow(10.0, std::ldexp(static_cast<double>(random()), -32) * 5); };
            std::vector<Complex> values(round < 40 ? 1000 : 3 + random() % 5);
            std::ranges::generate(values, [&] { return Complex{part(), -part()}; });
            if (sorted)
                std::ranges::sort(values, {}, [](Complex value) { return value.real(); });
            std::string text;
            for (const Complex value : values)
                text += fmt::format("{0:.{2}g}{1:+.{2}g}{3}\n", value.real(), value.imag(), digits, unit);
            const std::string fault = faultIn(text, {{std::ssize(values)}, true, values}, {.precision = 1});
            QVERIFY2(fault.empty(), fmt::format("round {}: {}, in\n{}", round, fault, text).c_str());
        }
    }

    void readsAnyRecord() {
        std::mt19937 random(1);
        for (int round = 0; round < 1000; ++round) {
            std::string pattern;
            const Style style = recordStyle(random, pattern);
            const Sample sample = randomSample(style, random);
            const std::string text = style.layOut(sample);
            const std::string fault = faultIn(text, sample, style);
            QVERIFY2(fault.empty(), fmt::format("round {}: {}, in\n{}", round, fault, text).c_str());
        }
    }

    void readsALogRightOrRefusesIt_data() { readsBack_data(); }
    void readsALogRightOrRefusesIt() {
        QFETCH(unsigned, index);
        const Style& style = styles()[index];
        std::mt19937 random(index);
        constexpr int rounds = 200;
        int refused = 0;
        for (int round = 0; round < rounds; ++round) {
            const Sample sample = randomSample(style, random);
            const std::string text = logged(style.layOut(sample), Logger(random));
            const std::string fault = faultIn(text, sample, style);
            QVERIFY2(fault.empty() || isRefused(text), fmt::format("round {}: {}, in\n{}", round, fault, text).c_str());
            refused += fault.empty() ? 0 : 1;
        }
        // What a C program prints is what ends up in logs, so refusing won't do there.
        if (std::string_view(style.name).starts_with("C "))
            QCOMPARE(refused, 0);
    }
};

QTEST_APPLESS_MAIN(TextStylesTest)
#include "text_styles_test.moc"
