#pragma once

#include "importers/results/remote/pull.h"

namespace crosshatch::remote {

/// A literal. Version 18 has no query parameters.
std::string sqlText(std::string_view text);

/// Asks for a line of JSON for each row.
Request selecting(const std::string& sql);
std::vector<Json> selectRows(const Pull& pull, const std::string& sql);

/// False also for a table that the user may not read.
bool hasTable(const Pull& pull, std::string_view database, std::string_view table);

/// The type of each column, by its name.
using TableColumns = std::map<std::string, std::string>;
TableColumns columnsOfTable(const Pull& pull, const std::string& table);

} // namespace crosshatch::remote
