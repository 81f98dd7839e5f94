#include "models/items/matrix_model.h"
#include "tests/models/items/eventually.h"
#include "tests/support/store_test.h"

#include <QAbstractItemModelTester>
#include <QItemSelection>

namespace crosshatch {
namespace {

class MatrixItems : public StoreTest {
protected:
    void show(const MatrixPtr& matrix, std::string_view query)
    {
        m_model.show(matrix, {{}, parseQuery(query)});
        ASSERT_TRUE(eventually([&] { return !m_model.isBusy(); }));
    }

    std::string textAt(int row, int column, int role = Qt::DisplayRole) const
    {
        return m_model.index(row, column).data(role).toString().toStdString();
    }

    std::string nameAt(int row) const
    {
        return m_model.headerData(row, Qt::Vertical, Qt::DisplayRole).toString().toStdString();
    }

    MatrixPtr m_matrix = matrixOf(
        {{"cpu",
          {{"test_a.py::T::test_a", Outcome::Fail, "<img src=x>"}, {"test_a.py::T::test_b"}}},
         {"xpu", {{"test_a.py::T::test_a", Outcome::Error}}}});
    MatrixModel m_model;
    QAbstractItemModelTester m_tester{&m_model,
                                      QAbstractItemModelTester::FailureReportingMode::Fatal};
};

TEST_F(MatrixItems, ShowEachDeviceUnderTheTestsName)
{
    show(m_matrix, "");

    ASSERT_EQ(m_model.columnCount(), 2);
    EXPECT_EQ(m_model.headerData(1, Qt::Horizontal, Qt::DisplayRole).toString().toStdString(),
              "xpu");
    EXPECT_THAT((std::array{nameAt(1), textAt(1, 0), textAt(1, 1)}),
                ElementsAre("test_b", "pass", "absent"));
}

TEST_F(MatrixItems, FollowTheLatestFilterOnly)
{
    int resets = 0;
    QObject::connect(&m_model, &MatrixModel::modelReset, [&] { ++resets; });

    m_model.show(m_matrix, {{}, parseQuery("test_a")});
    show(m_matrix, "test_b");

    EXPECT_EQ(resets, 1);
    ASSERT_EQ(m_model.rowCount(), 1);
    EXPECT_EQ(nameAt(0), "test_b");
}

TEST_F(MatrixItems, OpenAndCloseGroups)
{
    m_model.show(m_matrix, {}, {.grouped = true});
    ASSERT_TRUE(eventually([&] { return m_model.rowCount() == 4; }));

    m_model.setOpen(0, false);
    ASSERT_EQ(m_model.rowCount(), 1);
    EXPECT_EQ(textAt(0, 0), "1 fail, 1 pass");
    EXPECT_EQ(nameAt(m_model.reveal({1, 0}).row()), "test_b");
}

TEST_F(MatrixItems, CanBeEmptied)
{
    show(m_matrix, "");
    show(nullptr, "");

    EXPECT_EQ(m_model.rowCount(), 0);
    EXPECT_EQ(m_model.columnCount(), 0);
}

TEST_F(MatrixItems, KeepAMessageAsTextInAToolTip)
{
    show(m_matrix, "");

    EXPECT_THAT(textAt(0, 0, Qt::ToolTipRole), HasSubstr("&lt;img src=x&gt;"));
}

TEST_F(MatrixItems, CountADimmedCellAsSelectedOnlyIfItWasPickedSingly)
{
    show(m_matrix, "device:xpu");

    EXPECT_THAT(m_model.cellsIn({m_model.index(0, 0), m_model.index(0, 1)}),
                ElementsAre(CellAddress{0, 1}));
    EXPECT_THAT(m_model.cellsIn({m_model.index(0, 0), m_model.index(0, 0)}),
                ElementsAre(CellAddress{0, 0}));
}

} // namespace
} // namespace crosshatch
