#pragma once

#include "models/items/cell_scope.h"
#include "views/theme.h"

#include <QWidget>

namespace crosshatch {

class Chip;
class FlowLayout;

/// A switch for each outcome and change that the chosen devices have. They only mirror a query.
class QueryChips : public QWidget {
    Q_OBJECT
public:
    QueryChips();

    /// `query` must be free of syntax errors.
    void show(const Matrix& matrix, const std::string& query, const CellScope& scope);

Q_SIGNALS:
    void queryEdited(const QString& query);
    void scopeDropped();

private:
    Chip* addChip(const char* field, std::string_view value, Hue hue);
    void toggle(const char* field, std::string_view value);

    FlowLayout* m_layout;
    Chip* m_scope;
    std::vector<Chip*> m_outcomes;
    std::vector<Chip*> m_changes;
    std::string m_query;
};

} // namespace crosshatch
