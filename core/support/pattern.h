#pragma once

#include <array>
#include <memory>
#include <mutex>
#include <string_view>

struct pcre2_real_code_8;

namespace ffti {

/// The text that a pattern matched, at index 0, and its groups. A group that took no part is empty.
struct Match {
    std::array<std::string_view, 6> groups;
    bool found = false;

    explicit operator bool() const { return found; }
    std::string_view operator[](std::size_t group) const { return groups[group]; }
    bool has(std::size_t group) const { return !groups[group].empty(); }
};

/// A Perl-compatible regular expression over bytes, which matches at the start of a text. $ is the end of any line.
/// It is compiled when first used, by any thread.
class Pattern {
public:
    constexpr Pattern(const char* source) : source_(source) {}

    Match operator()(std::string_view text) const;

private:
    const char* source_;
    mutable std::once_flag compiled_;
    mutable std::shared_ptr<pcre2_real_code_8> code_;
};

} // namespace ffti
