#pragma once

#include "ui/figure/theme.h"

#include <QFont>

#include <algorithm>
#include <cmath>

namespace ffti {

/// What all parts of a chart are drawn with. Every length follows from the font's size.
struct ChartStyle {
    /// What is left of the text on a page that is too small for it at any size.
    enum class Text { All, NumbersOnly, None };

    QFont font;
    Theme theme;
    Text text = Text::All;

    double em() const { return font.pixelSize(); }
    int ems(double count) const { return static_cast<int>(std::lround(count * em())); }
    /// The width of frames and ticks.
    double hairline() const { return std::max(1.0, std::round(em() / 14)); }
    /// Between a plot and its frame.
    int inset() const { return ems(0.25); }
    QFont bold() const {
        QFont heavy = font;
        heavy.setBold(true);
        return heavy;
    }
};

} // namespace ffti
