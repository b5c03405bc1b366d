#include "tests/ui/driver/text_recorder.h"

#include <QFontMetricsF>

namespace ffti::test {

int TextRecorder::metric(PaintDeviceMetric metric) const {
    switch (metric) {
    case PdmWidth:
        return size_.width();
    case PdmHeight:
        return size_.height();
    case PdmDevicePixelRatio:
        return 1;
    case PdmDevicePixelRatioScaled:
        return static_cast<int>(devicePixelRatioFScale());
    default:
        return 96;
    }
}

void TextRecorder::Engine::drawTextItem(const QPointF& at, const QTextItem& item) {
    const QRectF ink = QFontMetricsF(item.font()).tightBoundingRect(item.text()).translated(at);
    if (!item.text().trimmed().isEmpty())
        texts.push_back({item.text(), painter()->combinedTransform().mapRect(ink)});
}

} // namespace ffti::test
