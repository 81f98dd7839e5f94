// Filters and sorts a stored run with the window's model, and with a QSortFilterProxyModel over
// that same model. Takes a store, a run and a word; prints the times, and whether the rows agree.

#include "app/usecases/results/stored_runs.h"
#include "models/items/matrix_model.h"
#include "tests/bench/event_loop.h"

#include <QSortFilterProxyModel>

namespace crosshatch {
namespace {

/// Asks the model only through Qt's interface, as the stock proxy does.
class StockProxy : public QSortFilterProxyModel {
public:
    explicit StockProxy(QAbstractItemModel& source)
    {
        for (const Outcome outcome : reportedOutcomes)
            m_severities[QString::fromStdString(std::string(nameOf(outcome)))] = severity(outcome);
        setSourceModel(&source);
    }

    void filter(const QString& word)
    {
#if QT_VERSION >= QT_VERSION_CHECK(6, 10, 0)
        beginFilterChange();
#endif
        m_word = word;
#if QT_VERSION >= QT_VERSION_CHECK(6, 10, 0)
        endFilterChange(Direction::Rows);
#else
        invalidateRowsFilter();
#endif
    }

    std::vector<std::uint32_t> sourceRows() const
    {
        std::vector<std::uint32_t> rows(static_cast<std::size_t>(rowCount()));
        for (int row = 0; auto& source : rows)
            source = static_cast<std::uint32_t>(mapToSource(index(row++, 0)).row());
        return rows;
    }

protected:
    bool filterAcceptsRow(int row, const QModelIndex& /*parent*/) const override
    {
        return m_word.isEmpty()
               || sourceModel()
                      ->headerData(row, Qt::Vertical)
                      .toString()
                      .contains(m_word, Qt::CaseInsensitive);
    }

    bool lessThan(const QModelIndex& one, const QModelIndex& other) const override
    {
        return m_severities.value(one.data().toString())
               > m_severities.value(other.data().toString());
    }

private:
    QHash<QString, int> m_severities;
    QString m_word;
};

std::vector<std::uint32_t> shownRows(const MatrixModel& model)
{
    std::vector<std::uint32_t> rows(static_cast<std::size_t>(model.rowCount()));
    for (int line = 0; auto& row : rows)
        row = model.cellAt(model.index(line++, 0)).value().row;
    return rows;
}

QJsonObject filterAndSort(const char* store, const char* run, const char* word)
{
    const MatrixPtr matrix = loadMatrix(store, "", run);
    MatrixModel model;
    const auto show = [&](const char* query, RowArrangement arrangement) {
        return timeUntil([&] { model.show(matrix, {.query = parseQuery(query)}, arrangement); },
                         [&] { return !model.isBusy(); });
    };
    QJsonObject report;
    const auto race = [&](const QString& work, const char* query, RowArrangement arrangement,
                          const std::function<void(StockProxy&)>& stockWork) {
        show("", {});
        std::vector<std::uint32_t> expected;
        {
            StockProxy proxy(model);
            // It maps the rows when first asked, which is no part of a filter or a sort.
            report["rows"] = proxy.rowCount();
            QElapsedTimer clock;
            clock.start();
            stockWork(proxy);
            report[work + "_rows"] = proxy.rowCount();
            report["proxy_" + work] = secondsOf(clock);
            expected = proxy.sourceRows();
        }
        const Wait wait = show(query, arrangement);
        report[work] = wait.seconds;
        report[work + "_stall"] = wait.stall;
        report[work + "_agrees"] = shownRows(model) == expected;
    };
    race("filter", word, {}, [&](StockProxy& proxy) { proxy.filter(word); });
    race("sort", "", {.sortColumn = 0}, [](StockProxy& proxy) { proxy.sort(0); });
    return report;
}

} // namespace
} // namespace crosshatch

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    if (argc != 4)
        return 2;
    return crosshatch::printReport(
        [&] { return crosshatch::filterAndSort(argv[1], argv[2], argv[3]); });
}
