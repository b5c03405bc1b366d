#include "ui/export/exported_figure.h"

#include "core/experiment/assessment_text.h"
#include "ui/export/rearrange.h"
#include "ui/export/verdict_notes.h"
#include "ui/plots/compare_figure.h"
#include "ui/plots/field_panel.h"

namespace ffti {
namespace {

void markCursor(Figure& figure, const Scene& scene) {
    bool marked = false;
    for (Panel& panel : figure.panels)
        if (const auto area = panel.areaOf && panel.content ? panel.areaOf(*scene.view.cursor) : std::nullopt) {
            addRegions(panel, {Glyph::Outline, scene.theme.cursor, {*area}});
            marked = true;
        }
    if (marked)
        figure.legend.push_back(
            {Glyph::Outline, scene.theme.cursor,
             QString::fromStdString((scene.view.cursor->domain == Domain::Spectrum ? "bin " : "sample ") +
                                    formatPosition(scene.view.cursor->position))});
}

void addInput(Figure& figure, const Scene& scene, bool upright) {
    Panel input = inputFigure(scene).panels.front();
    input.showsTitle = true;
    prependPanel(figure, std::move(input), upright);
}

QStringList verdictLines(const Comparison& comparison, const Assessment& assessment) {
    QStringList lines;
    for (const VerdictNote& note : verdictNotes(comparison, assessment))
        if (!note.secondary)
            lines.append(printable(note.label + ": " + note.text));
    return lines;
}

} // namespace

Page pageOf(Preset preset, const FigureSettings& settings) {
    const bool onePanel = !settings.panel.isEmpty();
    const double verdictHeight = settings.wholeWindow ? 30 : 0;
    if (preset == Preset::OneColumn)
        return Page::ofMillimetres({85, onePanel ? 70 : 115 + 2 * verdictHeight}, 300, 7);
    if (preset == Preset::TwoColumn)
        return Page::ofMillimetres({180, 110 + verdictHeight}, 300, 8);
    return {{1920, 1080}, 144, 14};
}

Figure exportedFigure(Scene scene, const FigureSettings& settings, const Assessment* assessment) {
    scene.view.showsInput = scene.view.showsInput || settings.wholeWindow || settings.panel.startsWith("input");
    scene.view.showsRatio = scene.view.showsRatio || settings.panel.startsWith("ratio");
    Figure figure = figureOf(scene);
    const bool upright = settings.page.pixels.height() > settings.page.pixels.width();
    if (upright)
        makeUpright(figure);
    // The other views draw the input themselves.
    if (settings.wholeWindow && scene.view.view == ViewId::Memory && scene.comparison->input)
        addInput(figure, scene, upright);
    if (settings.marksCursor && scene.view.cursor)
        markCursor(figure, scene);
    if (!settings.panel.isEmpty())
        figure = panelAlone(figure, settings.panel, {settings.page.pixels / 2, settings.page.fontPixels()});

    QStringList caption{figure.caption};
    if (settings.wholeWindow)
        caption += verdictLines(*scene.comparison, assessment != nullptr ? *assessment : assess(*scene.comparison));
    if (settings.caption || settings.wholeWindow)
        caption.append(printable(QString::fromStdString(captionOf(*scene.comparison))));
    caption.removeAll(QString());
    figure.caption = caption.join('\n');
    if (!settings.title.isEmpty())
        figure.title = printable(settings.title);
    for (Panel& panel : figure.panels)
        panel.title = printable(panel.title);
    return figure;
}

QString printable(QString text) {
    for (QChar& letter : text)
        if (letter.category() == QChar::Other_Control || letter.isNonCharacter() || letter.isSpace())
            letter = ' ';
    return text;
}

} // namespace ffti
