#pragma once

#include "importers/python/values/flow.h"
#include "models/domain/skip_site.h"

namespace crosshatch {

/// Finds the skip calls of functions, and of the helpers that those call.
class SkipCallFinder {
public:
    /// `self.helper()` is looked up in `lineage`.
    explicit SkipCallFinder(std::vector<python::Expr> lineage = {}) : m_lineage(std::move(lineage))
    {
    }

    /// `inside` is the function's own scope. A module counts as a function.
    SkipSites sitesIn(const python::Expr& function, const python::ScopePtr& inside, Stage stage);
    /// False if sitesIn() surely finds none. It spares most tests the parse of their body.
    bool mayFindSitesIn(const python::Expr& function);

private:
    void addCalls(SkipSites& sites, const Element& code, std::string_view function, Stage stage);
    void addHelper(SkipSites& sites, const Element& call, Stage stage);
    bool maySkip(const python::Expr& helper);
    bool namesHelperThatMaySkip(std::string_view dottedName, const python::Expr& function);

    std::vector<python::Expr> m_lineage;
    std::map<const python::Node*, bool> m_maySkip;
    std::map<std::pair<const python::Module*, std::string_view>, bool> m_nameMaySkip;
    int m_helperDepth = 0;
};

} // namespace crosshatch
