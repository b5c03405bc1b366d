#include "ui/figure/theme.h"

namespace ffti {

Theme Theme::of(bool dark) {
    const auto pick = [dark](QRgb onLight, QRgb onDark) { return QColor(dark ? onDark : onLight); };
    return {.dark = dark,
            .background = pick(0xffffff, 0x1e1f22),
            .text = pick(0x1c1c1e, 0xe4e4e6),
            .frame = pick(0x77777c, 0x8b8b90),
            .grid = pick(0xe8e8ea, 0x333439),
            .sideA = pick(0x0072b2, 0x56b4e9),
            .sideB = pick(0x009e73, 0x2fc79b),
            .difference = pick(0xb0508a, 0xcc79a7),
            .edge = QColor(0xe69f00),
            .alarm = pick(0xe0201b, 0xff4d42),
            .highlight = pick(0x00a6e8, 0x33ccff),
            .cursor = pick(0x000000, 0xffffff),
            .belowFloor = pick(0xc4c4c4, 0x5c5c5c),
            .notANumber = QColor(0xff00ff),
            .infinite = QColor(0x00ffff),
            .missing = pick(0xdcd3f2, 0x4a4364)};
}

} // namespace ffti
