#include "core/signals/formula.h"

#include "core/support/error.h"
#include "core/support/pattern.h"

#include <muParser.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace ffti {
namespace {

void defineFunctions(mu::Parser& parser) {
    parser.DefineConst("pi", std::numbers::pi);
    parser.DefineConst("e", std::numbers::e);
    parser.DefineFun(
        "floor", +[](double x) { return std::floor(x); });
    parser.DefineFun(
        "mod", +[](double x, double period) { return x - period * std::floor(x / period); });
    parser.DefineFun(
        "sinc", +[](double x) { return x == 0 ? 1 : std::sin(std::numbers::pi * x) / (std::numbers::pi * x); });
}

Formula formulaForAnyArray(const std::string& text) {
    return {text, Shape(maxRank, 1), 1};
}

} // namespace

Formula::Formula(const std::string& text, const Shape& shape, double sampleRate)
    : parser_(std::make_unique<mu::Parser>()), indices_(shape.size()), sampleRate_(sampleRate) {
    static const Pattern assignment(R"((?s).*?(?<![<>!=])=(?!=))");
    if (assignment(text))
        throw Error("a formula is an expression, with no '=' of its own: to compare, write ==");
    defineFunctions(*parser_);
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
        parser_->DefineVar(fmt::format("n{}", axis), &indices_[axis]);
        parser_->DefineConst(fmt::format("N{}", axis), static_cast<double>(shape[axis]));
    }
    parser_->DefineVar("n", &indices_.back());
    parser_->DefineConst("N", static_cast<double>(shape.back()));
    if (sampleRate > 0)
        parser_->DefineVar("t", &seconds_);
    try {
        parser_->SetExpr(text);
        parser_->Eval();
    } catch (const mu::ParserError& error) {
        std::string problem = error.GetMsg();
        if (problem.ends_with('.'))
            problem.pop_back();
        throw Error("the formula can't be read ({}): write it like sin(2*pi*3*n/N), with n0, N0, n1, ... for the "
                    "axes that the shape has",
                    problem);
    }
    if (parser_->GetNumResults() != 1)
        throw Error("the formula is a list of several expressions: write decimals with a point, not a comma");
}

Formula::~Formula() = default;

double Formula::at(const Position& start, double n) {
    std::ranges::copy(start, indices_.begin());
    indices_.back() = n;
    seconds_ = n / sampleRate_;
    return parser_->Eval();
}

bool Formula::usesSeconds() const {
    return parser_->GetUsedVar().contains("t");
}

void checkFormula(const std::string& text) {
    formulaForAnyArray(text);
}

bool usesSeconds(const std::string& formula) {
    return formulaForAnyArray(formula).usesSeconds();
}

} // namespace ffti
