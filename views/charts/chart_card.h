#pragma once

#include <QFrame>

class QBoxLayout;

namespace crosshatch {

class Intents;
class Picture;
class StatePanel;

/// A titled frame around a chart, which can save it, or say in its place why there is none.
class ChartCard : public QFrame {
    Q_OBJECT
public:
    /// `picture` is `chart`.
    ChartCard(const char* name, QWidget* chart, Picture& picture, Intents& intents);

    /// Beside the title.
    void addChoice(QWidget* choice);
    StatePanel& state() const { return *m_state; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QBoxLayout* m_heading;
    StatePanel* m_state;
};

} // namespace crosshatch
