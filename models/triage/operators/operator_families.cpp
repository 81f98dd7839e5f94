#include "models/triage/operators/operator_families.h"

#include "models/domain/dtype.h"
#include "models/suite/operator_names.h"

#include <algorithm>
#include <map>
#include <set>

namespace crosshatch {
namespace {

/// Fewer names than this may end in an operator's name by chance.
constexpr int smallFamily = 3;
/// Only a test that runs over operators makes this many, so the family says something about its
/// other members too.
constexpr int largeFamily = 12;

/// The text before and after an operator.
using FamilyShape = std::pair<std::string_view, std::string_view>;
using FamilySizes = std::map<FamilyShape, int>;

struct OperatorReading {
    std::size_t name = 0;
    std::string_view op;
    const int* familySize = nullptr;
};

/// Notes each known operator that ends at `end` of the name.
void readOperators(std::size_t index, std::string_view name, std::size_t end, FamilySizes& sizes,
                   std::vector<OperatorReading>& readings)
{
    // From the second word on, since "test" alone is no family.
    const auto first = std::max(name.find('_') + 1, end - std::min(end, longestOperatorSize() + 1));
    for (auto at = name.find('_', first); at < end; at = name.find('_', at + 1)) {
        const auto op = name.substr(at + 1, end - at - 1);
        if (!isKnownOperator(op))
            continue;
        int& size = sizes[{name.substr(0, at), name.substr(end)}];
        // `half` and `bool` are operators, but test_x_half and test_x_bool are rarely about them.
        size += canonicalDtype(op).empty() ? 1 : 0;
        readings.push_back({index, op, &size});
    }
}

/// Gives each name the reading with the largest family; of equals, the longest operator.
void keepBestReadings(const std::vector<OperatorReading>& readings, int leastSize,
                      std::span<std::string_view> operators)
{
    std::vector<int> best(operators.size(), leastSize - 1);
    for (const auto& [name, op, size] : readings) {
        if (*size > best[name]) {
            best[name] = *size;
            operators[name] = op;
        }
    }
}

} // namespace

void OperatorFamilies::addClass(std::span<const std::string_view> names)
{
    const std::size_t first = m_operators.size();
    m_operators.resize(first + names.size());
    const auto operators = std::span(m_operators).subspan(first);

    FamilySizes sizes;
    std::vector<OperatorReading> readings;
    for (std::size_t index = 0; index < names.size(); ++index)
        readOperators(index, names[index], names[index].size(), sizes, readings);
    keepBestReadings(readings, smallFamily, operators);

    // Parameters may follow the operator, as in test_parity__foreach_add_fastpath.
    readings.clear();
    for (std::size_t index = 0; index < names.size(); ++index) {
        const auto name = operators[index].empty() ? names[index] : "";
        for (auto end = name.rfind('_'); end != name.npos && end > 0;
             end = name.rfind('_', end - 1))
            readOperators(index, name, end, sizes, readings);
    }
    keepBestReadings(readings, largeFamily, operators);

    for (std::size_t index = 0; index < names.size(); ++index) {
        const auto name = operators[index].empty() ? names[index] : "";
        for (auto at = name.rfind('_'); at != name.npos && at > 0; at = name.rfind('_', at - 1)) {
            const auto family = sizes.find({name.substr(0, at), ""});
            if (family != sizes.end() && family->second >= largeFamily) {
                m_strangers.push_back({first + index, name.substr(0, at), name.substr(at + 1)});
                break;
            }
        }
    }
}

/// A stranger is an operator of a later release or of a vendor if several families share it.
std::vector<std::string_view> OperatorFamilies::finish()
{
    std::map<std::string_view, std::set<std::string_view>> stems;
    for (const Stranger& stranger : m_strangers)
        stems[stranger.rest].insert(stranger.stem);
    for (const auto& [name, stem, rest] : m_strangers) {
        if (stems[rest].size() >= smallFamily)
            m_operators[name] = rest;
    }
    return std::move(m_operators);
}

} // namespace crosshatch
