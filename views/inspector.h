#pragma once

#include "models/triage/matrix.h"

#include <QWidget>

class QPlainTextEdit;
class QPushButton;
class QStackedWidget;

namespace crosshatch {

class CauseView;
class PlainLabel;

/// All that is known of one cell. showCell() fills the top; the rest follows as it is read.
class Inspector : public QWidget {
    Q_OBJECT
public:
    explicit Inspector(QWidget* parent = nullptr);

    void showNothing();
    void showCell(const Matrix& matrix, CellAddress at);

    void showAttempts(const std::vector<AttemptDetail>& attempts);
    /// Brings the causes to the front.
    CauseView& causes();
    void showNote(const QString& text);
    void askForRepository();

Q_SIGNALS:
    void repositoryWanted();

private:
    PlainLabel* m_name;
    PlainLabel* m_place;
    PlainLabel* m_outcome;
    PlainLabel* m_message;
    QStackedWidget* m_body;
    QWidget* m_notePage;
    PlainLabel* m_note;
    QPushButton* m_chooseRepository;
    QPlainTextEdit* m_traceback;
    CauseView* m_causes;
};

} // namespace crosshatch
