<?xml version="1.0" encoding="utf-8"?>
<!-- Made up for the example in Crosshatch. -->
<testsuites>
  <testsuite name="pytest" tests="43" failures="6" errors="1" skipped="5" timestamp="2025-10-22T03:00:00">
    <testcase classname="test.test_linalg.TestLinalgXPU" name="test_cholesky_xpu_float32" file="test/test_linalg.py" time="0.268"/>
    <testcase classname="test.test_linalg.TestLinalgXPU" name="test_cholesky_xpu_complex64" file="test/test_linalg.py" time="0.234"/>
    <testcase classname="test.test_linalg.TestLinalgXPU" name="test_eigh_xpu_float32" file="test/test_linalg.py" time="0.118"/>
    <testcase classname="test.test_linalg.TestLinalgXPU" name="test_eigh_xpu_complex64" file="test/test_linalg.py" time="0.272"/>
    <testcase classname="test.test_linalg.TestLinalgXPU" name="test_inverse_xpu_float32" file="test/test_linalg.py" time="0.336"/>
    <testcase classname="test.test_linalg.TestLinalgXPU" name="test_inverse_xpu_complex64" file="test/test_linalg.py" time="0.019">
      <error message='failed on teardown with "RuntimeError: The XPU device was lost"'>RuntimeError: The XPU device was lost</error>
    </testcase>
    <testcase classname="test.test_linalg.TestLinalgXPU" name="test_matmul_xpu_float16" file="test/test_linalg.py" time="0.206"/>
    <testcase classname="test.test_linalg.TestLinalgXPU" name="test_matmul_xpu_bfloat16" file="test/test_linalg.py" time="0.349">
      <failure message="AssertionError: Tensor-likes are not close!&#10;&#10;Mismatched elements: 212 / 4096 (5.2%)&#10;Greatest absolute difference: 0.25 (up to 1e-05 allowed)">Traceback (most recent call last):
  File "test/test_linalg.py", line 41, in test_matmul
    self.assertEqual(a @ a, a.cpu() @ a.cpu())
AssertionError: Tensor-likes are not close!

Mismatched elements: 212 / 4096 (5.2%)
Greatest absolute difference: 0.25 (up to 1e-05 allowed)</failure>
    </testcase>
    <testcase classname="test.test_linalg.TestLinalgXPU" name="test_matmul_xpu_float32" file="test/test_linalg.py" time="0.298"/>
    <testcase classname="test.test_linalg.TestLinalgXPU" name="test_numpy_round_trip_xpu" file="test/test_linalg.py" time="0.001">
      <skipped type="pytest.skip" message="Only runs on cpu"/>
    </testcase>
    <testcase classname="test.test_linalg.TestLinalgXPU" name="test_pinv_of_empty_matrix_xpu" file="test/test_linalg.py" time="0.168">
      <skipped type="pytest.xfail" message=""/>
    </testcase>
    <testcase classname="test.test_linalg.TestLinalgXPU" name="test_svd_of_large_batch_xpu" file="test/test_linalg.py" time="0.341"/>
    <testcase classname="test.test_nn.TestLayersXPU" name="test_attention_with_mask_xpu_float16" file="test/test_nn.py" time="0.327">
      <failure message="AssertionError: Tensor-likes are not close!&#10;&#10;Mismatched elements: 896 / 1024 (87.5%)&#10;Greatest absolute difference: nan (up to 1e-05 allowed)">Traceback (most recent call last):
  File "test/test_nn.py", line 17, in test_attention_with_mask
    self.assertEqual(masked, F.scaled_dot_product_attention(q, q, q, is_causal=True))
AssertionError: Tensor-likes are not close!

Mismatched elements: 896 / 1024 (87.5%)
Greatest absolute difference: nan (up to 1e-05 allowed)</failure>
    </testcase>
    <testcase classname="test.test_nn.TestLayersXPU" name="test_attention_with_mask_xpu_float32" file="test/test_nn.py" time="0.222">
      <failure message="AssertionError: Tensor-likes are not close!&#10;&#10;Mismatched elements: 896 / 1024 (87.5%)&#10;Greatest absolute difference: nan (up to 1e-05 allowed)">Traceback (most recent call last):
  File "test/test_nn.py", line 17, in test_attention_with_mask
    self.assertEqual(masked, F.scaled_dot_product_attention(q, q, q, is_causal=True))
AssertionError: Tensor-likes are not close!

