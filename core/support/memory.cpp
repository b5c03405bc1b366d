#include "core/support/memory.h"

#include "core/support/error.h"
#include "core/support/text.h"

#include <sys/mman.h>
#include <sys/resource.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <fstream>
#include <limits>
#include <mutex>
#include <optional>
#include <vector>

namespace ffti {
namespace {

namespace fs = std::filesystem;

constexpr double unlimited = std::numeric_limits<double>::infinity();
constexpr std::size_t hugePage = 2 << 20;
// Asking the kernel costs more than a small allocation does.
constexpr double smallestChecked = 4 << 20;

/// The number after `key` in a file of "key value" lines, or with no key the file's first number.
std::optional<double> numberIn(const fs::path& path, std::string_view key = {}) {
    std::ifstream file(path);
    for (std::string word; !key.empty() && file >> word && word != key;) {
    }
    unsigned long long value = 0;
    return file >> value ? std::optional(static_cast<double>(value)) : std::nullopt;
}

double leftByUlimit(int resource, const fs::path& root, std::string_view usageKey) {
    rlimit limit{};
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY)
        return unlimited;
    return static_cast<double>(limit.rlim_cur) - 1024 * numberIn(root / "proc/self/status", usageKey).value_or(0);
}

struct CgroupFiles {
    const char* mount;
    const char* limit;
    const char* usage;
    const char* reclaimableKey;
};
constexpr CgroupFiles version1{"sys/fs/cgroup/memory", "memory.limit_in_bytes", "memory.usage_in_bytes",
                               "total_inactive_file"};
constexpr CgroupFiles version2{"sys/fs/cgroup", "memory.max", "memory.current", "inactive_file"};

double leftByCgroups(const fs::path& root) {
    double left = unlimited;
    std::ifstream memberships(root / "proc/self/cgroup");
    for (std::string line; std::getline(memberships, line);) {
        const auto fields = split(line, ":");
        if (fields.size() < 3 || !(fields[1].empty() || fields[1] == "memory"))
            continue;
        const auto& files = fields[1].empty() ? version2 : version1;
        // The path is the rest of the line, and may hold colons itself.
        const fs::path membership = line.substr(fields[2].data() - line.data());
        for (auto group = membership.relative_path();; group = group.parent_path()) {
            const auto folder = root / files.mount / group;
            if (const auto limit = numberIn(folder / files.limit))
                left = std::min(left, *limit - numberIn(folder / files.usage).value_or(0) +
                                          numberIn(folder / "memory.stat", files.reclaimableKey).value_or(0));
            if (group.empty())
                break;
        }
    }
    return left;
}

/// Large blocks that were freed lately. The next frame or result usually wants the same sizes again, and the kernel
/// takes as long to clear fresh pages as a pass over the data takes.
class SpareBlocks {
public:
    void* take(std::size_t bytes) {
        const std::scoped_lock lock(lock_);
        const auto found = std::ranges::find(blocks_, bytes, &Block::bytes);
        if (found == blocks_.end())
            return nullptr;
        void* memory = found->memory.release();
        blocks_.erase(found);
        return memory;
    }

    void keep(void* memory, std::size_t bytes) {
        Block block{Owner(memory, std::free), bytes};
        if (bytes > budget)
            return;
        const std::scoped_lock lock(lock_);
        blocks_.insert(blocks_.begin(), std::move(block));
        std::size_t kept = 0;
        blocks_.erase(std::ranges::find_if(blocks_, [&](const Block& older) { return (kept += older.bytes) > budget; }),
                      blocks_.end());
    }

    void clear() {
        const std::scoped_lock lock(lock_);
        blocks_.clear();
    }

private:
    using Owner = std::unique_ptr<void, void (*)(void*)>;
    struct Block {
        Owner memory;
        std::size_t bytes;
    };
#ifdef __SANITIZE_ADDRESS__
    // Reuse would hide a use after free.
    static constexpr std::size_t budget = 0;
#else
    static constexpr std::size_t budget = 160 << 20;
#endif

    std::mutex lock_;
    std::vector<Block> blocks_;
};

/// Shared with each block's deleter, since an array may outlive this file's statics.
const std::shared_ptr<SpareBlocks>& spareBlocks() {
    static const auto spares = std::make_shared<SpareBlocks>();
    return spares;
}

/// Asking the kernel takes as long as a pass over a few MiB, and a frame of a drag asks several times. So for a moment,
/// requests of that size are granted out of a small share of what was free.
class RecentRoom {
public:
    bool take(double bytes) {
        const std::scoped_lock lock(lock_);
        if (bytes > largestRequest || bytes > left_ || Clock::now() > expiry_)
            return false;
        left_ -= bytes;
        return true;
    }

    void note(double available) {
        const std::scoped_lock lock(lock_);
        left_ = available / 16;
        expiry_ = Clock::now() + std::chrono::milliseconds(100);
    }

private:
    using Clock = std::chrono::steady_clock;
    static constexpr double largestRequest = 32 << 20;

    std::mutex lock_;
    double left_ = 0;
    Clock::time_point expiry_;
};

void* allocateAligned(std::size_t bytes, std::size_t alignment, std::string_view what) {
    requireMemory(static_cast<double>(bytes), what);
    void* memory = nullptr;
    if (posix_memalign(&memory, alignment, std::max<std::size_t>(bytes, 1)) != 0)
        throw OutOfMemory("out of memory: {} needs {}", what, formatBytes(static_cast<double>(bytes)));
    return memory;
}

} // namespace

double availableMemory(const fs::path& root) {
    const double machine = 1024 * numberIn(root / "proc/meminfo", "MemAvailable:").value_or(unlimited);
    return std::max(0.0, std::min({machine, leftByUlimit(RLIMIT_AS, root, "VmSize:"),
                                   leftByUlimit(RLIMIT_DATA, root, "VmData:"), leftByCgroups(root)}));
}

void requireMemory(double bytes, std::string_view what) {
    static RecentRoom recent;
    if (bytes < smallestChecked || recent.take(bytes))
        return;
    const double room = availableMemory();
    recent.note(room - bytes);
    if (bytes <= room)
        return;
    spareBlocks()->clear();
    if (const double available = availableMemory(); bytes > available)
        throw OutOfMemory("{} is too large: it needs {} of memory and {} is available; choose a smaller size", what,
                          formatBytes(bytes), formatBytes(available));
}

std::shared_ptr<std::byte> allocateBytes(std::size_t bytes, std::string_view what) {
    if (bytes < hugePage)
        return {static_cast<std::byte*>(allocateAligned(bytes, 64, what)), std::free};
    void* memory = spareBlocks()->take(bytes);
    if (memory == nullptr) {
        memory = allocateAligned(bytes, hugePage, what);
        // Faulting in 4 KiB pages would cost as much as the transform itself.
        madvise(memory, bytes, MADV_HUGEPAGE);
    }
    return {static_cast<std::byte*>(memory),
            [spares = spareBlocks(), bytes](void* block) { spares->keep(block, bytes); }};
}

} // namespace ffti
