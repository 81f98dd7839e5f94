#pragma once

#include <QWidget>

class QLabel;
class QProgressBar;
class QPushButton;

namespace crosshatch {

/// Stands in for the matrix: it invites the user to open results, or shows how far that has come.
class StartPage : public QWidget {
    Q_OBJECT
public:
    explicit StartPage(QWidget* parent = nullptr);

    void showInvitation();
    void showWork(const QString& what);
    /// `total` is zero while it is not known.
    void showProgress(std::uintmax_t doneBytes, std::uintmax_t totalBytes);

Q_SIGNALS:
    void resultsWanted();
    void exampleWanted();
    void cancelWanted();

private:
    void setWorking(bool working);

    QLabel* m_title;
    QLabel* m_text;
    QProgressBar* m_progress;
    QPushButton* m_open;
    QPushButton* m_example;
    QPushButton* m_cancel;
};

} // namespace crosshatch
