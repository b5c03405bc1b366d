#include "core/array/half_spectrum.h"
#include "core/array/operations.h"
#include "core/experiment/assessment.h"
#include "core/teaching/cell_edits.h"
#include "tests/support/direct_dft.h"
#include "ui/figure/figure_file.h"
#include "ui/lessons/lesson.h"
#include "ui/plots/domain_fields.h"
#include "ui/plots/memory_figure.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QTest>

namespace ffti {
namespace {

QJsonArray listOf(const Position& position) {
    QJsonArray list;
    for (const Index index : position)
        list.append(qint64{index});
    return list;
}

std::vector<double> magnitudesOf(const Array& array) {
    std::vector<double> magnitudes(array.size());
    for (Index i = 0; i < array.size(); ++i)
        magnitudes[i] = std::abs(array.at(i));
    return magnitudes;
}

/// What happens in a step, in the terms of its claims.
class Outcome {
public:
    explicit Outcome(const Scene& scene)
        : scene_(scene), comparison_(*scene.comparison), magnitudes_(magnitudesOf(comparison_.a.values())),
          peak_(std::ranges::max(magnitudes_)), maps_(memoryMapsOf(scene.transform(), scene.view.memory)),
          diagnosis_(assess(comparison_).diagnosis) {}

    /// What was found, or the claim itself if that holds within its range.
    QJsonValue found(const QString& key, const QJsonValue& claim) const {
        for (const auto finder : {&Outcome::ofDiagnosis, &Outcome::ofSymmetry, &Outcome::ofValues, &Outcome::ofMemory})
            if (QJsonValue value = (this->*finder)(key, claim); !value.isNull())
                return value;
        throw Error("there is no claim '{}'", key.toStdString());
    }

private:
    static QJsonValue within(double value, const QJsonValue& range) {
        return value >= range[0].toDouble() && value <= range[1].toDouble() ? range : value;
    }

    QJsonValue ofDiagnosis(const QString& key, const QJsonValue& claim) const {
        QJsonArray causes;
        for (const Mistake& mistake : diagnosis_.explanations.empty() ? Chain() : diagnosis_.explanations[0].chain)
            causes.append(mistake.cause.c_str());
        if (key == "verdict")
            return nameOf(diagnosis_.verdict).c_str();
        if (key == "causes")
            return causes;
        if (key == "firstCause")
            return causes.at(0).toString();
        if (key == "warning")
            return std::ranges::count(diagnosis_.warnings, claim.toString().toStdString(), &Warning::id) > 0 ? claim
                                                                                                             : "none";
        return key == "error" ? within(comparison_.norms.relativeL2, claim) : QJsonValue();
    }

    QJsonValue ofSymmetry(const QString& key, const QJsonValue& /*claim*/) const {
        const Transform& transform = scene_.transform();
        const auto count = [&](BinRole role) { return qint64{symmetryOf(scene_).count(role)}; };
        if (key == "shape")
            return listOf(comparison_.a.values().shape());
        if (key == "bins")
            return QJsonObject{{"free", count(BinRole::Free)},
                               {"real", count(BinRole::Real)},
                               {"repeated", count(BinRole::Repeated)},
                               {"implied", count(BinRole::Implied)}};
        if (key == "free")
            return qint64{symmetryOf(scene_).freeNumbers()};
        if (key == "partner")
            return listOf(conjugatePartner(scene_.view.cursor.value().position, transform));
        if (key == "firstBin")
            return qint64{
                Grid(transform, scene_.view, Domain::Spectrum, transform.shape).plane().columns.firstCoordinate};
        return key == "hermitian" ? comparison_.hermitian.value().holds() : QJsonValue();
    }

    QJsonValue ofCells(const QJsonValue& claims) const {
        for (const auto& item : claims.toArray()) {
            const QJsonValue claim = item;
            Position cell;
            for (const auto& index : claim["at"].toArray())
                cell.push_back(index.toInteger());
            const Complex value = (claim["of"] == "b" ? comparison_.b : comparison_.a).values().at(cell);
            const Complex claimed(claim["is"][0].toDouble(), claim["is"][1].toDouble());
            if (claim["is"].isArray() ? !(std::abs(value - claimed) < 1e-5)
                                      : !within(std::abs(value), claim["magnitude"]).isArray())
                return QJsonArray{claim["at"], value.real(), value.imag()};
        }
        return claims;
    }

