#pragma once

#include "app/gui/pages/ledger_listing.h"
#include "models/items/record_model.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace crosshatch {

/// Which sites of a ledger the user wants listed, and how.
struct SiteChoice {
    enum class Grouping : std::uint8_t { None, Reason, File };

    bool onlyActing = true;
    /// The reach is then counted in this column alone.
    std::optional<std::uint32_t> column;
    /// An empty one stands for the sites that need no mode.
    std::optional<std::string> mode;
    /// Empty for all.
    std::string kind;
    /// Positive for sites that are older than that many days, and negative for younger ones.
    int days = 0;
    Grouping grouping = Grouping::None;
};

/// A site, or a group of them.
struct SiteRow {
    QString title;
    /// Indexes of the ledger, the widest first.
    std::vector<std::size_t> sites;
    /// Sorted, and each once.
    std::vector<CellAddress> cells;

    bool operator==(const SiteRow&) const = default;
};

struct SiteRows {
    /// The widest first, as the table has them.
    std::vector<SiteRow> rows;
    RecordTable table;
    std::size_t siteCount = 0;
};

SiteRows listSites(const LedgerListing& listing, const Matrix& matrix, const SiteChoice& choice);

} // namespace crosshatch
