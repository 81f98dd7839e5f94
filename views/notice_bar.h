#pragma once

#include "views/theme.h"

#include <QFrame>

class QPlainTextEdit;
class QPushButton;

namespace crosshatch {

class PlainLabel;

/// A message across the top of a window, which blocks nothing and stays until it is dismissed.
class NoticeBar : public QFrame {
    Q_OBJECT
public:
    explicit NoticeBar(const char* name, QWidget* parent = nullptr);

    /// `details` are shown on request.
    void showNotice(Hue hue, const QString& text, const QStringList& details = {});
    /// The first, with all of them as details. None hides the bar.
    void showWarnings(const QStringList& warnings);

private:
    PlainLabel* m_text;
    QPushButton* m_toggleDetails;
    QPlainTextEdit* m_details;
};

} // namespace crosshatch
