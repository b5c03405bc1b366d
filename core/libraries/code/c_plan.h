#pragma once

#include "core/array/transform.h"

// Plans of FFTW and cuFFT in C, for fixes and for the memory view. The lines are short, to fit that view.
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
/// The transform's scale as a C expression.
std::string cScale(const Transform& transform);
/// A loop that scales the output buffer on the host, or nothing if the scale is 1.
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
