#include "tests/support/error_message.h"
#include "tests/support/program.h"

#include <QImage>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTemporaryDir>
#include <QTest>

using namespace ffti::test;

namespace {

/// The text between the first `start` and the `end` after it.
QString between(const QString& text, const QString& start, const QString& end) {
    return text.section(start, 1).section(end, 0, 0);
}

QString commandIn(const QString& html) {
    return between(html, "<pre><code>", "</code>")
        .replace("&lt;", "<")
        .replace("&gt;", ">")
        .replace("&quot;", "\"")
        .replace("&amp;", "&");
}

} // namespace

class ExportCommandTest : public QObject {
    Q_OBJECT

    Outcome shell(const QString& line) const { return runShell(folder_->path(), line); }

    /// Empty unless the export succeeds in silence.
    QByteArray exported(const QString& options, const QString& name) const {
        const Outcome outcome = shell("fft-inspector export " + options + " --out " + name);
        return outcome.status == 0 && outcome.error.isEmpty() ? read(name) : QByteArray();
    }

    QByteArray read(const QString& name) const {
        QFile file(folder_->filePath(name));
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }

    void write(const QString& name, const QByteArray& bytes) const {
        QFile file(folder_->filePath(name));
        QVERIFY(file.open(QIODevice::WriteOnly) && file.write(bytes) == bytes.size());
    }

    const QString noise_ = "--signal random --shape 6x12x10 --b reference ";
    std::optional<QTemporaryDir> folder_;

private slots:
    void init() { folder_.emplace(); }

    void sizes_data() {
        QTest::addColumn<QString>("options");
        QTest::addColumn<QSize>("pixels");
        QTest::addColumn<int>("dpi");
        QTest::newRow("default") << "" << QSize(1600, 1000) << 100;
        QTest::newRow("pixels") << "--size 640x480 --dpi 72" << QSize(640, 480) << 72;
        QTest::newRow("millimetres") << "--size 85x60mm" << QSize(1004, 709) << 300;
        QTest::newRow("fractions") << "--size 127x63.5mm --dpi 200" << QSize(1000, 500) << 200;
        QTest::newRow("slide") << "--preset slide" << QSize(1920, 1080) << 144;
        QTest::newRow("a preset keeps its size") << "--preset slide --dpi 72" << QSize(960, 540) << 72;
    }
    void sizes() {
        QFETCH(QString, options);
        const Outcome outcome = shell("fft-inspector export --json --out a.PNG " + noise_ + options);
        const QJsonObject json = QJsonDocument::fromJson(outcome.out.toUtf8()).object();
        const QImage image = QImage::fromData(read("a.PNG"));
        QTEST(image.size(), "pixels");
        QTEST(qRound(image.dotsPerMeterX() * 0.0254), "dpi");
        QTEST(QSize(json["width"].toInt(), json["height"].toInt()), "pixels");
    }

    void eachSettingChangesThePictureAndIsSaved_data() {
        QTest::addColumn<QString>("option");
        for (const char* option : {"--parts re-im",
                                   "--linear",
                                   "--centred",
                                   "--show-input",
                                   "--show-ratio",
                                   "--profiles",
                                   "--histogram",
                                   "--relative",
                                   "--colour-map grey",
                                   "--aspect fill",
                                   "--letters",
                                   "--no-legend",
                                   "--font serif",
                                   "--panel a-phase,b-magnitude",
                                   "--panel-title b-magnitude=",
                                   "--axis-label a-phase.x=Mine",
                                   "--hide-edges",
                                   "--slice 2",
                                   "--slice-axis 1",
                                   "--sample-rate 8000",
                                   "--colour-limits -10:10",
                                   "--zoom 2:7,:",
                                   "--view symmetry",
                                   "--view memory"})
            QTest::newRow(option) << option;
    }
    void eachSettingChangesThePictureAndIsSaved() {
        QFETCH(QString, option);
        const QString small = " --size 800x500";
        static const QByteArray plain = exported(noise_ + small, "plain.png");
        const QByteArray changed = exported(noise_ + option + small, "changed.png");
        QVERIFY(!plain.isEmpty() && !changed.isEmpty() && changed != plain);
        exported(noise_ + option, "saved.fftexp");
        QVERIFY(exported("--experiment saved.fftexp" + small, "again.png") == changed);
    }

