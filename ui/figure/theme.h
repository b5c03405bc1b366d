#pragma once

#include <QColor>

namespace ffti {

/// A figure's colours. The accents are from Okabe and Ito's set, which colour-blind readers can tell apart.
struct Theme {
    bool dark = false;
    QColor background;
    QColor text;
    QColor frame;
    QColor grid;
    QColor sideA;
    QColor sideB;
    QColor difference;
    /// The DC and Nyquist slices.
    QColor edge;
    /// Whatever is wrong.
    QColor alarm;
    QColor highlight;
    QColor cursor;
    /// A phase that is only rounding noise.
    QColor belowFloor;
    QColor notANumber;
    QColor infinite;
    QColor missing;

    static Theme of(bool dark);
};

} // namespace ffti
