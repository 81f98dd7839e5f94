#pragma once

#include "importers/history/anchor_pairing.h"
#include "importers/history/file_history.h"
#include "importers/history/unchanged_lines.h"

namespace crosshatch {

struct ByteSpan {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
};

/// A site as a parent commit had it.
struct EarlierSelf {
    /// Empty if the file is the same.
    std::string path;
    ByteSpan bytes;
    /// Its source on each side, if the commit changed what it covers.
    std::optional<std::pair<std::string, std::string>> rescoped;
};

/// What came before cannot be read, which does not make the site new.
struct Untraceable {};

/// Finds the sites of one file in one parent of its commit. They share all reading.
class StepBack {
public:
    StepBack(FileHistory& history, FileAt file, std::string parent, std::size_t siteCount);

    /// Nothing if the site is new. Throws MissingObject or Untraceable if that cannot be told.
    std::optional<EarlierSelf> find(ByteSpan site);

private:
    struct Neighbour {
        std::string path;
        FileVersionPtr removed;
        /// Read if the site may be among what was removed.
        FileChange change;
    };

    std::optional<EarlierSelf> findMarker();
    std::optional<std::uint32_t> findUnmoved(ByteSpan site);
    std::optional<EarlierSelf> findByLine(ByteSpan site);
    std::optional<EarlierSelf> findInChangedFiles(const Anchor& site);
    std::optional<EarlierSelf> findInOriginal(const Anchor& site);
    EarlierSelf paired(const Anchor& site, const Anchor& old, const FileVersion& oldFile,
                       std::string oldPath = "") const;

    FileHistory& m_history;
    FileAt m_file;
    std::string m_parent;
    SiteFormat m_format;
    std::size_t m_siteCount;
    FileChange m_own;
    bool m_isUnchanged = false;
    std::optional<UnchangedLines> m_unchanged;
    std::optional<FileChange> m_ownByLine;
    std::optional<std::vector<Neighbour>> m_changed;
    /// The files that a new one may be a copy of, with their likeness once that was needed.
    std::optional<std::map<std::string, std::pair<FileVersionPtr, double>>> m_originals;
};

} // namespace crosshatch
