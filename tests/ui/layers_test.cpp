#include <QDirIterator>
#include <QRegularExpression>
#include <QTest>

namespace {

/// The folders of ui/ that the sources under a folder include.
QSet<QString> layersIncludedBy(const QString& folder) {
    static const QRegularExpression include(R"(#include "ui/(\w+)/)");
    QSet<QString> layers;
    QDirIterator files(FFTI_SOURCE_DIR "/" + folder, {"*.cpp", "*.h"}, QDir::Files, QDirIterator::Subdirectories);
    while (files.hasNext()) {
        QFile file(files.next());
        if (!file.open(QIODevice::ReadOnly))
            qFatal("can't read %s", qPrintable(file.fileName()));
        for (const QRegularExpressionMatch& match : include.globalMatch(file.readAll()))
            layers.insert(match.captured(1));
    }
    return layers;
}

} // namespace

/// All targets share one include path, so the compiler can't see a header that is taken from a higher layer.
class LayersTest : public QObject {
    Q_OBJECT

private slots:
    void aLayerIncludesOnlyThoseBelowIt_data() {
        QTest::addColumn<QStringList>("allowed");
        QStringList below;
        QTest::newRow("core") << below;
        for (const char* layer : {"figure", "plots", "session", "widgets"})
            QTest::addRow("ui/%s", layer) << (below << layer);
        for (const char* part : {"views", "panels", "files", "export", "tools", "lessons"})
            QTest::addRow("ui/%s", part) << below + QStringList{part};
    }
    void aLayerIncludesOnlyThoseBelowIt() {
        QFETCH(QStringList, allowed);
        const QSet<QString> included = layersIncludedBy(QTest::currentDataTag());
        QCOMPARE(included.isEmpty(), allowed.isEmpty());
        for (const QString& layer : included)
            QVERIFY2(allowed.contains(layer), qPrintable("it includes ui/" + layer));
    }
};

QTEST_APPLESS_MAIN(LayersTest)
#include "layers_test.moc"
