<?xml version="1.0" encoding="utf-8"?>
<!-- Made up for the example in Crosshatch. -->
<testsuites>
  <testsuite name="pytest" tests="43" failures="0" errors="0" skipped="2" timestamp="2025-10-20T03:00:00">
    <testcase classname="test.test_linalg.TestLinalgCPU" name="test_cholesky_cpu_float32" file="test/test_linalg.py" time="0.072"/>
    <testcase classname="test.test_linalg.TestLinalgCPU" name="test_cholesky_cpu_complex64" file="test/test_linalg.py" time="0.295"/>
    <testcase classname="test.test_linalg.TestLinalgCPU" name="test_eigh_cpu_float32" file="test/test_linalg.py" time="0.395"/>
    <testcase classname="test.test_linalg.TestLinalgCPU" name="test_eigh_cpu_complex64" file="test/test_linalg.py" time="0.036"/>
    <testcase classname="test.test_linalg.TestLinalgCPU" name="test_inverse_cpu_float32" file="test/test_linalg.py" time="0.134"/>
    <testcase classname="test.test_linalg.TestLinalgCPU" name="test_inverse_cpu_complex64" file="test/test_linalg.py" time="0.064"/>
    <testcase classname="test.test_linalg.TestLinalgCPU" name="test_matmul_cpu_float16" file="test/test_linalg.py" time="0.257"/>
    <testcase classname="test.test_linalg.TestLinalgCPU" name="test_matmul_cpu_bfloat16" file="test/test_linalg.py" time="0.393"/>
    <testcase classname="test.test_linalg.TestLinalgCPU" name="test_matmul_cpu_float32" file="test/test_linalg.py" time="0.234"/>
    <testcase classname="test.test_linalg.TestLinalgCPU" name="test_numpy_round_trip_cpu" file="test/test_linalg.py" time="0.245"/>
    <testcase classname="test.test_linalg.TestLinalgCPU" name="test_pinv_of_empty_matrix_cpu" file="test/test_linalg.py" time="0.337">
      <skipped type="pytest.xfail" message=""/>
    </testcase>
    <testcase classname="test.test_linalg.TestLinalgCPU" name="test_svd_of_large_batch_cpu" file="test/test_linalg.py" time="0.198"/>
    <testcase classname="test.test_nn.TestLayersCPU" name="test_attention_with_mask_cpu_float16" file="test/test_nn.py" time="0.111"/>
    <testcase classname="test.test_nn.TestLayersCPU" name="test_attention_with_mask_cpu_float32" file="test/test_nn.py" time="0.052"/>
    <testcase classname="test.test_nn.TestLayersCPU" name="test_conv2d_channels_last_cpu" file="test/test_nn.py" time="0.253"/>
    <testcase classname="test.test_nn.TestLayersCPU" name="test_conv3d_large_input_cpu" file="test/test_nn.py" time="0.001">
      <skipped type="pytest.skip" message="test is slow; run with PYTORCH_TEST_WITH_SLOW to enable test"/>
    </testcase>
    <testcase classname="test.test_nn.TestLayersCPU" name="test_dropout_keeps_the_mean_cpu" file="test/test_nn.py" time="0.018"/>
    <testcase classname="test.test_nn.TestLayersCPU" name="test_layer_norm_cpu_float16" file="test/test_nn.py" time="0.203"/>
    <testcase classname="test.test_nn.TestLayersCPU" name="test_layer_norm_cpu_float32" file="test/test_nn.py" time="0.225"/>
    <testcase classname="test.test_ops.TestOperatorsCPU" name="test_matches_cpu_abs_cpu_float16" file="test/test_ops.py" time="0.315"/>
    <testcase classname="test.test_ops.TestOperatorsCPU" name="test_matches_cpu_abs_cpu_float32" file="test/test_ops.py" time="0.394"/>
    <testcase classname="test.test_ops.TestOperatorsCPU" name="test_matches_cpu_add_cpu_float16" file="test/test_ops.py" time="0.396"/>
    <testcase classname="test.test_ops.TestOperatorsCPU" name="test_matches_cpu_add_cpu_float32" file="test/test_ops.py" time="0.005"/>
    <testcase classname="test.test_ops.TestOperatorsCPU" name="test_matches_cpu_argsort_cpu_float16" file="test/test_ops.py" time="0.360"/>
    <testcase classname="test.test_ops.TestOperatorsCPU" name="test_matches_cpu_argsort_cpu_float32" file="test/test_ops.py" time="0.232"/>
    <testcase classname="test.test_ops.TestOperatorsCPU" name="test_matches_cpu_cumsum_cpu_float16" file="test/test_ops.py" time="0.140"/>
    <testcase classname="test.test_ops.TestOperatorsCPU" name="test_matches_cpu_cumsum_cpu_float32" file="test/test_ops.py" time="0.373"/>
    <testcase classname="test.test_ops.TestOperatorsCPU" name="test_matches_cpu_div_cpu_float16" file="test/test_ops.py" time="0.121"/>
    <testcase classname="test.test_ops.TestOperatorsCPU" name="test_matches_cpu_div_cpu_float32" file="test/test_ops.py" time="0.306"/>
    <testcase classname="test.test_ops.TestOperatorsCPU" name="test_matches_cpu_gather_cpu_float16" file="test/test_ops.py" time="0.056"/>
    <testcase classname="test.test_ops.TestOperatorsCPU" name="test_matches_cpu_gather_cpu_float32" file="test/test_ops.py" time="0.166"/>
    <testcase classname="test.test_ops.TestOperatorsCPU" name="test_matches_cpu_logsumexp_cpu_float16" file="test/test_ops.py" time="0.019"/>
    <testcase classname="test.test_ops.TestOperatorsCPU" name="test_matches_cpu_logsumexp_cpu_float32" file="test/test_ops.py" time="0.015"/>
    <testcase classname="test.test_ops.TestOperatorsCPU" name="test_matches_cpu_mean_cpu_float16" file="test/test_ops.py" time="0.017"/>
    <testcase classname="test.test_ops.TestOperatorsCPU" name="test_matches_cpu_mean_cpu_float32" file="test/test_ops.py" time="0.336"/>
    <testcase classname="test.test_ops.TestOperatorsCPU" name="test_matches_cpu_nn_functional_gelu_cpu_float16" file="test/test_ops.py" time="0.281"/>
    <testcase classname="test.test_ops.TestOperatorsCPU" name="test_matches_cpu_nn_functional_gelu_cpu_float32" file="test/test_ops.py" time="0.008"/>
    <testcase classname="test.test_ops.TestOperatorsCPU" name="test_matches_cpu_softmax_cpu_float16" file="test/test_ops.py" time="0.199"/>
    <testcase classname="test.test_ops.TestOperatorsCPU" name="test_matches_cpu_softmax_cpu_float32" file="test/test_ops.py" time="0.355"/>
    <testcase classname="test.test_ops.TestOperatorsCPU" name="test_matches_cpu_sort_cpu_float16" file="test/test_ops.py" time="0.114"/>
    <testcase classname="test.test_ops.TestOperatorsCPU" name="test_matches_cpu_sort_cpu_float32" file="test/test_ops.py" time="0.220"/>
    <testcase classname="test.test_ops.TestOperatorsCPU" name="test_matches_cpu_topk_cpu_float16" file="test/test_ops.py" time="0.375"/>
    <testcase classname="test.test_ops.TestOperatorsCPU" name="test_matches_cpu_topk_cpu_float32" file="test/test_ops.py" time="0.018"/>
  </testsuite>
</testsuites>
