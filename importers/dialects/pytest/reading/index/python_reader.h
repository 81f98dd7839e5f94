#pragma once

#include "importers/python/project.h"
#include "models/suite/source_reader.h"

// The parts of the SourceReader for Python.

namespace crosshatch {

std::unique_ptr<TestIndex> indexPythonTests(SourceTrees trees);
Ledger scanSites(const SourceTrees& trees, std::size_t tree, const std::vector<std::string>& paths,
                 const std::stop_token& stop);
std::unique_ptr<CodeNormalizer> pythonNormalizer(std::shared_ptr<const SourceTree> repository);

/// Adds the gates that a patch in the repository adds to Python files, or removes from them.
void addPatchSites(python::Project& project, const std::shared_ptr<const SourceFile>& patch,
                   Ledger& ledger);

} // namespace crosshatch
