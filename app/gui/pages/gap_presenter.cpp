#include "app/gui/pages/pages.h"
#include "models/documents/gap_report.h"
#include "models/domain/text.h"
#include "models/items/cell_text.h"
#include "models/items/qt_text.h"
#include "models/triage/gap/backend_gap.h"
#include "views/parts/column_picker.h"
#include "views/parts/layouts.h"

namespace crosshatch {
namespace {

/// Rounded so that a gap never reads as none, nor a part as all.
RecordField shareOf(std::size_t part, std::size_t whole)
{
    const auto exact = static_cast<std::int64_t>(1000 * part / std::max<std::size_t>(whole, 1));
    const auto permille = std::max<std::int64_t>(exact, part > 0 ? 1 : 0);
    return {QString::number(static_cast<double>(permille) / 10, 'f', 1) + '%', permille};
}

QString shortfallsOf(const GapPart& part)
{
    QStringList counts;
    for (std::size_t kind = 0; kind < shortfallNames.size(); ++kind) {
        if (part.counts.values[kind] > 0)
            counts << numberForUser(part.counts.values[kind]) + ' ' + toQt(shortfallNames[kind]);
    }
    return counts.join(", ");
}

class GapPresenter : public ListPresenterOf<std::shared_ptr<const BackendGap>> {
public:
    explicit GapPresenter(Workbench& bench)
        : ListPresenterOf(bench, "gapList", tr("Gap")),
          m_device(withName(new ColumnPicker, "gapDevice")),
          m_reference(new ColumnPicker),
          m_axis(withName(new QComboBox, "gapAxis"))
    {
        for (const auto name : gapAxisNames)
            m_axis->addItem(toQt(name));
        m_page.addChoice(tr("Device"), m_device);
        m_page.addChoice(tr("against"), m_reference);
        m_page.addChoice(tr("by"), m_axis);
        connect(m_device, &QComboBox::activated, this, &GapPresenter::showFound);
        connect(m_axis, &QComboBox::activated, this, [this] {
            m_axisIsChosen = true;
            showFound();
        });
        connect(m_reference, &QComboBox::textActivated, &bench, &Workbench::setReference);
        connect(&bench, &Workbench::referenceChanged, this, &GapPresenter::invalidate);
    }

private:
    void refresh() override
    {
        const OpenedResults& opened = m_bench.opened();
        if (opened.matrix->head().columns.empty())
            return askForReference();
        m_reference->offer(*opened.matrix);
        m_reference->choose(opened.matrix->columns()[m_bench.reference()].name);
        find(tr("Measuring the gap…"),
             std::bind_front(&GapMemo::against, opened.gaps, m_bench.reference()));
    }

    void askForReference()
    {
        m_page.state().showMessage(
            tr("There is no other device to measure against"),
            tr("Import the results of a reference, such as cuda, into this run."));
    }

    void showFound() override
    {
        offerDevices();
        if (m_device->count() == 0)
            return askForReference();
        // The reference has no gap, but may lack kernels too.
        m_axis->setEnabled(chosenGap() != nullptr);
        if (!m_axisIsChosen || !chosenGap())
            m_axis->setCurrentIndex(raw(kernels().empty() ? GapAxis::Cause : GapAxis::Kernel));
        m_page.list().setEmptyText(
            axis() == GapAxis::Kernel
                ? tr("No failure on this device names a missing kernel. Look at the gap by cause.")
            : chosenGap()->whole.expected == 0
                ? tr("This device ran no file in which the reference passes a test. Choose another "
                     "reference.")
                : tr(
                    "In the files that this device ran, it passes all that the reference passes."));
        showRecords(summary());
    }

    void offerDevices()
    {
        const auto before = m_device->chosen();
        const Matrix& matrix = *m_bench.opened().matrix;
        const bool lacksKernels = !m_found->kernels[m_found->reference].empty();
        m_device->offer(matrix, {}, lacksKernels ? "" : matrix.columns()[m_found->reference].name);
        for (int item = m_device->count(); item-- > 0;) {
            const auto column = m_device->itemData(item).toUInt();
            if (std::ranges::count(m_found->columns, column, &ColumnGap::column) == 0
                && m_found->kernels[column].empty())
                m_device->removeItem(item);
        }
        m_device->choose(before);
    }

