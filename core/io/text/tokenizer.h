#pragma once

#include "core/io/text/value.h"
#include "core/support/error.h"

#include <array>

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
        Comment, ///< To the end of the line.
        Symbol,
        LineEnd,
        End,
    };
    Kind kind = Kind::End;
    std::string_view text;
    Value value;
    std::array<Index, maxRank + 1> subscripts{};
    int subscriptCount = 0;

    bool endsLine() const { return kind == Kind::LineEnd || kind == Kind::End; }
};

/// Cuts plain text into tokens, on demand. Copy it to look ahead.
class Tokenizer {
public:
    explicit Tokenizer(std::string_view text) : cursor_(text) {}

    Token next(Context context);
    Token peek(Context context) const { return Tokenizer(*this).next(context); }

    /// At the start of a line, skips the marks of a quotation and any prompt. Says whether there was a prompt.
    bool skipMargin();
    /// Skips R's "x <-", whose arrow would otherwise begin a note.
    void skipAssignmentArrow();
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
    bool takeSubscript(Token& token);
    Token::Kind takePunctuation();

    Cursor cursor_;
    Index line_ = 1;
    /// Empty unless the last token was a word.
    std::string_view lastWord_;
};

/// The refusal of something where a number should be.
Error notANumber(Index line, std::string_view text);
Error tooManyAxes(Index line);

} // namespace ffti::textio
