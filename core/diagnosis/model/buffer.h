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
