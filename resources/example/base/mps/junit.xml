<?xml version="1.0" encoding="utf-8"?>
<!-- Made up for the example in Crosshatch. -->
<testsuites>
  <testsuite name="pytest" tests="43" failures="3" errors="0" skipped="9" timestamp="2025-10-20T03:00:00">
    <testcase classname="test.test_linalg.TestLinalgMPS" name="test_cholesky_mps_float32" file="test/test_linalg.py" time="0.106"/>
    <testcase classname="test.test_linalg.TestLinalgMPS" name="test_cholesky_mps_complex64" file="test/test_linalg.py" time="0.280">
      <failure message="NotImplementedError: The operator 'aten::linalg_cholesky_ex' is not currently implemented for the MPS device.">Traceback (most recent call last):
  File "test/test_linalg.py", line 23, in test_cholesky
    lower = torch.linalg.cholesky(a)
NotImplementedError: The operator 'aten::linalg_cholesky_ex' is not currently implemented for the MPS device.</failure>
    </testcase>
    <testcase classname="test.test_linalg.TestLinalgMPS" name="test_eigh_mps_float32" file="test/test_linalg.py" time="0.001">
      <skipped type="pytest.skip" message="eigh has no MPS kernel"/>
    </testcase>
    <testcase classname="test.test_linalg.TestLinalgMPS" name="test_eigh_mps_complex64" file="test/test_linalg.py" time="0.001">
      <skipped type="pytest.skip" message="eigh has no MPS kernel"/>
    </testcase>
    <testcase classname="test.test_linalg.TestLinalgMPS" name="test_inverse_mps_float32" file="test/test_linalg.py" time="0.284"/>
    <testcase classname="test.test_linalg.TestLinalgMPS" name="test_inverse_mps_complex64" file="test/test_linalg.py" time="0.122">
      <failure message="NotImplementedError: The operator 'aten::linalg_inv_ex' is not currently implemented for the MPS device.">Traceback (most recent call last):
  File "test/test_linalg.py", line 36, in test_inverse
    self.assertEqual(torch.linalg.inv(torch.linalg.inv(a)), a)
NotImplementedError: The operator 'aten::linalg_inv_ex' is not currently implemented for the MPS device.</failure>
    </testcase>
    <testcase classname="test.test_linalg.TestLinalgMPS" name="test_matmul_mps_float16" file="test/test_linalg.py" time="0.211"/>
    <testcase classname="test.test_linalg.TestLinalgMPS" name="test_matmul_mps_bfloat16" file="test/test_linalg.py" time="0.267"/>
    <testcase classname="test.test_linalg.TestLinalgMPS" name="test_matmul_mps_float32" file="test/test_linalg.py" time="0.180"/>
    <testcase classname="test.test_linalg.TestLinalgMPS" name="test_numpy_round_trip_mps" file="test/test_linalg.py" time="0.001">
      <skipped type="pytest.skip" message="Only runs on cpu"/>
    </testcase>
    <testcase classname="test.test_linalg.TestLinalgMPS" name="test_pinv_of_empty_matrix_mps" file="test/test_linalg.py" time="0.299">
      <skipped type="pytest.xfail" message=""/>
    </testcase>
    <testcase classname="test.test_linalg.TestLinalgMPS" name="test_svd_of_large_batch_mps" file="test/test_linalg.py" time="0.184"/>
    <testcase classname="test.test_nn.TestLayersMPS" name="test_attention_with_mask_mps_float16" file="test/test_nn.py" time="0.239"/>
    <testcase classname="test.test_nn.TestLayersMPS" name="test_attention_with_mask_mps_float32" file="test/test_nn.py" time="0.141"/>
    <testcase classname="test.test_nn.TestLayersMPS" name="test_conv2d_channels_last_mps" file="test/test_nn.py" time="0.341"/>
    <testcase classname="test.test_nn.TestLayersMPS" name="test_conv3d_large_input_mps" file="test/test_nn.py" time="0.001">
      <skipped type="pytest.skip" message="test is slow; run with PYTORCH_TEST_WITH_SLOW to enable test"/>
    </testcase>
    <testcase classname="test.test_nn.TestLayersMPS" name="test_dropout_keeps_the_mean_mps" file="test/test_nn.py" time="0.284"/>
    <testcase classname="test.test_nn.TestLayersMPS" name="test_layer_norm_mps_float16" file="test/test_nn.py" time="0.315">
      <failure message="AssertionError: Tensor-likes are not close!&#10;&#10;Mismatched elements: 17 / 128 (13.3%)&#10;Greatest absolute difference: 0.0117 (up to 1e-05 allowed)">Traceback (most recent call last):
  File "test/test_nn.py", line 36, in test_layer_norm
    self.assertEqual(F.layer_norm(x, (32,)), F.layer_norm(x.cpu(), (32,)))
