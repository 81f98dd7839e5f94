#include "app/gui/pages/pages.h"
#include "models/items/cell_text.h"
#include "models/items/qt_text.h"
#include "models/triage/gap/backend_gap.h"
#include "views/parts/column_picker.h"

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
          m_device(new ColumnPicker),
          m_reference(new ColumnPicker),
          m_axis(new QComboBox)
    {
        for (const auto name : gapAxisNames)
            m_axis->addItem(toQt(name));
        m_axis->setCurrentIndex(raw(GapAxis::Cause));
        m_page.addChoice(tr("Device"), m_device);
        m_page.addChoice(tr("against"), m_reference);
        m_page.addChoice(tr("by"), m_axis);
        m_page.list().setEmptyText(tr("Everything that passes on the reference passes here too."));
        for (const QComboBox* choice : {static_cast<QComboBox*>(m_device), m_axis})
            connect(choice, &QComboBox::activated, this, &GapPresenter::showFound);
        connect(m_reference, &QComboBox::textActivated, &bench, &Workbench::setReference);
        connect(&bench, &Workbench::referenceChanged, this, &GapPresenter::invalidate);
    }

private:
    void refresh() override
    {
        const OpenedResults& opened = m_bench.opened();
        if (opened.matrix->head().columns.size() < 2) {
            return m_page.state().showMessage(
                tr("There is no other device to measure against"),
                tr("Import the results of a reference, such as cuda, into this run."));
        }
        const auto& reference = opened.matrix->columns()[m_bench.reference()].name;
        m_reference->offer(*opened.matrix);
        m_reference->choose(reference);
        m_device->offer(*opened.matrix, {}, reference);
        find(tr("Measuring the gap…"),
             std::bind_front(&GapMemo::against, opened.gaps, m_bench.reference()));
    }

    void showRecord(std::size_t record) override
    {
        const GapPart& part = parts()[record];
        m_details.showHeading(labelOf(part), shortfallsOf(part));
        m_details.showCells(cellLines(*m_bench.opened().matrix, part.cells));
    }

    CellScope cellsOf(std::size_t record) const override
    {
        return scopeOf(tr("Gap: %1").arg(labelOf(parts()[record])), parts()[record].cells);
    }

    RecordTable records() const override
    {
        using enum RecordColumn::Kind;
        const auto axis = static_cast<GapAxis>(m_axis->currentIndex());
        const GapPart& whole = chosenGap().whole;
        RecordTable table{
            {{tr("Gap"), Number, 7},
             {m_axis->currentText().left(1).toUpper() + m_axis->currentText().mid(1),
              axis == GapAxis::File ? Path : Text},
             {axis == GapAxis::Cause ? tr("Of the gap") : tr("Of its tests"), Number, 7},
             {tr("Failing"), Number, 6},
             {tr("Skipped"), Number, 6},
             {tr("Xfail"), Number, 6},
             {tr("Absent"), Number, 6}}};
        for (const GapPart& part : parts()) {
            table.records.push_back(
                {RecordField::count(part.cells.size()), labelOf(part),
                 shareOf(part.cells.size(),
                         axis == GapAxis::Cause ? whole.cells.size() : part.expected)});
            std::ranges::transform(part.counts.values, std::back_inserter(table.records.back()),
                                   RecordField::count);
            table.records.back()[3].isAlarming = true;
        }
        return table;
    }

    void showFound() override
    {
        const GapPart& whole = chosenGap().whole;
        showRecords(tr("Of %1 that pass on %2, %3 (%4) do not on %5%6.")
                        .arg(countedForUser(whole.expected, "test"), m_reference->currentText(),
                             numberForUser(whole.cells.size()),
                             shareOf(whole.cells.size(), whole.expected).text,
                             m_device->currentText(),
                             whole.cells.empty() ? QString() : ": " + shortfallsOf(whole)));
    }

    const ColumnGap& chosenGap() const
    {
        return *std::ranges::find(m_found->columns, m_device->chosenIndex(), &ColumnGap::column);
    }

    const std::vector<GapPart>& parts() const
    {
        return chosenGap().by(static_cast<GapAxis>(m_axis->currentIndex()));
    }

    QString labelOf(const GapPart& part) const
    {
        return part.label.empty() ? tr("(no %1)").arg(m_axis->currentText()) : toQt(part.label);
    }

    ColumnPicker* m_device;
    ColumnPicker* m_reference;
    QComboBox* m_axis;
};

} // namespace

std::unique_ptr<Presenter> presentGap(Workbench& bench)
{
    return std::make_unique<GapPresenter>(bench);
}

} // namespace crosshatch
