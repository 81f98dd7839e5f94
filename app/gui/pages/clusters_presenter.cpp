#include "app/gui/pages/clusters_presenter.h"

#include "app/usecases/results/find_clusters.h"
#include "models/items/cell_text.h"
#include "models/items/qt_text.h"
#include "models/triage/query/selection.h"
#include "views/pages/list_page.h"
#include "views/pages/record_details.h"
#include "views/parts/column_picker.h"
#include "views/parts/record_view.h"

namespace crosshatch {
namespace {

QString countsByDevice(const Matrix& matrix, const Cluster& cluster)
{
    QStringList parts;
    for (std::uint32_t column = 0; column < matrix.columnCount(); ++column) {
        if (cluster.counts[column] > 0)
            parts << toQt(matrix.columns()[column].name) + ' '
                         + numberForUser(cluster.counts[column]);
    }
    return parts.join(", ");
}

} // namespace

ClustersPresenter::ClustersPresenter(Workbench& bench)
    : ListPresenter(bench, "clusters", tr("Clusters"), new RecordDetails(bench.intents, false)),
      m_device(new ColumnPicker)
{
    m_page.addChoice(tr("Device"), m_device);
    m_page.addButton(bench.cellActions.skip);
    m_page.addButton(bench.cellActions.expectFailure);
    m_page.list().setEmptyText(tr("No cell is red here, so there is nothing to group."));
    m_page.setCellsOfRecord([this](std::size_t record) {
        return scopeOf(tr("Cluster: %1").arg(toQt(m_clusters[record].signature)),
                       m_clusters[record].cells);
    });
    connect(m_device, &QComboBox::activated, this, &ClustersPresenter::invalidate);
    followNotes();
}

void ClustersPresenter::forget()
{
    ListPresenter::forget();
    m_clusters.clear();
}

void ClustersPresenter::refresh()
{
    const OpenedResults& opened = m_bench.opened();
    m_device->offer(*opened.matrix, tr("All"));
    showWork(tr("Grouping the failures…"));
    m_listing.start(
        [store = opened.request.store, matrix = opened.matrix,
         devices = m_device->chosenDevices()](const std::stop_token& stop) {
            const Selection kept(*matrix, {devices}, stop);
            return findClusters(store, *matrix, &kept, stop);
        },
        [this](std::vector<Cluster> clusters) { showClusters(std::move(clusters)); });
}

void ClustersPresenter::showClusters(std::vector<Cluster> clusters)
{
    m_clusters = std::move(clusters);
    std::size_t cells = 0;
    for (const Cluster& cluster : m_clusters)
        cells += cluster.cells.size();
    showRecords(
        tr("%1 in %2, by message and by where they were raised.")
            .arg(countedForUser(cells, "red cell"), countedForUser(m_clusters.size(), "cluster")));
}

RecordTable ClustersPresenter::records() const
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
    for (const Cluster& cluster : m_clusters) {
        table.records.push_back({RecordField::count(cluster.cells.size()), toQt(cluster.signature),
                                 toQt(cluster.frame), countsByDevice(matrix, cluster),
                                 notesOn(m_bench.notes.book().get(), cluster.cells)});
        auto& fields = table.records.back();
        if (matrix.base())
            fields.insert(fields.begin() + 1, RecordField::count(cluster.newlyBroken))->isAlarming =
                true;
    }
    table.dropIfBlank(tr("Raised in"));
    table.dropIfBlank(tr("Note"));
    return table;
}

void ClustersPresenter::showRecord(std::size_t record)
{
    const OpenedResults& opened = m_bench.opened();
    const Cluster& cluster = m_clusters[record];
    const auto frame =
        cluster.frame.empty() ? QString() : tr("Raised in %1\n").arg(toQt(cluster.frame));
    m_details.showHeading(
        toQt(cluster.signature),
        frame + countsByDevice(*opened.matrix, cluster) + '\n'
            + tr("For example %1")
                  .arg(toQt(opened.matrix->reported(cluster.representative).nodeId())));
    m_details.showCells(cellLines(*opened.matrix, cluster.cells));
    showTraceback(cluster.representative);
}

} // namespace crosshatch
