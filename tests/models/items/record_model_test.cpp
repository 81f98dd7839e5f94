#include "models/items/record_model.h"
#include "tests/models/items/eventually.h"

#include <QAbstractItemModelTester>
#include <gtest/gtest.h>

namespace crosshatch {
namespace {

TEST(RecordModel, SearchesEveryFieldAndSortsNumbersAsNumbers)
{
    RecordModel model;
    const QAbstractItemModelTester tester(&model,
                                          QAbstractItemModelTester::FailureReportingMode::Fatal);
    const auto shown = [&] {
        EXPECT_TRUE(eventually([&] { return !model.isBusy(); }));
        QStringList names;
        for (int row = 0; row < model.rowCount(); ++row)
            names << model.index(row, 0).data().toString();
        return names.join(' ').toStdString();
    };
    model.show(
        std::make_shared<RecordTable>(RecordTable{{{"Name"}, {"Count"}},
                                                  {{QString("Add"), RecordField::count(1200)},
                                                   {QString("addmm"), RecordField::count(90)},
                                                   {QString("mul"), RecordField::count(0)}}}));

    model.sort(1, Qt::AscendingOrder);
    EXPECT_EQ(shown(), "mul addmm Add");
    model.search("ADD -mm");
    EXPECT_EQ(shown(), "Add");
    model.search("90");
    EXPECT_EQ(shown(), "addmm");
}

} // namespace
} // namespace crosshatch