AssertionError: Tensor-likes are not close!

Mismatched elements: 17 / 128 (13.3%)
Greatest absolute difference: 0.0117 (up to 1e-05 allowed)</failure>
    </testcase>
    <testcase classname="test.test_nn.TestLayersMPS" name="test_layer_norm_mps_float32" file="test/test_nn.py" time="0.377"/>
    <testcase classname="test.test_ops.TestOperatorsMPS" name="test_matches_cpu_abs_mps_float16" file="test/test_ops.py" time="0.006"/>
    <testcase classname="test.test_ops.TestOperatorsMPS" name="test_matches_cpu_abs_mps_float32" file="test/test_ops.py" time="0.200"/>
    <testcase classname="test.test_ops.TestOperatorsMPS" name="test_matches_cpu_add_mps_float16" file="test/test_ops.py" time="0.383"/>
    <testcase classname="test.test_ops.TestOperatorsMPS" name="test_matches_cpu_add_mps_float32" file="test/test_ops.py" time="0.266"/>
    <testcase classname="test.test_ops.TestOperatorsMPS" name="test_matches_cpu_argsort_mps_float16" file="test/test_ops.py" time="0.070">
      <skipped type="pytest.xfail" message=""/>
    </testcase>
    <testcase classname="test.test_ops.TestOperatorsMPS" name="test_matches_cpu_argsort_mps_float32" file="test/test_ops.py" time="0.269">
      <skipped type="pytest.xfail" message=""/>
    </testcase>
    <testcase classname="test.test_ops.TestOperatorsMPS" name="test_matches_cpu_cumsum_mps_float16" file="test/test_ops.py" time="0.291"/>
    <testcase classname="test.test_ops.TestOperatorsMPS" name="test_matches_cpu_cumsum_mps_float32" file="test/test_ops.py" time="0.109"/>
    <testcase classname="test.test_ops.TestOperatorsMPS" name="test_matches_cpu_div_mps_float16" file="test/test_ops.py" time="0.222"/>
    <testcase classname="test.test_ops.TestOperatorsMPS" name="test_matches_cpu_div_mps_float32" file="test/test_ops.py" time="0.032"/>
    <testcase classname="test.test_ops.TestOperatorsMPS" name="test_matches_cpu_gather_mps_float16" file="test/test_ops.py" time="0.250"/>
    <testcase classname="test.test_ops.TestOperatorsMPS" name="test_matches_cpu_gather_mps_float32" file="test/test_ops.py" time="0.190"/>
    <testcase classname="test.test_ops.TestOperatorsMPS" name="test_matches_cpu_logsumexp_mps_float16" file="test/test_ops.py" time="0.295"/>
    <testcase classname="test.test_ops.TestOperatorsMPS" name="test_matches_cpu_logsumexp_mps_float32" file="test/test_ops.py" time="0.287"/>
    <testcase classname="test.test_ops.TestOperatorsMPS" name="test_matches_cpu_mean_mps_float16" file="test/test_ops.py" time="0.106"/>
    <testcase classname="test.test_ops.TestOperatorsMPS" name="test_matches_cpu_mean_mps_float32" file="test/test_ops.py" time="0.262"/>
    <testcase classname="test.test_ops.TestOperatorsMPS" name="test_matches_cpu_nn_functional_gelu_mps_float16" file="test/test_ops.py" time="0.215"/>
    <testcase classname="test.test_ops.TestOperatorsMPS" name="test_matches_cpu_nn_functional_gelu_mps_float32" file="test/test_ops.py" time="0.252"/>
    <testcase classname="test.test_ops.TestOperatorsMPS" name="test_matches_cpu_softmax_mps_float16" file="test/test_ops.py" time="0.186"/>
    <testcase classname="test.test_ops.TestOperatorsMPS" name="test_matches_cpu_softmax_mps_float32" file="test/test_ops.py" time="0.216"/>
    <testcase classname="test.test_ops.TestOperatorsMPS" name="test_matches_cpu_sort_mps_float16" file="test/test_ops.py" time="0.181"/>
    <testcase classname="test.test_ops.TestOperatorsMPS" name="test_matches_cpu_sort_mps_float32" file="test/test_ops.py" time="0.004"/>
    <testcase classname="test.test_ops.TestOperatorsMPS" name="test_matches_cpu_topk_mps_float16" file="test/test_ops.py" time="0.001">
      <skipped type="pytest.skip" message="Skipped!"/>
    </testcase>
    <testcase classname="test.test_ops.TestOperatorsMPS" name="test_matches_cpu_topk_mps_float32" file="test/test_ops.py" time="0.001">
      <skipped type="pytest.skip" message="Skipped!"/>
    </testcase>
  </testsuite>
</testsuites>