    void eachHeldAxisTakesItsSlice() {
        const QString array = "--signal random --shape 3x4x5x6 ";
        QVERIFY(exported(array + "--slice 2,1", "held.svg").contains("n₀ = 2, n₁ = 1"));
        QVERIFY(exported(array + "--slice-axis -2,0 --slice 4,1", "held.svg").contains("n₀ = 1, k₂ = 4"));
        QCOMPARE(shell("fft-inspector export --out held.svg " + array + "--slice 1,1,1").status, 2);
    }

    void theSlicesHeadingCanBeEditedOrRemoved() {
        const QString array = "--signal random --shape 3x4x5 --title Noise --panel-title heading=";
        const QString edited = exported(array + "Middle", "edited.svg");
        VERIFY_CONTAINS(edited, ">Middle<");
        const QString removed = exported(array, "removed.svg");
        VERIFY_CONTAINS(removed, ">Noise<");
        QVERIFY(!edited.contains("Slice at"));
        QVERIFY(!removed.contains("Slice at"));
    }

    void anAuthorsTextsReplaceOurs() {
        const QString svg =
            exported("--signal random --shape 4000 --overlay --log-x --panel difference-phase,a-magnitude "
                     "--letters --panel-title 'a-magnitude=Mine, <yours>' --panel-title difference-phase= "
                     "--axis-label a-magnitude.y=Level",
                     "a.svg");
        for (const char* text : {">(a)<", ">(b) Mine, &lt;yours&gt;<", ">Level<", ">B: ", ">10<", ">100<", ">1000<"})
            VERIFY_CONTAINS(svg, text);
        QVERIFY(!svg.contains("magnitude (dB)") && !svg.contains(">500<"));
    }

    void zoomCountsBinsAsTheAxesDo() {
        const QString svg =
            exported("--signal random --kind c2c --shape 101 --centred --zoom -2:1 --panel a-phase --colour-limits 0:1",
                     "a.svg");
        for (const char* tick : {">−2<", ">−1<", ">1<"})
            VERIFY_CONTAINS(svg, tick);
        QVERIFY(!svg.contains(">−3<") && !svg.contains(">2<"));
    }

    void theWholeWindowHasTheInputAndTheVerdict() {
        const QString svg = exported("--signal random --shape 8x8 --plant scale --whole-window --title Mine", "a.svg");
        for (const char* text : {">Mine<", ">Input<", "Verdict: explained", "Fix: ", "FFTW 3."})
            VERIFY_CONTAINS(svg, text);
    }

    void theStagesSayWhatTheyCannotDraw() const {
        const QString command = "fft-inspector export --signal random --kind c2c --view stages --out stages.svg ";
        const Outcome refused = shell(command + "--shape 12");
        QCOMPARE(refused.status, 2);
        VERIFY_CONTAINS(refused.error, "power of two");
        VERIFY_CONTAINS(shell(command + "--shape 8 --plant butterfly --algorithm dif2").out, "dit2 and not dif2");
        VERIFY_CONTAINS(QString(read("stages.svg")), "the butterflies are skipped");
    }

    void aFontIsNamedWithoutItsFoundry() const {
        const QString svg = exported(noise_ + "--font 'DejaVu Sans [PfEd]'", "font.svg");
        VERIFY_CONTAINS(svg, "DejaVu Sans, Verdana");
    }

