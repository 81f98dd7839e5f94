#pragma once

#include "views/theme.h"

#include <QFrame>

class QPlainTextEdit;
class QPushButton;

namespace crosshatch {

class PlainLabel;

/// Messages across the top of a window, which block nothing and stay until they are dismissed.
/// It shows the latest, and all on request.
class NoticeBar : public QFrame {
    Q_OBJECT
public:
    explicit NoticeBar(const char* name);

    void addNotice(Hue hue, const QString& text);
    /// Those that it has already are left out.
    void addWarnings(const QStringList& warnings);
    void dismiss();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void showHeadline(Hue hue, const QString& text);

    Hue m_hue = Hue::Grey;
    QStringList m_messages;
    PlainLabel* m_text;
    QPushButton* m_toggleDetails;
    QPlainTextEdit* m_details;
};

} // namespace crosshatch
