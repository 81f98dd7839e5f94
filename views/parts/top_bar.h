#pragma once

#include "models/domain/run.h"

#include <QComboBox>

class QTabBar;
class QToolButton;

namespace crosshatch {

/// The pages, and which runs and sources they show.
class TopBar : public QWidget {
    Q_OBJECT
public:
    TopBar(QAction& back, QAction& forward);

    QTabBar& tabs() const { return *m_tabs; }
    /// `base` is empty if nothing is compared.
    void showRuns(const std::vector<RunInfo>& runs, const std::string& base,
                  const std::string& head);
    /// `folder` is empty if there is none.
    void showRepository(const QString& folder, const QString& revision);
    void offerBases() { m_base->showPopup(); }
    void offerHeads() { m_head->showPopup(); }

Q_SIGNALS:
    void runsChosen(const QString& base, const QString& head);
    void sourcesWanted();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QComboBox* newChooser(const QString& title, const char* name);

    QTabBar* m_tabs;
    QComboBox* m_base;
    QComboBox* m_head;
    QToolButton* m_repository;
};

} // namespace crosshatch
