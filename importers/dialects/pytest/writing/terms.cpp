#include "importers/dialects/pytest/writing/terms.h"

#include "models/domain/text.h"
#include "models/patch/python/python_text.h"
#include "models/patch/text/lines.h"

#include <algorithm>
#include <map>

namespace crosshatch {

std::string Term::text() const
{
    if (kind == Kind::Holds)
        return expression;
    const auto among = values.size() == 1 ? values.front() : tupleText(values);
    if (kind == Kind::StartsWith)
        return expression + ".startswith(" + among + ")";
    if (values.size() > 1)
        return expression + " in " + among;
    return expression + (among == "True" || among == "False" || among == "None" ? " is " : " == ")
           + among;
}

std::string Term::negated() const
{
    if (kind != Kind::Equals)
        return expression.starts_with("not ") ? expression.substr(4) : "not " + text();
    return expression
           + (values.size() == 1 ? " != " + values.front() : " not in " + tupleText(values));
}

std::vector<Terms> mergeAlternatives(std::vector<Terms> alternatives)
{
    std::size_t longest = 0;
    for (const Terms& terms : alternatives)
        longest = std::max(longest, terms.size());
    for (auto place = longest + 1; place-- > 0;) {
        std::vector<Terms> merged;
        std::map<Terms, std::size_t> indexes;
        for (Terms& terms : alternatives) {
            Terms rest = terms;
            if (place < rest.size())
                rest[place].values.clear();
            const auto [entry, isNew] = indexes.try_emplace(std::move(rest), merged.size());
            if (isNew) {
                merged.push_back(std::move(terms));
            } else if (place < terms.size()) {
                auto& values = merged[entry->second][place].values;
                std::ranges::copy(terms[place].values, std::back_inserter(values));
            }
        }
        for (Terms& terms : merged) {
            if (place >= terms.size())
                continue;
            auto& values = terms[place].values;
            std::ranges::sort(values);
            values.erase(std::ranges::unique(values).begin(), values.end());
        }
        alternatives = std::move(merged);
    }
    return alternatives;
}

std::string conjunctionText(const Terms& terms, std::size_t room, const std::string& step)
{
    std::vector<std::string> texts;
    std::ranges::transform(terms, std::back_inserter(texts), &Term::text);
    if (auto line = joined(texts, " and "); line.size() <= room)
        return line.empty() ? "True" : line;
    for (std::size_t at = 0; at < terms.size(); ++at) {
        const Term& term = terms[at];
        if (texts[at].size() > room && term.kind == Term::Kind::Equals && term.values.size() > 1)
            texts[at] =
                term.expression + "\nin (\n" + step + joined(term.values, ",\n" + step) + ",\n)";
    }
    return joined(texts, "\nand ");
}

std::string exclusionText(const std::vector<Terms>& alternatives, const std::string& step)
{
    constexpr std::size_t room = 60;
    std::vector<std::string> parts;
    for (const Terms& terms : alternatives) {
        const auto text = conjunctionText(terms, room, step);
        const bool isLongList = terms.size() == 1 && terms[0].kind == Term::Kind::Equals
                                && terms[0].values.size() > 1 && text.size() > room;
        if (isLongList)
            parts.push_back(terms[0].expression + " not in (\n" + step
                            + joined(terms[0].values, ",\n" + step) + ",\n)");
        else if (contains(text, "\n"))
            parts.push_back("not (\n" + step + indented(text, step) + "\n)");
        else
            parts.push_back(terms.size() == 1 ? terms.front().negated() : "not (" + text + ")");
    }
    return joined(parts, " and ");
}

} // namespace crosshatch
