#include "core/verify/factor_faults.h"

#include <algorithm>
#include <bit>
#include <cmath>

// In an FFT one path leads from each input to each output, and its factor is the product of the twiddles on it. The
// plain paths, from input 0 and to output 0, meet only twiddles of 1.
namespace ffti {
namespace {

/// A factor that is off by less than this share has been computed coarsely, and hasn't gone another way.
constexpr double slightShare = 0.1;

class FactorTable {
public:
    FactorTable(const Transform& transform, std::span<const Complex> seen, std::span<const Complex> right, double noise)
        : transform_(transform), outputs_(elementCount(transform.outputShape())), inputs_(std::ssize(seen) / outputs_),
          seen_(seen), right_(right), noise_(noise) {}

    bool plainPathsAreRight() const {
        return everyPath(
            [&](Index in, Index out) { return !isPlain(in, out) || isNear(seen(in, out), right(in, out)); });
    }

    bool sizesAreRight() const {
        return everyPath(
            [&](Index in, Index out) { return isNear(std::abs(seen(in, out)), std::abs(right(in, out))); });
    }

    bool errorsAreSlight() const {
        return everyPath([&](Index in, Index out) {
            return std::abs(seen(in, out) - right(in, out)) <= noise_ + slightShare * std::abs(right(in, out));
        });
    }

    /// As in a direct sum that looks up entry jk mod N of a table.
    bool followsOneTable() const {
        return everyPath([&](Index in, Index out) { return isNear(seen(in, out), seen(1, in * out % outputs_)); });
    }

    bool lacksAPlainPath() const {
        return !everyPath([&](Index in, Index out) { return !isPlain(in, out) || !isNear(seen(in, out), 0); });
    }

    /// Then no value was merely dropped on its way in or out.
    bool usesEveryInputAndOutput() const {
        std::vector<bool> inputIsUsed(inputs_);
        std::vector<bool> outputIsUsed(outputs_);
        for (Index in = 0; in < inputs_; ++in)
            for (Index out = 0; out < outputs_; ++out)
                if (!isNear(seen(in, out), 0))
                    inputIsUsed[in] = outputIsUsed[out] = true;
        return std::ranges::count(inputIsUsed, false) + std::ranges::count(outputIsUsed, false) == 0;
    }

    /// A sum and a difference have the same terms. So at a power of two, whatever the twiddles are, an input is as
    /// strong in output k as in output k + N/2.
    bool halvesAreAsStrong() const {
        return everyPath([&](Index in, Index out) {
            return isNear(std::abs(seen(in, out)), std::abs(seen(in, (out + outputs_ / 2) % outputs_)));
        });
    }

    /// Right butterflies keep the results of different impulses orthogonal, whatever the twiddles' angles are.
    bool isOrthogonal() const {
        const double slack = 2 * noise_ * transform_.scale() * static_cast<double>(outputs_);
        for (Index in = 0; in < inputs_; ++in) {
            for (Index other = 0; other < in; ++other) {
                Complex product = 0;
                for (Index out = 0; out < outputs_; ++out)
                    product += seen(in, out) * std::conj(seen(other, out));
                if (std::abs(product) > slack)
                    return false;
            }
        }
        return true;
    }

    /// Whether moving and turning the inputs and the outputs of a right transform could give these factors.
    bool couldBeRightInside() const {
        if (transform_.kind == Kind::C2R || transform_.length() != inputs_)
            return hasTheSameFactors();
        // The results of impulses stay a group under multiplication, however they are ordered.
        for (Index one = 0; one < inputs_; ++one)
            for (const Index other : {one, (one + 1) % inputs_, inputs_ - 1})
                if (!someInputGivesProduct(one, other))
                    return false;
        return true;
    }

private:
    static bool isPlain(Index in, Index out) { return in == 0 || out == 0; }
    Complex seen(Index in, Index out) const { return seen_[in * outputs_ + out]; }
    Complex right(Index in, Index out) const { return right_[in * outputs_ + out]; }
    bool isNear(Complex one, Complex other) const { return std::abs(one - other) <= noise_; }

    template <typename Test>
    bool everyPath(Test holds) const {
        for (Index in = 0; in < inputs_; ++in)
            for (Index out = 0; out < outputs_; ++out)
                if (!holds(in, out))
                    return false;
        return true;
    }

    /// The factor without what its input and its output are each multiplied by.
    Complex inner(Index in, Index out) const { return seen(in, out) * seen(0, 0) / (seen(in, 0) * seen(0, out)); }

    bool someInputGivesProduct(Index one, Index other) const {
        // Twelve measured factors go into each comparison.
        const double slack = 12 * noise_ / transform_.scale();
        for (Index in = 0; in < inputs_; ++in) {
            Index out = 0;
            while (out < outputs_ && std::abs(inner(in, out) - inner(one, out) * inner(other, out)) <= slack)
                ++out;
            if (out == outputs_)
                return true;
        }
        return false;
    }

    bool hasTheSameFactors() const {
        const auto sorted = [](std::span<const Complex> factors) {
            // Along a direction in which no two roots of unity lie alike.
            std::vector<double> places;
            for (const Complex factor : factors)
                places.push_back((factor * std::polar(1.0, 1.0)).real());
            std::ranges::sort(places);
            return places;
        };
        return std::ranges::equal(sorted(seen_), sorted(right_), [&](double a, double b) { return isNear(a, b); });
    }

    const Transform& transform_;
    Index outputs_;
    Index inputs_;
    std::span<const Complex> seen_;
    std::span<const Complex> right_;
    double noise_;
};

FactorFault twiddleFault(const std::string& reason) {
    return {
        "twiddle", reason,
        "Check the twiddles on that path: their sign, their angle, their precision, and the index into their table."};
}

FactorFault butterflyFault(const std::string& reason) {
    return {"butterfly", reason,
            "Check that every butterfly runs, and that it computes all of its outputs before it stores any."};
}

/// For one complex line.
std::optional<FactorFault> faultOfLine(const FactorTable& table, Index length) {
    if (table.sizesAreRight()) {
        if (table.isOrthogonal() && !table.couldBeRightInside())
            return twiddleFault("Every path has its full strength and no energy is lost, so the butterflies add and "
                                "subtract rightly, and only angles are off.");
        return std::nullopt;
    }
    if (!table.usesEveryInputAndOutput())
        return std::nullopt;
    if (table.lacksAPlainPath())
        return butterflyFault("Some of those meet no twiddle, so values are left out of a sum.");
    if (!table.plainPathsAreRight())
        return std::nullopt;
    if (table.followsOneTable())
        return twiddleFault("They are those of a direct sum whose table has wrong entries.");
    if (std::has_single_bit(static_cast<std::size_t>(length)) && !table.halvesAreAsStrong())
        return butterflyFault("An input is stronger in one output of a butterfly than in the other, which no twiddle "
                              "can cause.");
    return std::nullopt;
}

} // namespace

std::optional<FactorFault> faultInFactors(const Transform& transform, std::span<const Complex> seen,
                                          std::span<const Complex> right, double noise) {
    const FactorTable table(transform, seen, right, noise);
    if (table.plainPathsAreRight()) {
        if (table.sizesAreRight() && !table.couldBeRightInside())
            return twiddleFault("Every path has its full strength, and those without a twiddle are right.");
        if (table.errorsAreSlight())
            return twiddleFault("Each is only slightly off, and the paths without a twiddle are right.");
    }
    if (transform.kind != Kind::C2C || transform.rank() != 1)
        return std::nullopt;
    return faultOfLine(table, transform.length());
}

} // namespace ffti