    QString summary() const
    {
        QStringList sentences;
        const auto device = m_device->currentText();
        if (axis() == GapAxis::Kernel && !kernels().empty()) {
            std::size_t blocked = 0;
            for (const MissingKernel& kernel : kernels())
                blocked += kernel.cells.size();
            sentences << tr("%1 lacks %2, for %3.")
                             .arg(device, countedForUser(kernels().size(), "kernel"),
                                  countedForUser(blocked, "test"));
        }
        if (const ColumnGap* gap = chosenGap()) {
            const GapPart& whole = gap->whole;
            sentences << tr("Of %1 that pass on %2, %3 (%4) do not on %5%6.")
                             .arg(countedForUser(whole.expected, "test"),
                                  m_reference->currentText(), numberForUser(whole.cells.size()),
                                  shareOf(whole.cells.size(), whole.expected).text, device,
                                  whole.cells.empty() ? QString() : ": " + shortfallsOf(whole));
            if (!gap->filesNotRun.empty())
                sentences << toQt(describeFilesNotRun(*m_bench.opened().matrix, *gap));
        }
        return sentences.join(' ');
    }

    void showRecord(std::size_t record) override
    {
        const auto cells = cellsOf(record).cells;
        if (axis() == GapAxis::Kernel) {
            const MissingKernel& kernel = kernels()[record];
            m_details.showHeading(
                toQt(kernel.name),
                tr("Blocks %1").arg(countedForUser(cells->size(), "test"))
                    + (kernel.dtypes.empty() ? "" : ": " + toQt(joined(kernel.dtypes, ", "))));
        } else {
            m_details.showHeading(labelOf(parts()[record]), shortfallsOf(parts()[record]));
        }
        m_details.showCells(cellLines(*m_bench.opened().matrix, *cells));
        if (axis() >= GapAxis::Cause
            && isRed(m_bench.opened().matrix->after(cells->front()).outcome))
            showTraceback(cells->front());
    }

    CellScope cellsOf(std::size_t record) const override
    {
        if (axis() == GapAxis::Kernel)
            return scopeOf(tr("Blocked by %1").arg(toQt(kernels()[record].name)),
                           kernels()[record].cells);
        return scopeOf(tr("Gap: %1").arg(labelOf(parts()[record])), parts()[record].cells);
    }

    RecordTable records() const override
    {
        return axis() == GapAxis::Kernel ? kernelRecords() : partRecords();
    }

    RecordTable kernelRecords() const
    {
        using enum RecordColumn::Kind;
        RecordTable table{{{tr("Blocks"), Number, 6},
                           {tr("Kernel")},
                           {tr("Dtypes")},
                           {tr("In the gap"), Number, 7}}};
        for (const MissingKernel& kernel : kernels()) {
            const GapPart part = gapOfKernel(*m_bench.opened().matrix, kernel, m_found->reference);
            table.records.push_back({RecordField::count(kernel.cells.size()), toQt(kernel.name),
                                     toQt(joined(kernel.dtypes, ", ")),
                                     RecordField::count(part.cells.size())});
        }
        return table;
    }

    RecordTable partRecords() const
    {
        using enum RecordColumn::Kind;
        const bool isByCause = axis() == GapAxis::Cause;
        RecordTable table{{{tr("Gap"), Number, 5},
                           {m_axis->currentText().left(1).toUpper() + m_axis->currentText().mid(1),
                            axis() == GapAxis::File ? Path : Text},
                           {isByCause ? tr("Of the gap") : tr("Of its tests"), Number, 7}}};
        // A cause is of one kind, which its label says.
        if (!isByCause) {
            for (const QString& title : {tr("Failing"), tr("Skipped"), tr("Xfail"), tr("Absent")})
                table.columns.push_back({title, Number, 6});
        }
        for (const GapPart& part : parts()) {
            table.records.push_back(
                {RecordField::count(part.cells.size()), labelOf(part),
                 shareOf(part.cells.size(),
                         isByCause ? chosenGap()->whole.cells.size() : part.expected)});
            if (isByCause)
                continue;
            std::ranges::transform(part.counts.values, std::back_inserter(table.records.back()),
                                   RecordField::count);
            table.records.back()[3].isAlarming = true;
        }
        return table;
    }

    GapAxis axis() const { return static_cast<GapAxis>(m_axis->currentIndex()); }

    /// Null for a column that is not measured.
    const ColumnGap* chosenGap() const
    {
        const auto found =
            std::ranges::find(m_found->columns, m_device->chosenIndex(), &ColumnGap::column);
        return found == m_found->columns.end() ? nullptr : &*found;
    }

    const std::vector<GapPart>& parts() const { return chosenGap()->by(axis()); }
    const std::vector<MissingKernel>& kernels() const
    {
        return m_found->kernels[m_device->chosenIndex()];
    }

    QString labelOf(const GapPart& part) const
    {
        return part.label.empty() ? tr("(no %1)").arg(m_axis->currentText()) : toQt(part.label);
    }

    ColumnPicker* m_device;
    ColumnPicker* m_reference;
    QComboBox* m_axis;
    /// Until then it is the kernels, if the device lacks any.
    bool m_axisIsChosen = false;
};

} // namespace

std::unique_ptr<Presenter> presentGap(Workbench& bench)
{
    return std::make_unique<GapPresenter>(bench);
}

} // namespace crosshatch
