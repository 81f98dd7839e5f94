#include "app/gui/pages/pages.h"
#include "app/usecases/results/find_clusters.h"
#include "models/documents/cluster_report.h"
#include "models/items/cell_text.h"
#include "models/items/qt_text.h"
#include "models/triage/failures/clusters.h"
#include "models/triage/query/selection.h"
#include "views/parts/column_picker.h"

namespace crosshatch {
namespace {

class ClustersPresenter : public ListPresenterOf<std::vector<Cluster>> {
public:
    explicit ClustersPresenter(Workbench& bench)
        : ListPresenterOf(bench, "clusters", tr("Clusters")), m_device(new ColumnPicker)
    {
        m_page.addChoice(tr("Device"), m_device);
        m_page.addButton(bench.cellActions.skip);
        m_page.addButton(bench.cellActions.expectFailure);
        m_page.list().setEmptyText(tr("No cell is red here, so there is nothing to group."));
        connect(m_device, &QComboBox::activated, this, &ClustersPresenter::invalidate);
        followNotes();
    }

private:
    void refresh() override
    {
        const OpenedResults& opened = m_bench.opened();
        m_device->offer(*opened.matrix, tr("All"));
        find(tr("Grouping the failures…"),
             [store = opened.request.store, matrix = opened.matrix,
              devices = m_device->chosenDevices()](const std::stop_token& stop) {
                 const Selection kept(*matrix, {devices}, stop);
                 return findClusters(store, *matrix, &kept, stop);
             });
    }

    void showRecord(std::size_t record) override
    {
        const OpenedResults& opened = m_bench.opened();
        const Cluster& cluster = m_found[record];
        const auto frame =
            cluster.frame.empty() ? QString() : tr("Raised in %1\n").arg(toQt(cluster.frame));
        m_details.showHeading(
            toQt(cluster.signature),
            frame + toQt(countsPerDevice(*opened.matrix, cluster)) + '\n'
                + tr("For example %1")
                      .arg(toQt(opened.matrix->reported(cluster.representative).nodeId())));
        m_details.showCells(cellLines(*opened.matrix, cluster.cells));
        showTraceback(cluster.representative);
    }

    CellScope cellsOf(std::size_t record) const override
    {
        return scopeOf(tr("Cluster: %1").arg(toQt(m_found[record].signature)),
                       m_found[record].cells);
    }

    void showFound() override
    {
        std::size_t cells = 0;
        for (const Cluster& cluster : m_found)
            cells += cluster.cells.size();
        showRecords(
            tr("%1 in %2, by message and by where they were raised.")
                .arg(countedForUser(cells, "red cell"), countedForUser(m_found.size(), "cluster")));
    }

    RecordTable records() const override
    {
        using enum RecordColumn::Kind;
        const Matrix& matrix = *m_bench.opened().matrix;
        RecordTable table{{{tr("Cells"), Number, 6},
                           {tr("Message")},
                           {tr("Raised in"), Path, 18},
                           {tr("Devices"), Text, 14},
                           {tr("Note"), Text, 12}}};
        if (matrix.base())
            table.columns.insert(table.columns.begin() + 1, {tr("New"), Number, 6});
        for (const Cluster& cluster : m_found) {
            table.records.push_back({RecordField::count(cluster.cells.size()),
                                     toQt(cluster.signature), toQt(cluster.frame),
                                     toQt(countsPerDevice(matrix, cluster)),
                                     notesOn(m_bench.notes.book().get(), cluster.cells)});
            auto& fields = table.records.back();
            if (matrix.base())
                fields.insert(fields.begin() + 1, RecordField::count(cluster.newlyBroken))
                    ->isAlarming = true;
        }
        table.dropIfBlank(tr("Raised in"));
        table.dropIfBlank(tr("Note"));
        return table;
    }

    ColumnPicker* m_device;
};

} // namespace

std::unique_ptr<Presenter> presentClusters(Workbench& bench)
{
    return std::make_unique<ClustersPresenter>(bench);
}

} // namespace crosshatch
