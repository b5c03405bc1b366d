#pragma once

#include "core/io/text/block.h"
#include "core/io/text/value.h"

namespace ffti::textio {

struct Token {
    enum class Kind {
        Value,
        Word,
        Wrapper,   ///< A word that only wraps the bracket after it: the "array" of array([1, 2]).
        Garbled,   ///< Starts like a number and isn't one: 1.2.3, 2D, 1/2.
        Subscript, ///< The [3], (1,2) or [0][1] that says where the next value belongs.
        Open,
        Close,
        Comma,
        Semicolon,
        Assign, ///< = : -> =>
        Ellipsis,
        Count, ///< <repeats 24 times>, or ... 100 more items
        Comment,
        Symbol,
        LineEnd,
        End,
    };
    Kind kind = Kind::End;
    std::string_view text;
    Value value;

    bool endsLine() const { return kind == Kind::LineEnd || kind == Kind::End; }
};

/// Cuts plain text into tokens, on demand. Copy it to look ahead.
class Tokenizer {
public:
    explicit Tokenizer(std::string_view text) : cursor_(text) {}

    Token next(Context context);
    Token peek(Context context) const { return Tokenizer(*this).next(context); }
    Match take(const Pattern& pattern);
    /// At the start of a line, skips the marks of a quotation and any prompt. Says whether there was a prompt.
    bool skipPrompt();
    void skipToLineEnd() { cursor_.skip(std::ssize(cursor_.restOfLine())); }
    void skipLine() { line_ += cursor_.takeLine().end() != cursor_.rest().begin() ? 1 : 0; }

    const Cursor& cursor() const { return cursor_; }
    /// Counted from 1.
    Index line() const { return line_; }

private:
    Token::Kind takeToken(Token& token, Context context);
    bool takeSubscript(Context context);

    Cursor cursor_;
    Index line_ = 1;
    /// The kind of the token that touches the cursor.
    Token::Kind touching_ = Token::Kind::End;
};

} // namespace ffti::textio
