#include "core/array/half_spectrum.h"
#include "core/diagnosis/fit/implied.h"
#include "core/diagnosis/model/phrases.h"

#include <cmath>

// Forms:
//   input-leak (p, q)   The projection plus p b (-1)^n plus q c, where b and c are the imaginary parts of the DC and
//                       Nyquist slices after the inverse over the other axes. At an odd length, plus p b.
//   input-edges (offset, re, im)...   The projection, with these amounts added to bins of those slices.
//   output-projected    An R2C result is the projection of the expected one, which no real signal has.
namespace ffti::causes::non_hermitian {
namespace {

bool isEdge(const Transform& plan, const Indexer& grid, Index cell) {
    const Index index = grid.cell(cell)[plan.halvedAxis()];
    return index == 0 || 2 * index == plan.shape[plan.halvedAxis()];
}

std::vector<Index> edgeCells(const Transform& plan) {
    const Indexer grid(plan.halfShape());
    Shape slice = plan.halfShape();
    slice[plan.halvedAxis()] = 1;
    std::vector<Index> cells;
    for (const Index edge : hermitianEdges(plan))
        for (Index i = 0; i < elementCount(slice); ++i) {
            Coordinates cell = Indexer(slice).cell(i);
            cell[plan.halvedAxis()] = edge;
            cells.push_back(grid.offset(cell));
        }
    return cells;
}

/// What a library that doesn't project adds to each bin, in effect.
class Leak {
public:
    Leak(const Transform& plan, double ofDc, double ofNyquist)
        : grid_(plan.halfShape()), bins_(plan), axis_(plan.halvedAxis()), length_(plan.shape[axis_]), ofDc_(ofDc),
          ofNyquist_(ofNyquist) {}

