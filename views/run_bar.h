#pragma once

#include "models/domain/run.h"

#include <QToolBar>

class QComboBox;

namespace crosshatch {

/// Says which runs and which repository are shown, and lets the user pick others.
class RunBar : public QToolBar {
    Q_OBJECT
public:
    explicit RunBar(QWidget* parent = nullptr);

    /// `base` is empty if nothing is compared.
    void showRuns(const std::vector<RunInfo>& runs, const std::string& base,
                  const std::string& head);
    /// `folder` is empty if there is none.
    void showRepository(const QString& folder, const QString& revision);

Q_SIGNALS:
    void runsChosen(const QString& base, const QString& head);
    void repositoryWanted();

private:
    QComboBox* addChooser(const QString& title, const char* name);

    QComboBox* m_base;
    QComboBox* m_head;
    QAction* m_repository;
};

} // namespace crosshatch
