<?xml version="1.0" encoding="utf-8"?>
<!-- Made up for the example in Crosshatch. -->
<testsuites>
  <testsuite name="pytest" tests="43" failures="1" errors="0" skipped="6" timestamp="2025-10-20T03:00:00">
    <testcase classname="test.test_linalg.TestLinalgXPU" name="test_cholesky_xpu_float32" file="test/test_linalg.py" time="0.249"/>
    <testcase classname="test.test_linalg.TestLinalgXPU" name="test_cholesky_xpu_complex64" file="test/test_linalg.py" time="0.128"/>
    <testcase classname="test.test_linalg.TestLinalgXPU" name="test_eigh_xpu_float32" file="test/test_linalg.py" time="0.384"/>
    <testcase classname="test.test_linalg.TestLinalgXPU" name="test_eigh_xpu_complex64" file="test/test_linalg.py" time="0.210"/>
    <testcase classname="test.test_linalg.TestLinalgXPU" name="test_inverse_xpu_float32" file="test/test_linalg.py" time="0.216"/>
    <testcase classname="test.test_linalg.TestLinalgXPU" name="test_inverse_xpu_complex64" file="test/test_linalg.py" time="0.344"/>
    <testcase classname="test.test_linalg.TestLinalgXPU" name="test_matmul_xpu_float16" file="test/test_linalg.py" time="0.092"/>
    <testcase classname="test.test_linalg.TestLinalgXPU" name="test_matmul_xpu_bfloat16" file="test/test_linalg.py" time="0.191"/>
    <testcase classname="test.test_linalg.TestLinalgXPU" name="test_matmul_xpu_float32" file="test/test_linalg.py" time="0.284"/>
    <testcase classname="test.test_linalg.TestLinalgXPU" name="test_numpy_round_trip_xpu" file="test/test_linalg.py" time="0.001">
      <skipped type="pytest.skip" message="Only runs on cpu"/>
    </testcase>
    <testcase classname="test.test_linalg.TestLinalgXPU" name="test_pinv_of_empty_matrix_xpu" file="test/test_linalg.py" time="0.363">
      <skipped type="pytest.xfail" message=""/>
    </testcase>
    <testcase classname="test.test_linalg.TestLinalgXPU" name="test_svd_of_large_batch_xpu" file="test/test_linalg.py" time="0.349"/>
    <testcase classname="test.test_nn.TestLayersXPU" name="test_attention_with_mask_xpu_float16" file="test/test_nn.py" time="0.381"/>
    <testcase classname="test.test_nn.TestLayersXPU" name="test_attention_with_mask_xpu_float32" file="test/test_nn.py" time="0.195"/>
    <testcase classname="test.test_nn.TestLayersXPU" name="test_conv2d_channels_last_xpu" file="test/test_nn.py" time="0.001">
      <skipped type="pytest.skip" message="channels_last is not supported yet"/>
    </testcase>
    <testcase classname="test.test_nn.TestLayersXPU" name="test_conv3d_large_input_xpu" file="test/test_nn.py" time="0.001">
      <skipped type="pytest.skip" message="test is slow; run with PYTORCH_TEST_WITH_SLOW to enable test"/>
    </testcase>
    <testcase classname="test.test_nn.TestLayersXPU" name="test_dropout_keeps_the_mean_xpu" file="test/test_nn.py" time="0.048"/>
    <testcase classname="test.test_nn.TestLayersXPU" name="test_layer_norm_xpu_float16" file="test/test_nn.py" time="0.228"/>
    <testcase classname="test.test_nn.TestLayersXPU" name="test_layer_norm_xpu_float32" file="test/test_nn.py" time="0.343"/>
    <testcase classname="test.test_ops.TestOperatorsXPU" name="test_matches_cpu_abs_xpu_float16" file="test/test_ops.py" time="0.264"/>
    <testcase classname="test.test_ops.TestOperatorsXPU" name="test_matches_cpu_abs_xpu_float32" file="test/test_ops.py" time="0.059"/>
    <testcase classname="test.test_ops.TestOperatorsXPU" name="test_matches_cpu_add_xpu_float16" file="test/test_ops.py" time="0.087"/>
    <testcase classname="test.test_ops.TestOperatorsXPU" name="test_matches_cpu_add_xpu_float32" file="test/test_ops.py" time="0.270"/>
    <testcase classname="test.test_ops.TestOperatorsXPU" name="test_matches_cpu_argsort_xpu_float16" file="test/test_ops.py" time="0.205"/>
    <testcase classname="test.test_ops.TestOperatorsXPU" name="test_matches_cpu_argsort_xpu_float32" file="test/test_ops.py" time="0.193"/>
    <testcase classname="test.test_ops.TestOperatorsXPU" name="test_matches_cpu_cumsum_xpu_float16" file="test/test_ops.py" time="0.254">
      <skipped type="pytest.xfail" message=""/>
    </testcase>
    <testcase classname="test.test_ops.TestOperatorsXPU" name="test_matches_cpu_cumsum_xpu_float32" file="test/test_ops.py" time="0.379"/>
    <testcase classname="test.test_ops.TestOperatorsXPU" name="test_matches_cpu_div_xpu_float16" file="test/test_ops.py" time="0.019"/>
    <testcase classname="test.test_ops.TestOperatorsXPU" name="test_matches_cpu_div_xpu_float32" file="test/test_ops.py" time="0.244"/>
    <testcase classname="test.test_ops.TestOperatorsXPU" name="test_matches_cpu_gather_xpu_float16" file="test/test_ops.py" time="0.026">
      <failure message="RuntimeError: &quot;gather_xpu&quot; not implemented for 'Half'">Traceback (most recent call last):
  File "test/test_ops.py", line 42, in test_matches_cpu
    self.assertEqual(op(sample.input, *sample.args), op(sample.input.cpu(), *sample.args))
