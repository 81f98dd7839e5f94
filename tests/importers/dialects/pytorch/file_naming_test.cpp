#include "models/suite/test_identity.h"

#include <gtest/gtest.h>

#include <tuple>

namespace crosshatch {
namespace {

TEST(PortedFiles, StandForTheirOriginalsAtADistance)
{
    for (const auto& [reported, row, distance] : {
             std::tuple{"./test/test_ops.py", "test_ops.py", 0},
             {"test/test_xpu.py", "test_xpu.py", 0},
             {"test/xpu/test_ops_xpu.py", "test_ops.py", 1},
             {"a/torch-xpu-ops/test/xpu/extended/test_ops_xpu.py", "test_ops.py", 2},
         }) {
        EXPECT_EQ(rowFile(reported), row);
        EXPECT_EQ(distanceFromRowFile(reported), distance) << reported;
    }
}

} // namespace
} // namespace crosshatch
