#pragma once

#include "core/array/array.h"
#include "core/array/transform.h"

#include <functional>
#include <limits>
#include <optional>

// Mistakes act on memory, so the diagnosis sees every array as a flat row of real "parts": one for each real cell,
// and two, interleaved, for each complex cell.
namespace ffti::causes {

inline constexpr double notANumber = std::numeric_limits<double>::quiet_NaN();

/// How a buffer's parts are meant to be read.
struct Form {
    Shape shape;
    bool complex = true;
    /// The bins still lie where the plan put them.
    bool natural = true;

    Index width() const { return complex ? 2 : 1; }
    Index cells() const { return elementCount(shape); }
    Index parts() const { return cells() * width(); }
    Form rearranged(Shape other) const { return {std::move(other), complex, false}; }
    Form rearranged() const { return rearranged(shape); }

    bool operator==(const Form&) const = default;
};

Form inputForm(const Transform& plan);
Form outputForm(const Transform& plan);

/// An array's parts, whatever its precision.
class Parts {
public:
    Parts() = default;
    explicit Parts(Array array);

    const Array& array() const { return array_; }
    Index size() const { return size_; }
    double operator[](Index part) const { return doubles_ != nullptr ? doubles_[part] : floats_[part]; }
    void read(Index first, std::span<double> to) const;

private:
    Array array_;
    Index size_ = 0;
    const double* doubles_ = nullptr;
    const float* floats_ = nullptr;
};

/// Where a part comes from: another part times a factor. With a marker for a part, the factor is the value itself.
struct Source {
    static constexpr Index constant = -1;
    /// Anything may be there, so it is no evidence either way. A planted mistake puts the factor there.
    static constexpr Index unscored = -2;

    Index part = 0;
    double factor = 1;

    /// One step further back.
    Source through(const Source& earlier) const { return {earlier.part, factor * earlier.factor}; }
};

struct View;

/// One change to a buffer, stated part by part so that a few values can be had without making them all.
/// It has a `source`, which also tells how to undo it, or a `compute`, or neither if it only changes the form.
struct Step {
    template <std::invocable<Index> From>
    Step(Form result, const From& from)
        : form(std::move(result)), source(from), trace([from](std::span<Source> block) {
              for (Source& each : block)
                  if (each.part >= 0)
                      each = each.through(from(each.part));
          }) {}
    Step(Form result, std::function<double(const View&, Index)> value)
        : form(std::move(result)), compute(std::move(value)) {}
    explicit Step(Form result) : form(std::move(result)) {}

    Form form;
    Index size = form.parts();
    std::function<Source(Index part)> source;
    /// The same for many parts at once, in place. It leaves markers alone.
    std::function<void(std::span<Source>)> trace;
    std::function<double(const View& before, Index part)> compute;
    /// Optional: `compute` for the parts from `first` on, where that is quicker than one by one.
    std::function<void(const View& before, Index first, std::span<double> to)> computeBlock;
    /// Optional: undoes `compute`, for a step that keeps the form.
    std::function<double(const View& after, Index part)> uncompute;
    /// What it multiplies errors by, or 0 if that depends on the value.
    double gain = 1;
    /// The relative error that it adds.
    double looseness = 0;
    /// The parts that the user's buffer would have, if that is more than the step fills.
    Index room = 0;
};

using Steps = std::vector<const Step*>;

/// A buffer after some steps, evaluated on demand. It owns nothing.
struct View {
    /// What unscored parts and those past the end read as: NaN, or what a program would typically find there.
    enum class Holes { Marked, Filled };

    const Parts* base = nullptr;
    std::span<const Step* const> steps;
    Holes holes = Holes::Marked;
    /// Values of the base below this are rounding noise.
    double negligible = 0;

