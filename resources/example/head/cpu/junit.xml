<?xml version="1.0" encoding="utf-8"?>
<!-- Made up for the example in Crosshatch. -->
<testsuites>
  <testsuite name="pytest" tests="43" failures="0" errors="0" skipped="2" timestamp="2025-10-22T03:00:00">
    <testcase classname="test.test_linalg.TestLinalgCPU" name="test_cholesky_cpu_float32" file="test/test_linalg.py" time="0.279"/>
    <testcase classname="test.test_linalg.TestLinalgCPU" name="test_cholesky_cpu_complex64" file="test/test_linalg.py" time="0.280"/>
    <testcase classname="test.test_linalg.TestLinalgCPU" name="test_eigh_cpu_float32" file="test/test_linalg.py" time="0.323"/>
    <testcase classname="test.test_linalg.TestLinalgCPU" name="test_eigh_cpu_complex64" file="test/test_linalg.py" time="0.317"/>
    <testcase classname="test.test_linalg.TestLinalgCPU" name="test_inverse_cpu_float32" file="test/test_linalg.py" time="0.173"/>
    <testcase classname="test.test_linalg.TestLinalgCPU" name="test_inverse_cpu_complex64" file="test/test_linalg.py" time="0.238"/>
    <testcase classname="test.test_linalg.TestLinalgCPU" name="test_matmul_cpu_float16" file="test/test_linalg.py" time="0.311"/>
    <testcase classname="test.test_linalg.TestLinalgCPU" name="test_matmul_cpu_bfloat16" file="test/test_linalg.py" time="0.018"/>
    <testcase classname="test.test_linalg.TestLinalgCPU" name="test_matmul_cpu_float32" file="test/test_linalg.py" time="0.121"/>
    <testcase classname="test.test_linalg.TestLinalgCPU" name="test_numpy_round_trip_cpu" file="test/test_linalg.py" time="0.329"/>
    <testcase classname="test.test_linalg.TestLinalgCPU" name="test_pinv_of_empty_matrix_cpu" file="test/test_linalg.py" time="0.094">
      <skipped type="pytest.xfail" message=""/>
    </testcase>
    <testcase classname="test.test_linalg.TestLinalgCPU" name="test_svd_of_large_batch_cpu" file="test/test_linalg.py" time="0.285"/>
    <testcase classname="test.test_nn.TestLayersCPU" name="test_attention_with_mask_cpu_float16" file="test/test_nn.py" time="0.303"/>
    <testcase classname="test.test_nn.TestLayersCPU" name="test_attention_with_mask_cpu_float32" file="test/test_nn.py" time="0.096"/>
    <testcase classname="test.test_nn.TestLayersCPU" name="test_conv2d_channels_last_cpu" file="test/test_nn.py" time="0.050"/>
    <testcase classname="test.test_nn.TestLayersCPU" name="test_conv3d_large_input_cpu" file="test/test_nn.py" time="0.001">
      <skipped type="pytest.skip" message="test is slow; run with PYTORCH_TEST_WITH_SLOW to enable test"/>
    </testcase>
    <testcase classname="test.test_nn.TestLayersCPU" name="test_dropout_keeps_the_mean_cpu" file="test/test_nn.py" time="0.286"/>
    <testcase classname="test.test_nn.TestLayersCPU" name="test_layer_norm_cpu_float16" file="test/test_nn.py" time="0.134"/>
    <testcase classname="test.test_nn.TestLayersCPU" name="test_layer_norm_cpu_float32" file="test/test_nn.py" time="0.020"/>
    <testcase classname="test.test_ops.TestOperatorsCPU" name="test_matches_cpu_abs_cpu_float16" file="test/test_ops.py" time="0.348"/>
    <testcase classname="test.test_ops.TestOperatorsCPU" name="test_matches_cpu_abs_cpu_float32" file="test/test_ops.py" time="0.040"/>
    <testcase classname="test.test_ops.TestOperatorsCPU" name="test_matches_cpu_add_cpu_float16" file="test/test_ops.py" time="0.046"/>
    <testcase classname="test.test_ops.TestOperatorsCPU" name="test_matches_cpu_add_cpu_float32" file="test/test_ops.py" time="0.012"/>
    <testcase classname="test.test_ops.TestOperatorsCPU" name="test_matches_cpu_argsort_cpu_float16" file="test/test_ops.py" time="0.235"/>
    <testcase classname="test.test_ops.TestOperatorsCPU" name="test_matches_cpu_argsort_cpu_float32" file="test/test_ops.py" time="0.011"/>
    <testcase classname="test.test_ops.TestOperatorsCPU" name="test_matches_cpu_cumsum_cpu_float16" file="test/test_ops.py" time="0.390"/>
    <testcase classname="test.test_ops.TestOperatorsCPU" name="test_matches_cpu_cumsum_cpu_float32" file="test/test_ops.py" time="0.390"/>
    <testcase classname="test.test_ops.TestOperatorsCPU" name="test_matches_cpu_div_cpu_float16" file="test/test_ops.py" time="0.147"/>
    <testcase classname="test.test_ops.TestOperatorsCPU" name="test_matches_cpu_div_cpu_float32" file="test/test_ops.py" time="0.131"/>
    <testcase classname="test.test_ops.TestOperatorsCPU" name="test_matches_cpu_gather_cpu_float16" file="test/test_ops.py" time="0.141"/>
    <testcase classname="test.test_ops.TestOperatorsCPU" name="test_matches_cpu_gather_cpu_float32" file="test/test_ops.py" time="0.060"/>
    <testcase classname="test.test_ops.TestOperatorsCPU" name="test_matches_cpu_logsumexp_cpu_float16" file="test/test_ops.py" time="0.323"/>
    <testcase classname="test.test_ops.TestOperatorsCPU" name="test_matches_cpu_logsumexp_cpu_float32" file="test/test_ops.py" time="0.098"/>
    <testcase classname="test.test_ops.TestOperatorsCPU" name="test_matches_cpu_mean_cpu_float16" file="test/test_ops.py" time="0.180"/>
    <testcase classname="test.test_ops.TestOperatorsCPU" name="test_matches_cpu_mean_cpu_float32" file="test/test_ops.py" time="0.152"/>
    <testcase classname="test.test_ops.TestOperatorsCPU" name="test_matches_cpu_nn_functional_gelu_cpu_float16" file="test/test_ops.py" time="0.039"/>
    <testcase classname="test.test_ops.TestOperatorsCPU" name="test_matches_cpu_nn_functional_gelu_cpu_float32" file="test/test_ops.py" time="0.089"/>
    <testcase classname="test.test_ops.TestOperatorsCPU" name="test_matches_cpu_softmax_cpu_float16" file="test/test_ops.py" time="0.085"/>
    <testcase classname="test.test_ops.TestOperatorsCPU" name="test_matches_cpu_softmax_cpu_float32" file="test/test_ops.py" time="0.134"/>
    <testcase classname="test.test_ops.TestOperatorsCPU" name="test_matches_cpu_sort_cpu_float16" file="test/test_ops.py" time="0.274"/>
    <testcase classname="test.test_ops.TestOperatorsCPU" name="test_matches_cpu_sort_cpu_float32" file="test/test_ops.py" time="0.090"/>
    <testcase classname="test.test_ops.TestOperatorsCPU" name="test_matches_cpu_topk_cpu_float16" file="test/test_ops.py" time="0.340"/>
    <testcase classname="test.test_ops.TestOperatorsCPU" name="test_matches_cpu_topk_cpu_float32" file="test/test_ops.py" time="0.143"/>
  </testsuite>
</testsuites>
