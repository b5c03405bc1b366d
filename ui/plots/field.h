#pragma once

#include "ui/plots/grid.h"
#include "ui/plots/scene.h"

namespace ffti {

/// The difference is A - B, and the ratio B / A.
enum class Source { A, B, Difference, Ratio };
enum class Quantity { Magnitude, Phase, Real, Imaginary };

/// Two arrays on one grid, ready to be drawn beside each other under shared scales. One array alone is both.
struct Field {
    /// Its slot in the scene's cache.
    std::string name;
    Scene scene;
    Grid grid;
    Dataset a;
    Dataset b;
    ErrorNorms norms;
    /// As relative L2.
    double tolerance = 0;
    /// Below this magnitude a phase is rounding noise.
    double noiseFloor = 0;
    /// Few cells lie below this magnitude.
    double lowMagnitude = 0;
    /// The magnitude that is 0 dB.
    double reference = 1;

    const Dataset& dataOf(Source source) const { return source == Source::A ? a : b; }
    /// Whether NaN there stands for a cell that a text left out.
    bool hasMissing(Source source) const;
    /// The error that the tolerance allows a typical cell.
    double allowance() const { return tolerance * norms.baselineRms; }

    double decibelsOf(double magnitude) const;

    std::shared_ptr<const PeakPyramid> pyramid() const;
    PeakGrid peaks(const PixelRun& rows, const PixelRun& columns) const;
};

using FieldPtr = std::shared_ptr<const Field>;

/// The comparison's two sides.
FieldPtr sidesField(const Scene& scene);
/// `name` must stand for the same arrays as long as the scene's cache lives.
FieldPtr pairField(const Scene& scene, const std::string& name, Domain domain, const Dataset& a, const Dataset& b);
FieldPtr arrayField(const Scene& scene, const std::string& name, Domain domain, const Dataset& data);

/// Such as "a-magnitude".
QString panelIdOf(const QString& subject, Quantity quantity);

/// The two rows of a complex array under this view.
std::array<Quantity, 2> quantitiesOf(const ViewState& view);

} // namespace ffti
