#include "core/experiment/spectral_mask.h"

#include "core/support/memory.h"
#include "core/support/parallel.h"

#include <cmath>

namespace ffti {
namespace {

/// What is removed is gone, even if it wasn't finite.
template <typename T>
FFTI_VECTORISED void applyGains(const T* bins, std::span<const double> gains, double scale, T* masked) {
    constexpr Index parts = isComplexValue<T> ? 2 : 1;
    const auto* from = reinterpret_cast<const PartOf<T>*>(bins);
    auto* to = reinterpret_cast<PartOf<T>*>(masked);
    const Index count = std::ssize(gains);
#pragma omp simd
    for (Index i = 0; i < count; ++i) {
        const auto gain = static_cast<PartOf<T>>(gains[i] * scale);
        const PartOf<T> first = from[parts * i] * gain;
        const PartOf<T> last = from[parts * i + parts - 1] * gain;
        to[parts * i] = gain == 0 ? 0 : first;
        to[parts * i + parts - 1] = gain == 0 ? 0 : last;
    }
}

} // namespace

SpectralMask::SpectralMask(std::span<const SpectralStep> steps, const Transform& transform)
    : transform_(transform), shape_(transform.isReal() ? transform.halfShape() : transform.shape) {
    for (const SpectralStep& step : steps) {
        if (const auto* filter = std::get_if<Filter>(&step)) {
            filters_.push_back(*filter);
            continue;
        }
        requireMemory(static_cast<double>(elementCount(shape_)), "the brush");
        painted_.resize(elementCount(shape_));
        for (const BrushStroke& stroke : std::get<Brush>(step).strokes)
            paint(stroke);
    }
}

double SpectralMask::squareOf(int axis, Index index) const {
    if (!transform_.transforms(axis))
        return 0;
    const Index length = transform_.shape[axis];
    const double frequency = static_cast<double>(std::min(index, length - index)) / static_cast<double>(length);
    return frequency * frequency;
}

double SpectralMask::squareOf(const Position& bin) const {
    double square = 0;
    for (int axis = 0; axis < transform_.rank(); ++axis)
        square += squareOf(axis, bin[axis]);
    return square;
}

std::vector<FilterGains> SpectralMask::filtersAlong(std::span<const double> columnSquares) const {
    std::vector<FilterGains> filters;
    filters.reserve(filters_.size());
    for (const Filter& filter : filters_)
        filters.emplace_back(filter, columnSquares);
    return filters;
}

void SpectralMask::fillGains(std::span<double> gains, std::span<const FilterGains> filters, double rowSquare,
                             Index first, std::span<const std::uint8_t> marks) {
    const auto paintOver = [&](std::size_t mark, double gain) {
        for (std::size_t i = 0; i < marks.size(); ++i)
            if (marks[i] == mark)
                gains[i] = gain;
    };
    std::ranges::fill(gains, 1);
    for (std::size_t done = 0; const FilterGains& filter : filters) {
        filter.multiply(gains, rowSquare, first);
        paintOver(++done, 1);
    }
    paintOver(erased, 0);
}

Index SpectralMask::storedOffsetOf(const Position& bin, bool mirrored) const {
    const auto indexOf = [&](int axis) {
        return wrapped(mirrored && transform_.transforms(axis) ? -bin[axis] : bin[axis], transform_.shape[axis]);
    };
    if (indexOf(transform_.halvedAxis()) >= shape_[transform_.halvedAxis()])
        mirrored = !mirrored;
    Index offset = 0;
    for (int axis = 0; axis < transform_.rank(); ++axis)
        offset = offset * shape_[axis] + indexOf(axis);
    return offset;
}

double SpectralMask::gainAt(const Position& bin) const {
    const std::array<double, 1> column{};
    std::array<double, 1> gain{};
    const std::array<std::uint8_t, 1> mark{painted_.empty() ? std::uint8_t{} : painted_[storedOffsetOf(bin, false)]};
    fillGains(gain, filtersAlong(column), squareOf(bin), 0, mark);
    return gain.front();
}

std::vector<double> SpectralMask::gainsOn(const Plane& plane, std::span<const Index> rows,
                                          std::span<const Index> columns) const {
    std::vector<double> columnSquares(columns.size());
    for (std::size_t x = 0; x < columns.size(); ++x)
        columnSquares[x] = squareOf(plane.columns.axis, columns[x]);
    const std::vector<FilterGains> filters = filtersAlong(columnSquares);
    std::vector<double> gains(rows.size() * columns.size());
    std::vector<std::uint8_t> marks(painted_.empty() ? 0 : columns.size());
    for (std::size_t y = 0; y < rows.size(); ++y) {
        Position bin = plane.origin;
        bin[plane.rows.axis] = rows[y];
        const double rowSquare = squareOf(bin);
        for (std::size_t x = 0; x < marks.size(); ++x) {
            bin[plane.columns.axis] = columns[x];
            marks[x] = painted_[storedOffsetOf(bin, false)];
        }
        fillGains(std::span(gains).subspan(y * columns.size(), columns.size()), filters, rowSquare, 0, marks);
    }
    return gains;
}

Array SpectralMask::appliedTo(const Array& spectrum, double scale) const {
    const Index width = shape_.back();
    requireMemory(static_cast<double>(width * sizeof(double) * (1 + filters_.size())), "the filters");
    std::vector<double> columnSquares(width);
    for (Index column = 0; column < width; ++column)
        columnSquares[column] = squareOf(transform_.rank() - 1, column);
    const std::vector<FilterGains> filters = filtersAlong(columnSquares);

    return spectrum.visit([&]<typename T>(std::span<const T> bins) {
        ArrayBuilder<T> masked(shape_);
        parallelFor(masked.size(), elementGrain, [&](Index begin, Index end) {
            std::vector<double> gains;
            for (Index offset = begin; offset < end; offset += std::ssize(gains)) {
                const Index first = offset % width;
                gains.resize(std::min(width - first, end - offset));
                const auto marks = painted_.empty() ? std::span<const std::uint8_t>()
                                                    : std::span(painted_).subspan(offset, gains.size());
                fillGains(gains, filters, squareOf(positionOf(offset - first, shape_)), first, marks);
                applyGains(&bins[offset], gains, scale, &masked[offset]);
            }
        });
        return masked.finish();
    });
}

void SpectralMask::paint(const BrushStroke& stroke) {
    const std::size_t rank = shape_.size();
    std::vector<double> radii(rank, 0.5);
    for (std::size_t axis = 0; axis < rank; ++axis)
        if (stroke.widths.size() > 1)
            radii[axis] = stroke.widths[axis] / 2;
        else if (transform_.transforms(static_cast<int>(axis)))
            radii[axis] = stroke.widths.front() / 2;

    Position centre = stroke.path.front();
    stamp(centre, radii, stroke);
    for (std::size_t point = 1; point < stroke.path.size(); ++point) {
        const Position& from = stroke.path[point - 1];
        const Position& to = stroke.path[point];
        // A wide brush leaves a smooth trace without a stamp at every bin.
        double stamps = 0;
        for (std::size_t axis = 0; axis < rank; ++axis)
            stamps = std::max(stamps, std::ceil(std::abs(static_cast<double>(to[axis] - from[axis])) /
                                                std::max(1.0, radii[axis] / 4)));
        for (Index i = 1; i <= static_cast<Index>(stamps); ++i) {
            for (std::size_t axis = 0; axis < rank; ++axis)
                centre[axis] = from[axis] + std::lround(static_cast<double>((to[axis] - from[axis]) * i) / stamps);
            stamp(centre, radii, stroke);
        }
    }
}

void SpectralMask::stamp(const Position& centre, const std::vector<double>& radii, const BrushStroke& stroke) {
    const auto mark = stroke.restores ? static_cast<std::uint8_t>(filters_.size()) : erased;
    Shape box(centre.size());
    for (std::size_t axis = 0; axis < box.size(); ++axis)
        box[axis] = 2 * std::min(static_cast<Index>(radii[axis]), transform_.shape[axis] / 2) + 1;
    Position bristle(box.size());
    Position bin(box.size());
    do {
        double reach = 0;
        for (std::size_t axis = 0; axis < box.size(); ++axis) {
            const Index step = bristle[axis] - box[axis] / 2;
            bin[axis] = centre[axis] + step;
            reach += std::pow(static_cast<double>(step) / radii[axis], 2);
            // A spectrum repeats, but a batch ends.
            const bool leavesBatch = !transform_.transforms(static_cast<int>(axis)) &&
                                     wrapped(bin[axis], shape_[axis]) != wrapped(centre[axis], shape_[axis]) + step;
            if (leavesBatch)
                reach = 2;
        }
        if (reach > 1)
            continue;
        painted_[storedOffsetOf(bin, false)] = mark;
        if (stroke.tied)
            painted_[storedOffsetOf(bin, true)] = mark;
    } while (advance(bristle, box));
}

} // namespace ffti
