#include "models/triage/aligned_rows.h"

#include "models/domain/text.h"
#include "models/suite/copied_tests.h"
#include "models/suite/device_parameters.h"
#include "models/suite/test_identity.h"

#include <algorithm>

namespace crosshatch {
namespace {

/// A result that the other run lacks.
struct LoneResult {
    std::size_t column = 0;
    TestId test{};
    /// Its file and class are not used.
    NameForm form;
    /// The words of its machine's column; none if nothing is known of it.
    std::set<std::string> machine;
};

/// By class and reported name.
using LoneResults = std::map<std::pair<GroupId, std::string>, std::vector<LoneResult>>;

LoneResults loneResultsOf(const Run& run, const Run& other, TestCatalog& catalog)
{
    LoneResults lone;
    for (std::size_t at = 0; at < run.columns.size(); ++at) {
        const Column& column = run.columns[at];
        const Column* namesake = other.column(column.name());
        for (const TestId test : column.tests()) {
            const Cell cell = column.at(test);
            if (namesake && namesake->at(test))
                continue;
            const NameForm& nameForm = run.texts.nameForms[raw(cell.nameForm)];
            auto name = nameForm.nameWithDevice(catalog.name(test));
            const bool isCopy = sharedRowOf(nameForm.className, name).has_value();
            if (!isCopy && !nameForm.device.empty())
                continue;
            const std::string& exact = nameForm.exactName;
            const bool isSpelt = !exact.empty() && withoutAddresses(exact) == exact;
            if (isSpelt)
                name = exact;
            const TestGroup row = catalog.placeOf(test);
            const GroupId group = isCopy || isSpelt
                                      ? catalog.intern({row.file, row.suites, nameForm.className})
                                      : catalog.groupOf(test);
            const auto machine = machineOf(column.name(), nameForm.parameter);
            auto words = split(machine, "/+");
            std::erase(words, "default");
            lone[{group, std::move(name)}].push_back({at,
                                                      test,
                                                      {.device = nameForm.device,
                                                       .token = nameForm.token,
                                                       .exactName = isSpelt ? exact : "",
                                                       .parameter = nameForm.parameter},
                                                      {words.begin(), words.end()}});
        }
    }
    return lone;
}

class BaseAligner {
public:
    BaseAligner(Run& base, const Run& head) : m_base(base), m_head(head) {}

    /// Leaves those that have no counterpart.
    void pair(std::vector<LoneResult>& gone, std::vector<LoneResult>& arrived)
    {
        std::erase_if(gone, [&](const LoneResult& from) {
            const auto to = std::ranges::find(arrived, from.machine, &LoneResult::machine);
            if (to == arrived.end() || !move(from, *to))
                return false;
            arrived.erase(to);
            return true;
        });
        if (gone.size() == 1 && arrived.size() == 1
            && (gone[0].machine.empty() || arrived[0].machine.empty()) && move(gone[0], arrived[0]))
            gone.clear();
    }

    /// A test that is gone follows the others of its column and device.
    void follow(const LoneResult& from, GroupId group, const std::string& name,
                TestCatalog& catalog)
    {
        const auto parameter = findDeviceParameter(name, m_backends);
        if (const auto route = m_routes.find({from.column, parameter.name});
            parameter && route != m_routes.end())
            move(from, {route->second,
                        catalog.intern(group, parameter.takenFrom(name)),
                        {.parameter = parameter}});
    }

    void dropEmptiedColumns()
    {
        std::erase_if(m_base.columns, [&](const Column& column) {
            return m_drained.contains(column.name()) && column.tests().empty();
        });
    }

private:
    bool move(const LoneResult& from, const LoneResult& to)
    {
        const DeviceParameter& parameter = to.form.parameter;
        if (!from.form.parameter && !parameter && from.form.token == to.form.token)
            return false;
        const std::string& name = m_head.columns[to.column].name();
        if (!m_base.column(name))
            m_base.columns.emplace_back(name);
        Column& target = *std::ranges::find(m_base.columns, name, &Column::name);
        if (target.at(to.test))
            return false;
        Column& source = m_base.columns[from.column];
        Cell cell = source.at(from.test);
        auto& nameForms = m_base.texts.nameForms;
        const auto [form, isNew] = m_nameForms.try_emplace(
            {cell.nameForm, to.form}, NameFormId{static_cast<std::uint32_t>(nameForms.size())});
        if (isNew) {
            nameForms.push_back(nameForms[raw(cell.nameForm)]);
            nameForms.back().device = to.form.device;
            nameForms.back().token = to.form.token;
            nameForms.back().parameter = parameter;
            if (!to.form.exactName.empty())
                nameForms.back().exactName = to.form.exactName;
        }
        cell.nameForm = form->second;
        source.set(from.test, {});
        target.set(to.test, cell);
        if (auto& columns = m_base.texts.reports[raw(cell.report)].columns;
            std::ranges::count(columns, name) == 0)
            columns.push_back(name);
        m_drained.insert(source.name());
        if (!parameter.text.empty()) {
            m_routes.try_emplace({from.column, parameter.name}, to.column);
            if (m_backends.kindOf(parameter.name) < ValueKind::Library)
                m_backends.added.emplace(parameter.name, ValueKind::Device);
        }
        return true;
    }

    Run& m_base;
    const Run& m_head;
    std::map<std::pair<NameFormId, NameForm>, NameFormId> m_nameForms;
    /// From a column of the base and a parameter to a column of the head.
    std::map<std::pair<std::size_t, std::string>, std::size_t> m_routes;
    BackendValues m_backends;
    std::set<std::string> m_drained;
};

} // namespace

void alignRows(Run& base, const Run& head, TestCatalog& catalog)
{
    const auto sharesRows = [](const Run& run) {
        return std::ranges::any_of(run.texts.nameForms, sharesRowOfCopies);
    };
    if (!base.texts.hasDeviceParameters() && !head.texts.hasDeviceParameters()
        && sharesRows(base) == sharesRows(head))
        return;
    auto gone = loneResultsOf(base, head, catalog);
    if (gone.empty())
        return;
    auto arrived = loneResultsOf(head, base, catalog);
    BaseAligner aligner(base, head);
    for (auto& [test, results] : gone) {
        if (const auto namesakes = arrived.find(test); namesakes != arrived.end())
            aligner.pair(results, namesakes->second);
    }
    for (const auto& [test, results] : gone) {
        for (const LoneResult& result : results)
            aligner.follow(result, test.first, test.second, catalog);
    }
    aligner.dropEmptiedColumns();
}

} // namespace crosshatch
