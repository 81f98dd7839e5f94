#pragma once

#include <QStackedWidget>

#include <cstdint>
#include <functional>

class QLabel;
class QProgressBar;
class QPushButton;

namespace crosshatch {

/// Shows its content, or in its place what is going on and what to do next.
class StatePanel : public QStackedWidget {
    Q_OBJECT
public:
    explicit StatePanel(QWidget* content);

    void showContent();
    bool showsContent() const { return currentWidget() == m_content; }
    /// With a button that calls `cancel`.
    void showWork(const QString& title, std::function<void()> cancel);
    /// `total` is zero while it is not known.
    void showProgress(std::uintmax_t done, std::uintmax_t total);
    void showDetail(const QString& text);
    void showMessage(const QString& title, const QString& text, const QString& action = {},
                     std::function<void()> act = {});

private:
    QWidget* m_content;
    QWidget* m_state;
    QLabel* m_title;
    QLabel* m_text;
    QProgressBar* m_progress;
    QPushButton* m_button;
    std::function<void()> m_act;
};

} // namespace crosshatch
