<?xml version="1.0" encoding="utf-8"?>
<!-- Made up for the example in Crosshatch. -->
<testsuites>
  <testsuite name="pytest" tests="43" failures="0" errors="0" skipped="3" timestamp="2025-10-20T03:00:00">
    <testcase classname="test.test_linalg.TestLinalgCUDA" name="test_cholesky_cuda_float32" file="test/test_linalg.py" time="0.274"/>
    <testcase classname="test.test_linalg.TestLinalgCUDA" name="test_cholesky_cuda_complex64" file="test/test_linalg.py" time="0.117"/>
    <testcase classname="test.test_linalg.TestLinalgCUDA" name="test_eigh_cuda_float32" file="test/test_linalg.py" time="0.395"/>
    <testcase classname="test.test_linalg.TestLinalgCUDA" name="test_eigh_cuda_complex64" file="test/test_linalg.py" time="0.228"/>
    <testcase classname="test.test_linalg.TestLinalgCUDA" name="test_inverse_cuda_float32" file="test/test_linalg.py" time="0.257"/>
    <testcase classname="test.test_linalg.TestLinalgCUDA" name="test_inverse_cuda_complex64" file="test/test_linalg.py" time="0.287"/>
    <testcase classname="test.test_linalg.TestLinalgCUDA" name="test_matmul_cuda_float16" file="test/test_linalg.py" time="0.123"/>
    <testcase classname="test.test_linalg.TestLinalgCUDA" name="test_matmul_cuda_bfloat16" file="test/test_linalg.py" time="0.180"/>
    <testcase classname="test.test_linalg.TestLinalgCUDA" name="test_matmul_cuda_float32" file="test/test_linalg.py" time="0.122"/>
    <testcase classname="test.test_linalg.TestLinalgCUDA" name="test_numpy_round_trip_cuda" file="test/test_linalg.py" time="0.001">
      <skipped type="pytest.skip" message="Only runs on cpu"/>
    </testcase>
    <testcase classname="test.test_linalg.TestLinalgCUDA" name="test_pinv_of_empty_matrix_cuda" file="test/test_linalg.py" time="0.350">
      <skipped type="pytest.xfail" message=""/>
    </testcase>
    <testcase classname="test.test_linalg.TestLinalgCUDA" name="test_svd_of_large_batch_cuda" file="test/test_linalg.py" time="0.116"/>
    <testcase classname="test.test_nn.TestLayersCUDA" name="test_attention_with_mask_cuda_float16" file="test/test_nn.py" time="0.393"/>
    <testcase classname="test.test_nn.TestLayersCUDA" name="test_attention_with_mask_cuda_float32" file="test/test_nn.py" time="0.239"/>
    <testcase classname="test.test_nn.TestLayersCUDA" name="test_conv2d_channels_last_cuda" file="test/test_nn.py" time="0.152"/>
    <testcase classname="test.test_nn.TestLayersCUDA" name="test_conv3d_large_input_cuda" file="test/test_nn.py" time="0.001">
      <skipped type="pytest.skip" message="test is slow; run with PYTORCH_TEST_WITH_SLOW to enable test"/>
    </testcase>
    <testcase classname="test.test_nn.TestLayersCUDA" name="test_dropout_keeps_the_mean_cuda" file="test/test_nn.py" time="0.015"/>
    <testcase classname="test.test_nn.TestLayersCUDA" name="test_layer_norm_cuda_float16" file="test/test_nn.py" time="0.217"/>
    <testcase classname="test.test_nn.TestLayersCUDA" name="test_layer_norm_cuda_float32" file="test/test_nn.py" time="0.288"/>
    <testcase classname="test.test_ops.TestOperatorsCUDA" name="test_matches_cpu_abs_cuda_float16" file="test/test_ops.py" time="0.332"/>
    <testcase classname="test.test_ops.TestOperatorsCUDA" name="test_matches_cpu_abs_cuda_float32" file="test/test_ops.py" time="0.055"/>
    <testcase classname="test.test_ops.TestOperatorsCUDA" name="test_matches_cpu_add_cuda_float16" file="test/test_ops.py" time="0.099"/>
    <testcase classname="test.test_ops.TestOperatorsCUDA" name="test_matches_cpu_add_cuda_float32" file="test/test_ops.py" time="0.326"/>
    <testcase classname="test.test_ops.TestOperatorsCUDA" name="test_matches_cpu_argsort_cuda_float16" file="test/test_ops.py" time="0.374"/>
    <testcase classname="test.test_ops.TestOperatorsCUDA" name="test_matches_cpu_argsort_cuda_float32" file="test/test_ops.py" time="0.155"/>
    <testcase classname="test.test_ops.TestOperatorsCUDA" name="test_matches_cpu_cumsum_cuda_float16" file="test/test_ops.py" time="0.065"/>
    <testcase classname="test.test_ops.TestOperatorsCUDA" name="test_matches_cpu_cumsum_cuda_float32" file="test/test_ops.py" time="0.384"/>
    <testcase classname="test.test_ops.TestOperatorsCUDA" name="test_matches_cpu_div_cuda_float16" file="test/test_ops.py" time="0.174"/>
    <testcase classname="test.test_ops.TestOperatorsCUDA" name="test_matches_cpu_div_cuda_float32" file="test/test_ops.py" time="0.373"/>
    <testcase classname="test.test_ops.TestOperatorsCUDA" name="test_matches_cpu_gather_cuda_float16" file="test/test_ops.py" time="0.368"/>
    <testcase classname="test.test_ops.TestOperatorsCUDA" name="test_matches_cpu_gather_cuda_float32" file="test/test_ops.py" time="0.260"/>
    <testcase classname="test.test_ops.TestOperatorsCUDA" name="test_matches_cpu_logsumexp_cuda_float16" file="test/test_ops.py" time="0.220"/>
    <testcase classname="test.test_ops.TestOperatorsCUDA" name="test_matches_cpu_logsumexp_cuda_float32" file="test/test_ops.py" time="0.263"/>
    <testcase classname="test.test_ops.TestOperatorsCUDA" name="test_matches_cpu_mean_cuda_float16" file="test/test_ops.py" time="0.347"/>
    <testcase classname="test.test_ops.TestOperatorsCUDA" name="test_matches_cpu_mean_cuda_float32" file="test/test_ops.py" time="0.101"/>
    <testcase classname="test.test_ops.TestOperatorsCUDA" name="test_matches_cpu_nn_functional_gelu_cuda_float16" file="test/test_ops.py" time="0.159"/>
    <testcase classname="test.test_ops.TestOperatorsCUDA" name="test_matches_cpu_nn_functional_gelu_cuda_float32" file="test/test_ops.py" time="0.149"/>
    <testcase classname="test.test_ops.TestOperatorsCUDA" name="test_matches_cpu_softmax_cuda_float16" file="test/test_ops.py" time="0.304"/>
    <testcase classname="test.test_ops.TestOperatorsCUDA" name="test_matches_cpu_softmax_cuda_float32" file="test/test_ops.py" time="0.259"/>
    <testcase classname="test.test_ops.TestOperatorsCUDA" name="test_matches_cpu_sort_cuda_float16" file="test/test_ops.py" time="0.262"/>
    <testcase classname="test.test_ops.TestOperatorsCUDA" name="test_matches_cpu_sort_cuda_float32" file="test/test_ops.py" time="0.205"/>
    <testcase classname="test.test_ops.TestOperatorsCUDA" name="test_matches_cpu_topk_cuda_float16" file="test/test_ops.py" time="0.305"/>
    <testcase classname="test.test_ops.TestOperatorsCUDA" name="test_matches_cpu_topk_cuda_float32" file="test/test_ops.py" time="0.021"/>
  </testsuite>
</testsuites>
