#include "ui/export/export_preview.h"

#include <QPainter>

#include <cmath>

namespace ffti {
namespace {

std::vector<ExportPreview::PanelName> panelsOf(const Figure& figure) {
    std::vector<ExportPreview::PanelName> names;
    for (const Panel& panel : figure.panels) {
        QStringList words{printable(panel.title), panel.colourBar ? panel.colourBar->axis.label : panel.y.label};
        words.removeAll(QString());
        names.push_back({panel.id,
                         words.isEmpty() ? panel.id : words.join(", "),
                         {printable(panel.title), panel.x.label, panel.y.label,
                          panel.colourBar ? panel.colourBar->axis.label : ""}});
    }
    return names;
}

ExportPreview::Drawn drawnOf(const ExportRequest& request, QSize room, const std::stop_token& stop) {
    constexpr double mostPixels = 6e6;
    const Page& page = request.settings.page;
    ExportPreview::Drawn drawn;
    try {
        Scene scene = request.scene;
        scene.view = withAllPanels(scene.view);
        const Figure whole = figureOf(scene);
        drawn.panels = panelsOf(whole);
        drawn.heading = whole.title;
        page.validate();
        const Figure figure = request.figure();
        throwIfStopped(stop);
        const double scale = std::min(1.0, std::sqrt(mostPixels / page.pixels.width() / page.pixels.height()));
        Page reduced = page;
        reduced.pixels *= scale;
        reduced.fontPoints *= scale;
        const PageDrawing drawing(figure, reduced, request.scene.theme);
        drawn.fontPoints = page.fontPoints * drawing.fontPixels() / std::max(1.0, std::round(reduced.fontPixels()));
        drawn.image = drawing.image().scaled(room, Qt::KeepAspectRatio, Qt::SmoothTransformation);
    } catch (const std::exception& error) {
        drawn.failure = QString("No figure: %1.").arg(error.what());
    }
    return drawn;
}

} // namespace

ExportPreview::ExportPreview() {
    setObjectName("exportPreview");
    setMinimumSize(420, 200);
}

QSize ExportPreview::room() const {
    return size().shrunkBy({12, 12, 12, 12});
}

void ExportPreview::draw(const ExportRequest& request) {
    request_ = request;
    const auto show = [this](const Drawn& drawn) {
        drawn_ = drawn;
        update();
        emit finished();
    };
    renderer_.run(
        [request, show, pixels = room() * devicePixelRatioF()](const Background::Job& job) {
            return [show, drawn = drawnOf(request, pixels, job.stop)] { show(drawn); };
        },
        [show](const QString& problem) { show({.failure = problem}); });
}

void ExportPreview::clear(const QString& message) {
    renderer_.cancel();
    request_.reset();
    drawn_ = {.failure = message};
    update();
}

void ExportPreview::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().mid());
    if (drawn_.image.isNull()) {
        painter.drawText(rect(), Qt::AlignCenter | Qt::TextWordWrap, drawn_.failure);
        return;
    }
    QRect page({}, drawn_.image.size().scaled(room(), Qt::KeepAspectRatio));
    page.moveCenter(rect().center());
    painter.drawImage(page, drawn_.image);
}

void ExportPreview::resizeEvent(QResizeEvent* /*event*/) {
    if (request_)
        draw(ExportRequest(*request_));
}

} // namespace ffti