    void refusals_data() {
        QTest::addColumn<QString>("options");
        QTest::addColumn<QString>("cause");
        const auto add = [](const char* options, const char* cause) { QTest::newRow(options) << options << cause; };
        add("--out a.gif", ".png");
        add("--out missing/a.png", "folder");
        add("--size 85x60cm", "--size");
        add("--size 20x20", "too small");
        add("--size 9999999999x9999999999", "pixels");
        add("--dpi 0", "dpi");
        add("--font-size nan", "font");
        add("--preset poster", "one-column");
        add("--view table", "symmetry");
        add("--panel c-phase", "a-magnitude");
        add("--panel a-phase --whole-window", "not both");
        add("--panel-title c-phase=C", "a-magnitude");
        add("--panel-title Mine", "'='");
        add("--axis-label a-phase.z=Z", ".colour");
        add("--font NoSuchFamily", "installed");
        add("--colour-map jet", "grey");
        add("--colour-limits 3:1", "lower number first");
        add("--zoom 5:2,:", "FIRST:LAST");
        add("--zoom 0:9", "two ranges");
        add("--zoom :,0:600000", "0 to 500000");
        add("--slice 1", "3-D");
        add("--cursor 1", "--cursor");
        add("--sample-rate -1", "--sample-rate");
        add("--experiment a.fftexp", "drop --signal");
    }
    /// No machine has the memory for this transform, so each is refused before it.
    void refusals() {
        QFETCH(QString, options);
        QFETCH(QString, cause);
        const Outcome outcome =
            shell("fft-inspector export --signal random --shape 1000000x1000000 --out a.png " + options);
        QCOMPARE(outcome.status, 2);
        QCOMPARE(outcome.error.count('\n'), 1);
        VERIFY_CONTAINS(outcome.error, cause);
        QVERIFY(QDir(folder_->path()).isEmpty());
    }

    void aReportsCommandReproducesIt_data() {
        QTest::addColumn<QString>("line");
        QTest::newRow("generated") << "compare --signal 'chirp+random:amp=1e-3' --shape 6x10 --like numpy.ifft --pad 2 "
                                      "--window hann --precision single --plant scale --b fftw";
        QTest::newRow("files") << R"(diagnose --input 'it'\''s <x> & $y.txt' --observed=-result.txt --kind c2c)";
    }
    void aReportsCommandReproducesIt() {
        QFETCH(QString, line);
        write("it's <x> & $y.txt", "1 2 3 5 8 13 21 34");
        write("-result.txt", "87 1+2j 3 4 5 6 7 8");
        const Outcome original = shell("fft-inspector " + line + " --json");
        QCOMPARE(original.status, 1);
        const QString options = line.section(' ', 1);
        QCOMPARE(shell(commandIn(exported(options, "a.html")) + " --json").out, original.out);
        QCOMPARE(shell(between(exported(options, "a.md"), "```sh\n", "\n```") + " --json").out, original.out);
    }

    void aReportHoldsPipedData() {
        write("x.txt", "1 2 3 5");
        const Outcome outcome =
            shell("echo '2.75 -0.5+0.75j -0.75' | fft-inspector export --input x.txt --observed - --out a.html");
        QCOMPARE(outcome.status, 0);
        const QString html = read("a.html");
        QFile::remove(folder_->filePath("x.txt"));
        write(between(html, "download=\"", "\""),
              QByteArray::fromBase64(between(html, "octet-stream;base64,", "\"").toLatin1()));
        QCOMPARE(shell(commandIn(html)).status, 0);
        const QString again = read("reproduced.html");
        QCOMPARE(between(again, "<h1>", "<h2>To"), between(html, "<h1>", "<h2>To"));
    }

    void aReportIsWholeAndKeepsTextAsText() {
        write("<img src=x>*.txt", "1 2 3 5 8 13 21 34");
        const QString options = "--input '<img src=x>*.txt' --b fftw --plant scale --title '</title><script>%2 [a](b)'";
        const QString html = exported(options, "a.html");
        for (const char* part : {"explained", "Proof", "Fix", "FFTW 3.", "FFT Inspector 1.", "&lt;img src=x&gt;*.txt",
                                 "<h1>&lt;/title&gt;&lt;script&gt;%2 [a](b)</h1>"})
            VERIFY_CONTAINS(html, part);
        QVERIFY(!html.contains("<script") && !html.contains("<img src=x"));
        QCOMPARE(html.count("src=\"") + html.count("href=\""), html.count("=\"data:"));
        QCOMPARE(QImage::fromData(QByteArray::fromBase64(between(html, "png;base64,", "\"").toLatin1())).size(),
                 QSize(1600, 1000));
        const QString markdown = exported(options, "a.md");
        for (const char* part : {R"(\</title\>\<script\>%2 \[a\](b))", R"(\<img src=x\>\*.txt)", "**Fix:**"})
            VERIFY_CONTAINS(markdown, part);
    }
};

QTEST_GUILESS_MAIN(ExportCommandTest)
#include "export_command_test.moc"
