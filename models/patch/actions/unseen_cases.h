#pragma once

#include "models/patch/actions/targets.h"

#include <unordered_set>

namespace crosshatch {

/// What the stored runs hold of the files of some cells.
class SeenCases {
public:
    SeenCases(PatchContext& context, const std::set<CellAddress>& cells);

    /// In that column; in any, if it is empty.
    bool has(const UnseenCase& one, const std::string& column) const;
    /// One for each device that a run has.
    const std::vector<std::string>& columns() const { return m_columns; }
    /// The results of the matrix that one `def` generated.
    std::span<const Target> resultsOf(const TestFunction& function) const;

private:
    std::unordered_set<std::string> m_keys;
    std::vector<std::string> m_columns;
    std::map<SiteKey, std::vector<Target>> m_byFunction;
};

/// Finds the cases that the sources generate beside some targets, and that no run holds: those with
/// another device, dtype, operator, parameter or class. Where the sources do not list the values,
/// one case with a made-up name stands for them all. Each is found once.
class UnseenCases {
public:
    /// `site` is one that is to be taken out, and may name devices or cover other tests.
    UnseenCases(PatchContext& context, const SeenCases& seen, const SkipSite* site = nullptr)
        : m_context(context), m_seen(seen), m_site(site)
    {
    }

    /// Those that differ from the target in one respect. An edit that covers the target and any
    /// other unseen case covers one of these, or one of those beside another of its targets.
    std::vector<CellTarget> beside(const Target& target);

private:
    bool isNewAxis(const Target& target, std::string axis);
    /// False if it is known already, or does not run.
    bool offer(UnseenCase one);
    void varyDevice(const Target& target);
    void varyDtype(const Target& target);
    void varyChoices(const Target& target);
    void varyOperator(const Target& target);
    void varyUnreadValues(const Target& target);
    void varyClass(const Target& target);
    void varyFunction(const Target& target);
    void varyFile(const Target& target);
    /// In the target's file, unless another is given.
    void offerTestsOf(const Target& target, const std::string& className,
                      const std::string& file = {});

    PatchContext& m_context;
    const SeenCases& m_seen;
    const SkipSite* m_site;
    std::unordered_set<std::string> m_tried;
    /// Of the present target.
    std::string m_column;
    /// By reading, they keep the present target from running. Its result shows that they do not.
    std::set<SiteKey> m_disproved;
    std::vector<CellTarget> m_found;
};

} // namespace crosshatch
