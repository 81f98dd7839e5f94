#pragma once

#include "app/gui/pages/presenter.h"
#include "models/triage/gap/backend_gap.h"

class QComboBox;

namespace crosshatch {

class ColumnPicker;

class GapPresenter : public ListPresenter {
    Q_OBJECT
public:
    explicit GapPresenter(Workbench& bench);

private:
    void forget() override;
    void refresh() override;
    void showRecord(std::size_t record) override;
    RecordTable records() const override;
    void showParts();
    const ColumnGap& chosenGap() const;
    const std::vector<GapPart>& parts() const;
    QString labelOf(const GapPart& part) const;

    ColumnPicker* m_device;
    ColumnPicker* m_reference;
    QComboBox* m_axis;
    std::shared_ptr<const BackendGap> m_gap;
};

} // namespace crosshatch