    double operator[](Index part) const {
        const double outside = holes == Holes::Marked ? notANumber : 0;
        double factor = 1;
        for (std::size_t level = steps.size(); level-- > 0;) {
            const Step& step = *steps[level];
            if (part >= step.size)
                return outside;
            if (step.compute)
                return factor * step.compute({base, steps.first(level), holes, negligible}, part);
            if (!step.source)
                continue;
            const Source from = step.source(part);
            if (from.part < 0)
                return from.part == Source::unscored && holes == Holes::Marked ? notANumber : factor * from.factor;
            factor *= from.factor;
            part = from.part;
        }
        return part < base->size() ? factor * (*base)[part] : outside;
    }

    /// The parts from `first` on, several times as fast as one by one.
    void read(Index first, std::span<double> to) const;

    Complex cell(Index offset, bool complex) const {
        return complex ? Complex((*this)[2 * offset], (*this)[2 * offset + 1]) : Complex((*this)[offset]);
    }
};

/// A step that changes each number by itself.
template <std::invocable<double, Index> Change>
Step changingNumbers(const Form& form, Change change) {
    Step step(form, [change](const View& before, Index part) { return change(before[part], part); });
    step.computeBlock = [change](const View& before, Index first, std::span<double> to) {
        before.read(first, to);
        for (Index i = 0; i < std::ssize(to); ++i)
            to[i] = change(to[i], first + i);
    };
    return step;
}

/// A step that replaces each cell of a complex buffer by change(value, offset).
template <std::invocable<Complex, Index> Change>
Step changingCells(const Form& form, Change change) {
    const auto compute = [change](const View& before, Index part) {
        const Complex value = change(before.cell(part / 2, true), part / 2);
        return part % 2 == 0 ? value.real() : value.imag();
    };
    Step step(form, compute);
    step.computeBlock = [change, compute](const View& before, Index first, std::span<double> to) {
        const Index count = std::ssize(to);
        if (first % 2 == 1 || count % 2 == 1) {
            for (Index i = 0; i < count; ++i)
                to[i] = compute(before, first + i);
            return;
        }
        before.read(first, to);
        for (Index i = 0; i < count; i += 2) {
            const Complex value = change(Complex(to[i], to[i + 1]), (first + i) / 2);
            to[i] = value.real();
            to[i + 1] = value.imag();
        }
    };
    return step;
}

/// Without the standard's care for infinities, which makes a product several times as slow.
inline Complex product(Complex a, Complex b) {
    return {a.real() * b.real() - a.imag() * b.imag(), a.real() * b.imag() + a.imag() * b.real()};
}

/// A step that multiplies each cell of a complex buffer by factor(offset), which is never 0.
template <std::invocable<Index> Factor>
Step multiplyingCells(const Form& form, Factor factor) {
    Step step = changingCells(form, [factor](Complex value, Index cell) { return product(value, factor(cell)); });
    step.uncompute = changingCells(form, [factor](Complex value, Index cell) { return value / factor(cell); }).compute;
    return step;
}

/// The parts of a double-precision array while they are being written.
class PartsBuilder {
public:
    explicit PartsBuilder(const Form& form) : form_(form), values_({form.parts()}) {}
    PartsBuilder(const Form& form, double fill) : form_(form), values_({form.parts()}, fill) {}

    Index size() const { return values_.size(); }
    double* data() { return values_.data(); }
    double& operator[](Index part) { return values_[part]; }
    Parts finish();

private:
    Form form_;
    ArrayBuilder<double> values_;
};

/// Calls body(begin, end) over [0, count): on all processors if that is long, else directly.
void forPieces(Index count, const std::function<void(Index, Index)>& body);

void copyParts(const View& view, double* to, Index count);
/// The view's first parts, as an array of that form.
Parts materialised(const View& view, const Form& form);

/// The buffer of form `before` that the steps would have turned into `after`. Parts that left no trace are NaN.
/// Gives nothing if a step can't be undone.
std::optional<Parts> tracedBack(const View& after, Index count, std::span<const Step* const> steps, const Form& before);

/// Over the finite parts, without overflow.
double rmsOf(const Parts& parts);

} // namespace ffti::causes
