#pragma once

#include <QPaintDevice>
#include <QPaintEngine>

#include <vector>

namespace ffti::test {

/// A page that notes where each piece of text is drawn, and ignores all else.
class TextRecorder : public QPaintDevice {
public:
    struct Text {
        QString text;
        /// Around its ink.
        QRectF box;
    };

    explicit TextRecorder(QSize size) : size_(size) {}

    const std::vector<Text>& texts() const { return engine_.texts; }
    QPaintEngine* paintEngine() const override { return &engine_; }

protected:
    int metric(PaintDeviceMetric metric) const override;

private:
    class Engine : public QPaintEngine {
    public:
        Engine() : QPaintEngine(AllFeatures) {}

        bool begin(QPaintDevice* /*device*/) override { return true; }
        bool end() override { return true; }
        Type type() const override { return User; }
        void updateState(const QPaintEngineState& /*state*/) override {}
        void drawPixmap(const QRectF& /*to*/, const QPixmap& /*pixmap*/, const QRectF& /*from*/) override {}
        void drawPath(const QPainterPath& /*path*/) override {}
        void drawPolygon(const QPointF* /*points*/, int /*count*/, PolygonDrawMode /*mode*/) override {}
        void drawPolygon(const QPoint* /*points*/, int /*count*/, PolygonDrawMode /*mode*/) override {}
        void drawTextItem(const QPointF& at, const QTextItem& item) override;

        std::vector<Text> texts;
    };

    QSize size_;
    mutable Engine engine_;
};

} // namespace ffti::test
