<?xml version="1.0" encoding="utf-8"?>
<!-- Made up for the example in Crosshatch. -->
<testsuites>
  <testsuite name="pytest" tests="42" failures="2" errors="0" skipped="9" timestamp="2025-10-22T03:00:00">
    <testcase classname="test.test_linalg.TestLinalgMPS" name="test_cholesky_mps_float32" file="test/test_linalg.py" time="0.264"/>
    <testcase classname="test.test_linalg.TestLinalgMPS" name="test_cholesky_mps_complex64" file="test/test_linalg.py" time="0.023">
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
    <testcase classname="test.test_linalg.TestLinalgMPS" name="test_inverse_mps_float32" file="test/test_linalg.py" time="0.197"/>
    <testcase classname="test.test_linalg.TestLinalgMPS" name="test_inverse_mps_complex64" file="test/test_linalg.py" time="0.106">
      <failure message="NotImplementedError: The operator 'aten::linalg_inv_ex' is not currently implemented for the MPS device.">Traceback (most recent call last):
  File "test/test_linalg.py", line 36, in test_inverse
    self.assertEqual(torch.linalg.inv(torch.linalg.inv(a)), a)
NotImplementedError: The operator 'aten::linalg_inv_ex' is not currently implemented for the MPS device.</failure>
    </testcase>
    <testcase classname="test.test_linalg.TestLinalgMPS" name="test_matmul_mps_float16" file="test/test_linalg.py" time="0.181"/>
    <testcase classname="test.test_linalg.TestLinalgMPS" name="test_matmul_mps_bfloat16" file="test/test_linalg.py" time="0.054"/>
    <testcase classname="test.test_linalg.TestLinalgMPS" name="test_matmul_mps_float32" file="test/test_linalg.py" time="0.109"/>
    <testcase classname="test.test_linalg.TestLinalgMPS" name="test_numpy_round_trip_mps" file="test/test_linalg.py" time="0.001">
      <skipped type="pytest.skip" message="Only runs on cpu"/>
    </testcase>
    <testcase classname="test.test_linalg.TestLinalgMPS" name="test_pinv_of_empty_matrix_mps" file="test/test_linalg.py" time="0.297">
      <skipped type="pytest.xfail" message=""/>
    </testcase>
    <testcase classname="test.test_nn.TestLayersMPS" name="test_attention_with_mask_mps_float16" file="test/test_nn.py" time="0.349"/>
    <testcase classname="test.test_nn.TestLayersMPS" name="test_attention_with_mask_mps_float32" file="test/test_nn.py" time="0.225"/>
    <testcase classname="test.test_nn.TestLayersMPS" name="test_conv2d_channels_last_mps" file="test/test_nn.py" time="0.306"/>
    <testcase classname="test.test_nn.TestLayersMPS" name="test_conv3d_large_input_mps" file="test/test_nn.py" time="0.001">
      <skipped type="pytest.skip" message="test is slow; run with PYTORCH_TEST_WITH_SLOW to enable test"/>
    </testcase>
    <testcase classname="test.test_nn.TestLayersMPS" name="test_dropout_keeps_the_mean_mps" file="test/test_nn.py" time="0.103"/>
    <testcase classname="test.test_nn.TestLayersMPS" name="test_layer_norm_mps_float16" file="test/test_nn.py" time="0.256"/>
    <testcase classname="test.test_nn.TestLayersMPS" name="test_layer_norm_mps_float32" file="test/test_nn.py" time="0.057"/>
    <testcase classname="test.test_ops.TestOperatorsMPS" name="test_matches_cpu_abs_mps_float16" file="test/test_ops.py" time="0.344"/>
    <testcase classname="test.test_ops.TestOperatorsMPS" name="test_matches_cpu_abs_mps_float32" file="test/test_ops.py" time="0.203"/>
    <testcase classname="test.test_ops.TestOperatorsMPS" name="test_matches_cpu_add_mps_float16" file="test/test_ops.py" time="0.155"/>
    <testcase classname="test.test_ops.TestOperatorsMPS" name="test_matches_cpu_add_mps_float32" file="test/test_ops.py" time="0.262"/>
    <testcase classname="test.test_ops.TestOperatorsMPS" name="test_matches_cpu_argsort_mps_float16" file="test/test_ops.py" time="0.259">
      <skipped type="pytest.xfail" message=""/>
    </testcase>
    <testcase classname="test.test_ops.TestOperatorsMPS" name="test_matches_cpu_argsort_mps_float32" file="test/test_ops.py" time="0.012">
      <skipped type="pytest.xfail" message=""/>
    </testcase>
    <testcase classname="test.test_ops.TestOperatorsMPS" name="test_matches_cpu_cumsum_mps_float16" file="test/test_ops.py" time="0.170"/>
    <testcase classname="test.test_ops.TestOperatorsMPS" name="test_matches_cpu_cumsum_mps_float32" file="test/test_ops.py" time="0.317"/>
    <testcase classname="test.test_ops.TestOperatorsMPS" name="test_matches_cpu_div_mps_float16" file="test/test_ops.py" time="0.209"/>
    <testcase classname="test.test_ops.TestOperatorsMPS" name="test_matches_cpu_div_mps_float32" file="test/test_ops.py" time="0.148"/>
    <testcase classname="test.test_ops.TestOperatorsMPS" name="test_matches_cpu_gather_mps_float16" file="test/test_ops.py" time="0.013"/>
    <testcase classname="test.test_ops.TestOperatorsMPS" name="test_matches_cpu_gather_mps_float32" file="test/test_ops.py" time="0.084"/>
    <testcase classname="test.test_ops.TestOperatorsMPS" name="test_matches_cpu_logsumexp_mps_float16" file="test/test_ops.py" time="0.106"/>
    <testcase classname="test.test_ops.TestOperatorsMPS" name="test_matches_cpu_logsumexp_mps_float32" file="test/test_ops.py" time="0.171"/>
    <testcase classname="test.test_ops.TestOperatorsMPS" name="test_matches_cpu_mean_mps_float16" file="test/test_ops.py" time="0.292"/>
    <testcase classname="test.test_ops.TestOperatorsMPS" name="test_matches_cpu_mean_mps_float32" file="test/test_ops.py" time="0.073"/>
    <testcase classname="test.test_ops.TestOperatorsMPS" name="test_matches_cpu_nn_functional_gelu_mps_float16" file="test/test_ops.py" time="0.177"/>
    <testcase classname="test.test_ops.TestOperatorsMPS" name="test_matches_cpu_nn_functional_gelu_mps_float32" file="test/test_ops.py" time="0.223"/>
    <testcase classname="test.test_ops.TestOperatorsMPS" name="test_matches_cpu_softmax_mps_float16" file="test/test_ops.py" time="0.113"/>
    <testcase classname="test.test_ops.TestOperatorsMPS" name="test_matches_cpu_softmax_mps_float32" file="test/test_ops.py" time="0.140"/>
    <testcase classname="test.test_ops.TestOperatorsMPS" name="test_matches_cpu_sort_mps_float16" file="test/test_ops.py" time="0.349"/>
    <testcase classname="test.test_ops.TestOperatorsMPS" name="test_matches_cpu_sort_mps_float32" file="test/test_ops.py" time="0.053"/>
    <testcase classname="test.test_ops.TestOperatorsMPS" name="test_matches_cpu_topk_mps_float16" file="test/test_ops.py" time="0.001">
      <skipped type="pytest.skip" message="Skipped!"/>
    </testcase>
    <testcase classname="test.test_ops.TestOperatorsMPS" name="test_matches_cpu_topk_mps_float32" file="test/test_ops.py" time="0.001">
      <skipped type="pytest.skip" message="Skipped!"/>
    </testcase>
  </testsuite>
</testsuites>
