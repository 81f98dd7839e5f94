#pragma once

#include "models/domain/source_tree.h"
#include "models/patch/actions/order.h"
#include "models/patch/diffs/patch_section.h"

namespace crosshatch {

/// What a patch asks of git.
struct Diffing {
    HunksBetween hunksBetween;
    /// The id of a file with these bytes.
    std::function<std::string(std::string_view bytes)> blobIdOf;
};

/// A folder in which a vendor keeps a `.patch` for each upstream file that it changes.
class VendorOverlay {
public:
    /// If `folder` is empty, it is the one where the repository has patches of files in the other
    /// trees. Without one, this changes nothing.
    VendorOverlay(SourceTrees trees, std::string folder);

    /// With the upstream files, as the patches leave them, counted as the repository's.
    const SourceTrees& trees() const { return m_trees; }
    /// The change of a `.patch` that makes a change of an upstream file. Others stay as they are.
    RewrittenFile inRepository(RewrittenFile change, const Diffing& git) const;

private:
    class Tree;

    SourceTrees m_trees;
    std::shared_ptr<const Tree> m_tree;
};

} // namespace crosshatch