RuntimeError: "gather_xpu" not implemented for 'Half'</failure>
    </testcase>
    <testcase classname="test.test_ops.TestOperatorsXPU" name="test_matches_cpu_gather_xpu_float32" file="test/test_ops.py" time="0.161"/>
    <testcase classname="test.test_ops.TestOperatorsXPU" name="test_matches_cpu_logsumexp_xpu_float16" file="test/test_ops.py" time="0.364">
      <skipped type="pytest.xfail" message=""/>
    </testcase>
    <testcase classname="test.test_ops.TestOperatorsXPU" name="test_matches_cpu_logsumexp_xpu_float32" file="test/test_ops.py" time="0.318"/>
    <testcase classname="test.test_ops.TestOperatorsXPU" name="test_matches_cpu_mean_xpu_float16" file="test/test_ops.py" time="0.307"/>
    <testcase classname="test.test_ops.TestOperatorsXPU" name="test_matches_cpu_mean_xpu_float32" file="test/test_ops.py" time="0.300"/>
    <testcase classname="test.test_ops.TestOperatorsXPU" name="test_matches_cpu_nn_functional_gelu_xpu_float16" file="test/test_ops.py" time="0.205"/>
    <testcase classname="test.test_ops.TestOperatorsXPU" name="test_matches_cpu_nn_functional_gelu_xpu_float32" file="test/test_ops.py" time="0.335"/>
    <testcase classname="test.test_ops.TestOperatorsXPU" name="test_matches_cpu_softmax_xpu_float16" file="test/test_ops.py" time="0.091"/>
    <testcase classname="test.test_ops.TestOperatorsXPU" name="test_matches_cpu_softmax_xpu_float32" file="test/test_ops.py" time="0.090"/>
    <testcase classname="test.test_ops.TestOperatorsXPU" name="test_matches_cpu_sort_xpu_float16" file="test/test_ops.py" time="0.261"/>
    <testcase classname="test.test_ops.TestOperatorsXPU" name="test_matches_cpu_sort_xpu_float32" file="test/test_ops.py" time="0.120"/>
    <testcase classname="test.test_ops.TestOperatorsXPU" name="test_matches_cpu_topk_xpu_float16" file="test/test_ops.py" time="0.010"/>
    <testcase classname="test.test_ops.TestOperatorsXPU" name="test_matches_cpu_topk_xpu_float32" file="test/test_ops.py" time="0.398"/>
  </testsuite>
</testsuites>
