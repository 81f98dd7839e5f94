#pragma once

#include "models/domain/run.h"
#include "models/triage/failures/frames.h"
#include "views/theme.h"

#include <QPlainTextEdit>

#include <optional>
#include <set>
#include <string>
#include <vector>

namespace crosshatch {

class Intents;

/// The attempts at one cell. Each starts with its error, and has the runner's frames folded. A
/// click or Enter opens a fold, or the source of a frame.
class TracebackView : public QPlainTextEdit {
    Q_OBJECT

public:
    explicit TracebackView(Intents& intents);

    /// In place of attempts: what is going on, or why there are none.
    void showText(const QString& text);
    void showAttempts(std::vector<AttemptDetail> attempts, const std::string& testName);

protected:
    void contextMenuEvent(QContextMenuEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    struct Line {
        QString text;
        std::optional<Hue> hue;
        bool isBold = false;
        std::optional<TracebackFrame> frame;
        std::optional<int> fold;
    };

    void layOut();
    void addAttempt(const AttemptDetail& attempt);
    void addPart(const TracebackPart& part);
    void addText(const QString& text, std::optional<Hue> hue);
    const Line* lineAt(const QTextCursor& cursor) const;
    void activate(const QTextCursor& cursor);

    Intents& m_intents;
    std::vector<AttemptDetail> m_attempts;
    std::string m_testName;
    /// One for each block of the document.
    std::vector<Line> m_lines;
    std::set<int> m_openFolds;
    int m_foldCount = 0;
};

} // namespace crosshatch
