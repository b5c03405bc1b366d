#include "core/engines/engine.h"
#include "tests/diagnosis/values.h"
#include "tests/support/snippets.h"

#include <QRegularExpression>
#include <QTest>

#include <set>

using namespace ffti;
using namespace ffti::test;

namespace {

struct Trouble {
    Chain chain;
    std::string title;
    Evidence evidence;
    Array intended;
};

/// Batches along either axis, a whole 2-D transform and a single row, of each kind.
std::vector<Transform> transformsWith(Norm norm) {
    return {
        {Kind::C2C, {3, 16}, {1}, Direction::Forward, norm},      {Kind::C2C, {8, 5}, {0}, Direction::Inverse, norm},
        {Kind::C2C, {5, 6}, {0, 1}, Direction::Inverse, norm},    {Kind::R2C, {3, 10}, {1}, Direction::Forward, norm},
        {Kind::R2C, {2, 4, 7}, {1, 2}, Direction::Forward, norm}, {Kind::R2C, {16}, {0}, Direction::Forward, norm},
        {Kind::C2R, {3, 4, 8}, {1, 2}, Direction::Forward, norm}, {Kind::C2R, {4, 9}, {1}, Direction::Forward, norm}};
}

Trouble troubleFrom(const Chain& chain, const std::string& title, const Transform& transform) {
    std::mt19937 random(7);
    const bool brokenEdges = chain.front().cause == "non-hermitian";
    const Array input = brokenEdges ? randomArray(transform.inputShape(), transform.inputType(), random)
                                    : randomInput(transform, random).array();
    const Array observed = plant(chain, transform, input, engine(engines::fftw));
    return {chain,
            title + ", " + transform.describe(),
            {transform, Dataset{input}, {}, {observed}},
            directDft(transform, input)};
}

/// Every mistake alone, and each one on the result together with a scale.
std::vector<Trouble> troublesWith(Norm norm) {
    std::vector<Trouble> troubles;
    for (const Transform& transform : transformsWith(norm))
        for (const PlantableMistake& each : plantableMistakes(transform)) {
            troubles.push_back(troubleFrom({each.mistake}, each.title, transform));
            const bool moves = each.mistake.cause == "sign" || each.mistake.cause == "shift" ||
                               each.mistake.cause == "order" || each.mistake.cause == "bit-reversal";
            if (moves && each.mistake.form.starts_with("output-"))
                troubles.push_back(
                    troubleFrom({each.mistake, {"scale", "output-named", {0.5}}}, each.title + ", halved", transform));
        }
    return troubles;
}

} // namespace

/// Follows each fix as its reader would, and must get the intended result.
class AdviceTest : public QObject {
    Q_OBJECT

private slots:
    void leadsToTheIntendedResult_data() {
        QTest::addColumn<QString>("library");
        QTest::addColumn<Norm>("norm");
        for (const char* library : {"numpy", "octave"})
            for (const auto& [norm, name] : namesOf(Norm{}))
                QTest::addRow("%s, %s", library, std::string(name).c_str()) << QString(library) << norm;
    }

    void leadsToTheIntendedResult() {
        QFETCH(QString, library);
        QFETCH(Norm, norm);
        const Interpreter interpreter = library == "octave" ? Interpreter::Octave : Interpreter::Numpy;
        if (!canRun(interpreter))
            QSKIP(library == "octave" ? "Octave isn't installed." : "NumPy isn't installed.");

        std::vector<Snippet> snippets;
        std::vector<const Trouble*> sources;
        std::set<std::string> causes;
        Index conversions = 0;
        std::vector<Trouble> troubles = troublesWith(norm);
        for (Trouble& trouble : troubles) {
            const auto follow = [&](const std::string& code, const char* variable, const Array& value) {
                snippets.push_back({code, {{variable, value}}, trouble.intended.shape()});
                sources.push_back(&trouble);
            };
            trouble.evidence.fixFor = library.toStdString();
            const Diagnosis diagnosis = diagnose(trouble.evidence);
            QVERIFY2(diagnosis.verdict == Verdict::Explained, trouble.title.c_str());
            for (const Explanation& explanation : diagnosis.explanations) {
                for (const Mistake& mistake : explanation.chain)
                    causes.insert(mistake.cause);
                const std::string& fix = explanation.fix;
                const std::size_t conversion = fix.find("onvert the result that you have");
                const Array& input = trouble.evidence.input->values;
                const Array& observed = trouble.evidence.observed.values;
                follow(explanation.code, "x", input);
                if (const std::string call = codeIn(fix.substr(0, conversion)); !call.empty())
                    follow(call, "x", input);
                if (conversion == std::string::npos)
                    continue;
                ++conversions;
                follow(codeIn(fix.substr(conversion)), "y", observed);
                if (interpreter == Interpreter::Numpy)
                    follow(explanation.convert, "y", observed);
            }
        }
        // All but `accuracy`, `truncated`, `fixed-point`, `overflow` and `wraparound`, which can't be planted.
        QCOMPARE(causes.size(), 25U);
        QVERIFY(conversions > 50);

        const std::vector<SnippetResult> results = runSnippets(interpreter, snippets);
        for (std::size_t i = 0; i < results.size(); ++i) {
            const std::string what = sources[i]->title + "\n" + snippets[i].code + "\n" + results[i].error;
            QVERIFY2(relativeError(results[i].y, sources[i]->intended) < 1e-13, what.c_str());
        }
    }

    void theSuggestedToleranceAcceptsALessAccurateResult() {
        const Transform transform = Transform::of(Kind::C2C, {256});
        std::mt19937 random(3);
        const Values input = randomInput(transform, random);
        const Values errors = noise({256}, ElementType::Complex128, random);
        const Values observed =
            dft(transform, input).mapped([&](Complex value, Index i) { return value + 3e-13 * errors.cells[i]; });
        Evidence evidence = evidenceOf(transform, input, observed);
        const Diagnosis diagnosis = diagnose(evidence);
        QCOMPARE(answerOf(diagnosis), "accuracy");

        const QString fix = QString::fromStdString(diagnosis.explanations.front().fix);
        evidence.criteria.tolerance = QRegularExpression(R"(--tolerance (\S+))").match(fix).captured(1).toDouble();
        QVERIFY(*evidence.criteria.tolerance < 3 * diagnosis.error);
        QCOMPARE(answerOf(diagnose(evidence)), "agree");
    }
};

QTEST_GUILESS_MAIN(AdviceTest)
#include "advice_test.moc"
