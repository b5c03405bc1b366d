#include "ui/figure/qcp/page_layout.h"

#include "ui/figure/text.h"

#include <span>

namespace ffti {
namespace {

/// Width over height.
double aspectOf(const Panel& panel) {
    return panel.x.range.span() / panel.y.range.span();
}

QSize plotSizeIn(QSize cell, const Panel& panel) {
    if (!panel.squareCells)
        return cell;
    return QSizeF(aspectOf(panel), 1).scaled(cell, Qt::KeepAspectRatio).toSize().expandedTo({1, 1});
}

/// Where all cells are square, wider plots get wider columns.
std::vector<double> columnWeightsOf(const Figure& figure) {
    if (!figure.columnWeights.empty() || !std::ranges::all_of(figure.panels, &Panel::squareCells))
        return figure.columnWeights;
    std::vector<double> weights(figure.gridSize().width(), 0.1);
    for (const Panel& panel : figure.panels)
        for (double& weight : std::span(weights).subspan(panel.column, panel.columnSpan))
            weight = std::max(weight, aspectOf(panel) / panel.columnSpan);
    // Relative to the narrowest, and within bounds, so that no column is left without room for its labels.
    const double narrowest = std::ranges::min(weights);
    for (double& weight : weights)
        weight = std::min(weight / narrowest, 2.0);
    // A plot that has its column to itself takes its width from the many beside it.
    for (const Panel& panel : figure.panels)
        if (panel.rowSpan > 1 && panel.columnSpan == 1)
            weights[panel.column] = std::min(weights[panel.column], 1.2);
    return weights;
}

int heightOf(const QCPTextElement& element) {
    return element.text().isEmpty() ? 0 : QFontMetrics(element.font()).size(0, element.text()).height();
}

int outerSizeOf(const auto& tracks) {
    int total = 0;
    for (const auto& track : tracks)
        total += track.outerSize();
    return total;
}

/// Equal weights get exactly equal sizes, so that panels can share one reduction.
void distribute(auto& tracks, int length) {
    const int free = length - outerSizeOf(tracks);
    double weights = 0;
    for (const auto& track : tracks)
        weights += track.weight;
    for (auto& track : tracks)
        track.size = std::max(1, static_cast<int>(free * track.weight / weights));
}

void lineUp(auto& tracks, int start) {
    for (auto& track : tracks) {
        track.start = start + track.before;
        start += track.outerSize();
    }
}

} // namespace

PageLayout::PageLayout(QCustomPlot& plot, const ChartStyle& style)
    : style_(style), heading_(new QCPTextElement(&plot)), caption_(new QCPTextElement(&plot)), legend_(new FlowLegend) {
    plot.plotLayout()->clear();
    plot.plotLayout()->addElement(0, 0, this);
    for (QCPLayoutElement* element : std::initializer_list<QCPLayoutElement*>{heading_, caption_, legend_}) {
        add(element);
        element->setMargins({});
    }
    legend_->setLayer("legend");
}

PageLayout::~PageLayout() {
    clear();
}

void PageLayout::add(QCPLayoutElement* element) {
    elements_.append(element);
    adoptElement(element);
}

QCPLayoutElement* PageLayout::takeAt(int index) {
    QCPLayoutElement* element = elements_.takeAt(index);
    releaseElement(element);
    return element;
}

bool PageLayout::take(QCPLayoutElement* element) {
    const auto index = static_cast<int>(elements_.indexOf(element));
    return index >= 0 && takeAt(index) != nullptr;
}

void PageLayout::setFigure(const Figure& figure) {
    figure_ = figure;
    for (; panels_.size() > figure.panels.size(); panels_.pop_back()) {
        panels_.back()->clearContent();
        for (QCPLayoutElement* element : panels_.back()->elements())
            remove(element);
    }
    while (panels_.size() < figure.panels.size())
        for (QCPLayoutElement* element :
             panels_.emplace_back(std::make_unique<PanelPlot>(*parentPlot(), style_))->elements())
            add(element);
    for (std::size_t i = 0; i < panels_.size(); ++i)
        panels_[i]->setPanel(figure.panels[i]);
}

bool PageLayout::setParagraph(QCPTextElement& element, const QString& text, const QFont& font, QSize page,
                              double share) {
    const int mostLines = std::max(1, static_cast<int>(share * page.height() / QFontMetricsF(font).height()));
    const WrappedText wrapped = wrapText(text, font, page.width() - 1.5 * style_.em(), mostLines);
    element.setText(wrapped.text);
    element.setFont(font);
    element.setTextColor(style_.theme.text);
    return !wrapped.isShortened;
}

bool PageLayout::fit(QSize page) {
    const bool hasAllText = style_.text == ChartStyle::Text::All;
    QFont large = style_.bold();
    large.setPixelSize(style_.ems(1.2));
    bool fits = setParagraph(*heading_, figure_.title, large, page, 0.2);
    fits &= setParagraph(*caption_, figure_.caption, style_.font, page, panels_.empty() ? 1 : 0.45);
    // Past that, smaller panels make no more room for them.
    fits |= !hasAllText;
    heading_->setTextFlags(Qt::AlignCenter | Qt::TextDontClip);
    caption_->setTextFlags(panels_.empty() ? Qt::AlignCenter : Qt::AlignLeft | Qt::TextDontClip);
    legend_->setEntries(hasAllText ? figure_.legend : std::vector<LegendEntry>(), style_, page.width() - style_.ems(1));

    // Ticks and titles depend on the plots' sizes, and those on the room that ticks and titles take.
    const QSize grid = figure_.gridSize();
    for (const auto& panel : panels_) {
        const int width = page.width() * panel->panel().columnSpan / grid.width();
        panel->fitText({width * 2 / 3, page.height() * panel->panel().rowSpan / grid.height() * 2 / 3}, width);
    }
    constexpr int mostRounds = 3;
    bool textFits = true;
    for (int round = 0; round < mostRounds; ++round) {
        arrange(page);
        bool hasMoved = false;
        textFits = true;
        for (std::size_t i = 0; i < panels_.size(); ++i) {
            const QMargins before = panels_[i]->margins();
            textFits &= panels_[i]->fitText(panels_[i]->place().plot.size(), titleRooms_[i]);
            hasMoved |= panels_[i]->margins() != before;
        }
        if (!hasMoved)
            break;
    }
    arrange(page);

    for (const auto& panel : panels_) {
        const QSize cell = cellOf(panel->panel()).size();
        const QSize plot = panel->place().plot.size();
        // A plot of square cells may be narrow by its shape, and is judged by its longer side.
        const bool isSquare = panel->panel().squareCells;
        const int width = isSquare ? std::max(plot.width(), plot.height()) : cell.width();
        const int height = isSquare ? width : cell.height();
        fits &= width >= 4 * style_.em() * std::min(1.0, columns_[panel->panel().column].weight);
        fits &= height >= 4 * style_.em() * std::min(1.0, rows_[panel->panel().row].weight);
    }
    return fits && textFits;
}

void PageLayout::shareOut(QSize room) {
    const auto tracksOf = [](int count, const std::vector<double>& weights) {
        Tracks tracks(count);
        for (std::size_t i = 0; i < std::min(tracks.size(), weights.size()); ++i)
            tracks[i].weight = weights[i];
        return tracks;
    };
    rows_ = tracksOf(figure_.gridSize().height(), figure_.rowWeights);
    columns_ = tracksOf(figure_.gridSize().width(), columnWeightsOf(figure_));
    const auto widen = [](int& side, int needed) { side = std::max(side, needed); };
    for (const auto& plot : panels_) {
        const Panel& panel = plot->panel();
        const QMargins margins = plot->margins();
        widen(rows_[panel.row].before, margins.top());
        widen(rows_[panel.row + panel.rowSpan - 1].after, margins.bottom());
        widen(columns_[panel.column].before, margins.left());
        widen(columns_[panel.column + panel.columnSpan - 1].after, margins.right());
    }
    distribute(rows_, room.height());
    distribute(columns_, room.width());
    lineUp(rows_, 0);
    lineUp(columns_, 0);
    titleRooms_.clear();
    for (const Panel& panel : figure_.panels)
        titleRooms_.push_back(outerSizeOf(std::span(columns_).subspan(panel.column, panel.columnSpan)) -
                              style_.ems(0.5));
}

void PageLayout::closeUpAroundSquareCells(QSize room) {
    std::vector<int> widths(columns_.size());
    std::vector<int> heights(rows_.size());
    std::vector<int> titles(columns_.size());
    for (std::size_t i = 0; i < panels_.size(); ++i) {
        const Panel& panel = figure_.panels[i];
        const QSize size = plotSizeIn(cellOf(panel).size(), panel);
        for (int column = panel.column; column < panel.column + panel.columnSpan; ++column)
            widths[column] = std::max(widths[column], std::min(size.width(), columns_[column].size));
        for (int row = panel.row; row < panel.row + panel.rowSpan; ++row)
            heights[row] = std::max(heights[row], panel.squareCells ? size.height() / panel.rowSpan : rows_[row].size);
        if (panel.columnSpan == 1)
            titles[panel.column] = std::max(titles[panel.column], panels_[i]->titleWidth() + style_.ems(0.5));
    }
    for (std::size_t row = 0; row < rows_.size(); ++row)
        rows_[row].size = std::clamp(heights[row], 1, rows_[row].size);
    const auto widen = [](Track& column, int extra) {
        column.before += extra / 2;
        column.after += extra - extra / 2;
    };
    for (std::size_t i = 0; i < columns_.size(); ++i) {
        columns_[i].size = std::max(widths[i], 1);
        widen(columns_[i], std::max(0, titles[i] - columns_[i].outerSize()));
    }
    const int spare = (room.width() - outerSizeOf(columns_)) / static_cast<int>(columns_.size());
    for (Track& column : columns_)
        widen(column, std::clamp(spare, 0, style_.ems(1.5)));
}

QRect PageLayout::cellOf(const Panel& panel) const {
    const Track& right = columns_[panel.column + panel.columnSpan - 1];
    const Track& bottom = rows_[panel.row + panel.rowSpan - 1];
    return {QPoint(columns_[panel.column].start, rows_[panel.row].start),
            QPoint(right.start + right.size - 1, bottom.start + bottom.size - 1)};
}

void PageLayout::arrange(QSize page) {
    const int edge = style_.ems(0.4);
    const QRect inner = QRect({}, page).adjusted(edge, edge, -edge, -edge);
    if (panels_.empty())
        return caption_->setOuterRect(inner);
    const auto withGap = [this](int height) { return height > 0 ? height + style_.ems(0.3) : 0; };
    const int above = withGap(heightOf(*heading_));
    const int legendRoom = withGap(legend_->extent().height());
    const QSize room(inner.width(), inner.height() - above - legendRoom - withGap(heightOf(*caption_)));
    shareOut(room);
    closeUpAroundSquareCells(room);

    const int top = inner.top() + std::max(0, room.height() - outerSizeOf(rows_)) / 2;
    lineUp(rows_, top + above);
    lineUp(columns_, inner.left() + std::max(0, room.width() - outerSizeOf(columns_)) / 2);
    for (std::size_t i = 0; i < panels_.size(); ++i) {
        const Panel& panel = figure_.panels[i];
        const QRect cell = cellOf(panel);
        const QSize size = plotSizeIn(cell.size(), panel);
        const QPoint corner(cell.left() + (cell.width() - size.width()) / 2,
                            cell.top() + (cell.height() - size.height()) / 2);
        const int gap = style_.ems(0.25);
        panels_[i]->moveTo({corner, size}, cell.left() - columns_[panel.column].before + gap,
                           cell.right() + columns_[panel.column + panel.columnSpan - 1].after - gap);
    }

    heading_->setOuterRect({inner.left(), top, inner.width(), heightOf(*heading_)});
    const int below = top + above + outerSizeOf(rows_) + style_.ems(0.3);
    const int legendLeft = inner.left() + (inner.width() - legend_->extent().width()) / 2;
    legend_->setOuterRect({QPoint(legendLeft, below), legend_->extent()});
    const int captionWidth = QFontMetrics(caption_->font()).size(0, caption_->text()).width();
    caption_->setOuterRect(
        {inner.left() + (inner.width() - captionWidth) / 2, below + legendRoom, captionWidth, heightOf(*caption_)});
}

void PageLayout::updateLayout() {
    arrange(parentPlot()->viewport().size());
}

} // namespace ffti
