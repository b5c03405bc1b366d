#include "ui/export/exported_figure.h"

#include "core/experiment/assessment_text.h"
#include "ui/export/rearrange.h"
#include "ui/export/verdict_notes.h"
#include "ui/plots/compare_figure.h"
#include "ui/plots/explore_arrangement.h"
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
                                    formatPosition(shownIndices(scene.transform(), scene.view, *scene.view.cursor)))});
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

/// Some panels exist only while a switch of the view is on.
void switchOnPanels(ViewState& view) {
    for (const QString& id : view.figure.panels) {
        view.showsInput |= id.startsWith("input-");
        view.showsRatio |= id.startsWith("ratio-");
        view.showsProfiles |= id.endsWith("-profile");
        view.showsHistogram |= id == "error-histogram";
        view.showsPhase |= id == "spectrum-phase";
        view.showsRemoved |= id == "removed";
        view.overlay &= !id.startsWith("b-");
    }
}

void applyEdits(Figure& figure, const FigureEdits& edits) {
    const auto edit = [](QString& text, const std::map<QString, QString>& texts, const QString& key) {
        const auto found = texts.find(key);
        if (found != texts.end())
            text = found->second;
        text = printable(text);
        return found != texts.end();
    };
    for (Panel& panel : figure.panels) {
        panel.showsTitle |= edit(panel.title, edits.titles, panel.id);
        edit(panel.x.label, edits.labels, panel.id + ".x");
        edit(panel.y.label, edits.labels, panel.id + ".y");
        if (panel.colourBar && edit(panel.colourBar->axis.label, edits.labels, panel.id + ".colour"))
            panel.colourBar->reducedLabel.clear();
    }
    if (edits.letters)
        addLetters(figure);
    if (!edits.legend)
        figure.legend.clear();
}

} // namespace

Page pageOf(Preset preset, const FigureSettings& settings, const FigureEdits& edits) {
    const bool onePanel = edits.panels.size() == 1;
    const double verdictHeight = settings.wholeWindow ? 30 : 0;
    if (preset == Preset::OneColumn)
        return Page::ofMillimetres({85, onePanel ? 70 : 115 + 2 * verdictHeight}, 300, 7);
    const bool oneRow = edits.panels.size() == 2 || edits.panels.size() == 3;
    if (preset == Preset::TwoColumn)
        return Page::ofMillimetres({180, oneRow ? 70 : 110 + verdictHeight}, 300, 8);
    return {{1920, 1080}, 144, 14};
}

ViewState withAllPanels(ViewState view) {
    view.showsInput = view.showsRatio = view.showsProfiles = view.showsHistogram = true;
    view.showsPhase = view.showsRemoved = true;
    return view;
}

Figure exportedFigure(Scene scene, const FigureSettings& settings, const Assessment* assessment) {
    const FigureEdits& edits = scene.view.figure;
    switchOnPanels(scene.view);
    scene.view.showsInput |= settings.wholeWindow;
    if (scene.view.view == ViewId::Stages && !scene.assessment && !scene.comparison->agree)
        scene.assessment =
            std::make_shared<const Assessment>(assessment != nullptr ? *assessment : assess(*scene.comparison));
    Figure figure = figureOf(scene);
    const auto isDrawn = [&](const QString& id) { return std::ranges::count(figure.panels, id, &Panel::id) > 0; };
    // The refusal of an unknown id then lists every panel that can be had.
    if (!std::ranges::all_of(edits.panels, isDrawn)) {
        scene.view = withAllPanels(scene.view);
        figure = figureOf(scene);
    }
    if (!edits.panels.isEmpty())
        figure = figure.only(edits.panels);
    const bool upright = settings.page.pixels.height() > settings.page.pixels.width();
    if (upright)
        makeUpright(figure);
    else if (scene.view.view == ViewId::Explore && edits.panels.isEmpty())
        figure = arrangedFor(QSizeF(settings.page.pixels) / settings.page.fontPixels(), figure);
    // The other views draw the input themselves.
    if (settings.wholeWindow && scene.view.view == ViewId::Memory && scene.comparison->input)
        addInput(figure, scene, upright);
    if (settings.marksCursor && scene.view.cursor)
        markCursor(figure, scene);

    QStringList caption{figure.caption};
    if (settings.wholeWindow)
        caption += verdictLines(*scene.comparison, assessment != nullptr ? *assessment : assess(*scene.comparison));
    if (settings.caption || settings.wholeWindow)
        caption.append(printable(QString::fromStdString(captionOf(*scene.comparison))));
    caption.removeAll(QString());
    figure.caption = caption.join('\n');
    if (!figure.title.isEmpty() && edits.titles.contains(headingId))
        figure.title = printable(edits.titles.at(headingId));
    if (!settings.title.isEmpty())
        figure.title = (printable(settings.title) + '\n' + figure.title).trimmed();
    applyEdits(figure, edits);
    return figure;
}

QString printable(QString text) {
    for (QChar& letter : text)
        if (letter.category() == QChar::Other_Control || letter.isNonCharacter() || letter.isSpace())
            letter = ' ';
    return text;
}

} // namespace ffti
