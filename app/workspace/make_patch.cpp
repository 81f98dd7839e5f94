#include "app/workspace/make_patch.h"

#include "app/workspace/patch_reach.h"
#include "app/workspace/patch_targets.h"
#include "models/domain/backend.h"
#include "models/domain/text.h"
#include "models/patch/decorator_style.h"
#include "models/patch/op_set_style.h"
#include "models/patch/unified_diff.h"

#include <algorithm>
#include <deque>

namespace crosshatch {
namespace {

/// Best first.
constexpr std::array<std::pair<std::string_view, Style>, 2> styles{
    {{"op-set", proposeOpEntries}, {"decorator", proposeDecorators}}};

struct Plan {
    TargetGroup group;
    /// The first is being tried.
    std::deque<Proposal> proposals;
    /// Why the last one was given up.
    std::string objection;
};

std::string defaultReason(const Matrix& matrix, const TargetGroup& group)
{
    std::set<std::string> columns;
    for (const CellAddress at : group.cells)
        columns.insert(matrix.columns()[at.column].name);
    return "Fails on " + joined(columns, ", ");
}

Plan planFor(TargetGroup group, const Matrix& matrix, const PatchRequest& request)
{
    Plan plan{std::move(group)};
    const auto reason =
        trimmed(request.reason).empty() ? defaultReason(matrix, plan.group) : request.reason;
    for (const auto& [name, propose] : styles) {
        if (request.style.empty() || request.style == name)
            std::ranges::move(propose(plan.group.targets, reason),
                              std::back_inserter(plan.proposals));
    }
    const SourceFile& file = *plan.group.targets.front().test.function->location.file;
    if (!file.inRepository)
        plan.objection = file.path + " is outside the repository";
    else if (!request.style.empty())
        plan.objection = "the style " + request.style + " does not suit its test";
    else
        plan.objection = "its test has no device argument, and its module no device variable, to "
                         "narrow a skip by";
    return plan;
}

class Planner {
public:
    Planner(const Matrix& matrix, Sources& sources, std::vector<Plan> plans, Patch& patch)
        : m_matrix(matrix), m_sources(sources), m_plans(std::move(plans)), m_patch(patch)
    {
        for (const Plan& plan : m_plans) {
            for (const CellAddress at : plan.group.cells) {
                m_selected.insert(at);
                m_testFiles.insert(matrix.reported(at).spelling->file);
            }
        }
    }

    /// Tries each plan's first proposal, and drops those that fail. True if none did.
    bool tryProposals(const std::stop_token& stop)
    {
        dropExhaustedPlans();
        std::vector<Edit> edits;
        std::vector<NeededImport> imports;
        for (const Plan& plan : m_plans) {
            std::ranges::copy(plan.proposals.front().edits, std::back_inserter(edits));
            std::ranges::copy(plan.proposals.front().imports, std::back_inserter(imports));
        }
        // Imports go first, in case one lands where a decorator does.
        const auto importsMade = importEdits(std::move(imports));
        edits.insert(edits.begin(), importsMade.begin(), importsMade.end());
        const auto files = applyEdits(edits);
        auto reaches = files.empty() ? std::map<std::size_t, Reach>()
                                     : reachOfEdits(files, m_matrix, m_sources, m_testFiles, stop);

        bool allHold = true;
        std::vector<Diagnostic> notes;
        std::size_t edit = importsMade.size();
        for (Plan& plan : m_plans) {
            Reach reach;
            for (auto end = edit + plan.proposals.front().edits.size(); edit < end; ++edit) {
                reach.certain.merge(reaches[edit].certain);
                reach.possible.merge(reaches[edit].possible);
            }
            if (auto objection = objectionTo(plan, reach, notes); !objection.empty()) {
                plan.objection = std::move(objection);
                plan.proposals.pop_front();
                allHold = false;
            }
        }
        if (allHold)
            finish(files, notes);
        return allHold;
    }

private:
    void dropExhaustedPlans()
    {
        for (const Plan& plan : m_plans) {
            for (const CellAddress at :
                 plan.proposals.empty() ? plan.group.cells : std::vector<CellAddress>())
                m_patch.warnings.push_back(
                    {describeCell(m_matrix, at), "left out: " + plan.objection});
        }
        std::erase_if(m_plans, [](const Plan& plan) { return plan.proposals.empty(); });
    }

    std::string objectionTo(const Plan& plan, const Reach& reach,
                            std::vector<Diagnostic>& notes) const
    {
        if (!std::ranges::includes(reach.certain, plan.group.cells))
            return "no edit could be shown to cover it";
        for (const CellAddress at : reach.possible) {
            if (m_selected.contains(at) || m_matrix.after(at).outcome == Outcome::Skip)
                continue;
            if (!hasSelectedTwin(at))
                return "the edit would also hide " + describeCell(m_matrix, at);
            notes.push_back({describeCell(m_matrix, at),
                             "is silenced too: to the tests, its column is the same device"});
        }
        return "";
    }

    /// As `rocm` is to `cuda`, or `cpu/dynamo` to `cpu`.
    bool hasSelectedTwin(CellAddress at) const
    {
        const auto deviceIn = [&](std::uint32_t column) {
            const std::string_view generated = m_matrix.reported({at.row, column}).spelling->device;
            return generated.empty() ? deviceOf(backendOf(m_matrix.columns()[column].name))
                                     : generated;
        };
        return std::any_of(
            m_selected.lower_bound({at.row, 0}), m_selected.lower_bound({at.row + 1, 0}),
            [&](CellAddress other) { return deviceIn(other.column) == deviceIn(at.column); });
    }

    void finish(std::span<const EditedFile> files, const std::vector<Diagnostic>& notes)
    {
        m_patch.diff = unifiedDiff(files);
        std::ranges::copy(notes, std::back_inserter(m_patch.warnings));
        for (const Plan& plan : m_plans)
            m_patch.silencedCells += plan.group.cells.size();
    }

    const Matrix& m_matrix;
    Sources& m_sources;
    std::vector<Plan> m_plans;
    Patch& m_patch;
    std::set<CellAddress> m_selected;
    std::set<std::string> m_testFiles;
};

} // namespace

std::vector<std::string> patchStyleNames()
{
    std::vector<std::string> names;
    names.reserve(styles.size());
    for (const auto& [name, propose] : styles)
        names.emplace_back(name);
    return names;
}

Patch makePatch(const std::filesystem::path& storeFile, const Matrix& matrix, Sources& sources,
                const PatchRequest& request, const std::stop_token& stop)
{
    Patch patch;
    std::vector<Plan> plans;
    for (TargetGroup& group : findTargets(storeFile, matrix, sources.index(), request, patch, stop))
        plans.push_back(planFor(std::move(group), matrix, request));
    Planner planner(matrix, sources, std::move(plans), patch);
    while (!planner.tryProposals(stop))
        throwIfStopped(stop);
    return patch;
}

} // namespace crosshatch
