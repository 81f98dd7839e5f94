#include "models/suite/operator_names.h"

#include "models/domain/text.h"
#include "models/suite/dialect.h"

#include <algorithm>
#include <unordered_set>

namespace crosshatch {
namespace {

std::string_view withoutAny(std::vector<std::string_view> OperatorNames::*prefixes,
                            std::string_view name)
{
    for (std::size_t size = 0; size != name.size();) {
        size = name.size();
        for (const OperatorNames* operators : partsOfDialects<&Dialect::operators>()) {
            for (const auto prefix : operators->*prefixes)
                name.remove_prefix(name.starts_with(prefix) ? prefix.size() : 0);
        }
    }
    return name;
}

const std::unordered_set<std::string_view>& knownOperators()
{
    static const auto known = [] {
        std::unordered_set<std::string_view> all;
        for (const OperatorNames* operators : partsOfDialects<&Dialect::operators>()) {
            for (const auto one : split(operators->names, " "))
                all.insert(one);
        }
        return all;
    }();
    return known;
}

} // namespace

std::string_view withoutQueryPrefixes(std::string_view name)
{
    return withoutAny(&OperatorNames::queryPrefixes, name);
}

bool isKnownOperator(std::string_view name)
{
    return knownOperators().contains(withoutAny(&OperatorNames::namespaces, name));
}

std::size_t longestOperatorSize()
{
    static const std::size_t longest = [] {
        std::size_t size = 0;
        for (const auto name : knownOperators())
            size = std::max(size, name.size());
        for (const OperatorNames* operators : partsOfDialects<&Dialect::operators>()) {
            for (const auto prefix : operators->namespaces)
                size += prefix.size();
        }
        return size;
    }();
    return longest;
}

} // namespace crosshatch
