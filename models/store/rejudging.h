#pragma once

namespace crosshatch {

class Database;

/// Version 3 took any later pass for a retry. Marks the retries that there is evidence for, and
/// counts each column's outcomes anew. The caller holds the write lock.
void rejudgeRetries(const Database& database);

} // namespace crosshatch
