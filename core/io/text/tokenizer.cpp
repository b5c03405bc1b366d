#include "core/io/text/tokenizer.h"

#include "core/io/text/labels.h"

namespace ffti::textio {
namespace {

using Kind = Token::Kind;

/// Any marks of a quotation, and a prompt. "In [3]:" and "In[3]:=" are prompts, but not a program's "In[3]: 1.5".
const Pattern prompt(R"((?i)(?:[ \t]*> ?){0,9}?[ \t]*(k?>>>?|(?:julia|octave|ipdb)[\w:.-]*>|\$ |\.\.\.:)"
                     R"(|(?-i:In)(?: +\[ *\d+\]:=?|\[\d+\]:=)|\((?:(?:cuda-)?gdb|lldb|pdb)\))|(?:[ \t]*> ?)*+)");

/// What a debugger adds to a value: an object's identity, or a string with octal escapes.
const Pattern annotation(R"( (?:\{[\w.$]+@\w+\})"
                         R"(|"(?=[^"\n]{0,80}?\\(?!033)\d{3})(?:[^"\\\n]|\\.)*+"))");

/// R labels a row [1,].
const Pattern
    subscripts(R"((?:\[ *-?\d{1,15}(?: *, *-?\d{1,15}){0,8} *,?\]){1,9}|\( *-?\d{1,15}(?: *, *-?\d{1,15}){0,8} *\))");
/// What may follow them: an assignment, a number, a pair, or anything else that a value can begin with.
const Pattern
    afterSubscripts(R"([ \t"'`|&]*(?:([=:]|--?>)|((?:[-+] *)?\.?\d|\([-+\d.e]+j\))|([(<])|([A-Za-z_\x80-\xff\[{-])))");

/// What isn't a value, in the order in which it is tried.
const std::pair<Pattern, Kind> lexicon[] = {
    // The numbers in gdb's std::vector, node's Float32Array(8) and Julia's Complex{Float64} are part of the name.
    {R"(std::\w+ of length \d+(?:, capacity \d+)? = (?=\{)|\w*Array\(\d+\) ?(?=\[))", Kind::Word},
    {R"(vec!|\$\d+|\.?[A-Za-z_\x80-\xff](?:[\w\x80-\xff]++|[.-](?=[A-Za-z_]))*+(?:\{Float\d+\})?)", Kind::Word},
    {R"(-+Type <\w+> .*--c?)", Kind::Comment}, // A debugger's pager.
    {R"(--?>|=>|:?=|:)", Kind::Assign},
    {R"(\(\*\)(?:\[\d+\])+|0x\w{8,16} (?=\{))", Kind::Symbol}, // A pointer to an array: its type, or its address.
    {R"([(\[{])", Kind::Open},
    {R"([)\]}])", Kind::Close},
    // With a date's time of day. Fortran fills a field that is too narrow with asterisks.
    {R"((?:(?:[-+] *)?\.?\d|\*{4})[\w\x80-\xff.+*/^:'#-]*(?: +\d+:\d[\d:.]*)?)", Kind::Garbled},
    {R"(<repeats \d{1,15} times>|\.\.\. \d{1,15} more (?:items?|elements?))", Kind::Count},
    {R"(\.{2,}|<<\d+>>)", Kind::Ellipsis},
    {R"(/\*.*?(?:\*/|$)|(?:#(?!\d)|[%!]|//|<-).*)", Kind::Comment},
};

} // namespace

Token Tokenizer::next(Context context) {
    if (isOneOf(cursor_.peek(1), "\"{"))
        cursor_.take(annotation);
    // Quotation marks and the rules of a table separate tokens, as spaces do.
    if (!cursor_.takeWhile([](char c) { return isSpace(c) || isOneOf(c, "\"'`|&\\"); }).empty())
        touching_ = Kind::End;
    const Cursor start = cursor_;
    Token token;
    token.kind = takeToken(token, context);
    token.text = cursor_.since(start);
    if (token.kind == Kind::Word && isOneOf(cursor_.peek(), "([{") && isWrapper(token.text))
        token.kind = Kind::Wrapper;
    touching_ = token.kind;
    if (contains(token.text, "\n")) // Much quicker than counting.
        line_ += std::ranges::count(token.text, '\n');
    if (token.kind == Kind::LineEnd && context == Context::Literal)
        skipPrompt();
    return token;
}

Kind Tokenizer::takeToken(Token& token, Context context) {
    if (cursor_.atEnd())
        return Kind::End;
    const char first = cursor_.peek();
    if (cursor_.take('\n'))
        return Kind::LineEnd;
    if (cursor_.take(',') || cursor_.take(';'))
        return first == ',' ? Kind::Comma : Kind::Semicolon;
    if (isOneOf(first, "[(") && takeSubscript(context))
        return Kind::Subscript;
    // R's c(1, 2) is a list, not a pair.
    const bool listOfR = touching_ == Kind::Wrapper && first == '(' && cursor_.rest().data()[-1] == 'c';
    if (const auto value = listOfR ? std::nullopt : takeValue(cursor_, context)) {
        token.value = *value;
        return Kind::Value;
    }
    for (const auto& [pattern, kind] : lexicon)
        if (cursor_.take(pattern))
            return kind;
    cursor_.skip();
    return Kind::Symbol;
}

/// Integers in brackets are values too. They are a subscript when they cling to a name or lead up to a value.
bool Tokenizer::takeSubscript(Context context) {
    Cursor ahead = cursor_;
    const std::string_view text = ahead.take(subscripts)[0];
    if (text.empty())
        return false;
    const Match after = afterSubscripts(ahead.rest());
    const bool leadsToValue =
        after.has(2) || (after.has(3) && text[0] == '[') || (after.has(4) && integersIn(text).size() == 1);
    const bool found = touching_ == Kind::Word ? std::ranges::count(text, ',') <= usualRank : leadsToValue;
    if (!after.has(1) && (context == Context::Literal || touching_ == Kind::Wrapper || !found))
        return false;
    cursor_ = ahead;
    return true;
}

Match Tokenizer::take(const Pattern& pattern) {
    const Match match = cursor_.take(pattern);
    line_ += std::ranges::count(match[0], '\n');
    return match;
}

bool Tokenizer::skipPrompt() {
    touching_ = Kind::End;
    return !beginsWithNumber(cursor_.rest()) && cursor_.take(prompt).has(1);
}

} // namespace ffti::textio
