#pragma once

#include <functional>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

namespace crosshatch {

struct CiJobs;
struct ColumnVariants;
struct DecoratorWriting;
struct DeviceNaming;
struct Editing;
struct FailureWording;
struct FileNaming;
struct OperatorNames;
struct OtherLanguage;
struct Pulling;
struct PythonMechanisms;
struct PythonVocabulary;
struct ReportQuirks;
struct Rerunning;
struct ResultFormats;
struct SiteNames;
struct SkipConventions;
struct SourceReader;
struct TermWording;

/// What is true of one kind of suite. The core knows no project, and asks the dialects instead.
/// A dialect sets the parts in which it differs from the one that it extends.
struct Dialect {
    std::string_view name;
    /// Reads the language that its tests are written in.
    const SourceReader* reader = nullptr;
    const OtherLanguage* language = nullptr;
    const PythonVocabulary* vocabulary = nullptr;
    const PythonMechanisms* mechanisms = nullptr;
    const SiteNames* siteNames = nullptr;
    const SkipConventions* skips = nullptr;
    const FailureWording* failures = nullptr;
    const DeviceNaming* devices = nullptr;
    const FileNaming* files = nullptr;
    const ResultFormats* formats = nullptr;
    const ReportQuirks* quirks = nullptr;
    const CiJobs* jobs = nullptr;
    const ColumnVariants* variants = nullptr;
    const Pulling* pulling = nullptr;
    const OperatorNames* operators = nullptr;
    const Rerunning* rerunning = nullptr;
    const Editing* editing = nullptr;
    /// The writers of the pytest dialect ask for these two.
    const TermWording* termWording = nullptr;
    const DecoratorWriting* decoratorWriting = nullptr;
};

/// Each comes before the one that it extends. importers/dialects/dialects.cpp lists them.
std::span<const std::reference_wrapper<const Dialect>> allDialects();

/// One part of each dialect that has it, in their order: `partsOfDialects<&Dialect::failures>()`.
template <auto part>
const auto& partsOfDialects()
{
    static const auto all = [] {
        std::vector<std::remove_cvref_t<decltype(Dialect().*part)>> set;
        for (const Dialect& dialect : allDialects()) {
            if (dialect.*part)
                set.push_back(dialect.*part);
        }
        return set;
    }();
    return all;
}

} // namespace crosshatch
