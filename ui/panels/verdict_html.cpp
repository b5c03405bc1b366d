#include "ui/panels/verdict_html.h"

#include "core/experiment/assessment_text.h"
#include "core/support/text.h"

#include <QStringList>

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

} // namespace

QString verdictHtml(const Comparison& comparison, const Assessment* assessment, const Explanation* chosen, bool dark) {
    if (assessment == nullptr)
        return paragraph(escaped(
            fmt::format("A and B differ by {}; the tolerance is {}. {}", formatError(comparison.norms.relativeL2),
                        formatError(comparison.tolerance), comparison.agree ? "Checking…" : "Looking for the cause…")));
    const Diagnosis& diagnosis = assessment->diagnosis;
    QString html;
    if (chosen != nullptr) {
        html = paragraph(lead("Explained: " + escaped(causesOf(*chosen)) + ".", Tone::Notice, dark) +
                         escaped(chosen->summary)) +
               paragraph("<b>Proof:</b> " +
                         escaped(fmt::format("allowing for it takes the error from {} to {}; the tolerance is {}. {}",
                                             formatError(diagnosis.error), formatError(chosen->error),
                                             formatError(diagnosis.tolerance), assessment->blame))) +
               paragraph("<b>Fix:</b> " + escaped(chosen->fix));
    } else if (diagnosis.verdict == Verdict::Agree) {
        const bool corrected = !comparison.experiment.a.undone.empty() || !comparison.experiment.b.undone.empty();
        html = paragraph(lead(corrected ? "✓ With the mistake undone:" : "✓", Tone::Good, dark) +
                         escaped(diagnosis.headline));
    } else {
        html = paragraph(lead("Unexplained.", Tone::Bad, dark) + escaped(diagnosis.headline + " " + assessment->blame));
        if (!diagnosis.errorSite.label.empty() &&
            diagnosis.headline.find(diagnosis.errorSite.label) == std::string::npos)
            html += paragraph("<b>Where:</b> " + escaped(diagnosis.errorSite.label));
        QStringList ruledOut;
        for (const std::string& cause : diagnosis.ruledOut)
            ruledOut.append(escaped(cause));
        if (!ruledOut.isEmpty())
            html += paragraph("<b>Ruled out:</b> " + ruledOut.join("; "));
    }
    if (diagnosis.probe)
        html += paragraph("<b>A tie:</b> " + escaped(diagnosis.probe->advice));
    for (const Warning& warning : diagnosis.warnings)
        html += paragraph(lead("Warning:", Tone::Notice, dark) + escaped(warning.message));
    return html;
}

QString failureHtml(const QString& message, bool dark) {
    return paragraph(lead("Can't compute this:", Tone::Bad, dark) + message.toHtmlEscaped()) +
           paragraph("The faded plots are those of the last settings that worked. Undo (Ctrl+Z) goes back.");
}

} // namespace ffti
