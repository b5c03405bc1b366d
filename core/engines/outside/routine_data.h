#pragma once

#include "core/engines/engine_spec.h"

namespace ffti {

/// The nearest values that the format holds, in the array's own type. For fixed point they are in counts.
Array roundedTo(NumberFormat format, const Array& array);

/// Puts one call's input in the form that the user's code takes, and brings its result back from that form.
class RoutineData {
public:
    /// For fixed point, an input with no part beyond 1 is in fractions of full scale, and any other is in counts.
    RoutineData(const Transform& transform, const EngineOptions& options, const Array& input);

    /// Packed and rounded as the options say, but still as floats.
    const Array& input() const { return input_; }
    /// In the options' number format. Rows are padded if `inPlace`.
    std::string rawInput(bool inPlace = false) const;
    /// Of one real number in a raw buffer.
    Index partBytes() const;
    Index rawOutputBytes(bool inPlace = false) const;
    bool outputIsComplex() const;
    /// The values that the code should give.
    Index outputCount() const { return elementCount(outputShape_); }

    /// These give the result on logical bins if it has the right number of values, and otherwise leave its shape.
    Dataset resultFromRaw(std::string_view bytes, bool inPlace = false) const;
    Dataset resultFrom(Dataset given) const;

private:
    bool isPacked() const { return transform_.isReal() && options_.layout != Layout::Natural; }
    /// An in-place buffer's real rows have room for the half spectrum.
    Shape bufferShape(Shape shape, bool complex, bool inPlace) const;

    Transform transform_;
    EngineOptions options_;
    /// What one count is worth.
    double count_ = 1;
    Array input_;
    Shape outputShape_;
};

} // namespace ffti
