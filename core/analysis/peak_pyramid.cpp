#include "core/analysis/peak_pyramid.h"

#include "core/support/memory.h"
#include "core/support/parallel.h"

#include <cmath>
#include <limits>

namespace ffti {
namespace {

/// Keys are squared magnitudes.
constexpr float tieMargin = peakLead * peakLead;
/// Below this many cells for each block, scanning the cells costs less than keeping a level.
constexpr Index firstBlockCells = 32;
constexpr Index smallestLevel = 1 << 12;
/// Columns are scanned in strips whose running maxima stay in the first-level cache. Arrays of exactly 4 KiB
/// would alias each other there.
constexpr Index stripWidth = 1088;

struct Scales {
    double value;
    double difference;
    float nanKey;
    bool hasDifferences;
};

/// For each column of a strip, the largest key so far and its row.
struct Leaders {
    std::array<float, stripWidth> key;
    std::array<int, stripWidth> row;
};

template <typename A, typename B>
FFTI_VECTORISED void challenge(const A* cellsA, const B* cellsB, Index count, Scales scales, int row, Index at,
                               Leaders& values, Leaders& differences) {
    const auto* a = reinterpret_cast<const PartOf<A>*>(cellsA);
    const auto* b = reinterpret_cast<const PartOf<B>*>(cellsB);
    float* valueKey = &values.key[at];
    int* valueRow = &values.row[at];
    float* differenceKey = &differences.key[at];
    int* differenceRow = &differences.row[at];
    const auto keyOf = [nanKey = scales.nanKey](double re, double im, double scale) {
        const auto key = static_cast<float>((re * scale) * (re * scale) + (im * scale) * (im * scale));
        return key >= 0 ? key : nanKey;
    };
    const double valueScale = scales.value;
    const double differenceScale = scales.difference;
#pragma omp simd
    for (Index i = 0; i < count; ++i) {
        const double aRe = isComplexValue<A> ? a[2 * i] : a[i];
        const double aIm = isComplexValue<A> ? a[2 * i + 1] : 0;
        const double bRe = isComplexValue<B> ? b[2 * i] : b[i];
        const double bIm = isComplexValue<B> ? b[2 * i + 1] : 0;
        const float aKey = keyOf(aRe, aIm, valueScale);
        const float bKey = keyOf(bRe, bIm, valueScale);
        const float value = aKey > bKey ? aKey : bKey;
        const float difference = keyOf(aRe - bRe, aIm - bIm, differenceScale);
        const float oldValue = valueKey[i];
        const float oldDifference = differenceKey[i];
        const int valueWins = -static_cast<int>(value > oldValue * tieMargin);
        const int differenceWins = -static_cast<int>(difference > oldDifference * tieMargin);
        valueRow[i] = (row & valueWins) | (valueRow[i] & ~valueWins);
        valueKey[i] = valueWins != 0 ? value : oldValue;
        differenceRow[i] = (row & differenceWins) | (differenceRow[i] & ~differenceWins);
        differenceKey[i] = differenceWins != 0 ? difference : oldDifference;
    }
}

/// For one array, all of it finite.
template <typename T>
FFTI_VECTORISED void challengeAlone(const T* cells, Index count, double scale, int row, Index at, Leaders& values) {
    const auto* parts = reinterpret_cast<const PartOf<T>*>(cells);
    float* keys = &values.key[at];
    int* rows = &values.row[at];
#pragma omp simd
    for (Index i = 0; i < count; ++i) {
        const double re = scale * (isComplexValue<T> ? parts[2 * i] : parts[i]);
        const double im = scale * (isComplexValue<T> ? parts[2 * i + 1] : 0);
        const auto key = static_cast<float>(re * re + im * im);
        const float old = keys[i];
        const int wins = -static_cast<int>(key > old * tieMargin);
        rows[i] = (row & wins) | (rows[i] & ~wins);
        keys[i] = wins != 0 ? key : old;
    }
}

/// Written without branches: on noise, which cell wins can't be predicted.
inline Index leaderAmong(const float* keys, Index begin, Index end) {
    float largest = keys[begin];
    for (Index i = begin + 1; i < end; ++i)
        largest = std::max(largest, keys[i]);
    Index leader = begin;
    Index isAhead = 1;
    for (Index i = begin; i < end - 1; ++i) {
        isAhead &= static_cast<Index>(keys[i] * tieMargin < largest);
        leader += isAhead;
    }
    return leader;
}

template <typename T>
void prefetch(const T* cells, Index count) {
    constexpr Index cellsInACacheLine = 64 / sizeof(T);
    for (Index i = 0; i < count; i += cellsInACacheLine)
        __builtin_prefetch(cells + i);
}

PeakGrid emptyGrid(Index height, Index width, bool hasDifferences) {
    const auto allocate = [&] {
        return std::reinterpret_pointer_cast<Peak[]>(allocateBytes(sizeof(Peak) * height * width, "the plot"));
    };
    return {width, height, allocate(), hasDifferences ? allocate() : nullptr};
}

std::vector<Index> blockEdges(Index length, Index block) {
    std::vector<Index> edges;
    edges.reserve(length / block + 2);
    for (Index edge = 0; edge < length; edge += block)
        edges.push_back(edge);
    edges.push_back(length);
    return edges;
}

/// In blocks. A block belongs to the pixel in which it ends, so each pixel has at least one.
std::vector<Index> pixelEdges(const PixelRun& run, Index block) {
    std::vector<Index> edges(run.pixels + 1);
    for (Index pixel = 0; pixel < run.pixels; ++pixel)
        edges[pixel] = run.edge(pixel) / block;
    edges.back() = (run.first + run.count + block - 1) / block;
    return edges;
}

void mergeRow(const Peak* from, Index width, Index firstRow, Index endRow, std::span<const Index> columns, Peak* to) {
    for (std::size_t x = 0; x + 1 < columns.size(); ++x) {
        Index leader = firstRow * width + columns[x];
        float bar = -1;
        for (Index row = firstRow; row < endRow; ++row)
            for (Index i = row * width + columns[x]; i < row * width + columns[x + 1]; ++i) {
                leader += (i - leader) * static_cast<Index>(from[i].key > bar);
                bar = std::max(bar, from[i].key * tieMargin);
            }
        to[x] = from[leader];
    }
}

/// Calls body(row, firstColumn, endColumn) over a grid, in pieces that share out one long row as well as many.
template <typename Body>
void forEachRun(Index height, Index width, Index cellsEach, Body body) {
    parallelFor(height * width, 1 + elementGrain / cellsEach, [&](Index begin, Index end) {
        for (Index row = begin / width; row * width < end; ++row)
            body(row, std::max<Index>(begin - row * width, 0), std::min(end - row * width, width));
    });
}

PeakGrid merged(const PeakGrid& from, const std::vector<Index>& rows, const std::vector<Index>& columns) {
    PeakGrid grid = emptyGrid(std::ssize(rows) - 1, std::ssize(columns) - 1, from.differences != nullptr);
    forEachRun(grid.height, grid.width, 4, [&](Index y, Index begin, Index end) {
        const auto edges = std::span(columns).subspan(begin, end - begin + 1);
        const Index at = y * grid.width + begin;
        mergeRow(from.values.get(), from.width, rows[y], rows[y + 1], edges, &grid.values[at]);
        if (from.differences)
            mergeRow(from.differences.get(), from.width, rows[y], rows[y + 1], edges, &grid.differences[at]);
    });
    return grid;
}

/// Reduces the cells of one row of pixels.
template <typename A, typename B>
class RowReducer {
public:
    RowReducer(const A* a, const B* b, const Plane& plane, const Scales& scales, Index firstRow, Index endRow)
        : a_(a), b_(b), columns_(plane.columns), cellCount_(plane.rows.length * plane.columns.length), scales_(scales) {
        for (Index row = firstRow; row < endRow; ++row)
            rowStarts_.push_back(plane.rows.indexAt(row) * columns_.length);
    }

