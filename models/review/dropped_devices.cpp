#include "models/domain/text.h"
#include "models/review/device_reach.h"
#include "models/suite/backend.h"

#include <algorithm>

namespace crosshatch {
namespace {

constexpr const char* droppedDetail = "ran at the base, and no longer generated there";

/// A class, a column, and the device that the class was generated for.
using ClassOnDevice = std::tuple<GroupId, std::uint32_t, std::string>;

std::set<ClassOnDevice> classesAtHead(const Matrix& matrix)
{
    std::set<ClassOnDevice> classes;
    for (std::uint32_t column = 0; column < matrix.columnCount(); ++column) {
        const NameForm* last = nullptr;
        for (std::uint32_t row = 0; row < matrix.rowCount(); ++row) {
            const CellAddress at{row, column};
            if (!matrix.after(at) || matrix.nameForm(at) == last)
                continue;
            last = matrix.nameForm(at);
            classes.emplace(matrix.groupOf(row), column,
                            last->device.empty() ? "" : deviceNameFormOf(matrix, at).device);
        }
    }
    return classes;
}

/// A cell of the same row that shows the test to be generated for some other device.
std::optional<CellAddress> survivorOf(const Matrix& matrix, CellAddress at)
{
    for (std::uint32_t column = 0; column < matrix.columnCount(); ++column) {
        if (const CellAddress other{at.row, column};
            matrix.after(other) && !matrix.nameForm(other)->device.empty())
            return other;
    }
    return std::nullopt;
}

/// The case of a `parametrize` that gives the test a device, as in `test_add[cpu]`.
const Choice* deviceChoiceOf(const GeneratedTest& test, std::string& device)
{
    for (const Choice* choice : test.choices) {
        for (const Parameter& parameter : choice->parameters) {
            if (contains(parameter.name, "dev") && isKnownBackend(parameter.value)) {
                device = parameter.value;
                return choice;
            }
        }
    }
    return nullptr;
}

/// Whether all the cases of a function can be read, and none has that device.
bool lacksChoiceOf(const TestFunction& function, std::string_view device)
{
    bool takesDevices = false;
    for (const auto* parametrizers : {&function.parametrizers, &function.pytestParametrizers}) {
        for (const Parametrizer& parametrizer : *parametrizers) {
            for (const Choice& choice : parametrizer.choices) {
                for (const Parameter& parameter : choice.parameters) {
                    if (!contains(parameter.name, "dev"))
                        continue;
                    if (parameter.value == device || parameter.value.empty())
                        return false;
                    takesDevices = true;
                }
            }
        }
    }
    return takesDevices;
}

class DroppedDeviceSearch {
public:
    explicit DroppedDeviceSearch(const ReviewContext& context) : m_context(context) {}

    /// The finding for a cell, less its cells; nothing if its test was not dropped.
    std::optional<Finding> examine(CellAddress at)
    {
        const Matrix& matrix = m_context.matrix;
        const auto survivor = survivorOf(matrix, at);
        const bool vanished = matrix.change(at) == Change::Vanished;
        const auto now = newSelfOf(at, survivor);
        const auto device = deviceNameFormOf(matrix, at);
        const auto [known, isNew] = m_byClass.try_emplace(
            {now ? now->test.testClass.get() : nullptr, matrix.groupOf(at.row),
             matrix.catalog().groupOf(matrix.rows()[at.row].baseTest), device.device, vanished,
             survivor.has_value()});
        if (!isNew)
            return known->second;
        const auto reach =
            now ? reachOf(*now->test.testClass, device, *m_context.newest, m_context.stop)
                : DeviceReach{};
        Finding finding{FindingKind::DroppedDevice, {}, droppedDetail};
        if (!now || reach.calls.empty()) {
            finding.certain = false;
            finding.cause = std::to_string(raw(matrix.groupOf(at.row)));
            if (survivor && vanished)
                known->second = std::move(finding);
        } else if (explain(finding, *now, reach, at, vanished, survivor.has_value())) {
            known->second = std::move(finding);
        }
        return known->second;
    }

