#pragma once

#include "app/usecases/runs/import_runs.h"
#include "app/usecases/runs/parallel_reader.h"
#include "importers/exports/export_format.h"
#include "importers/results/run_builder.h"

#include <map>
#include <set>

namespace crosshatch {

/// Takes in what the files of one request hold: passes results on to the builder, and keeps the
/// rest for the importer.
class BundleIntake {
public:
    using SaveDetails = std::function<void(const std::string&, std::span<const DetailBlock>)>;

    /// `commit` is the revision of the run, if that is known. The others must outlive it.
    BundleIntake(RunBuilder& builder, ImportSummary& summary, std::string commit,
                 SaveDetails saveDetails);

    /// Throws Error for a bundle that holds nothing like results, since it was likely named by
    /// mistake. One that is only damaged gets a warning.
    void add(const Bundle& bundle, ParallelReader& reader);
    /// Throws an Error with the first file's reason unless something can be imported. Lists alone
    /// will do only for a run that the user named.
    void requireContent(bool isNamed) const;

    /// The request's own, else those in the bundles, else the nearest in a folder above the first
    /// path or the current one.
    Configuration configurationFor(const ImportRequest& request);

    bool hasResults() const { return m_hasResults; }
    /// The given commit, else that of the jobs or of the recorder. It warns where they disagree.
    std::string settleCommit();
    std::vector<ExportContents>& exports() { return m_exports; }

private:
    /// False for a file that is of no use.
    bool take(PreparedReading& prepared, const std::string& where);
    void keepOneCommit(Reading& reading, std::vector<std::vector<DetailBlock>>& details);

    RunBuilder& m_builder;
    ImportSummary& m_summary;
    std::string m_commit;
    /// Each with the first report that was recorded at it.
    std::map<std::string, std::string> m_recordedCommits;
    SaveDetails m_saveDetails;
    std::vector<ExportContents> m_exports;
    /// Where each was found, and its text.
    std::vector<std::pair<std::string, std::string>> m_configurations;
    /// Of the bundles that are too damaged to give anything.
    std::vector<Diagnostic> m_refusals;
    std::set<std::string> m_trials;
    std::string m_firstList;
    bool m_hasResults = false;
};

} // namespace crosshatch
