#include "tests/support/program.h"
#include "tests/support/test_data.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QTest>

using namespace ffti::test;

namespace {

using Names = QSet<QString>;

Names namesIn(const QJsonValue& value) {
    const QStringList names = value.toVariant().toStringList();
    return {names.begin(), names.end()};
}

/// A case lists the exact sets of causes that are right; or causes of which one is needed, and others that may join it.
bool areFair(const Names& causes, const QJsonObject& stored) {
    for (const auto& exact : stored["causes"].toArray())
        if (namesIn(exact) == causes)
            return true;
    const Names needed = namesIn(stored["one_of"]);
    return causes.intersects(needed) && (needed + namesIn(stored["also"])).contains(causes);
}

} // namespace

/// Public reports, results recorded on a GPU, and cases that invite an untrue verdict. The answers are model-labelled.
class StoredCasesTest : public QObject {
    Q_OBJECT

private slots:
    void givesTheRightVerdict_data() {
        QTest::addColumn<QString>("path");
        for (const char* kind : {"reported", "recorded", "verdicts", "inside"})
            for (const QFileInfo& folder : QDir(dataPath(kind)).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot))
                QTest::newRow(qPrintable(folder.fileName())) << folder.filePath();
    }

    void givesTheRightVerdict() {
        QFETCH(QString, path);
        QFile file(path + "/case.json");
        QVERIFY(file.open(QIODevice::ReadOnly));
        const QJsonObject stored = QJsonDocument::fromJson(file.readAll()).object();
        const Outcome outcome = runProgram(path, stored["args"].toVariant().toStringList() << "--json");
        const QJsonObject json = outcome.json();
        const QString verdict = json["verdict"].toString();

        QVERIFY2(namesIn(stored["verdict"]).contains(verdict), qPrintable(outcome.out + outcome.error));
        QCOMPARE(outcome.status, verdict == "agree" ? 0 : 1);
        if (verdict == "explained")
            QVERIFY2(areFair(namesIn(json["explanations"][0]["causes"]), stored), qPrintable(outcome.out));
        Names warnings;
        for (const auto& warning : json["warnings"].toArray())
            warnings.insert(warning.toObject()["id"].toString());
        QVERIFY2(warnings.contains(namesIn(stored["warning"])), qPrintable(outcome.out));
    }
};

QTEST_GUILESS_MAIN(StoredCasesTest)
#include "stored_cases_test.moc"
