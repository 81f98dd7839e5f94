#pragma once

#include "models/domain/python_node.h"
#include "models/suite/declared_site.h"
#include "models/suite/dialect.h"
#include "models/suite/normalized_code.h"
#include "models/suite/test_index.h"

namespace crosshatch {

struct AnchorFile;

/// Reads tests and their sites, without running anything.
struct SourceReader {
    /// The first tree is the repository; the others only add to it.
    std::unique_ptr<TestIndex> (*index)(SourceTrees trees);
    /// Every site in some files of one of the trees. Names are followed into all of them.
    Ledger (*scan)(const SourceTrees& trees, std::size_t tree,
                   const std::vector<std::string>& paths, const std::stop_token& stop);
    std::unique_ptr<CodeNormalizer> (*normalizer)(std::shared_ptr<const SourceTree> repository);
    /// The classes of a file that define a test of that name; "" for a plain function.
    std::vector<std::string> (*classesDefining)(std::string_view source, std::string_view function);
    python::Node (*parse)(std::string_view source);
    /// Empty if the text parses, or is of a kind that has no syntax.
    std::string (*syntaxFault)(const std::string& path, std::string_view text);
};

/// A language that some of a suite's tests are written in, beside that of the SourceReader.
struct OtherLanguage {
    bool (*isSource)(std::string_view path);
    /// Whether a file is named as a list of its tests.
    bool (*isList)(std::string_view path);
    std::unique_ptr<TestFinder> (*index)(SourceTrees trees);
    /// Passes over the files that are not its own. Its sites may be in any order.
    decltype(SourceReader::scan) scan;
    /// The result points into `source`.
    AnchorFile (*anchors)(std::string_view source);
    /// The entries on a line of one of its lists; none unless the line holds several.
    std::vector<std::string_view> (*entriesOnLine)(std::string_view line);
};

/// Null for a source of the SourceReader's own language, and for any other file.
const OtherLanguage* otherLanguageOf(std::string_view path);
bool isListOfOtherLanguage(std::string_view path);

/// That of the first dialect that has one, which leaves the files of other languages to those.
const SourceReader& sourceReader();

} // namespace crosshatch
