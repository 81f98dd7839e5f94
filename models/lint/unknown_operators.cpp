#include "models/domain/text.h"
#include "models/lint/faults.h"

#include <algorithm>
#include <map>
#include <set>

namespace crosshatch {
namespace {

/// A set may feed several tests, and is in order if one of them has the operator.
struct OperatorEntries {
    std::map<SiteKey, LintFinding> unknown;
    std::set<SiteKey> known;
};

/// `rowNames` are those of all rows, each followed by an underscore and a newline.
void checkOperatorsOf(const TestFunction& function, std::string_view rowNames,
                      OperatorEntries& checked)
{
    for (const auto& [name, entries] : function.opEntries) {
        const bool exists = !function.operators || function.operators->contains(name)
                            || contains(rowNames, "_" + name + "_\n")
                            || contains(rowNames, function.name + "_" + name + "_");
        const auto& [op, variant] = entries.op;
        for (const SkipSite& site : entries.sites) {
            if (exists)
                checked.known.emplace(site.location);
            else
                checked.unknown.try_emplace(
                    SiteKey(site.location),
                    LintFinding{SiteFault::Kind::MatchesNothing,
                                site.location,
                                "the operators of " + function.name + " have no " + op
                                    + (variant.empty() ? "" : " with the variant " + variant),
                                {function.location}});
        }
    }
}

} // namespace

void addUnknownOperators(SuiteSources& sources, const Ledger& ledger,
                         std::span<const MatrixPtr> runs, LintFindings& findings,
                         const std::stop_token& stop)
{
    const auto isInSet = [](const SkipSite& site) {
        return site.kind.is(SiteTrait::InOperatorSet);
    };
    if (std::ranges::none_of(ledger.sites, isInSet))
        return;
    std::string rowNames;
    std::vector<const TestClass*> classes;
    std::set<const TestClass*> seen{nullptr};
    for (const MatrixPtr& run : runs) {
        if (run->head().info.commit != runs.back()->head().info.commit)
            continue;
        for (const NameForm& nameForm : run->head().texts.nameForms) {
            const TestClass* testClass = sources.index().find(nameForm, stop).testClass.get();
            if (seen.insert(testClass).second)
                classes.push_back(testClass);
        }
        for (const Matrix::Row& row : run->rows())
            rowNames.append(run->catalog().name(row.test)).append("_\n");
    }
    OperatorEntries checked;
    for (const TestClass* testClass : classes) {
        for (const TestFunction& function : testClass->functions)
            checkOperatorsOf(function, rowNames, checked);
    }
    for (auto& [key, finding] : checked.unknown) {
        if (!checked.known.contains(key))
            findings.push_back(std::move(finding));
    }
}

} // namespace crosshatch
