#include "models/domain/text.h"
#include "models/triage/operators/name_facets.h"
#include "tests/support/store_test.h"

namespace crosshatch {
namespace {

class Facets : public StoreTest {
protected:
    void addFamily(const std::string& stem, std::string_view ops, const std::string& rest = "_cuda")
    {
        for (const auto op : split(ops, " "))
            add((stem + "_").append(op).append(rest));
    }
    void add(const std::string& name) { m_cases.push_back({"test_ops.py::TestOpsCUDA::" + name}); }

    /// "function|op|dtype".
    std::string facetsOf(std::string_view rowName)
    {
        if (!m_matrix)
            m_matrix = matrixOf({{"cuda", m_cases}});
        const NameFacets facets(*m_matrix);
        const auto row = cellNamed(*m_matrix, rowName, "cuda").row;
        return joined(std::array{facets.function(row), facets.op(row), facets.dtype(row)}, "|");
    }

    static constexpr std::string_view manyOps = "abs add cat cos div erf exp log mul neg sin sum";
    ReportedCases m_cases;
    MatrixPtr m_matrix;
};

TEST_F(Facets, TellsFamiliesApartThatShareTheirStart)
{
    addFamily("test_out", "abs sum masked_sum masked_mean masked_amax __radd__ resize_",
              "_cuda_int8");
    addFamily("test_out_warning", "abs sum _refs_nn_functional_relu");

    EXPECT_EQ(facetsOf("test_out_masked_sum_int8"), "test_out|masked_sum|int8");
    EXPECT_EQ(facetsOf("test_out___radd___int8"), "test_out|__radd__|int8");
    EXPECT_EQ(facetsOf("test_out_resize__int8"), "test_out|resize_|int8");
    EXPECT_EQ(facetsOf("test_out_warning__refs_nn_functional_relu"),
              "test_out_warning|_refs_nn_functional_relu|");
}

TEST_F(Facets, TakesNoOperatorForADtype)
{
    addFamily("test_dtypes", "abs sum add bfloat16");
    add("test_cast_cuda_float8_e5m2_int64");

    EXPECT_EQ(facetsOf("test_dtypes_bfloat16"), "test_dtypes|bfloat16|");
    EXPECT_EQ(facetsOf("test_cast_float8_e5m2_int64"), "test_cast||float8_e5m2");
}

TEST_F(Facets, GivesNoOperatorWhereTheNameDoesNotTell)
{
    addFamily("test", manyOps);
    addFamily("test_clone", "half float long");
    addFamily("test_out", manyOps);
    add("test_out_is_checked_cuda");
    add("test_keeps_view_cuda");

    EXPECT_EQ(facetsOf("test_add"), "test_add||");
    EXPECT_EQ(facetsOf("test_clone_half"), "test_clone_half||");
    EXPECT_EQ(facetsOf("test_out_is_checked"), "test_out_is_checked||");
    EXPECT_EQ(facetsOf("test_keeps_view"), "test_keeps_view||");
}

TEST_F(Facets, LearnsAnOperatorThatSeveralFamiliesShare)
{
    for (const char* stem : {"test_out", "test_grad", "test_eager"})
        addFamily(stem, std::string(manyOps) + " npu_rotary_mul");

    EXPECT_EQ(facetsOf("test_grad_npu_rotary_mul"), "test_grad|npu_rotary_mul|");
}

TEST_F(Facets, FindsAnOperatorBeforeParameters)
{
    addFamily("test_parity__foreach", manyOps, "_fastpath_cuda_bool");

    EXPECT_EQ(facetsOf("test_parity__foreach_add_fastpath_bool"), "test_parity|_foreach_add|bool");
}

TEST_F(Facets, ReadsNamesWithNoDevice)
{
    m_cases = {{"test_a.py::T::test_x_float32"}, {"test_a.py::T::test_y[a-b]"}};

    EXPECT_EQ(facetsOf("test_x_float32"), "test_x||float32");
    EXPECT_EQ(facetsOf("test_y[a-b]"), "test_y||");
}

} // namespace
} // namespace crosshatch