Mismatched elements: 896 / 1024 (87.5%)
Greatest absolute difference: nan (up to 1e-05 allowed)</failure>
    </testcase>
    <testcase classname="test.test_nn.TestLayersXPU" name="test_conv2d_channels_last_xpu" file="test/test_nn.py" time="0.001">
      <skipped type="pytest.skip" message="channels_last is not supported yet"/>
    </testcase>
    <testcase classname="test.test_nn.TestLayersXPU" name="test_conv3d_large_input_xpu" file="test/test_nn.py" time="0.001">
      <skipped type="pytest.skip" message="test is slow; run with PYTORCH_TEST_WITH_SLOW to enable test"/>
    </testcase>
    <testcase classname="test.test_nn.TestLayersXPU" name="test_dropout_keeps_the_mean_xpu" file="test/test_nn.py" time="0.034"/>
    <testcase classname="test.test_nn.TestLayersXPU" name="test_layer_norm_xpu_float16" file="test/test_nn.py" time="0.381"/>
    <testcase classname="test.test_nn.TestLayersXPU" name="test_layer_norm_xpu_float32" file="test/test_nn.py" time="0.156"/>
    <testcase classname="test.test_ops.TestOperatorsXPU" name="test_matches_cpu_abs_xpu_float16" file="test/test_ops.py" time="0.068"/>
    <testcase classname="test.test_ops.TestOperatorsXPU" name="test_matches_cpu_abs_xpu_float32" file="test/test_ops.py" time="0.112"/>
    <testcase classname="test.test_ops.TestOperatorsXPU" name="test_matches_cpu_add_xpu_float16" file="test/test_ops.py" time="0.028"/>
    <testcase classname="test.test_ops.TestOperatorsXPU" name="test_matches_cpu_add_xpu_float32" file="test/test_ops.py" time="0.160"/>
    <testcase classname="test.test_ops.TestOperatorsXPU" name="test_matches_cpu_argsort_xpu_float16" file="test/test_ops.py" time="0.040"/>
    <testcase classname="test.test_ops.TestOperatorsXPU" name="test_matches_cpu_argsort_xpu_float32" file="test/test_ops.py" time="0.043"/>
    <testcase classname="test.test_ops.TestOperatorsXPU" name="test_matches_cpu_cumsum_xpu_float16" file="test/test_ops.py" time="0.162">
      <skipped type="pytest.xfail" message=""/>
    </testcase>
    <testcase classname="test.test_ops.TestOperatorsXPU" name="test_matches_cpu_cumsum_xpu_float32" file="test/test_ops.py" time="0.156"/>
    <testcase classname="test.test_ops.TestOperatorsXPU" name="test_matches_cpu_div_xpu_float16" file="test/test_ops.py" time="0.384"/>
    <testcase classname="test.test_ops.TestOperatorsXPU" name="test_matches_cpu_div_xpu_float32" file="test/test_ops.py" time="0.085"/>
    <testcase classname="test.test_ops.TestOperatorsXPU" name="test_matches_cpu_gather_xpu_float16" file="test/test_ops.py" time="0.217">
      <failure message="RuntimeError: &quot;gather_xpu&quot; not implemented for 'Half'">Traceback (most recent call last):
  File "test/test_ops.py", line 42, in test_matches_cpu
    self.assertEqual(op(sample.input, *sample.args), op(sample.input.cpu(), *sample.args))
RuntimeError: "gather_xpu" not implemented for 'Half'</failure>
    </testcase>
    <testcase classname="test.test_ops.TestOperatorsXPU" name="test_matches_cpu_gather_xpu_float32" file="test/test_ops.py" time="0.293"/>
    <testcase classname="test.test_ops.TestOperatorsXPU" name="test_matches_cpu_logsumexp_xpu_float16" file="test/test_ops.py" time="0.133">
      <failure message="Unexpected success">Unexpected success</failure>
    </testcase>
    <testcase classname="test.test_ops.TestOperatorsXPU" name="test_matches_cpu_logsumexp_xpu_float32" file="test/test_ops.py" time="0.070"/>
    <testcase classname="test.test_ops.TestOperatorsXPU" name="test_matches_cpu_mean_xpu_float16" file="test/test_ops.py" time="0.008"/>
    <testcase classname="test.test_ops.TestOperatorsXPU" name="test_matches_cpu_mean_xpu_float32" file="test/test_ops.py" time="0.291"/>
    <testcase classname="test.test_ops.TestOperatorsXPU" name="test_matches_cpu_nn_functional_gelu_xpu_float16" file="test/test_ops.py" time="0.023"/>
    <testcase classname="test.test_ops.TestOperatorsXPU" name="test_matches_cpu_nn_functional_gelu_xpu_float32" file="test/test_ops.py" time="0.306"/>
    <testcase classname="test.test_ops.TestOperatorsXPU" name="test_matches_cpu_softmax_xpu_float16" file="test/test_ops.py" time="0.115">
      <failure message="AssertionError: Tensor-likes are not close!&#10;&#10;Mismatched elements: 3 / 25 (12.0%)&#10;Greatest absolute difference: 0.0039 (up to 1e-05 allowed)">Traceback (most recent call last):
  File "test/test_ops.py", line 42, in test_matches_cpu
    self.assertEqual(op(sample.input, *sample.args), op(sample.input.cpu(), *sample.args))
AssertionError: Tensor-likes are not close!

Mismatched elements: 3 / 25 (12.0%)
Greatest absolute difference: 0.0039 (up to 1e-05 allowed)</failure>
    </testcase>
    <testcase classname="test.test_ops.TestOperatorsXPU" name="test_matches_cpu_softmax_xpu_float32" file="test/test_ops.py" time="0.295"/>
    <testcase classname="test.test_ops.TestOperatorsXPU" name="test_matches_cpu_sort_xpu_float16" file="test/test_ops.py" time="0.239"/>
    <testcase classname="test.test_ops.TestOperatorsXPU" name="test_matches_cpu_sort_xpu_float32" file="test/test_ops.py" time="0.091"/>
    <testcase classname="test.test_ops.TestOperatorsXPU" name="test_matches_cpu_topk_xpu_float16" file="test/test_ops.py" time="0.364"/>
    <testcase classname="test.test_ops.TestOperatorsXPU" name="test_matches_cpu_topk_xpu_float32" file="test/test_ops.py" time="0.322"/>
  </testsuite>
</testsuites>
