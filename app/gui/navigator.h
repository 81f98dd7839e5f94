#pragma once

#include "app/gui/pages/presenter.h"

class QStackedWidget;
class QTabBar;

namespace crosshatch {

class MatrixPage;

/// Keeps the pages, turns to them, and remembers the way for Back and Forward.
class Navigator : public QObject {
    Q_OBJECT
public:
    /// It enables the two actions, and follows them.
    Navigator(Workbench& bench, QStackedWidget& stack, QTabBar& tabs, QAction& back,
              QAction& forward);

    /// The first page is the one that needs no results.
    Presenter& add(const QString& title, std::unique_ptr<Presenter> presenter);

    MatrixPage& matrixPage() const { return *m_matrix; }
    Presenter& current() const;
    /// One for each page, which turns to it.
    const QList<QAction*>& actions() const { return m_actions; }
    void goTo(const Presenter& presenter);
    void goToCells(const QString& query, const CellScope& scope);
    void setTitle(const Presenter& presenter, const QString& title);

Q_SIGNALS:
    void pageChanged();
    void selectionChanged();

private:
    struct Place {
        int page = 0;
        QString query;
        CellScope scope;
        std::optional<CellAddress> cell;
    };

    Place here() const;
    void leave();
    void step(std::vector<Place>& from, std::vector<Place>& to);
    void turnTo(int page);
    void followResults();

    Workbench& m_bench;
    QStackedWidget& m_stack;
    QTabBar& m_tabs;
    QAction& m_back;
    QAction& m_forward;
    std::vector<std::unique_ptr<Presenter>> m_presenters;
    QList<QAction*> m_actions;
    MatrixPage* m_matrix = nullptr;
    std::vector<Place> m_behind;
    std::vector<Place> m_ahead;
};

} // namespace crosshatch
