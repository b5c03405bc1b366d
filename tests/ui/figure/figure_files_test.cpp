#include "tests/support/program.h"
#include "tests/ui/driver/text_recorder.h"
#include "tests/ui/driver/window_driver.h"
#include "ui/export/exported_figure.h"

#include <QPainter>
#include <QStandardPaths>
#include <QSvgRenderer>
#include <QTest>
#include <QXmlStreamReader>

using namespace ffti;
using namespace ffti::test;

namespace {

const QString hostile = R"(<b>x</b> & "y" ]]> </text><script> %1 \ ()";
const Page page{{1200, 750}, 150, 8};

Scene sceneOf(std::string_view signal, Kind kind, const Shape& shape, const ViewState& view = {}) {
    return {evaluate(generated(signal, kind, shape)), view};
}

Scene withPanels(Scene scene, const QStringList& ids) {
    scene.view.figure.panels = ids;
    return scene;
}

/// A figure as it was painted.
struct Painted {
    Figure figure;
    QSize size;
    std::vector<PanelPlace> panels;
    std::vector<TextRecorder::Text> texts;
    double em;
};

Painted layoutOf(const Figure& figure, const Page& on) {
    const PageDrawing drawing(figure, on, Theme::of(false));
    TextRecorder recorder(on.pixels);
    drawing.paint(recorder);
    return {drawing.figure(), on.pixels, drawing.places(), recorder.texts(), drawing.fontPixels()};
}

/// As a viewer shows it at `zoom` times its own resolution.
QImage pixelsOf(const QByteArray& bytes, FigureFormat format, int zoom) {
    if (format == FigureFormat::Png)
        return QImage::fromData(bytes).scaled(page.pixels * zoom);
    if (format == FigureFormat::Pdf)
        return QImage::fromData(outputOf("pdftoppm", {"-r", QString::number(page.dpi * zoom), "-"}, bytes));
    QImage image(page.pixels * zoom, QImage::Format_RGB32);
    image.fill(Qt::green);
    QPainter painter(&image);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    QSvgRenderer(bytes).render(&painter);
    return image;
}

/// Empty unless it is well-formed.
QStringList svgTexts(const QByteArray& svg) {
    QStringList texts;
    QXmlStreamReader reader(svg);
    while (!reader.atEnd())
        if (reader.readNext() == QXmlStreamReader::StartElement && reader.name() == u"text")
            texts.append(reader.readElementText());
    return reader.hasError() ? QStringList() : texts;
}

/// The first text that is off the page, or on other text, a frame or a bar. Text within a frame is a cell's number.
QString firstCollision(const Painted& layout) {
    std::vector<QRectF> taken;
    for (const PanelPlace& panel : layout.panels)
        taken.insert(taken.end(), {panel.frame, panel.colourBar});
    for (const auto& text : layout.texts) {
        const QRectF ink = text.box.adjusted(0.5, 0.5, -0.5, -0.5);
        const auto holdsIt = [&](const PanelPlace& panel) { return QRectF(panel.frame).contains(ink); };
        if (ink.isEmpty() || std::ranges::any_of(layout.panels, holdsIt))
            continue;
        if (!QRectF({}, layout.size).contains(ink) ||
            std::ranges::any_of(taken, [&](const QRectF& other) { return other.intersects(ink); }))
            return text.text;
        taken.push_back(ink);
    }
    return {};
}

/// The first title, label or legend entry that isn't set whole.
QString firstMissing(const Painted& layout) {
    const Figure& figure = layout.figure;
    QString set;
    for (const auto& text : layout.texts)
        set += text.text;
    QStringList wanted{figure.title, figure.caption};
    for (const LegendEntry& entry : figure.legend)
        wanted.append(entry.text);
    const auto letters = [](const QString& text) { return text.simplified().remove(' '); };
    set = letters(set);
    const auto isSet = [&](const QString& text) { return set.contains(letters(text)); };
    for (const Panel& panel : figure.panels) {
        wanted += {panel.showsTitle ? panel.title : "", panel.x.labelled ? panel.x.label : "",
                   panel.y.labelled ? panel.y.label : ""};
        if (!panel.colourBar || !panel.showsColourBar)
            continue;
        const ColourBar& bar = *panel.colourBar;
        if (bar.reducedLabel.isEmpty() || !isSet(bar.reducedLabel))
            wanted.append(bar.axis.label);
    }
    const auto missing = std::ranges::find_if_not(wanted, isSet);
    return missing == wanted.end() ? QString() : *missing;
}

void addFormatRows() {
    QTest::addColumn<FigureFormat>("format");
    for (const auto& entry : namesOf(FigureFormat{}))
        QTest::newRow(nameOf(entry.value).c_str()) << entry.value;
}

} // namespace

