#include "core/support/text.h"

#include "core/support/error.h"

#include <array>
#include <charconv>
#include <cmath>

namespace ffti {
namespace {

std::string_view trimmed(std::string_view text) {
    const auto first = text.find_first_not_of(" \t");
    return first == std::string_view::npos ? text.substr(0, 0)
                                           : text.substr(first, text.find_last_not_of(" \t") - first + 1);
}

template <typename Number>
bool parseWhole(std::string_view text, Number& value) {
    text = trimmed(text);
    if (text.starts_with('+'))
        text.remove_prefix(1);
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc{} && end == text.data() + text.size();
}

} // namespace

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> pieces;
    for (;;) {
        const auto end = text.find_first_of(separators);
        pieces.push_back(trimmed(text.substr(0, end)));
        if (end == std::string_view::npos)
            return pieces;
        text.remove_prefix(end + 1);
    }
}

double parseNumber(std::string_view text, std::string_view what) {
    double value = 0;
    if (!parseWhole(text, value))
        throw Error("{} needs a number, not '{}'", what, text);
    return value;
}

std::ptrdiff_t parseInteger(std::string_view text, std::string_view what) {
    std::ptrdiff_t value = 0;
    if (!parseWhole(text, value))
        throw Error("{} needs a whole number, not '{}'", what, text);
    return value;
}

std::string formatError(double value) {
    if (value == 0 || !std::isfinite(value) || (std::abs(value) >= 0.1 && std::abs(value) < 99.5))
        return fmt::format("{:.2g}", value);
    const auto text = fmt::format("{:.1e}", value);
    const auto mark = text.find('e');
    return fmt::format("{}e{}", text.substr(0, mark), std::stoi(text.substr(mark + 1)));
}

std::string formatComplex(std::complex<double> value, int digits) {
    // Adding zero turns -0 into 0.
    return fmt::format("{:.{}g} {} {:.{}g}i", value.real() + 0.0, digits, value.imag() < 0 ? '-' : '+',
                       std::abs(value.imag()), digits);
}

std::string formatBytes(double bytes) {
    constexpr std::array units{"bytes", "KiB", "MiB", "GiB", "TiB", "PiB"};
    std::size_t unit = 0;
    for (; bytes >= 1024 && unit + 1 < units.size(); ++unit)
        bytes /= 1024;
    return fmt::format("{:.{}f} {}", bytes, unit > 0 && bytes < 10 ? 1 : 0, units[unit]);
}

} // namespace ffti
