#pragma once

#include "models/domain/generated_test.h"
#include "models/domain/skip_list.h"
#include "models/patch/python/draft.h"
#include "models/suite/test_identity.h"

namespace crosshatch {

/// A switch of the suite's that tells apart two columns of one device.
struct RunFlag {
    std::string_view name;
    bool isSet = true;
    /// If it is set on the machines of one backend: that backend.
    std::string_view backend;

    auto operator<=>(const RunFlag&) const = default;
};

/// A cell to silence or to free.
struct Target {
    /// Nothing if its source was not found, which leaves the lists that go by reported names.
    std::optional<GeneratedTest> test;
    NameForm nameForm;
    std::string name;
    std::string nodeId;
    std::string column;
    /// What the test calls the device that it ran on; empty if that is unknown.
    std::string device;

    /// Skip or XFail.
    Effect effect = Effect::Skip;
    std::string reason;
    /// The expected failure that it has may hide a pass, so one that replaces it must too.
    bool mayPass = false;
    /// What tells its column from others of its device.
    std::vector<RunFlag> flags;
    /// It failed before any test of its class ran, so only a skip of the class helps.
    bool failedInClassSetUp = false;
    /// It failed before or after its body ran, so a skip in or around the body does not help.
    bool failedInSetUp = false;
    /// A pytest mark would expect the test around its subtests to fail as well, which passes.
    bool hasSubtests = false;
    /// Its class is a `TestCase`, which unittest can run.
    bool isTestCase = false;
    /// Other classes may have its `def`, by inheriting it or as a copy.
    bool sharesDef = false;
    bool classHasHeirs = false;
    /// Its name holds values that the sources do not list, so only that name singles it out.
    bool hasUnreadValues = false;
    /// It is in no run, and stands for cases whose names the sources do not tell.
    bool isGuess = false;
    /// All that its `def` generates on its device is to be treated in the same way.
    bool coversDevice = false;
    /// And its `def` is generated for no device where that is not so.
    bool coversAllDevices = false;
    /// Its `def` has a case on another device that is not to be treated so.
    bool runsElsewhere = true;
    /// `coversDevice` and `coversAllDevices` for its operator alone.
    bool coversOperator = false;
    bool coversOperatorEverywhere = false;
    /// The test is red on the CPU as well, so no accelerator is to blame.
    bool failsOnCpuToo = false;
    /// How many of this style's edits for it have failed their check.
    std::size_t attempt = 0;
};

using Targets = std::vector<const Target*>;

struct Silencing {
    Draft draft;
    Targets targets;
};

/// The drafts of one style, by key, in the order in which they were begun.
class Silencings {
public:
    /// Adds the target to the draft with that key, which is begun if there is none.
    Silencing& add(const Target& target, const std::string& key);
    Silencing& add(const Target& target, std::initializer_list<std::string_view> wordsOfKey);
    std::vector<Silencing> take() { return std::move(m_all); }

private:
    std::vector<Silencing> m_all;
    std::map<std::string, std::size_t> m_indexes;
};

struct StyleContext {
    SyntaxTrees& syntax;
    /// Read when first asked for.
    std::function<const SkipLists&()> lists;

    /// The user named the style, so it applies even where the repository does not use it yet.
    bool isChosen = false;
    /// The list that the user named, if any.
    std::string listFile;
    /// A set that names no devices, or no dtypes, gets none unless the run has cells to spare.
    bool followsSet = false;
    /// A cell may join an entry that is there, since it has no reason of its own and nothing is
    /// being removed.
    bool mayJoinEntries = false;
    /// All the sites of one file of the repository.
    std::function<const std::vector<SkipSite>&(const SourceFilePtr&)> sitesIn;
};

/// A way of writing skips, which its dialect lists. Whether its drafts hide too much is
/// checked afterwards.
struct Style {
    /// A list that the repository keeps for this very mode or device comes before an edit of a
    /// test.
    enum class Rank : std::uint8_t { OwnList, Source, LastResort };

    std::string_view name;
    /// Leaves out the targets that it does not suit, at their attempt.
    std::vector<Silencing> (*write)(const Targets& targets, const StyleContext& context) = nullptr;
    Rank rank = Rank::OwnList;
    bool holdsXFail = true;
    /// `sync` writes in it.
    bool isForSync = false;
    /// Throws if a list of that name would not be read back, so that no edit could be checked.
    void (*requireListName)(const std::string& path) = nullptr;
    /// In place of `write`: the text of an issue that has them skipped, which changes no file.
    std::string (*issueText)(const Targets& targets) = nullptr;
    /// Set if it is for the tests of another language, which no other style can write in.
    bool (*claims)(const Target& target) = nullptr;
};

/// "Skip" or "Xfail", then what, and the columns of the targets.
std::string describeSilencing(const std::string& subject, const Targets& targets);

} // namespace crosshatch