#define NEEDS_POPPLER(condition)                                                                                       \
    if ((condition) && QStandardPaths::findExecutable("pdftoppm").isEmpty())                                           \
    QSKIP("poppler-utils is not installed")

class FigureFilesTest : public QObject {
    Q_OBJECT

private slots:
    void pngHoldsExactlyWhatWasDrawn() {
        const Scene scene = sceneOf("random", Kind::R2C, {600, 600});
        for (const QSize size : {QSize(801, 513), QSize(640, 128), QSize(101, 100)}) {
            const Page odd{size, 254, 4};
            const Figure figure = figureOf(scene);
            const QImage read = QImage::fromData(encodeFigure(figure, odd, scene.theme, FigureFormat::Png));
            QCOMPARE(read, PageDrawing(figure, odd, scene.theme).image());
            QCOMPARE(read.dotsPerMeterX(), 10'000);
        }
    }

    void cellsAreCrispAndExact_data() { addFormatRows(); }
    /// A complex exponential lights one bin of 6x8, at (2, 5).
    void cellsAreCrispAndExact() {
        QFETCH(FigureFormat, format);
        NEEDS_POPPLER(format == FigureFormat::Pdf);
        const Scene scene = sceneOf("exponential:k=2,5", Kind::C2C, {6, 8}, {.decibels = false});
        const Figure figure = exportedFigure(withPanels(scene, {"a-magnitude"}), {.page = page});
        constexpr int zoom = 2;
        const QImage image = pixelsOf(encodeFigure(figure, page, scene.theme, format), format, zoom);
        QCOMPARE(image.size(), page.pixels * zoom);
        QCOMPARE(image.pixelColor(2, 2), QColor(Qt::white));

        const QRectF plot = layoutOf(figure, page).panels[0].plot;
        const ColourTable& colours = coloursOf(ColourMap::Magnitude);
        // Two pixels inside each corner of each cell: blur or JPEG's ringing would reach further.
        for (int cell = 0; cell < 48; ++cell)
            for (const QPoint corner : {QPoint(0, 0), QPoint(1, 1), QPoint(0, 1), QPoint(1, 0)}) {
                const QPoint line = QPoint(cell % 8, cell / 8) + corner;
                const QPointF at = plot.topLeft() + QPointF(plot.width() * line.x() / 8, plot.height() * line.y() / 6) +
                                   QPointF(2, 2) - 4 * corner;
                QCOMPARE(image.pixel((at * zoom).toPoint()), cell == 2 * 8 + 5 ? colours.back() : colours.front());
            }
    }

    void everyTextLeavesInkWhereItWasPlaced_data() { addFormatRows(); }
    void everyTextLeavesInkWhereItWasPlaced() {
        QFETCH(FigureFormat, format);
        NEEDS_POPPLER(format == FigureFormat::Pdf);
        Scene scene = sceneOf("random", Kind::R2C, {40, 40});
        scene.theme = Theme::of(true);
        const Figure figure = exportedFigure(scene, {.page = page, .title = hostile, .caption = true});
        const QByteArray bytes = encodeFigure(figure, page, scene.theme, format);
        const QImage image = pixelsOf(bytes, format, 1);
        QCOMPARE(image.pixelColor(1, 1), scene.theme.background);
        const auto isBlank = [&](const QRect& area) {
            QImage blank = image.copy(area);
            blank.fill(scene.theme.background);
            return blank == image.copy(area);
        };
        for (const auto& text : layoutOf(figure, page).texts)
            QVERIFY2(!isBlank(text.box.toAlignedRect()), qPrintable(text.text));
        // Text that a viewer sets wider than it was measured would run into the margin.
        QVERIFY(isBlank({page.pixels.width() - 3, 0, 2, page.pixels.height() - 1}));
        QCOMPARE(pixelsOf(encodeFigure(figure, page, scene.theme, format), format, 1), image);
    }

    void svgHasTextAsTextAndItsPhysicalSize() {
        const Page column = Page::ofMillimetres({127, 63.5}, 200, 6);
        const Scene scene = sceneOf("cosine:k=3", Kind::R2C, {64});
        const Figure figure = exportedFigure(scene, {.page = column, .title = hostile + "\x01"});
        const QByteArray svg = encodeFigure(figure, column, scene.theme, FigureFormat::Svg);
        QVERIFY(svg.contains(R"(width="127mm" height="63.5mm")"));
        QVERIFY2(!svg.contains("<image"), "lines are vectors");
        for (const QString& text : {hostile, QString("k (bin)"), QString("Hermitian edges (DC, Nyquist)")})
            QVERIFY2(svgTexts(svg).contains(text), qPrintable(text));
    }

    void pdfHasTextAsTextAndItsPhysicalSize() {
        NEEDS_POPPLER(true);
        const Page column = Page::ofMillimetres({127, 63.5}, 200, 6);
        const auto pdfOf = [&](const Shape& shape) {
            const Scene scene = sceneOf("random", Kind::R2C, shape);
            return encodeFigure(exportedFigure(scene, {.page = column, .title = hostile}), column, scene.theme,
                                FigureFormat::Pdf);
        };
        const QByteArray lines = pdfOf({64});
        QVERIFY(outputOf("pdfinfo", {"-"}, lines).contains("360 x 180 pts"));
        const QString text = QString::fromUtf8(outputOf("pdftotext", {"-", "-"}, lines)).simplified();
        for (const QString& part : {hostile, QString("k (bin)"), QString("Hermitian edges (DC, Nyquist)")})
            QVERIFY2(text.contains(part), qPrintable(text));
        QVERIFY2(!lines.contains("/Subtype /Image"), "lines are vectors");
        const QByteArray heatmaps = pdfOf({64, 64});
        QVERIFY(heatmaps.contains("/Subtype /Image"));
        QVERIFY2(!heatmaps.contains("DCTDecode"), "no JPEG");
    }

    void nothingOverlapsOrIsCutOff_data() {
        QTest::addColumn<Kind>("kind");
        QTest::addColumn<Shape>("shape");
        QTest::addColumn<ViewId>("view");
        for (const auto& kind : namesOf(Kind{}))
            for (const Shape& shape : {Shape{9}, Shape{3000}, Shape{5, 5}, Shape{48, 200}, Shape{6, 7, 8}})
                for (const ViewId view : {ViewId::Compare, ViewId::Symmetry, ViewId::Memory})
                    QTest::newRow(fmt::format("{} {} {}", kind.name, formatShape(shape), nameOf(view)).c_str())
                        << kind.value << shape << view;
    }
    void nothingOverlapsOrIsCutOff() {
        QFETCH(Kind, kind);
        QFETCH(Shape, shape);
        QFETCH(ViewId, view);
        Scene scene = sceneOf("random", kind, shape, {.view = view});
        const Assessment assessment = assess(*scene.comparison);
        std::vector<std::pair<FigureSettings, QStringList>> choices{
            {}, {{.title = "Two spectra of uniform noise", .caption = true}, {}}, {{.wholeWindow = true}, {}}};
        QStringList ids;
        for (const Panel& panel : figureOf(scene).panels) {
            choices.push_back({{}, {panel.id}});
            ids.append(panel.id);
        }
        choices.push_back({{}, ids.mid(0, 3)});
        for (const auto& preset : namesOf(Preset{}))
            for (auto [settings, panels] : choices) {
                scene.view.figure = {.panels = panels, .letters = panels.size() > 1};
                settings.page = pageOf(preset.value, settings, scene.view.figure);
                scene.view.sampleRate = settings.caption ? 44100 : 0;
                const Figure figure = exportedFigure(scene, settings, &assessment);
                const Painted layout = layoutOf(figure, settings.page);
                const QString where = QString("%1, %2%3%4: ")
                                          .arg(nameOf(preset.value).c_str(), panels.join(','), settings.title,
                                               settings.wholeWindow ? "whole window" : "");
                QCOMPARE(where + firstCollision(layout), where);
                QCOMPARE(where + firstMissing(layout), where);
                const double points = layout.em * 72 / settings.page.dpi;
                QVERIFY2(points >= 5, qPrintable(where + QString::number(points)));
            }
    }

    void aCrampedPageStillHasNoOverlap() {
        const Scene scene = sceneOf("random", Kind::C2R, {32, 32});
        for (const QSize size : {QSize(100, 100), QSize(300, 2000), QSize(2000, 200), QSize(1004, 709)}) {
            const FigureSettings settings{.page = {size}, .title = QString("long ").repeated(2000), .caption = true};
            QCOMPARE(firstCollision(layoutOf(exportedFigure(scene, settings), settings.page)), QString());
        }
    }

    void aLongFileNameIsShortenedAndShrinksNothing() {
        Figure figure = figureOf(sceneOf("random", Kind::R2C, {32, 32}));
        figure.panels[1].title = "B: " + QString("folder/").repeated(40) + "result.npy";
        const Painted layout = layoutOf(figure, {});
        QCOMPARE(layout.em, std::round(Page().fontPixels()));
        QCOMPARE(firstCollision(layout), QString());
        QVERIFY(std::ranges::any_of(layout.texts, [](const auto& text) { return text.text.endsWith("result.npy"); }));
    }

    void aLegendAndACaptionListOnlyWhatIsDrawn_data() {
        QTest::addColumn<Shape>("shape");
        QTest::addColumn<ViewId>("view");
        QTest::addColumn<QString>("listed");
        QTest::newRow("a-magnitude") << Shape{16, 16} << ViewId::Compare << "Hermitian edges";
        QTest::newRow("a-phase") << Shape{16, 16} << ViewId::Compare << "Hermitian edges; too weak";
        QTest::newRow("difference-magnitude") << Shape{16, 16} << ViewId::Compare << "Hermitian edges; tolerance";
        QTest::newRow("spectrum-magnitude") << Shape{16} << ViewId::Symmetry << "implied, not; to the; DC, Nyquist";
        QTest::newRow("wave") << Shape{16} << ViewId::Symmetry << "cosine; sine";
    }
    void aLegendAndACaptionListOnlyWhatIsDrawn() {
        QFETCH(Shape, shape);
        QFETCH(ViewId, view);
        const Scene scene =
            withPanels(sceneOf("cosine:k=3", Kind::R2C, shape, {.view = view}), {QTest::currentDataTag()});
        const Figure drawn = layoutOf(exportedFigure(scene, {}), page).figure;
        QStringList texts;
        for (const LegendEntry& entry : drawn.legend)
            texts.append(entry.text.section(' ', 0, 1));
        QTEST(texts.join("; "), "listed");
        QCOMPARE(drawn.caption, "");
    }

    void cellNumbersAreInAllPanelsOrInNone() {
        QSet<int> outcomes;
        for (Index side = 2; side < 24; side += 3) {
            const Painted layout = layoutOf(figureOf(sceneOf("random", Kind::C2C, {side, side})), page);
            const auto hasNumbers = [&](const PanelPlace& panel) {
                return std::ranges::any_of(layout.texts,
                                           [&](const auto& text) { return QRectF(panel.plot).contains(text.box); });
            };
            outcomes.insert(static_cast<int>(std::ranges::count_if(layout.panels, hasNumbers)));
        }
        QCOMPARE(outcomes, (QSet<int>{0, 6}));
    }

    void ticksAreRound_data() {
        QTest::addColumn<Axis>("axis");
        QTest::addColumn<QString>("texts");
        using enum Axis::Ticks;
        QTest::newRow("tenths") << Axis{.range = {-0.3, 0.3}} << "−0.2 0 0.2";
        QTest::newRow("bins") << Axis{.range = {-0.5, 2.5}, .ticks = Whole} << "0 1 2";
        QTest::newRow("one bin") << Axis{.range = {-0.5, 0.5}, .ticks = Whole} << "0";
        QTest::newRow("hertz") << Axis{.range = {-0.5, 32.5}, .ticks = Whole, .unit = 125} << "0 1000 2000 3000 4000";
        QTest::newRow("tiny") << Axis{.range = {0, 3e-30}} << "0 1e−30 2e−30 3e−30";
        QTest::newRow("huge") << Axis{.range = {-1e308, 1e308}} << "−1e308 −5e307 0 5e307 1e308";
        QTest::newRow("decades") << Axis{.range = {1e-9, 1e-6}, .ticks = PowersOfTen} << "1e−9 1e−8 1e−7 1e−6";
        QTest::newRow("under a decade") << Axis{.range = {0.85, 1.15}, .ticks = PowersOfTen} << "0.9 1 1.1";
    }
    void ticksAreRound() {
        QFETCH(Axis, axis);
        QStringList texts;
        // High enough for five ticks.
        const Figure figure{.panels = {{.x = {.ticks = Axis::Ticks::None}, .y = axis}}};
        for (const auto& text : layoutOf(figure, {{300, 150}}).texts)
            texts.append(text.text);
        QTEST(texts.join(' '), "texts");
    }
};

QTEST_MAIN(FigureFilesTest)
#include "figure_files_test.moc"
