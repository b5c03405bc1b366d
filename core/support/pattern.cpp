#include "core/support/pattern.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include <stdexcept>
#include <string>

namespace ffti {
namespace {

std::shared_ptr<pcre2_code> compile(const std::string& source) {
    // The start optimisations search ahead through the whole text, which a lexer can't afford at each token.
    constexpr auto options = PCRE2_ANCHORED | PCRE2_MULTILINE | PCRE2_NO_START_OPTIMIZE;
    int error = 0;
    PCRE2_SIZE offset = 0;
    pcre2_code* code =
        pcre2_compile(reinterpret_cast<PCRE2_SPTR>(source.data()), source.size(), options, &error, &offset, nullptr);
    if (code == nullptr)
        throw std::logic_error("a pattern is malformed at: " + source.substr(offset));
    pcre2_jit_compile(code, PCRE2_JIT_COMPLETE);
    return {code, pcre2_code_free};
}

} // namespace

Match Pattern::operator()(std::string_view text) const {
    std::call_once(compiled_, [this] { code_ = compile(source_); });
    Match match;
    thread_local const std::unique_ptr<pcre2_match_data, decltype(&pcre2_match_data_free)> data(
        pcre2_match_data_create(static_cast<std::uint32_t>(match.groups.size()), nullptr), pcre2_match_data_free);
    const char* start = text.empty() ? "" : text.data();
    const int count = pcre2_match(code_.get(), reinterpret_cast<PCRE2_SPTR>(start), text.size(), 0, 0, &*data, nullptr);
    const PCRE2_SIZE* offsets = pcre2_get_ovector_pointer(data.get());
    for (int group = 0; group < count; ++group)
        if (const PCRE2_SIZE begin = offsets[2 * group]; begin != PCRE2_UNSET)
            match.groups[group] = text.substr(begin, offsets[2 * group + 1] - begin);
    match.found = count > 0;
    return match;
}

} // namespace ffti
