#include "views/matrix/query_chips.h"

#include "models/items/cell_text.h"
#include "models/items/qt_text.h"
#include "models/triage/query/editing.h"
#include "models/triage/query/fields.h"
#include "models/triage/query/selection.h"
#include "views/parts/chip.h"
#include "views/parts/flow_layout.h"

namespace crosshatch {
namespace {

std::vector<bool> columnsChosenBy(const Matrix& matrix, const std::string& query)
{
    try {
        return columnsNamed(matrix, requiredValues(query, "device"));
    } catch (const Error&) {
        // The filter says what is wrong with the device.
        return columnsNamed(matrix, {});
    }
}

/// The single outcomes or changes that a term stands for, with words such as "red" spelled out.
std::vector<std::string> spelledOut(const std::string& query, std::string_view field)
{
    const bool ofOutcomes = field == "outcome";
    const auto words = requiredValues(query, field);
    std::vector<std::string> values;
    for (std::size_t value = 0; value < (ofOutcomes ? outcomeNames.size() : changeNames.size());
         ++value) {
        const auto names = [&](const std::string& word) {
            return ofOutcomes ? namesOutcome(word, static_cast<Outcome>(value))
                              : namesChange(word, static_cast<Change>(value));
        };
        if (std::ranges::any_of(words, names))
            values.emplace_back(ofOutcomes ? outcomeNames[value] : changeNames[value]);
    }
    return values;
}

void showCount(Chip& chip, std::string_view name, std::size_t count,
               const std::vector<std::string>& chosen)
{
    chip.setTitle(toQt(name) + ' ' + shortNumber(count));
    chip.setChecked(std::ranges::count(chosen, name) > 0);
    chip.setVisible(count > 0 || chip.isChecked());
}

} // namespace

QueryChips::QueryChips() : m_layout(new FlowLayout(this)), m_scope(new Chip({}, Hue::Blue))
{
    m_scope->setObjectName("scope");
    m_scope->setMaximumWidth(420);
    m_layout->addWidget(m_scope);
    connect(m_scope, &Chip::clicked, this, &QueryChips::scopeDropped);
    for (const Outcome outcome : reportedOutcomes) {
        m_outcomes.push_back(addChip("outcome", nameOf(outcome), hueOf(outcome)));
        m_outcomes.back()->setGlyph(outcome);
    }
    for (std::size_t change = 1; change < changeNames.size(); ++change)
        m_changes.push_back(
            addChip("change", changeNames[change], hueOf(static_cast<Change>(change))));
}

void QueryChips::show(const Matrix& matrix, const std::string& query, const CellScope& scope)
{
    m_query = query;
    m_scope->setTitle("×  " + scope.title.simplified());
    m_scope->setToolTip(plainToolTip(
        tr("Only these cells are shown: %1\nClick to show the others too.").arg(scope.title)));
    m_scope->setChecked(true);
    m_scope->setVisible(scope.cells != nullptr);

    OutcomeCounts outcomes;
    ChangeCounts changes;
    const auto chosen = columnsChosenBy(matrix, query);
    const auto addTo = [](auto& sum, const auto& part) {
        std::ranges::transform(sum.values, part.values, sum.values.begin(), std::plus());
    };
    for (std::uint32_t column = 0; column < matrix.columnCount(); ++column) {
        if (chosen[column] && !scope.cells) {
            addTo(outcomes, matrix.columns()[column].outcomes);
            addTo(changes, matrix.columns()[column].changes);
        }
    }
    for (const CellAddress at :
         scope.cells ? std::span(*scope.cells) : std::span<const CellAddress>()) {
        outcomes[matrix.after(at).outcome] += chosen[at.column] ? 1 : 0;
        changes[matrix.change(at)] += chosen[at.column] ? 1 : 0;
    }
    for (std::size_t at = 0; at < m_outcomes.size(); ++at)
        showCount(*m_outcomes[at], nameOf(reportedOutcomes[at]), outcomes[reportedOutcomes[at]],
                  spelledOut(query, "outcome"));
    for (std::size_t at = 0; at < m_changes.size(); ++at)
        showCount(*m_changes[at], changeNames[at + 1], changes.values[at + 1],
                  spelledOut(query, "change"));
}

Chip* QueryChips::addChip(const char* field, std::string_view value, Hue hue)
{
    auto* chip = new Chip({}, hue);
    chip->setObjectName(field + (':' + toQt(value)));
    chip->setToolTip(chip->objectName());
    m_layout->addWidget(chip);
    connect(chip, &Chip::clicked, this, [this, field, value] { toggle(field, value); });
    return chip;
}

void QueryChips::toggle(const char* field, std::string_view value)
{
    const auto spelled = withRequiredValues(m_query, field, spelledOut(m_query, field));
    Q_EMIT queryEdited(toQt(withValueToggled(spelled, field, std::string(value))));
}

} // namespace crosshatch
