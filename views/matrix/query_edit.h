#pragma once

#include "models/triage/query/completion.h"

#include <QLineEdit>

class QCompleter;
class QStandardItemModel;

namespace crosshatch {

/// A box for a query, which offers completions and underlines a mistake.
class QueryEdit : public QLineEdit {
    Q_OBJECT
public:
    QueryEdit();

    void setVocabulary(QueryVocabulary vocabulary) { m_vocabulary = std::move(vocabulary); }
    /// Underlines the word at that byte of the text; a negative one clears the mark.
    void markFault(int position);

Q_SIGNALS:
    /// The user wants to go on to the results.
    void left();

protected:
    void keyPressEvent(QKeyEvent* event) override;
    bool focusNextPrevChild(bool next) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void offerCompletions(bool evenForNothing);
    void complete(const QString& choice);

    QueryVocabulary m_vocabulary;
    QStandardItemModel* m_choices;
    QCompleter* m_completer;
    /// Where a completion goes in, and where the fault starts, in characters.
    int m_completedFrom = 0;
    int m_fault = -1;
};

} // namespace crosshatch
