#pragma once

#include <any>
#include <map>
#include <memory>
#include <mutex>
#include <string>

namespace ffti {

/// Keeps what the plots of one comparison derive from it, so that the next frame needn't derive it again.
/// Each named slot holds its latest value. Any thread may use it.
class PlotCache {
public:
    template <typename Key, typename Make>
    auto get(const std::string& slot, const Key& key, Make make) {
        using Value = decltype(make());
        using Entry = std::pair<Key, Value>;
        std::unique_lock lock(lock_);
        if (const auto* entry = std::any_cast<Entry>(&slots_[slot]); entry != nullptr && entry->first == key)
            return Value(entry->second);
        slots_[slot].reset();
        lock.unlock();
        Value value = make();
        lock.lock();
        slots_[slot] = Entry(key, value);
        return value;
    }

private:
    std::mutex lock_;
    std::map<std::string, std::any> slots_;
};

} // namespace ffti
