#pragma once

#include "models/domain/error.h"
#include "models/domain/source_tree.h"
#include "models/domain/test_source.h"
#include "models/suite/list_rules.h"
#include "models/suite/test_identity.h"

#include <span>

namespace crosshatch {

struct ClassLookup {
    std::shared_ptr<const TestClass> testClass;
    /// If it is null: why.
    std::string failure;
};

/// A file that the recorder named, as the sources have it.
struct FileThatRan {
    enum class Match : std::uint8_t { Same, Different, Missing };

    Match match = Match::Missing;
    /// It has no text unless it is the same.
    std::shared_ptr<const SourceFile> file;
};

struct TestLookup {
    /// Its facts and the entries that list it are left to the caller.
    std::optional<GeneratedTest> test;
    /// If there is none: why.
    std::string failure;
};

/// Finds the source of reported tests. It reads each file once, and only those it needs.
class TestFinder {
public:
    virtual ~TestFinder() = default;

    /// For a language whose reports name each test outright. Nothing for a test of another.
    virtual std::optional<TestLookup> findTest(const NameForm& /*nameForm*/,
                                               std::string_view /*name*/,
                                               std::string_view /*message*/,
                                               const std::stop_token& /*stop*/)
    {
        return std::nullopt;
    }
    /// The file behind a reported path, or null.
    virtual std::shared_ptr<const SourceFile> findFile(const std::string& reportedFile) = 0;

    /// The lists and tables of all trees, which are looked for when they are first needed.
    virtual const SkipLists& lists(const std::stop_token& stop) = 0;
    virtual std::vector<ApplicableSite> listedSites(const ListedTest& test,
                                                    const std::stop_token& stop) = 0;

    /// The skips anywhere in a file that could have given that reason.
    virtual std::vector<SkipSite> sitesThatSay(std::string_view message,
                                               const std::string& reportedFile,
                                               const std::stop_token& stop) = 0;

    virtual const std::vector<Diagnostic>& warnings() const = 0;
};

/// Also finds the classes whose tests' names are generated, and the code that the recorder saw.
class TestIndex : public TestFinder {
public:
    virtual const ClassLookup& find(const NameForm& nameForm, const std::stop_token& stop) = 0;
    /// Finds these classes while other cores read the lists, so that tracing their tests is quick.
    virtual void prepare(std::span<const NameForm> classes, const std::stop_token& stop) = 0;
    /// Warns unless the sources have the same.
    virtual const FileThatRan& fileThatRan(std::string_view path, std::string_view digest) = 0;
    /// The site on a line of such a file: one of `read`, else one that the file declares, else one
    /// that is made of the code there. It lives as long as the index, or as `read` does.
    virtual const SkipSite& siteAt(const FileThatRan& ran, std::uint32_t line,
                                   std::string_view kind, Effect effect,
                                   std::span<const ApplicableSite> read,
                                   const std::stop_token& stop) = 0;
};

} // namespace crosshatch
