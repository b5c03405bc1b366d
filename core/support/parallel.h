#pragma once

#include <cstddef>
#include <functional>

// Compiles a hot loop twice and picks by processor at start-up, so one binary suits every x86-64.
// Neither clone fuses multiplies with adds. Sanitizers and Clang can't handle the dispatch.
#if defined(__x86_64__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__) && !defined(__SANITIZE_ADDRESS__)
#define FFTI_VECTORISED __attribute__((target_clones("avx2", "default")))
#else
#define FFTI_VECTORISED
#endif

namespace ffti {

/// The processors that this process may run on.
int threadCount();

/// Calls body(begin, end) for each piece of [0, count), on all processors, and rethrows the first exception.
/// Pieces start at multiples of `grain` whatever the processor count, so sums kept per piece are repeatable.
void parallelFor(std::ptrdiff_t count, std::ptrdiff_t grain,
                 const std::function<void(std::ptrdiff_t begin, std::ptrdiff_t end)>& body);

/// A grain for one cheap operation on each element.
inline constexpr std::ptrdiff_t elementGrain = 1 << 16;

} // namespace ffti
