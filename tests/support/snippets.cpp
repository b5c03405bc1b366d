#include "tests/support/snippets.h"

#include "core/array/operations.h"
#include "core/support/text.h"
#include "tests/support/program.h"

#include <QFile>
#include <QProcess>
#include <QStandardPaths>
#include <QTemporaryDir>

// Both ways, a file is a row of doubles. A text is its length and its bytes. An array is whether it is complex, its
// rank, its lengths, and the two parts of each value in row-major order.
//   in:  the number of snippets, then for each its code, its number of variables, and their names and arrays
//   out: for each snippet its error, then its result if the error is empty
namespace ffti::test {
namespace {

constexpr const char* python = "/usr/bin/python3";
constexpr const char* octave = "octave-cli";

constexpr const char* numpyDriver = R"(
import warnings
import numpy as np

warnings.simplefilter("error")
with open("in", "rb") as source, open("out", "wb") as sink:
    def take(count): return np.frombuffer(source.read(8 * int(count)))
    def number(): return int(take(1)[0])
    def text(): return take(number()).astype(np.uint8).tobytes().decode()
    def put(values): sink.write(np.array(values, float).tobytes())

    def array():
        is_complex = number()
        shape = take(number()).astype(int)
        values = take(2 * shape.prod()).view(complex).reshape(shape)
        return (values if is_complex else values.real).copy()

    for _ in range(number()):
        code = text()
        names = {"np": np}
        for _ in range(number()):
            name = text()
            names[name] = array()
        try:
            exec(code, names)
            y = np.asarray(names["y"])
            parts = y.astype(complex).ravel().view(float)
        except Exception as error:
            message = repr(error).encode()
            put([len(message), *message])
            continue
        put([0, np.iscomplexobj(y), y.ndim, *y.shape])
        put(parts)
)";

constexpr const char* octaveDriver = R"(
1;
function values = take(file, count)
  values = fread(file, count, "double").';
end

function value = takeText(file)
  value = char(take(file, take(file, 1)));
end

function values = takeArray(file)
  take(file, 1);
  sizes = take(file, take(file, 1));
  parts = take(file, 2 * prod(sizes));
  values = (parts(1:2:end) + 1i * parts(2:2:end)).';
  if numel(sizes) > 1
    values = permute(reshape(values, fliplr(sizes)), numel(sizes):-1:1);
  end
end

function y = evaluated(code__, variables__)
  for [value__, name__] = variables__
    eval([name__ " = value__;"]);
  end
  eval(code__);
end

input = fopen("in", "r");
output = fopen("out", "w");
for snippet = 1:take(input, 1)
  code = takeText(input);
  variables = struct();
  for variable = 1:take(input, 1)
    name = takeText(input);
    variables.(name) = takeArray(input);
  end
  try
    y = evaluated(code, variables);
    values = permute(y, ndims(y):-1:1)(:).';
    parts = [real(values); imag(values)];
    fwrite(output, [0, iscomplex(y), ndims(y), size(y), parts(:).'], "double");
  catch failure
    fwrite(output, [numel(failure.message), double(failure.message)], "double");
  end
end
fclose(output);
)";

using Doubles = std::vector<double>;

void put(Doubles& out, const std::string& text) {
    out.push_back(static_cast<double>(text.size()));
    for (const char letter : text)
        out.push_back(static_cast<unsigned char>(letter));
}

void put(Doubles& out, const Array& array) {
    out.push_back(array.isComplex() ? 1 : 0);
    out.push_back(array.rank());
    for (const Index length : array.shape())
        out.push_back(static_cast<double>(length));
    for (Index i = 0; i < array.size(); ++i)
        out.insert(out.end(), {array.at(i).real(), array.at(i).imag()});
}

Doubles encoded(const std::vector<Snippet>& snippets) {
    Doubles out{static_cast<double>(snippets.size())};
    for (const Snippet& snippet : snippets) {
        put(out, snippet.code);
        out.push_back(static_cast<double>(snippet.variables.size()));
        for (const auto& [name, array] : snippet.variables) {
            put(out, name);
            put(out, array);
        }
    }
    return out;
}

class ResultReader {
public:
    explicit ResultReader(const QByteArray& bytes) : values_(bytes.size() / sizeof(double)) {
        std::copy_n(bytes.data(), values_.size() * sizeof(double), reinterpret_cast<char*>(values_.data()));
    }

    SnippetResult next() {
        std::string error(integer(), ' ');
        for (char& letter : error)
            letter = static_cast<char>(integer());
        if (!error.empty())
            return {{}, error};
        return {array(), {}};
    }

private:
    double number() { return values_.at(position_++); }
    Index integer() { return static_cast<Index>(number()); }

    Array array() {
        const bool isComplex = integer() != 0;
        Shape shape(integer());
        for (Index& length : shape)
            length = integer();
        ArrayBuilder<Complex> values(shape);
        for (Complex& value : values.values()) {
            value.real(number());
            value.imag(number());
        }
        return converted(values.finish(), isComplex ? ElementType::Complex128 : ElementType::Float64);
    }

    Doubles values_;
    std::size_t position_ = 0;
};

Shape withoutTrailingOnes(Shape shape) {
    while (shape.size() > 1 && shape.back() == 1)
        shape.pop_back();
    return shape;
}

Array inShapeOctaveLacks(const Array& y, const Shape& shape) {
    const bool isRow = rankOf(shape) == 1 && y.shape() == Shape{1, shape.front()};
    if (isRow || withoutTrailingOnes(y.shape()) == withoutTrailingOnes(shape))
        return y.reshaped(shape);
    return y;
}

void writeFile(const QString& path, QByteArrayView bytes) {
    QFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes.data(), bytes.size()) != bytes.size())
        throw Error("can't write {}", path.toStdString());
}

