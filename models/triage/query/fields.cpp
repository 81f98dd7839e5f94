#include "models/triage/query/fields.h"

#include "models/domain/note.h"

#include <algorithm>

namespace crosshatch {
namespace {

constexpr std::array<std::string_view, 3> outcomeGroups{"red", "green", "ran"};
constexpr std::array<std::string_view, 2> changeGroups{"broken", "any"};

} // namespace

std::span<const QueryField> queryFields()
{
    using enum Query::Kind;
    using enum QueryField::Values;
    static constexpr std::array<QueryField, 19> fields{{
        {"name", Name, Text, "the test's name"},
        {"file", File, Text, "its file"},
        {"class", Class, Text, "its class"},
        {"op", Op, Text, "the operator in its name"},
        {"dtype", Dtype, Text, "a dtype in its name"},
        {"message", Message, Text, "the failure's message, or the skip's reason"},
        {"device", Device, Names, "a column or backend"},
        {"outcome", Outcome, Names, "the outcome in the head"},
        {"before", Before, Names, "the outcome in the base"},
        {"change", Change, Names, "the change from the base"},
        {"cause", Cause, Text, "the kind of site behind a skip"},
        {"site", Site, Text, "that site's file and line"},
        {"author", Author, Text, "who introduced it"},
        {"age", Age, Days, "how long it has stood, as in age>1y"},
        {"status", Status, Names, "the status in a note"},
        {"owner", Owner, Text, "the owner in a note"},
        {"note", Note, Text, "a note's comment or link"},
        {"is", Is, Names, "noted, moved or unresolved"},
        {"saved", Saved, Names, "a saved query"},
    }};
    return fields;
}

const QueryField* findField(std::string_view name)
{
    const auto found = std::ranges::find(queryFields(), name, &QueryField::name);
    return found == queryFields().end() ? nullptr : &*found;
}

std::vector<std::string_view> allowedValues(Query::Kind kind)
{
    using enum Query::Kind;
    std::vector<std::string_view> values;
    const auto add = [&](std::span<const std::string_view> more) {
        for (const auto value : more) {
            if (std::ranges::count(values, value) == 0)
                values.push_back(value);
        }
    };
    if (kind == Outcome || kind == Before || kind == OnColumn) {
        add(outcomeNames);
        add(outcomeGroups);
    }
    if (kind == Change || kind == OnColumn) {
        add(changeNames);
        add(changeGroups);
    }
    if (kind == Status)
        add(noteStatuses);
    if (kind == Is)
        values = {"noted", "moved", "unresolved"};
    return values;
}

bool namesOutcome(std::string_view word, Outcome outcome)
{
    return word == nameOf(outcome) || (word == "red" && isRed(outcome))
           || (word == "green" && isGreen(outcome))
           || (word == "ran" && outcome != Outcome::Absent && outcome != Outcome::Skip);
}

bool namesChange(std::string_view word, Change change)
{
    return word == nameOf(change) || (word == "broken" && isNewlyBroken(change))
           || (word == "any" && change != Change::None);
}

bool isOutcomeWord(std::string_view word)
{
    return std::ranges::count(outcomeNames, word) + std::ranges::count(outcomeGroups, word) > 0;
}

} // namespace crosshatch
