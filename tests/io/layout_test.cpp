#include "core/array/buffer_layout.h"
#include "core/array/operations.h"
#include "tests/support/direct_dft.h"

#include <QTest>

using namespace ffti;

namespace {

/// Such as "R0 R1 I1", with each bin's indices run together.
QString slotsOf(const Shape& shape, Layout layout, Order order = Order::RowMajor, Kind kind = Kind::R2C) {
    const BufferLayout buffer(Transform::of(kind, shape), layout, order);
    QStringList names;
    for (Index offset = 0; offset < buffer.size(); ++offset) {
        const Slot slot = buffer.slotAt(offset);
        names << std::array{"", "R", "I", "pad"}[static_cast<int>(slot.part)];
        for (const Index index : slot.bin)
            names.back() += QString::number(index);
    }
    return names.join(' ');
}

} // namespace

class LayoutTest : public QObject {
    Q_OBJECT

private slots:
    void slotsAreWhereTheLibrariesPutThem() {
        QCOMPARE(slotsOf({8}, Layout::Pack), "R0 R1 I1 R2 I2 R3 I3 R4");
        QCOMPARE(slotsOf({8}, Layout::Perm), "R0 R4 R1 I1 R2 I2 R3 I3");
        QCOMPARE(slotsOf({8}, Layout::Halfcomplex), "R0 R1 R2 R3 R4 I3 I2 I1");
        QCOMPARE(slotsOf({7}, Layout::Pack), "R0 R1 I1 R2 I2 R3 I3");
        QCOMPARE(slotsOf({7}, Layout::Perm), "R0 R1 I1 R2 I2 R3 I3");
        QCOMPARE(slotsOf({7}, Layout::Halfcomplex), "R0 R1 R2 R3 I3 I2 I1");
        QCOMPARE(slotsOf({4, 4}, Layout::Pack), "R00 R01 I01 R02 R10 R11 I11 R12 I10 R21 I21 I12 R20 R31 I31 R22");
        QCOMPARE(slotsOf({4}, Layout::Split), "R0 R1 R2 I0 I1 I2");
        QCOMPARE(slotsOf({4, 2}, Layout::HalfFirst, Order::ColumnMajor), "00 10 20 01 11 21");
        QCOMPARE(slotsOf({2, 3}, Layout::Padded, Order::RowMajor, Kind::C2R), "00 01 02 pad03 10 11 12 pad13");
    }

    void everyLayoutGivesTheLogicalBins() {
        std::mt19937 random(1);
        const std::vector<std::pair<Shape, Axes>> cases{
            {{1}, {0}},         {{2}, {0}},       {{7}, {0}},       {{8}, {0}},    {{4, 6}, {0, 1}},
            {{5, 3}, {0, 1}},   {{4, 5}, {1, 0}}, {{2, 6}, {0, 1}}, {{6, 3}, {0}}, {{3, 4, 6}, {0, 1, 2}},
            {{4, 3, 5}, {0, 2}}};
        int tried = 0;
        for (const auto& [shape, axes] : cases)
            for (const Kind kind : {Kind::R2C, Kind::C2C, Kind::C2R}) {
                const Transform transform{kind, shape, axes};
                const Array result =
                    test::directDft(transform, test::randomArray(transform.inputShape(), ElementType::Float64, random));
                for (const auto& [layout, name] : namesOf(Layout{}))
                    for (const Order order : {Order::RowMajor, Order::ColumnMajor}) {
                        std::optional<BufferLayout> buffer;
                        try {
                            buffer.emplace(transform, layout, order);
                        } catch (const Error&) {
                            continue;
                        }
                        const Dataset back = onLogicalBins({buffer->store(result)}, {layout, order}, transform);
                        QVERIFY2(test::relativeError(back.values, result) < 1e-15,
                                 fmt::format("{} {} {}", transform.describe(), name, nameOf(order)).c_str());
                        ++tried;
                    }
            }
        QCOMPARE(tried, 2 * (11 * (9 + 8 + 3) - 6 * 2));
    }

    void undoesOtherLibrariesConventions() {
        std::mt19937 random(2);
        const Array input = test::randomArray({4, 5}, ElementType::Float64, random);
        const Transform transform = Transform::of(Kind::R2C, {4, 5});
        const auto errorOf = [&](const Array& stored, const Storage& storage) {
            return test::relativeError(onLogicalBins({stored}, storage, transform).values,
                                       test::directDft(transform, input));
        };
        const Array matlab = test::directDft(Transform::of(Kind::C2C, {4, 5}), input);
        QVERIFY(errorOf(toColumnMajor(matlab), {Layout::Full, Order::ColumnMajor}) < 1e-15);
        QVERIFY(errorOf(test::directDft({Kind::R2C, {4, 5}, {1, 0}}, input), {Layout::HalfFirst}) < 1e-15);
        const Array ortho = test::directDft({Kind::R2C, {4, 5}, {0, 1}, Direction::Forward, Norm::Ortho}, input);
        QVERIFY(errorOf(scaled(ortho, 2), {.norm = Norm::Ortho, .scale = 2}) < 1e-15);
        QVERIFY(errorOf(ortho.reinterpreted({24}, ElementType::Float64), {.norm = Norm::Ortho}) < 1e-15);
        QVERIFY_THROWS_EXCEPTION(Error, errorOf(matlab, {}));
        QVERIFY_THROWS_EXCEPTION(Error, errorOf(ortho, {.scale = 0}));
    }

    void digitsAndGapsFollowTheirCells() {
        const Printing printing{3, false, arrayOf<double>({4}, {1, 0.5, 0.25, 2}), {{0, 3}}};
        const Dataset packed{arrayOf<double>({4}, {10, 20, 30, 60}), "packed", printing};
        const Dataset bins = onLogicalBins(packed, {.layout = Layout::Pack, .scale = 2}, Transform::of(Kind::R2C, {6}));
        QCOMPARE(bins.values.at(1), Complex(10, 15));
        QCOMPARE(bins.printing->lastDigit.at(1), Complex(0.25));
        QVERIFY(bins.isMissing(2));
        QCOMPARE(bins.missingCount(), 1);
        QCOMPARE(bins.values.at(3), Complex(30));
    }
};

QTEST_APPLESS_MAIN(LayoutTest)
#include "layout_test.moc"
