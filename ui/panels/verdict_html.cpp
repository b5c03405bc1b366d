#include "ui/panels/verdict_html.h"

#include "core/experiment/assessment_text.h"
#include "core/support/text.h"
#include "ui/session/verdict_words.h"

#include <QRegularExpression>

namespace ffti {
namespace {

enum class Tone { Good, Notice, Bad };

QString escaped(const std::string& text) {
    return QString::fromStdString(text).toHtmlEscaped();
}

QString lead(const QString& words, Tone tone, bool dark) {
    constexpr std::array onLight{"#00744f", "#a35200", "#c01812"};
    constexpr std::array onDark{"#4fd6a8", "#ffb454", "#ff7b72"};
    return QString("<b style='color:%1'>%2</b> ")
        .arg((dark ? onDark : onLight).at(static_cast<std::size_t>(tone)), words);
}

QString paragraph(const QString& html) {
    return "<p style='margin:0 0 3px 0'>" + html + "</p>";
}

/// Text between backticks is code.
QString labelled(const char* label, const std::string& text) {
    static const QRegularExpression code("`([^`]+)`");
    const QString marked = "<code style='font-family:monospace; background-color:rgba(128,128,128,0.2)'>\\1</code>";
    return paragraph(QString("<b>%1:</b> ").arg(label) + escaped(text).replace(code, marked));
}

bool warns(const Diagnosis& diagnosis, std::string_view id) {
    return std::ranges::count(diagnosis.warnings, id, &Warning::id) > 0;
}

QString agreementHtml(const Comparison& comparison, const Diagnosis& diagnosis, bool dark) {
    const Experiment& experiment = comparison.experiment;
    const QString headline = escaped(headlineOf(comparison, diagnosis));
    if (warns(diagnosis, "unused"))
        return paragraph(lead("Not your result.", Tone::Notice, dark) + headline);
    if (warns(diagnosis, "partial"))
        return paragraph(lead("Only a part was compared.", Tone::Notice, dark) + headline);
    if (!experiment.a.undone.empty() || !experiment.b.undone.empty())
        return paragraph(lead("✓ With the mistake undone:", Tone::Good, dark) + headline);
    // A tick would seem to be about the user's data.
    const bool hasOwnInput = experiment.signal && std::holds_alternative<Dataset>(experiment.signal->source);
    if (hasOwnInput && !comparesOwnResult(experiment))
        return paragraph(headline);
    return paragraph(lead("✓", Tone::Good, dark) + headline);
}

QString explanationHtml(const Explanation& explanation, const Assessment& assessment, bool dark) {
    return paragraph(lead("Explained: " + escaped(causesOf(explanation)) + ".", Tone::Notice, dark) +
                     escaped(explanation.summary)) +
           labelled("Proof", explanation.proof + " " + assessment.blame) + labelled("Fix", explanation.fix);
}

QString unexplainedHtml(const Assessment& assessment, bool dark) {
    const Diagnosis& diagnosis = assessment.diagnosis;
    return paragraph(lead("Unexplained.", Tone::Bad, dark) + escaped(diagnosis.headline + " " + assessment.blame));
}

} // namespace

QString verdictHtml(const Comparison& comparison, const Assessment* assessment, const Explanation* chosen, bool dark) {
    if (assessment == nullptr)
        return paragraph(escaped(
            fmt::format("A and B differ by {}; the tolerance is {}. {}", formatError(comparison.norms.relativeL2),
                        formatError(comparison.tolerance), comparison.agree ? "Checking…" : "Looking for the cause…")));
    const Diagnosis& diagnosis = assessment->diagnosis;
    QString html;
    if (chosen != nullptr)
        html = explanationHtml(*chosen, *assessment, dark);
    else if (diagnosis.verdict == Verdict::Agree)
        html = agreementHtml(comparison, diagnosis, dark);
    else
        html = unexplainedHtml(*assessment, dark);
    for (const std::string& measurement : measurementsOf(diagnosis))
        html += labelled("Measured", measurement);
    if (diagnosis.nearest)
        html += labelled("Nearest, and not proved", describeNearest(*diagnosis.nearest));
    if (diagnosis.probe)
        html += labelled(probeLabel(diagnosis), diagnosis.probe->advice);
    for (const Warning& warning : diagnosis.warnings)
        if (diagnosis.headline.find(warning.message) == std::string::npos)
            html += paragraph(lead(warning.id == "guess" ? "Note:" : "Warning:", Tone::Notice, dark) +
                              escaped(warning.message));
    return html;
}

QString failureHtml(const QString& message, bool dark) {
    return paragraph(lead("Can't compute this:", Tone::Bad, dark) + message.toHtmlEscaped()) +
           paragraph("The faded plots are those of the last settings that worked. Undo (Ctrl+Z) goes back.");
}

} // namespace ffti
