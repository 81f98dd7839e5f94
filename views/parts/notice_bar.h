#pragma once

#include "views/theme.h"

#include <QFrame>

#include <functional>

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
    /// The only message, with a button that does something about it.
    void showOffer(const QString& text, const QString& action, std::function<void()> act,
                   Hue hue = Hue::Amber);
    void dismiss();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void showHeadline(Hue hue, const QString& text);

    Hue m_hue = Hue::Grey;
    QStringList m_messages;
    PlainLabel* m_text;
    QPushButton* m_offer;
    QPushButton* m_toggleDetails;
    QPlainTextEdit* m_details;
    std::function<void()> m_act;
};

} // namespace crosshatch
