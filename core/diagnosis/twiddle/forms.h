#pragma once

#include "core/diagnosis/fit/stage_site.h"

#include <numbers>

// What the cause `twiddle` does is in causes/twiddle.cpp. How it is found and worded is in this folder.
//
// Every form starts with a StageSite. The right twiddle is exp(sign 2 pi i k / m), in a stage or a sum of size m.
//   plan-angle (factor), plan-fitted-angle (factor)   The angles are that many times as large.
//   plan-size-off (by)      m + by stands for m.
//   plan-whole-size         N stands for m.
//   plan-one-on             k + 1 stands for k.
//   plan-swapped            The sine stands for the cosine, and the cosine for the sine.
//   plan-swapped-unsigned   The same, with the exponent's sign left on the imaginary part.
//   plan-not-reset          The twiddle isn't set back to 1 for each group.
//   plan-no-sine            The imaginary part is left out.
//   plan-rounded (step)     Each part is rounded to a multiple of the step, or to a float if that is 0.
//   plan-cut                Each part is cut to a whole number.
//   plan-recurrence         Each twiddle comes from the last by a product whose real part is stored too early.
//   plan-measured ((index, re, im)...)   These twiddles of the stage have these values.
namespace ffti::causes::twiddle {

/// The first parameter after the site.
inline constexpr std::size_t firstOwn = StageSite::parameterCount;

struct NamedFactor {
    double factor;
    const char* fault;
    const char* remedy;
};
inline constexpr std::array<NamedFactor, 5> namedFactors{{
    {-1, "your twiddles are conjugated", "Give the twiddles' angles the same sign in every stage."},
    {0, "every twiddle is 1, as if its angle were 0",
     "Compute the angle in floating point, since k / m in integers is 0, and advance the twiddle with k."},
    {0.5, "your twiddles' angles are half of what they should be",
     "Use the angle 2 pi k / m, where m is the whole size, or pi k over half of it."},
    {2, "your twiddles' angles are twice what they should be",
     "Use the angle 2 pi k / m, where m is the whole size and not half of it."},
    {180 / std::numbers::pi, "your twiddles' angles are in degrees", "Give sin and cos their angles in radians."},
}};

inline Complex turnedBy(double turns, int sign) {
    return std::polar(1.0, sign * 2 * std::numbers::pi * turns);
}

/// The twiddles that a plan-measured lists, by their index in the stage.
std::vector<std::pair<Index, Complex>> measuredIn(const Mistake& mistake, const StageSite& site);

std::optional<Effect> effect(const Mistake& mistake, const Setting& setting);
Offers infer(const Trial& trial);
/// Only the listed faults of a stage that measuring singles out.
Offers inferOneStage(const Trial& trial);
Wording describe(const Mistake& mistake, const Setting& setting);

} // namespace ffti::causes::twiddle
