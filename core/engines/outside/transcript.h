#pragma once

#include <mutex>
#include <string>
#include <string_view>

namespace ffti {

/// The end of what another process has printed. Any thread may use it.
class Transcript {
public:
    void append(std::string_view more);
    void clear();
    /// Without control characters, but for line ends and tabs.
    std::string text() const;
    /// The last one that isn't blank, cut to suit an error message. May be empty.
    std::string lastLine() const;

private:
    mutable std::mutex lock_;
    std::string text_;
};

} // namespace ffti
