#pragma once

#include "core/io/text/block.h"
#include "core/io/text/value.h"

namespace ffti::textio {

struct Token {
    enum class Kind {
        Value,
        Word,
        Garbled,   ///< Starts like a number and isn't one: 1.2.3, 2D, 1/2.
        Subscript, ///< The [3], (1,2) or [0][1] that says where the next value belongs.
        Open,
        Close,
        Comma,
        Semicolon,
        Assign, ///< = : -> =>
        Ellipsis,
        Repeats, ///< <repeats 24 times>
        More,    ///< ... 100 more items
        Comment, ///< To the end of the line.
        Symbol,
        LineEnd,
        End,
    };
    Kind kind = Kind::End;
    std::string_view text;
    Value value;

    bool endsLine() const { return kind == Kind::LineEnd || kind == Kind::End; }
};

/// Whether a line begins with a console's prompt.
bool isCommand(std::string_view line);

/// Cuts plain text into tokens, on demand. Copy it to look ahead.
class Tokenizer {
public:
    explicit Tokenizer(std::string_view text) : cursor_(text) {}

    Token next(Context context);
    Token peek(Context context) const { return Tokenizer(*this).next(context); }

    /// At the start of a line, skips the marks of a quotation and any prompt. Says whether there was a prompt.
    bool skipMargin();
    /// For a pattern that spans no line end.
    Match take(const Pattern& pattern) { return cursor_.take(pattern); }
    void skipTo(const Cursor& later) { cursor_ = later; }
    void skipToLineEnd() { cursor_.takeRestOfLine(); }
    /// Moves to the start of the next line.
    void skipLine();
    /// Skips to the bracket that closes the current one, and past it. Gives what lay before it, if there is one.
    std::optional<std::string_view> takeUntilClose();

    const Cursor& cursor() const { return cursor_; }
    std::string_view restOfLine() const { return Cursor(cursor_).takeRestOfLine(); }
    /// Counted from 1.
    Index line() const { return line_; }

private:
    Token::Kind takeToken(Token& token, Context context);
    bool takeSubscript(Context context);

    Cursor cursor_;
    Index line_ = 1;
    /// Empty unless the last token was a word.
    std::string_view lastWord_;
};

} // namespace ffti::textio
