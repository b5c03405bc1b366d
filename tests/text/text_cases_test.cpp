// Runs the files tests/data/text/*.cases. A case is "=== NAME", the text, "--- [OPTION]", and then what to expect:
//   array 2x2: 1 2,-3 nan _    the next array: reals, re,im pairs, and _ for a missing cell
//   key, type, digits, integers, units, gaps AXIS@BEFORE, note PART    of that array
// The option is a pairing, a hexadecimal type, or the roles of the columns with commas between them.
//   taken NUMBERS              what is highlighted in the text
//   rounded                    the values are those before printing: each must lie within its last digit
//   refuse PART                a part of the error's message

#include "core/io/text/read_text.h"
#include "core/support/error.h"
#include "tests/support/test_data.h"

#include <QDir>
#include <QTest>

using namespace ffti;

namespace {

bool same(double actual, double expected, double slack) {
    return actual == expected || (std::isnan(actual) && std::isnan(expected)) ||
           std::abs(actual - expected) < slack + 1e-14 * std::abs(expected);
}

void checkValues(const Dataset& dataset, const QString& expected, bool rounded = false) {
    QCOMPARE(QString::fromStdString(formatShape(dataset.values.shape())), expected.section(": ", 0, 0));
    const QStringList cells = expected.section(": ", 1).split(' ');
    QCOMPARE(dataset.values.size(), cells.size());
    QCOMPARE(dataset.values.isComplex(), expected.contains(','));
    for (Index i = 0; i < cells.size(); ++i) {
        QCOMPARE(dataset.isMissing(i), cells[i] == "_");
        const Complex value = dataset.values.at(i);
        const Complex wanted(cells[i].section(',', 0, 0).toDouble(), cells[i].section(',', 1).toDouble());
        const double slack = rounded ? dataset.printing->lastDigit.at(i).real() : 0;
        const bool right = cells[i] == "_"
                               ? std::isnan(value.real())
                               : same(value.real(), wanted.real(), slack) && same(value.imag(), wanted.imag(), slack);
        QVERIFY2(right, fmt::format("cell {} is {},{}", i, value.real(), value.imag()).c_str());
    }
}

std::string remedyOf(const ReadRemedy& remedy) {
    constexpr std::array settings{"shape", "order", "pairing", "columns", "raw type", "hex type"};
    return fmt::format("{} {}", settings.at(static_cast<std::size_t>(remedy.setting)), remedy.value);
}

ReadOptions optionsOf(const QString& option) {
    ReadOptions options;
    if (option.contains(','))
        for (const QString& role : option.split(','))
            options.columns.push_back(parseName<ColumnRole>(role.toStdString(), "role"));
    else if (!option.isEmpty() && option.back().isDigit())
        options.hexType = option.toStdString();
    else if (!option.isEmpty())
        options.pairing = parseName<Pairing>(option.toStdString(), "pairing");
    return options;
}

void checkProperty(const FoundArray& found, const QString& property, const QString& expected) {
    const Printing& printing = *found.dataset.printing;
    if (property == "key") {
        QCOMPARE(QString::fromStdString(found.key), expected);
    } else if (property == "type") {
        QCOMPARE(QString::fromStdString(found.storedType), expected);
    } else if (property == "digits") {
        QCOMPARE(printing.digits, expected.toInt());
    } else if (property == "integers") {
        QVERIFY(printing.integers);
    } else if (property == "units") {
        checkValues({printing.lastDigit},
                    QString::fromStdString(formatShape(printing.lastDigit.shape())) + ": " + expected);
    } else if (property == "note") {
        const auto says = [&](const ReadNote& note) {
            return QString::fromStdString(worded(note, remedyOf)).contains(expected);
        };
        QVERIFY2(std::ranges::any_of(found.notes, says), qPrintable(expected));
    } else if (property == "taken") {
        QStringList numbers;
        for (const auto& [offset, length] : found.source.numbers)
            numbers << QString::fromStdString(found.source.text->substr(offset, length));
        QCOMPARE(numbers.join(' '), expected);
    } else {
        QCOMPARE(property, "gaps");
        QStringList gaps;
        for (const Gap& gap : printing.gaps)
            gaps << QString("%1@%2").arg(gap.axis).arg(gap.before);
        gaps.sort();
        QCOMPARE(gaps.join(' '), expected);
    }
}

void check(const QString& text, const ReadOptions& options, const QStringList& expectations) {
    std::vector<FoundArray> arrays;
    try {
        arrays = readText(text.toStdString(), options);
    } catch (const Error& error) {
        QVERIFY2(expectations[0].startsWith("refuse ") && QString(error.what()).contains(expectations[0].mid(7)),
                 error.what());
        return;
    }
    QCOMPARE(std::ssize(arrays), expectations.filter("array ").size());
    Index current = -1;
    for (const QString& line : expectations) {
        if (line.startsWith("array "))
            checkValues(arrays[++current].dataset, line.section(' ', 1), expectations.contains("rounded"));
        else if (line != "rounded")
            checkProperty(arrays[current], line.section(' ', 0, 0), line.section(' ', 1));
    }
    if (expectations.filter("gaps ").empty())
        QVERIFY(arrays[0].dataset.printing->gaps.empty());
}

std::string refusalOf(const std::string& text) {
    try {
        readText(text);
    } catch (const Error& error) {
        return error.what();
    }
    return {};
}

} // namespace

class TextCasesTest : public QObject {
    Q_OBJECT

private slots:
    void reads_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QStringList>("expectations");
        const QFileInfoList files = QDir(test::dataPath("text")).entryInfoList({"*.cases"});
        QVERIFY(!files.empty());
        for (const QFileInfo& info : files) {
            QFile file(info.filePath());
            QVERIFY(file.open(QIODevice::ReadOnly));
            for (const QString& entry : ("\n" + QString(file.readAll())).split("\n=== ", Qt::SkipEmptyParts)) {
                const qsizetype start = entry.indexOf('\n') + 1;
                const qsizetype end = entry.lastIndexOf("\n---");
                QTest::newRow(qPrintable(info.baseName() + ": " + entry.left(start - 1)))
                    << entry.mid(start, end - start) << entry.mid(end + 1).trimmed().split('\n');
            }
        }
    }
    void reads() {
        QFETCH(QString, text);
        QFETCH(QStringList, expectations);
        const ReadOptions options = optionsOf(expectations.takeFirst().mid(4));
        check(text, options, expectations);
        if (QTest::currentTestFailed())
            return;
        // The same after a trip through Windows and a web page.
        check(QChar(0xFEFF) + QString(text + '\n').replace('\n', "\r\n").replace(' ', QChar(0xA0)), options,
              expectations);
    }

    void refusesPastItsLimits() {
        QVERIFY(refusalOf(std::string(1'000'000, '[') + "1").find("limit is 8 axes") != std::string::npos);
        std::string arrays;
        for (int i = 0; i <= 10'000; ++i)
            arrays += "a\n1 2\n";
        QVERIFY(refusalOf(arrays).find("too many arrays") != std::string::npos);
    }
};

QTEST_APPLESS_MAIN(TextCasesTest)
#include "text_cases_test.moc"