    /// Fills the grid from pixel `first` on.
    void reduce(std::span<const Index> edges, const PeakGrid& grid, Index first) {
        for (Index strip = edges.front(); strip < edges.back(); strip += stripWidth) {
            const Index count = std::min(stripWidth, edges.back() - strip);
            scan(columns_.indexAt(strip), count);
            keep<false>(values_, edges, strip, count, &grid.values[first]);
            if (scales_.hasDifferences)
                keep<true>(differences_, edges, strip, count, &grid.differences[first]);
        }
    }

private:
    void scan(Index firstIndex, Index count) {
        for (Leaders* leaders : {&values_, &differences_}) {
            std::fill_n(leaders->key.begin(), count, 0.0F);
            std::fill_n(leaders->row.begin(), count, 0);
        }
        // A centred axis wraps around.
        const Index beforeWrap = std::min(count, columns_.length - firstIndex);
        for (int row = 0; row < std::ssize(rowStarts_); ++row) {
            const Index start = rowStarts_[row];
            scanRun(start + firstIndex, beforeWrap, row, 0);
            if (beforeWrap < count)
                scanRun(start, count - beforeWrap, row, beforeWrap);
        }
    }

    /// Memory is slower than the comparisons, so each piece of a row asks for the piece below it.
    void scanRun(Index offset, Index count, int row, Index at) {
        constexpr Index pieceLength = 64;
        const Index below = offset + columns_.length < cellCount_ ? columns_.length : 0;
        for (Index done = 0; done < count; done += pieceLength) {
            const Index piece = std::min(pieceLength, count - done);
            const A* a = a_ + offset + done;
            const B* b = b_ + offset + done;
            prefetch(a + below, piece);
            if (scales_.hasDifferences) {
                prefetch(b + below, piece);
                challenge(a, b, piece, scales_, row, at + done, values_, differences_);
            } else {
                challengeAlone(a, piece, scales_.value, row, at + done, values_);
            }
        }
    }

