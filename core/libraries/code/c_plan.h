#pragma once

#include "core/array/transform.h"

// Pieces of C, and the plans of FFTW and cuFFT, which the memory view shows too. Their lines are short, to fit it.
namespace ffti::libraries {

/// A transform with the two buffers that a C program gives it.
struct CPlan {
    CPlan(const Transform& planned, std::string inputName, std::string outputName);

    /// A sentence on a transform that was asked for in place, or nothing.
    std::string placementNote() const;

    Transform transform;
    std::string in;
    std::string out;
    /// Padding needs the halved axis to be the last, so some transforms are planned out of place after all.
    bool inPlace;
    /// With the padding.
    Shape inShape;
    Shape outShape;
};

/// "float" or "double".
std::string cRealType(Precision precision);
/// A positive factor as a C expression that needs no header: "8", "1.0 / 60" or all its digits.
std::string cNumber(double factor);
/// How many reals the result takes, without padding.
Index realsInResult(const Transform& transform);
/// A loop that scales an array of reals, or nothing if the factor is 1.
std::string cScaleLoop(std::string_view array, Index count, double factor);
/// The same for the plan's output buffer and its transform's scale.
std::string cScaleLoop(const CPlan& plan);

/// "fftwf" or "fftw".
std::string fftwPrefix(Precision precision);
/// Declares and makes `plan`.
std::string fftwPlanning(const CPlan& plan);

/// One plan takes its axes in memory order, and a batch with a single stride.
bool fitsOneCufftPlan(const Transform& transform);
/// The order of axes in which any transform fits one plan: the batch first, and the halved axis last.
Axes batchFirstOrder(const Transform& transform);
/// The same transform, on data whose axes were put in that order.
Transform withBatchFirst(const Transform& transform);
/// Declares and makes `plan`. The transform must fit one.
std::string cufftPlanning(const CPlan& plan);
std::string cufftExecution(const CPlan& plan);

} // namespace ffti::libraries
