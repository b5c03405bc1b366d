#pragma once

#include "core/diagnosis/diagnosis.h"
#include "tests/support/direct_dft.h"

#include <QStringList>

#include <cmath>
#include <functional>

// Plain arrays to plant mistakes in, with nothing of the diagnosis's own arithmetic.
namespace ffti::test {

struct Values {
    Shape shape;
    std::vector<Complex> cells;
    bool complex = true;

    Values(Shape size, bool isComplex) : shape(std::move(size)), cells(elementCount(shape)), complex(isComplex) {}
    explicit Values(const Array& array) : Values(array.shape(), array.isComplex()) {
        for (Index i = 0; i < size(); ++i)
            cells[i] = array.at(i);
    }

    Index size() const { return std::ssize(cells); }
    /// 0 past the end.
    Complex flat(Index offset) const { return offset < size() ? cells[offset] : 0; }
    /// The position wraps around.
    Complex at(Position position) const {
        for (std::size_t axis = 0; axis < shape.size(); ++axis)
            position[axis] = wrapped(position[axis], shape[axis]);
        return cells[offsetOf(position, shape)];
    }

    Values built(const Shape& size, const std::function<Complex(const Position&)>& value) const {
        Values result(size, complex);
        for (Index i = 0; i < result.size(); ++i)
            result.cells[i] = value(positionOf(i, size));
        return result;
    }
    Values mapped(const std::function<Complex(Complex, Index)>& value) const {
        Values result = *this;
        for (Index i = 0; i < size(); ++i)
            result.cells[i] = value(cells[i], i);
        return result;
    }
    /// The same buffer, cut or filled with zeros.
    Values as(const Shape& size) const {
        return built(size, [&](const Position& at) { return flat(offsetOf(at, size)); });
    }
    Values times(Complex factor) const {
        return mapped([factor](Complex value, Index) { return value * factor; });
    }

    Array array(Precision precision = Precision::Double) const {
        return withElementType(complex ? complexType(precision) : realType(precision), [&]<typename T>(T) {
            std::vector<T> values;
            for (const Complex cell : cells)
                values.push_back(elementCast<T>(cell));
            return arrayOf(shape, values);
        });
    }

    /// As printf's %.*e shows it.
    Dataset printed(int digits) const {
        std::vector<double> units(cells.size());
        const Values shown = mapped([&](Complex value, Index i) {
            const double larger = std::max({std::abs(value.real()), std::abs(value.imag()), 1e-99});
            const double unit = units[i] = std::pow(10, std::floor(std::log10(larger)) + 1 - digits);
            return Complex(std::round(value.real() / unit), std::round(value.imag() / unit)) * unit;
        });
        return {shown.array(), "paste", Printing{digits, false, arrayOf(shape, units), {}}};
    }
};

inline Values dft(Transform transform, const Values& input) {
    transform.precision = Precision::Double;
    return Values(directDft(transform, input.array()));
}

inline Values noise(const Shape& shape, ElementType type, std::mt19937& random) {
    return Values(randomArray(shape, type, random));
}

/// A valid input, exact in the transform's precision.
inline Values randomInput(const Transform& transform, std::mt19937& random) {
    if (transform.kind != Kind::C2R)
        return noise(transform.shape, transform.inputType(), random);
    const Values spectrum = dft(transform.inverted(), noise(transform.shape, ElementType::Float64, random));
    return Values(spectrum.array(transform.precision));
}

inline Evidence evidenceOf(const Transform& transform, const Values& input, const Values& observed) {
    return {.transform = transform,
            .input = Dataset{input.array(transform.precision)},
            .observed = {observed.array(transform.precision)}};
}

inline QString causesOf(const Explanation& explanation) {
    QStringList causes;
    for (const Mistake& mistake : explanation.chain)
        causes.append(QString::fromStdString(mistake.cause));
    causes.sort();
    causes.removeDuplicates();
    return causes.join('+');
}

/// The first explanation's causes, sorted and joined by '+', or else the verdict.
inline QString answerOf(const Diagnosis& diagnosis) {
    return diagnosis.explanations.empty() ? QString::fromStdString(nameOf(diagnosis.verdict))
                                          : causesOf(diagnosis.explanations.front());
}

inline bool warns(const Diagnosis& diagnosis, const std::string& id) {
    return std::ranges::count(diagnosis.warnings, id, &Warning::id) > 0;
}

} // namespace ffti::test
