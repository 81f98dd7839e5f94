#pragma once

#include "importers/python/calls.h"
#include "importers/python/walk.h"
#include "models/domain/registry.h"
#include "models/domain/test_source.h"
#include "models/suite/declared_site.h"
#include "models/suite/first_answer.h"

#include <algorithm>
#include <any>
#include <typeindex>

namespace crosshatch {

class ListFile;
class SkipCallFinder;
enum class Source : std::uint8_t;

/// The calls that copy the tests of a template into another class.
struct TestCopy {
    struct Step {
        /// What is added to each name, with its underscore.
        std::string suffix;
        std::string xfailProperty;
        /// What it wraps each test in.
        SkipSites sites;
    };

    /// The template's `class` statement.
    python::Expr source;
    /// More than one for a copy of a copy.
    std::vector<Step> steps;
};

/// What mechanisms keep from one test to the next: one value of each type, made when first needed.
class MechanismCaches {
public:
    template <typename Cache>
    Cache& of()
    {
        std::any& known = m_caches[typeid(Cache)];
        return known.has_value() ? std::any_cast<Cache&>(known) : known.emplace<Cache>();
    }

private:
    std::map<std::type_index, std::any> m_caches;
};

/// Changes to other tests of a class, by their names, which are made once all have been read.
using Amendments = std::multimap<std::string, std::function<void(TestFunction&)>>;

/// A test that is being read.
struct TestReading {
    TestFunction& function;
    /// Its `def` with its decorators.
    python::Expr definition;
    /// The calls in `test_a = outer(inner(test_a))`, outermost first.
    std::vector<python::Expr> wrappers;
    SkipCallFinder& calls;
    MechanismCaches& caches;
    Amendments& amendments;
};

/// One decorator of a test.
struct DecoratorUse {
    /// With its `@`.
    python::Expr statement;
    /// The call that makes it, if any. If that is of a function that only returns another call, as
    /// in `return parametrize(…)`, then `call` is the other one.
    python::Call written;
    python::Call call;
};

/// A test class that is being read.
struct ClassReading {
    TestClass& testClass;
    /// Where it was collected, and under which name.
    const python::Module& module;
    std::string_view name;
    /// The class and then its bases.
    std::vector<python::Expr> lineage;
    /// Adds the tests of another class to it, and returns them.
    std::function<std::span<TestFunction>(const TestCopy&)> addCopy;
};

/// A way in which projects skip tests. Each is one file of `mechanisms`, which sets the hooks that
/// it needs, and one line of its dialect's mechanisms.cpp.
struct Mechanism {
    /// It acts even before the mechanisms of the dialects that extend its own.
    bool leads = false;

    /// Whether it knows what an imported name does, whose source is then not followed.
    bool (*knows)(std::string_view dottedName) = nullptr;
    /// What such a name does as a decorator, wherever it is applied; nothing if it is not its own.
    /// `arguments` is null without parentheses.
    std::vector<Gate> (*interpret)(std::string_view dottedName,
                                   const python::Arguments* arguments) = nullptr;
    /// Corrects what the words of a name suggest, for a decorator that nothing interprets.
    void (*reviseGuess)(std::string_view dottedName, Source source,
                        std::vector<Gate>& guess) = nullptr;
    /// What a decorator does by setting that attribute of a test to `True`.
    std::optional<Gate> (*gateOfFlag)(std::string_view attribute) = nullptr;

    // These find the sites that reach a test, for `why`.

    /// Returns whether the decorator is its own, which later mechanisms then do not see.
    bool (*readDecorator)(const DecoratorUse& decorator, TestReading& test) = nullptr;
    void (*readTest)(TestReading& test) = nullptr;
    /// `owner` is a test's class, a base of that, or its module; `scope` is the inside of it.
    void (*readScope)(const python::Expr& owner, const python::ScopePtr& scope,
                      SkipSites& sites) = nullptr;
    void (*readClass)(ClassReading& reading) = nullptr;
    /// The copy of a class that a module makes under a name that it does not define.
    std::optional<TestCopy> (*copyNamed)(std::string_view className,
                                         const python::Module& module) = nullptr;
    /// The device whose gates a file points at another device; empty if there is none.
    std::string_view (*borrowsGatesOf)(std::string_view source) = nullptr;

    // These find the sites that a file holds, whether or not a test reaches them, for `skips`.

    /// A quick look at the text, which spares the parsing of most files. Unset, it spares none.
    bool (*mayDeclare)(std::string_view source) = nullptr;
    /// Is shown each node of the file.
    void (*declare)(const python::Spot& spot, Ledger& ledger) = nullptr;

    /// Serves both, for sites that name their tests from afar. Is shown each file of the sources.
    void (*readList)(ListFile& file, SkipLists& found) = nullptr;
};

/// The ways in which the suites of one dialect skip tests that are written in Python.
struct PythonMechanisms {
    /// Of two sites that act at one stage, the one that was found first is named first.
    Registered<Mechanism> all;
    /// What an excerpt most likely means by the names that it uses, when its file is not at hand.
    std::string_view assumedImports;
    /// The import of a `skip` that stands in a collection, if that is not unittest's decorator.
    const char* importOfSkipEntry = nullptr;
};

/// Those of all dialects, in the order in which they act.
Registered<Mechanism> allMechanisms();

/// One hook of all the mechanisms that set it, in their order: `hooks<&Mechanism::declare>()`.
template <auto hook>
const auto& hooks()
{
    static const auto all = [] {
        std::vector<std::remove_cvref_t<decltype(Mechanism().*hook)>> set;
        for (const Mechanism& mechanism : allMechanisms()) {
            if (mechanism.*hook && std::ranges::count(set, mechanism.*hook) == 0)
                set.push_back(mechanism.*hook);
        }
        return set;
    }();
    return all;
}

/// The first answer that such a hook gives.
template <auto hook>
auto askMechanisms(auto&&... arguments)
{
    for (const auto ask : hooks<hook>()) {
        if (auto answer = ask(arguments...); isAnswer(answer))
            return answer;
    }
    return decltype(hooks<hook>().front()(arguments...))();
}

/// Whether we know what the name does, so that its source is neither needed nor followed.
inline bool isKnownToMechanisms(std::string_view dottedName)
{
    return askMechanisms<&Mechanism::knows>(dottedName);
}

} // namespace crosshatch
