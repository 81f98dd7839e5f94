#pragma once

#include "models/triage/gap/backend_gap.h"

#include <mutex>

namespace crosshatch {

/// Measures the gap of one matrix once for all who ask. Any thread may use it.
class GapMemo {
public:
    GapMemo(MatrixPtr matrix, std::shared_ptr<const NameFacets> facets)
        : m_matrix(std::move(matrix)), m_facets(std::move(facets))
    {
    }

    /// Only the last reference is remembered, since a gap is as large as its cells.
    std::shared_ptr<const BackendGap> against(std::uint32_t reference, const std::stop_token& stop)
    {
        const std::scoped_lock lock(m_mutex);
        if (!m_gap || m_gap->reference != reference)
            m_gap = std::make_shared<BackendGap>(
                measureGap(*m_matrix, *m_facets, reference, nullptr, stop));
        return m_gap;
    }

private:
    MatrixPtr m_matrix;
    std::shared_ptr<const NameFacets> m_facets;
    std::mutex m_mutex;
    std::shared_ptr<const BackendGap> m_gap;
};

} // namespace crosshatch