    /// The same for a test whose class is still there, so that only the sources can tell.
    std::optional<Finding> examineAlone(CellAddress at)
    {
        const auto before = m_context.atBase(at);
        if (!before)
            return std::nullopt;
        ChangeHistory& history = *m_context.history;
        std::string device;
        const Choice* choice = deviceChoiceOf(before->test, device);
        const auto [known, isNew] =
            m_byFunction.try_emplace({before->test.function, at.column, device});
        if (!isNew)
            return known->second;
        const auto place = history.successorOf(before->place);
        if (place && choice) {
            Finding finding{FindingKind::DroppedDevice,
                            {},
                            droppedDetail,
                            {{"old case", choice->location, true}}};
            finding.origin = history.since({*place, before->place}, [&](auto& test, Revision&) {
                return lacksChoiceOf(*test.function, device);
            });
            if (finding.knowsOrigin())
                known->second = std::move(finding);
        } else if (place && place != before->place) {
            known->second = examine(at);
        }
        return known->second;
    }

private:
    std::optional<PlacedTest> newSelfOf(CellAddress at, std::optional<CellAddress> survivor) const
    {
        if (auto now = m_context.atHead(survivor.value_or(at)))
            return now;
        const auto before = m_context.atBase(at);
        const auto place = before ? m_context.history->successorOf(before->place) : std::nullopt;
        const auto test =
            place ? m_context.history->head().find(*place, m_context.stop) : std::nullopt;
        return test && place ? std::optional(PlacedTest{*test, *place}) : std::nullopt;
    }

    bool explain(Finding& finding, const PlacedTest& now, const DeviceReach& reach, CellAddress at,
                 bool vanished, bool survives) const
    {
        const auto& stop = m_context.stop;
        const auto device = deviceNameFormOf(m_context.matrix, at);
        const auto before = m_context.atBase(at);
        finding.certain = reach.generated == Truth::No;
        finding.findingSources = findingSourcesOf(reach, *m_context.newest, false, stop);
        finding.cause = finding.findingSources.front().location.place();
        if (!before)
            return finding.certain || (vanished && survives && reach.generated == Truth::Unknown);

        ChangeHistory& history = *m_context.history;
        const auto oldReach = reachOf(*before->test.testClass, device, history.base(), stop);
        const bool edited = reach.words != oldReach.words;
        // Where the call was misread at the base, it is no more to be trusted at the head.
        finding.certain = finding.certain && oldReach.generated != Truth::No;
        if (!finding.certain
            && !(vanished && edited && (survives || reach.generated != Truth::Yes)))
            return false;
        for (FindingSource& findingSource : findingSourcesOf(oldReach, history.base(), true, stop))
            finding.findingSources.push_back(std::move(findingSource));
        finding.origin =
            history.since({now.place, before->place}, [&](auto& test, Revision& revision) {
                const auto then = reachOf(*test.testClass, device, revision, stop);
                return finding.certain ? then.generated == Truth::No
                                       : then.hasEdit(oldReach, reach);
            });
        finding.originIsLikely = !finding.certain && reach.mentions == oldReach.mentions;
        finding.certain = finding.certain || reach.mentions != oldReach.mentions;
        return true;
    }

    const ReviewContext& m_context;
    std::map<std::tuple<const TestClass*, GroupId, GroupId, std::string, bool, bool>,
             std::optional<Finding>>
        m_byClass;
    std::map<std::tuple<const TestFunction*, std::uint32_t, std::string>, std::optional<Finding>>
        m_byFunction;
};

} // namespace

std::vector<Finding> droppedDeviceFindings(const ReviewContext& context)
{
    const Matrix& matrix = context.matrix;
    // A class that is all of its report takes the report with it, so the sources must decide.
    auto gone = matrix.cellsThat({Change::Vanished, Change::NotReported});
    std::erase_if(gone, [&](CellAddress at) { return !matrix.columns()[at.column].head; });
    const auto present = gone.empty() ? std::set<ClassOnDevice>() : classesAtHead(matrix);

    DroppedDeviceSearch search(context);
    std::map<std::tuple<std::string, std::string, std::uint32_t>, Finding> byCause;
    for (const CellAddress at : gone) {
        throwIfStopped(context.stop);
        auto finding = present.contains(
                           {matrix.groupOf(at.row), at.column, deviceNameFormOf(matrix, at).device})
                           ? std::nullopt
                           : search.examine(at);
        if (!finding && context.history && matrix.change(at) == Change::Vanished)
            finding = search.examineAlone(at);
        if (finding) {
            Finding& known =
                byCause
                    .try_emplace({finding->cause, finding->origin.commit.id, at.column}, *finding)
                    .first->second;
            known.cells.push_back(at);
            addFindingSources(known.findingSources, finding->findingSources);
        }
    }
    std::vector<Finding> findings;
    for (auto& [cause, finding] : byCause) {
        if (std::ranges::any_of(finding.cells, [&](CellAddress at) {
                return matrix.before(at).outcome != Outcome::Skip;
            }))
            findings.push_back(std::move(finding));
    }
    return findings;
}

} // namespace crosshatch
