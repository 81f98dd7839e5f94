#pragma once

#include <QScrollArea>

namespace crosshatch {

class BackendCard;
class Matrix;
struct ColumnFacts;

/// A card for each column. Like the chips, they only mirror a query.
class BackendBar : public QScrollArea {
    Q_OBJECT
public:
    BackendBar();

    void show(const Matrix& matrix);
    /// `query` must be free of syntax errors.
    void showQuery(const std::string& query);

Q_SIGNALS:
    void queryEdited(const QString& query);
    void parameterDisowned(const QString& column);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void choose(const BackendCard& card);
    void explain(BackendCard& card, const ColumnFacts& facts);
    void fitHeight();

    std::string m_query;
    /// The changes or outcomes that the cards count.
    std::vector<std::string> m_alarming;
    bool m_compares = false;
};

} // namespace crosshatch
