#include "core/io/text/tokenizer.h"

#include "core/io/text/labels.h"

#include <algorithm>

namespace ffti::textio {
namespace {

using Kind = Token::Kind;

/// Quotation marks and the rules of a table separate tokens, as spaces do.
bool isBlank(char c) {
    return isSpace(c) || isOneOf(c, "\"'`|&\\");
}

bool takeAssign(Cursor& cursor) {
    return cursor.take("->") || cursor.take("-->") || cursor.take("=>") || cursor.take(":=") || cursor.take('=') ||
           cursor.take(':');
}

bool startsLikeNumber(Cursor cursor) {
    if (isSign(cursor.peek())) {
        cursor.skip();
        cursor.takeSpaces();
    }
    cursor.take('.');
    return isDigit(cursor.peek());
}

void takeGarbled(Cursor& cursor) {
    cursor.skip();
    cursor.takeWhile([](char c) { return isLetterOrDigit(c) || isOneOf(c, ".+-*/^:'#"); });
    // A date's time of day.
    if (Cursor time = cursor; time.takeCount() && time.take(':') && isDigit(time.peek())) {
        time.takeWhile([](char c) { return isDigit(c) || isOneOf(c, ":."); });
        cursor = time;
    }
}

bool takeSpreadsheetError(Cursor& cursor) {
    return cursor.take("#div/0!") || cursor.take("#num!") || cursor.take("#value!") || cursor.take("#ref!") ||
           cursor.take("#name?");
}

/// One bracket's worth of integers.
bool takeSubscriptGroup(Cursor& cursor, Token& token) {
    Cursor ahead = cursor;
    const char close = ahead.peek() == '[' ? ']' : ')';
    ahead.skip();
    int count = token.subscriptCount;
    do {
        const bool negative = ahead.takeSpaced("-");
        const auto index = ahead.takeCount();
        if (!index || count == std::ssize(token.subscripts))
            return false;
        token.subscripts[count++] = negative ? -*index : *index;
    } while (ahead.takeSpaced(",") && ahead.peek() != ']'); // R labels a row [1,].
    ahead.takeSpaces();
    if (!ahead.take(close))
        return false;
    token.subscriptCount = count;
    cursor = ahead;
    return true;
}

bool takePrompt(Cursor& cursor) {
    Cursor ahead = cursor;
    bool found = false;
    if (ahead.take(">>") || ahead.take("k>>")) {
        ahead.take('>');
        found = true;
    } else if (ahead.take("julia") || ahead.take("octave") || ahead.take("ipdb")) {
        ahead.takeWhile([](char c) { return isLetterOrDigit(c) || isOneOf(c, ":.-"); });
        found = ahead.take('>');
    } else if (ahead.rest().starts_with("In")) { // "In [3]:" and "In[3]:=", but not a program's "In[3]: 1.5".
        ahead.skip(2);
        const bool spaced = ahead.takeSpaces();
        found = ahead.take('[') && ahead.takeCount() && ahead.take("]:") && (ahead.take('=') || spaced);
    } else {
        found = ahead.take("$ ") || ahead.take("...:") || ahead.take("(gdb)") || ahead.take("(pdb)");
    }
    if (found)
        cursor = ahead;
    return found;
}

} // namespace

Token Tokenizer::next(Context context) {
    if (!cursor_.takeWhile(isBlank).empty())
        lastWord_ = {};
    const Cursor start = cursor_;
    Token token;
    token.kind = takeToken(token, context);
    token.text = cursor_.since(start);
    lastWord_ = token.kind == Kind::Word ? token.text : std::string_view();
    if (token.kind == Kind::LineEnd)
        ++line_;
    else if (token.kind == Kind::Value && (context == Context::Literal || isOneOf(token.text.front(), "({")))
        line_ += std::ranges::count(token.text, '\n');
    return token;
}

Kind Tokenizer::takeToken(Token& token, Context context) {
    if (cursor_.atEnd())
        return Kind::End;
    const char first = cursor_.peek();
    if (isOneOf(first, "\n,;")) {
        cursor_.skip();
        return first == '\n' ? Kind::LineEnd : first == ',' ? Kind::Comma : Kind::Semicolon;
    }
    if (context == Context::Line && isOneOf(first, "[(") && takeSubscript(token))
        return Kind::Subscript;
    // R's c(1, 2) is a list, not a pair.
    if (const auto value = lastWord_ == "c" && first == '(' ? std::nullopt : takeValue(cursor_, context)) {
        token.value = *value;
        return Kind::Value;
    }
    if (isLetter(first) || (first == '.' && isLetter(cursor_.peek(1)))) {
        do {
            cursor_.skip();
            cursor_.takeWhile(isLetterOrDigit);
        } while (isOneOf(cursor_.peek(), ".-") && isLetter(cursor_.peek(1)));
        if (Cursor ahead = cursor_;
            ahead.take("{float") && ahead.takeCount() && ahead.take('}')) // Julia's Complex{Float64}.
            cursor_ = ahead;
        return Kind::Word;
    }
    // Fortran fills a field that is too narrow with asterisks.
    if (startsLikeNumber(cursor_) || cursor_.rest().starts_with("****")) {
        takeGarbled(cursor_);
        return Kind::Garbled;
    }
    return takeSpreadsheetError(cursor_) ? Kind::Garbled : takePunctuation();
}

/// Integers in brackets are values too. They are a subscript when they cling to a name or lead up to a value.
bool Tokenizer::takeSubscript(Token& token) {
    Cursor ahead = cursor_;
    const bool square = ahead.peek() == '[';
    if (!takeSubscriptGroup(ahead, token))
        return false;
    while (square && ahead.peek() == '[' && takeSubscriptGroup(ahead, token)) {
    }
    Cursor after = ahead;
    after.takeWhile(isBlank);
    const bool leadsToValue = startsLikeNumber(after) || (square && after.peek() == '(') ||
                              (token.subscriptCount == 1 && (isLetter(after.peek()) || isOneOf(after.peek(), "-[{")));
    if (!takeAssign(after) && !(lastWord_.empty() ? leadsToValue : !isWrapper(lastWord_)))
        return false;
    cursor_ = ahead;
    return true;
}

Kind Tokenizer::takePunctuation() {
    const char first = cursor_.peek();
    if (takeAssign(cursor_))
        return Kind::Assign;
    if (cursor_.take("..")) {
        cursor_.takeWhile([](char c) { return c == '.'; });
        return Kind::Ellipsis;
    }
    if (Cursor ahead = cursor_; ahead.take("<<") && ahead.takeCount() && ahead.take(">>")) { // Mathematica's.
        cursor_ = ahead;
        return Kind::Ellipsis;
    }
    if (cursor_.take("/*")) {
        while (cursor_.peek() != '\n' && !cursor_.take("*/"))
            cursor_.skip();
        return Kind::Comment;
    }
    if ((first == '#' && !isDigit(cursor_.peek(1))) || isOneOf(first, "%!") || cursor_.take("//") ||
        cursor_.take("<-")) {
        cursor_.takeRestOfLine();
        return Kind::Comment;
    }
    cursor_.skip();
    if (isOneOf(first, "([{"))
        return Kind::Open;
    return isOneOf(first, ")]}") ? Kind::Close : Kind::Symbol;
}

bool Tokenizer::skipMargin() {
    lastWord_ = {};
    for (;;) {
        Cursor ahead = cursor_;
        ahead.takeSpaces();
        if (isDigit(ahead.peek()) || ahead.peek() == '-')
            return false;
        if (takePrompt(ahead)) {
            cursor_ = ahead;
            return true;
        }
        // R's notebooks put #> or ## before output.
        const bool notebook = ahead.take("#>") || (ahead.take("## ") && Cursor(ahead).takeSpaced("["));
        if (!notebook && !ahead.take('>'))
            return false;
        ahead.take(' ');
        cursor_ = ahead;
    }
}

void Tokenizer::skipAssignmentArrow() {
    Cursor ahead = cursor_;
    ahead.takeSpaces();
    if (isLetter(ahead.peek()) && !ahead.takeWhile(isLetterOrDigit).empty() && ahead.takeSpaced("<-"))
        cursor_ = ahead;
}

void Tokenizer::skipLine() {
    cursor_.takeRestOfLine();
    line_ += cursor_.take('\n') ? 1 : 0;
}

std::optional<std::string_view> Tokenizer::takeUntilClose() {
    const Cursor start = cursor_;
    for (Index depth = 1; !cursor_.atEnd(); cursor_.skip()) {
        const char c = cursor_.peek();
        line_ += c == '\n' ? 1 : 0;
        depth += isOneOf(c, "([{") ? 1 : isOneOf(c, ")]}") ? -1 : 0;
        if (depth == 0) {
            const std::string_view inside = cursor_.since(start);
            cursor_.skip();
            return inside;
        }
    }
    return std::nullopt;
}

Error notANumber(Index line, std::string_view text) {
    return Error("line {}: '{}' is not a number; correct or remove it", line, excerpt(text));
}

Error tooManyAxes(Index line) {
    return Error("line {}: the array is nested too deep: the limit is {} axes", line, maxRank);
}

} // namespace ffti::textio