    Complex at(const View& input, Index offset) const {
        Coordinates bin = grid_.cell(offset);
        if (bin[axis_] != 0 && 2 * bin[axis_] != length_)
            return 0;
        if (length_ % 2 == 0)
            bin[axis_] = length_ / 2 - bin[axis_];
        const Complex asymmetry =
            input.cell(grid_.offset(bin), true) - std::conj(input.cell(grid_.offset(bins_.partner(bin)), true));
        return asymmetry * Complex(0, -0.5) * (bin[axis_] == 0 ? ofDc_ : ofNyquist_);
    }

private:
    Indexer grid_;
    Bins bins_;
    int axis_;
    Index length_;
    double ofDc_;
    double ofNyquist_;
};

Offers leaks(const Transform& plan) {
    Offers offers;
    for (const double ofDc : {-1, 1, 0})
        for (const double ofNyquist : {-1, 1, 0})
            if ((ofDc != 0 || ofNyquist != 0) && (ofNyquist == 0 || plan.shape[plan.halvedAxis()] % 2 == 0))
                offers.push_back({"input-leak", {ofDc, ofNyquist}, offers.empty() ? Rarity::Common : Rarity::Uncommon});
    offers[0].title = "Non-Hermitian edges leak into the result";
    return offers;
}

bool canProjectResult(const Setting& setting) {
    return !setting.onInput() && setting.plan.kind == Kind::R2C && setting.isNatural();
}

Step projecting(const Transform& plan) {
    return {outputForm(plan),
            [plan, indexer = Indexer(plan.halfShape()), bins = Bins(plan)](const View& before, Index part) {
                if (!isEdge(plan, indexer, part / 2))
                    return before[part];
                const Index partner = 2 * indexer.offset(bins.partner(indexer.cell(part / 2))) + part % 2;
                return (before[part] + (part % 2 == 0 ? before[partner] : -before[partner])) / 2;
            }};
}

Offers offer(const Setting& setting) {
    if (!setting.context->brokenEdges)
        return {};
    if (setting.onInput() && setting.plan.kind == Kind::C2R)
        return leaks(setting.plan);
    if (canProjectResult(setting) && !setting.context->hasInput)
        return {{"output-projected"}};
    return {};
}

std::optional<Effect> effect(const Mistake& mistake, const Setting& setting) {
    if (mistake.form == "output-projected" && canProjectResult(setting))
        return Effect{.output = projecting(setting.plan)};
    if (setting.plan.kind != Kind::C2R)
        return std::nullopt;
    if (mistake.form == "input-edges")
        return Effect{.input = addingToCells(mistake, setting.form),
                      .fittedNumbers = std::ssize(mistake.parameters) / 3};
    if (mistake.form != "input-leak")
        return std::nullopt;
    const Leak leak(setting.plan, numberAt(mistake, 0), numberAt(mistake, 1));
    return Effect{.input = Step(setting.form, [leak](const View& before, Index part) {
                      const Complex added = leak.at(before, part / 2);
                      return before[part] + (part % 2 == 0 ? added.real() : added.imag());
                  })};
}

Offers infer(const Trial& trial) {
    const Transform& plan = trial.program().plan();
    if (plan.kind != Kind::C2R || !trial.problem().context().brokenEdges || trial.knownShare() < 1 ||
        trial.impliedInput() == nullptr)
        return {};
    const Indexer grid(plan.halfShape());
    const double found = impliedScale(trial, [&](Index cell) { return !isEdge(plan, grid, cell); });
    const double scale = std::isnan(found) ? 1 : found;
    const double noise = 8 * impliedNoise(trial, scale);
    const auto change = [&, implied = View{trial.impliedInput()}, projected = View{&trial.planInput()}](Index cell) {
        return implied.cell(cell, true) / scale - projected.cell(cell, true);
    };
    const Index cells = elementCount(plan.halfShape());
    for (Index cell = 0; cell < cells; cell += cells / 64 | 1)
        if (!isEdge(plan, grid, cell) && !(std::abs(change(cell)) <= noise))
            return {};

    const View given{&trial.givenInput()};
    const std::vector<Index> edges = edgeCells(plan);
    for (const Offer& form : leaks(plan)) {
        const Leak leak(plan, form.parameters[0], form.parameters[1]);
        if (std::ranges::all_of(edges,
                                [&](Index cell) { return std::abs(change(cell) - leak.at(given, cell)) <= noise; }))
            return {form};
    }
    Offer general{"input-edges"};
    double largestChange = 0;
    double largestAsymmetry = 0;
    for (const Index cell : edges) {
        general.parameters.insert(general.parameters.end(),
                                  {static_cast<double>(cell), change(cell).real(), change(cell).imag()});
        largestChange = std::max(largestChange, std::abs(change(cell)));
        largestAsymmetry = std::max(largestAsymmetry, std::abs(Leak(plan, 1, 1).at(given, cell)));
    }
    // A slight asymmetry can't be to blame for a large change.
    const bool inProportion = !trial.problem().hasInput() || largestChange <= 4 * largestAsymmetry;
    return largestChange > noise && inProportion ? Offers{general} : Offers();
}

Wording describe(const Mistake& mistake, const Setting& setting) {
    const Transform& plan = setting.plan;
    const Index length = plan.shape[plan.halvedAxis()];
    const bool even = length % 2 == 0;
    const std::string edges =
        fmt::format("{} of axis {}", even ? fmt::format("indices 0 and {}", length / 2) : "index 0", plan.halvedAxis());
    const char* names = even ? "DC and Nyquist" : "DC";
    const char* label = "The bins that must be their own conjugate mirror";
    if (mistake.form == "output-projected")
        return {.summary = fmt::format("A real signal's spectrum is Hermitian at {} ({}), and the expected one isn't. "
                                       "The observed one is the nearest that is, as a round trip gives it.",
                                       edges, names),
                .remedy = fmt::format("It is the expected spectrum that is at fault: when you make it up, give it "
                                      "X[k] = conj(X[-k mod n]) at {}.",
                                      edges),
                .highlight = {label, {}, thinned(edgeCells(plan))}};
    std::string outcome = "The two results differ only in what they made of those bins.";
    if (mistake.form == "input-leak")
        outcome =
            fmt::format("This library let the part that breaks the symmetry leak in, as an error {} along that axis.",
                        even ? "of period 2" : "that is constant");
    return {.summary = fmt::format("A C2R input must be Hermitian at {} ({}). This one isn't, so the result is "
                                   "undefined. {}",
                                   edges, names, outcome),
            .repairsInput = true,
            .highlight = {label, thinned(edgeCells(plan))}};
}

std::string excluded(const Trial& intended) {
    const Context& context = intended.problem().context();
    if (context.intended.kind == Kind::C2R && !context.brokenEdges)
        return "the input is Hermitian";
    if (context.intended.kind != Kind::C2R && context.hasInput)
        return "this is no C2R transform";
    return {};
}

} // namespace

Cause cause() {
    return {.id = "non-hermitian",
            .place = 10,
            .title = "a C2R input that is not Hermitian",
            .layer = Layer::Bytes,
            .offer = offer,
            .effect = effect,
            .describe = describe,
            .infer = infer,
            .excluded = excluded};
}

} // namespace ffti::causes::non_hermitian