    /// Gives each pixel that reaches into the strip its leader there.
    template <bool isDifference>
    void keep(const Leaders& leaders, std::span<const Index> edges, Index strip, Index count, Peak* peaks) const {
        const Index firstIndex = columns_.indexAt(strip);
        const Index length = columns_.length;
        const Scales scales = scales_;
        for (auto x = std::ranges::upper_bound(edges, strip) - edges.begin() - 1; edges[x] < strip + count; ++x) {
            const Index begin = edges[x] - strip;
            const Index at =
                leaderAmong(leaders.key.data(), std::max<Index>(begin, 0), std::min(edges[x + 1] - strip, count));
            const bool beganEarlier = begin < 0;
            if (beganEarlier && leaders.key[at] <= peaks[x].key * tieMargin)
                continue;
            const Index column = firstIndex + at;
            const Index offset = rowStarts_[leaders.row[at]] + (column < length ? column : column - length);
            const auto a = elementCast<Complex>(a_[offset]);
            const auto b = elementCast<Complex>(b_[offset]);
            const Complex first = isDifference ? (a - b) * scales.difference : a * scales.value;
            const Complex second = b * scales.value;
            peaks[x] = {static_cast<float>(first.real()), static_cast<float>(first.imag()),
                        static_cast<float>(second.real()), static_cast<float>(second.imag()), leaders.key[at]};
        }
    }

    const A* a_;
    const B* b_;
    PlaneAxis columns_;
    Index cellCount_;
    Scales scales_;
    std::vector<Index> rowStarts_;
    Leaders values_;
    Leaders differences_;
};

} // namespace

double scaleForFloats(double peak) {
    return peak > 0 ? std::ldexp(1.0, std::clamp(40 - std::ilogb(peak), -1000, 1000)) : 1;
}

PeakPyramid::PeakPyramid(const Array& a, const Array& b, const Plane& plane, const ErrorNorms& norms, bool nanIsMissing)
    : a_(cellsOf(a, plane)), b_(a == b ? a_ : cellsOf(b, plane)), plane_(plane),
      valueScale_(scaleForFloats(norms.peak)), differenceScale_(scaleForFloats(norms.worstError)),
      nanKey_(nanIsMissing ? 0 : std::numeric_limits<float>::infinity()),
      hasDifferences_(a != b || norms.nonFinite > 0) {
    const Index height = plane.rows.length;
    const Index width = plane.columns.length;
    Index blockHeight = 1;
    Index blockWidth = 1;
    // Doubling the side that has more blocks keeps a level usable for any roughly square panel.
    const auto grow = [&] { (height / blockHeight > width / blockWidth ? blockHeight : blockWidth) *= 2; };
    while (blockHeight * blockWidth < firstBlockCells)
        grow();
    while (height * width / (blockHeight * blockWidth) >= smallestLevel) {
        levels_.push_back({blockHeight, blockWidth});
        grow();
        grow();
    }
}

void PeakPyramid::fillGrids() const {
    grids_ = {reduceCells(blockEdges(plane_.rows.length, levels_.front().blockHeight),
                          blockEdges(plane_.columns.length, levels_.front().blockWidth))};
    for (std::size_t level = 1; level < levels_.size(); ++level) {
        const PeakGrid& finer = grids_.back();
        const Index taller = levels_[level].blockHeight / levels_[level - 1].blockHeight;
        const Index wider = levels_[level].blockWidth / levels_[level - 1].blockWidth;
        grids_.push_back(merged(finer, blockEdges(finer.height, taller), blockEdges(finer.width, wider)));
    }
}

PeakGrid PeakPyramid::reduce(const PixelRun& rows, const PixelRun& columns) const {
    const auto coarsest = std::find_if(levels_.rbegin(), levels_.rend(), [&](const Level& level) {
        return level.blockHeight * rows.pixels <= rows.count && level.blockWidth * columns.pixels <= columns.count;
    });
    if (coarsest == levels_.rend())
        return reduceCells(pixelEdges(rows, 1), pixelEdges(columns, 1));
    // A picture that is replaced after one frame may never need them.
    if (const std::scoped_lock lock(gridsLock_); grids_.size() < levels_.size())
        fillGrids();
    const PeakGrid& grid = grids_[levels_.rend() - coarsest - 1];
    return merged(grid, pixelEdges(rows, coarsest->blockHeight), pixelEdges(columns, coarsest->blockWidth));
}

PeakGrid PeakPyramid::reduceCells(const Edges& rows, const Edges& columns) const {
    PeakGrid grid = emptyGrid(std::ssize(rows) - 1, std::ssize(columns) - 1, hasDifferences_);
    const Index cellsEach =
        (rows.back() - rows.front()) * (columns.back() - columns.front()) / (grid.height * grid.width);
    const Scales scales{valueScale_, differenceScale_, nanKey_, hasDifferences_};
    forEachRun(grid.height, grid.width, cellsEach, [&](Index y, Index begin, Index end) {
        a_.visit([&](auto a) {
            b_.visit([&](auto b) {
                RowReducer(a.data(), b.data(), plane_, scales, rows[y], rows[y + 1])
                    .reduce(std::span(columns).subspan(begin, end - begin + 1), grid, y * grid.width + begin);
            });
        });
    });
    return grid;
}

} // namespace ffti
