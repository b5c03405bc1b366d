#include "core/io/npy_header.h"

#include <fmt/ranges.h>

#include <fmt/format.h>

#include <charconv>

namespace ffti {
namespace {

constexpr Index maxHeaderBytes = 1 << 16;
constexpr std::size_t maxNumpyRank = 64;

Index dictionaryOffset(std::string_view start) {
    return start[npyMagic.size()] == 1 ? 10 : 12;
}

[[noreturn]] void throwTruncated(std::string_view start) {
    throw Error("the file is truncated: it ends at byte {}, inside its NPY header; save or copy it again",
                start.size());
}

/// Reads the little of Python's syntax that NumPy writes.
class DictionaryParser {
public:
    DictionaryParser(std::string_view text, Index start) : text_(text), at_(start) {}

    NpyHeader parse() {
        NpyHeader header;
        std::vector<std::string_view> lacking{"descr", "fortran_order", "shape"};
        expect("{");
        items("}", [&] {
            const auto key = quoted();
            if (std::erase(lacking, key) == 0)
                fail("'descr', 'fortran_order' or 'shape', once each");
            expect(":");
            if (key == "descr")
                description(header);
            else if (key == "shape")
                header.shape = shape();
            else if (accept("True"))
                header.order = Order::ColumnMajor;
            else
                expect("False");
        });
        if (!lacking.empty())
            fail(fmt::format("the key '{}'", lacking.front()));
        return header;
    }

private:
    [[noreturn]] void fail(std::string_view expected) const {
        throw Error("the NPY header is damaged at byte {}: expected {}; save the file again", at_, expected);
    }

    void skipSpaces() { at_ = std::min(text_.find_first_not_of(" \t\r\n", at_), text_.size()); }

    bool accept(std::string_view word) {
        skipSpaces();
        const bool found = text_.substr(at_).starts_with(word);
        at_ += found ? word.size() : 0;
        return found;
    }

    void expect(std::string_view word) {
        if (!accept(word))
            fail(word);
    }

    void items(std::string_view closer, const std::function<void()>& item) {
        while (!accept(closer)) {
            item();
            if (!accept(",")) {
                expect(closer);
                return;
            }
        }
    }

    std::string_view quoted() {
        if (!accept("'") && !accept("\""))
            fail("a quoted name");
        const auto end = text_.find(text_[at_ - 1], at_);
        if (end == std::string_view::npos)
            fail("a closing quote");
        const auto content = text_.substr(at_, end - at_);
        at_ = end + 1;
        return content;
    }

    void description(NpyHeader& header) {
        if (accept("["))
            throw Error("it holds a structured array: save one field, such as a['x'], or a complex array");
        auto code = quoted();
        if (code.starts_with('>'))
            header.byteOrder = ByteOrder::Big;
        if (code.find_first_of("<>|=") == 0)
            code.remove_prefix(1);
        if (code.empty())
            fail("a type such as <f8");
        if (code[0] == 'O')
            throw Error("it holds pickled Python objects, which are never loaded: save a numeric array");
        header.type = {code[0], 0};
        const auto* end = std::from_chars(code.data() + 1, code.data() + code.size(), header.type.bytes).ptr;
        if (end != code.data() + code.size() || !header.type.isKnown())
            throw Error("its NPY type, before byte {}, is not a numeric one: save it with .astype(float)", at_);
    }

    Shape shape() {
        Shape lengths;
        expect("(");
        items(")", [&] {
            skipSpaces();
            Index length = 0;
            const auto [end, error] = std::from_chars(text_.data() + at_, text_.data() + text_.size(), length);
            if (error == std::errc::result_out_of_range || length > maxElements)
                throw Error("the length at byte {} of the NPY header is too large: the limit is 2^40", at_);
            if (error != std::errc{} || length < 0 || lengths.size() == maxNumpyRank)
                fail("a length");
            at_ = end - text_.data();
            accept("L"); // Python 2's long integers
            lengths.push_back(length);
        });
        elementCount(lengths);
        return lengths;
    }

    std::string_view text_;
    std::size_t at_;
};

} // namespace

Index npyDataOffset(std::string_view start) {
    if (!npyMagic.starts_with(start.substr(0, npyMagic.size())))
        throw Error("it doesn't start as an NPY file does");
    if (std::ssize(start) < npyPreambleBytes)
        throwTruncated(start);
    const auto byteAt = [&](Index offset) { return static_cast<unsigned char>(start[offset]); };
    if (byteAt(6) < 1 || byteAt(6) > 3)
        throw Error("NPY version {}.{} is unknown: versions 1 to 3 can be read", byteAt(6), byteAt(7));
    Index length = 0;
    for (Index offset = dictionaryOffset(start) - 1; offset >= 8; --offset)
        length = length << 8 | byteAt(offset);
    if (length > maxHeaderBytes)
        throw Error("the NPY header is too large: it claims {} bytes, and the limit is {}", length, maxHeaderBytes);
    return dictionaryOffset(start) + length;
}

NpyHeader parseNpyHeader(std::string_view start) {
    const Index end = npyDataOffset(start);
    if (std::ssize(start) < end)
        throwTruncated(start);
    return DictionaryParser(start.substr(0, end), dictionaryOffset(start)).parse();
}

std::string formatNpyHeader(const NpyHeader& header) {
    const char byteOrder = header.type.bytes == 1 ? '|' : header.byteOrder == ByteOrder::Big ? '>' : '<';
    std::string text =
        fmt::format("{{'descr': '{}{}{}', 'fortran_order': {}, 'shape': ({}{}), }}", byteOrder, header.type.kind,
                    header.type.bytes, header.order == Order::ColumnMajor ? "True" : "False",
                    fmt::join(header.shape, ", "), header.shape.size() == 1 ? "," : "");
    constexpr std::size_t preamble = 10;
    text.append(63 - (preamble + text.size()) % 64, ' ').push_back('\n');
    return std::string(npyMagic) + '\1' + '\0' + static_cast<char>(text.size() & 255) +
           static_cast<char>(text.size() >> 8) + text;
}

} // namespace ffti