    QJsonValue ofValues(const QString& key, const QJsonValue& claim) const {
        const Array& a = comparison_.a.values();
        const Array& b = comparison_.b.values();
        if (key == "values")
            return ofCells(claim);
        if (key == "peaks")
            return qint64{std::ranges::count_if(magnitudes_, [&](double size) { return size > 1e-5 * peak_; })};
        if (key == "peakAt")
            return listOf(positionOf(std::ranges::max_element(magnitudes_) - magnitudes_.begin(), a.shape()));
        if (key == "magnitudes")
            return std::ranges::all_of(magnitudes_,
                                       [&](double size) { return std::abs(size - claim.toDouble()) < 1e-12; })
                       ? claim
                       : "uneven";
        if (key == "floor") {
            const double floor = peak_ * std::pow(10, claim.toDouble() / 20);
            return std::ranges::count_if(magnitudes_, [&](double size) { return size > floor; }) == 1 ? claim
                                                                                                      : "higher";
        }
        if (key == "samePeak")
            return std::abs(std::ranges::max(magnitudesOf(b)) / peak_ - 1) < 1e-6;
        if (key == "realOfBIsImaginaryOfA") {
            for (Index i = 0; i < a.size(); ++i)
                if (!comparison_.b.data.isMissing(i) && std::abs(b.at(i) - a.at(i).imag()) > 1e-3)
                    return false;
            return true;
        }
        if (key != "roundTrip")
            return {};
        const Array back = evaluate(withResultAsInput(comparison_.experiment, {}, SideId::A).experiment)->a.values();
        return test::relativeError(back, scaled(comparison_.input->values, claim.toDouble())) < 1e-12 ? claim : "other";
    }

    QJsonValue ofMemory(const QString& key, const QJsonValue& /*claim*/) const {
        const BufferMap& writer = maps_.writer;
        if (key == "bytes")
            return qint64{writer.bytes()};
        if (key == "offset")
            return qint64{writer.placeOf(scene_.view.cursor.value().position).real / writer.numbersPerElement()};
        if (!maps_.reader)
            return {};
        const Array meant = wholeDomain(scene_, scene_.view.memory.domain).values;
        const Dataset read = readAs(meant, writer, *maps_.reader);
        if (key == "readBytes")
            return qint64{maps_.reader->bytes()};
        if (key == "garbage")
            return qint64{read.missingCount()};
        return key == "misread" ? measureError(read.values, meant).relativeL2 > 0.5 : QJsonValue();
    }

    const Scene& scene_;
    const Comparison& comparison_;
    std::vector<double> magnitudes_;
    double peak_;
    MemoryMaps maps_;
    Diagnosis diagnosis_;
};

/// The texts speak of the recorded card, so on a machine with another one the recording takes cuFFT's place.
Experiment asRecorded(Experiment experiment) {
    if (experiment.b.runs(engines::cufft) && engine(engines::cufft).status().available)
        experiment.b.source = OwnResult{{experiment.recording.value().values, "recorded", {}}};
    return experiment;
}

} // namespace

class LessonsTest : public QObject {
    Q_OBJECT

private slots:
    void thereAreAtLeastTwelve() {
        QVERIFY(lessonTitles().size() >= 12);
        QVERIFY_THROWS_EXCEPTION(Error, loadLesson("no-such-lesson"));
    }

    void eachStepDoesWhatItSays_data() {
        QTest::addColumn<QString>("id");
        QTest::addColumn<int>("index");
        for (const LessonTitle& title : lessonTitles())
            for (int index = 0, count = static_cast<int>(loadLesson(title.id).steps.size()); index < count; ++index)
                QTest::addRow("%s %d", title.id.c_str(), index + 1) << QString::fromStdString(title.id) << index;
    }

    void eachStepDoesWhatItSays() {
        QFETCH(QString, id);
        QFETCH(int, index);
        const LessonStep step = loadLesson(id.toStdString()).steps[index];
        QVERIFY(!step.title.isEmpty() && !step.text.isEmpty() && !step.toTry.isEmpty() && !step.claims.isEmpty());
        QCOMPARE(hasRecording(step.experiment), step.experiment.b.runs(engines::cufft));

        const Scene scene{evaluate(asRecorded(step.experiment)), step.view};
        if (scene.comparison->experiment.b.runs(engines::cufft))
            QCOMPARE(scene.comparison->b.data.name, "cuFFT (recorded)");
        const Figure figure = figureOf(scene);
        QVERIFY(!PageDrawing(figure, {{760, 440}}, scene.theme).image().isNull());

        const Outcome outcome(scene);
        QJsonObject found;
        for (const QString& key : step.claims.keys())
            found[key] = outcome.found(key, step.claims[key]);
        QVERIFY2(found == step.claims, QJsonDocument(found).toJson(QJsonDocument::Compact).constData());
    }
};

} // namespace ffti

QTEST_MAIN(ffti::LessonsTest)
#include "lessons_test.moc"