QByteArray resultsFrom(Interpreter interpreter, const Doubles& input) {
    const bool isOctave = interpreter == Interpreter::Octave;
    const QTemporaryDir folder;
    const QString driver = folder.filePath(isOctave ? "driver.m" : "driver.py");
    writeFile(driver, isOctave ? octaveDriver : numpyDriver);
    writeFile(folder.filePath("in"),
              {reinterpret_cast<const char*>(input.data()), static_cast<qsizetype>(input.size() * sizeof(double))});

    if (isOctave)
        outputOf(octave, {"--norc", "--no-history", "--quiet", driver}, {}, folder.path());
    else
        outputOf(python, {driver}, {}, folder.path());
    QFile output(folder.filePath("out"));
    if (!output.open(QIODevice::ReadOnly))
        throw Error("the interpreter wrote no results");
    return output.readAll();
}

} // namespace

bool canRun(Interpreter interpreter) {
    if (interpreter == Interpreter::Octave)
        return !QStandardPaths::findExecutable(octave).isEmpty();
    static const bool hasNumpy = QProcess::execute(python, {"-c", "import numpy"}) == 0;
    return hasNumpy;
}

std::vector<SnippetResult> runSnippets(Interpreter interpreter, const std::vector<Snippet>& snippets) {
    ResultReader reader(resultsFrom(interpreter, encoded(snippets)));
    std::vector<SnippetResult> results;
    for (const Snippet& snippet : snippets) {
        SnippetResult result = reader.next();
        if (interpreter == Interpreter::Octave && result.error.empty())
            result.y = inShapeOctaveLacks(result.y, snippet.resultShape);
        results.push_back(std::move(result));
    }
    return results;
}

std::vector<std::string> quotedIn(std::string_view text) {
    const std::vector<std::string_view> pieces = split(text, "`");
    std::vector<std::string> quoted;
    for (std::size_t i = 1; i < pieces.size(); i += 2)
        quoted.emplace_back(pieces[i]);
    return quoted;
}

std::string codeIn(std::string_view text) {
    std::string code;
    for (const std::string& piece : quotedIn(text))
        code += piece + "\n";
    return code;
}

} // namespace ffti::test
