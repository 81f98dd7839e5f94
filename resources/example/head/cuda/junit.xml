<?xml version="1.0" encoding="utf-8"?>
<!-- Made up for the example in Crosshatch. -->
<testsuites>
  <testsuite name="pytest" tests="43" failures="1" errors="0" skipped="4" timestamp="2025-10-22T03:00:00">
    <testcase classname="test.test_linalg.TestLinalgCUDA" name="test_cholesky_cuda_float32" file="test/test_linalg.py" time="0.335"/>
    <testcase classname="test.test_linalg.TestLinalgCUDA" name="test_cholesky_cuda_complex64" file="test/test_linalg.py" time="0.368"/>
    <testcase classname="test.test_linalg.TestLinalgCUDA" name="test_eigh_cuda_float32" file="test/test_linalg.py" time="0.154"/>
    <testcase classname="test.test_linalg.TestLinalgCUDA" name="test_eigh_cuda_complex64" file="test/test_linalg.py" time="0.236"/>
    <testcase classname="test.test_linalg.TestLinalgCUDA" name="test_inverse_cuda_float32" file="test/test_linalg.py" time="0.363"/>
    <testcase classname="test.test_linalg.TestLinalgCUDA" name="test_inverse_cuda_complex64" file="test/test_linalg.py" time="0.168"/>
    <testcase classname="test.test_linalg.TestLinalgCUDA" name="test_matmul_cuda_float16" file="test/test_linalg.py" time="0.258"/>
    <testcase classname="test.test_linalg.TestLinalgCUDA" name="test_matmul_cuda_bfloat16" file="test/test_linalg.py" time="0.246"/>
    <testcase classname="test.test_linalg.TestLinalgCUDA" name="test_matmul_cuda_float32" file="test/test_linalg.py" time="0.062"/>
    <testcase classname="test.test_linalg.TestLinalgCUDA" name="test_numpy_round_trip_cuda" file="test/test_linalg.py" time="0.001">
      <skipped type="pytest.skip" message="Only runs on cpu"/>
    </testcase>
    <testcase classname="test.test_linalg.TestLinalgCUDA" name="test_pinv_of_empty_matrix_cuda" file="test/test_linalg.py" time="0.016">
      <skipped type="pytest.xfail" message=""/>
    </testcase>
    <testcase classname="test.test_linalg.TestLinalgCUDA" name="test_svd_of_large_batch_cuda" file="test/test_linalg.py" time="0.001">
      <skipped type="pytest.skip" message="times out with the new solver"/>
    </testcase>
    <testcase classname="test.test_nn.TestLayersCUDA" name="test_attention_with_mask_cuda_float16" file="test/test_nn.py" time="0.163"/>
    <testcase classname="test.test_nn.TestLayersCUDA" name="test_attention_with_mask_cuda_float32" file="test/test_nn.py" time="0.201"/>
    <testcase classname="test.test_nn.TestLayersCUDA" name="test_conv2d_channels_last_cuda" file="test/test_nn.py" time="0.179"/>
    <testcase classname="test.test_nn.TestLayersCUDA" name="test_conv3d_large_input_cuda" file="test/test_nn.py" time="0.001">
      <skipped type="pytest.skip" message="test is slow; run with PYTORCH_TEST_WITH_SLOW to enable test"/>
    </testcase>
    <testcase classname="test.test_nn.TestLayersCUDA" name="test_dropout_keeps_the_mean_cuda" file="test/test_nn.py" time="0.219">
      <rerun message="AssertionError: Scalars are not close!&#10;&#10;Expected 1.0 but got 0.9782.">Traceback (most recent call last):
  File "test/test_nn.py", line 31, in test_dropout_keeps_the_mean
    self.assertEqual(F.dropout(x).mean(), 1, atol=0.02, rtol=0)
AssertionError: Scalars are not close!

Expected 1.0 but got 0.9782.</rerun>
    </testcase>
    <testcase classname="test.test_nn.TestLayersCUDA" name="test_layer_norm_cuda_float16" file="test/test_nn.py" time="0.100"/>
    <testcase classname="test.test_nn.TestLayersCUDA" name="test_layer_norm_cuda_float32" file="test/test_nn.py" time="0.136"/>
    <testcase classname="test.test_ops.TestOperatorsCUDA" name="test_matches_cpu_abs_cuda_float16" file="test/test_ops.py" time="0.059"/>
    <testcase classname="test.test_ops.TestOperatorsCUDA" name="test_matches_cpu_abs_cuda_float32" file="test/test_ops.py" time="0.133"/>
    <testcase classname="test.test_ops.TestOperatorsCUDA" name="test_matches_cpu_add_cuda_float16" file="test/test_ops.py" time="0.377"/>
    <testcase classname="test.test_ops.TestOperatorsCUDA" name="test_matches_cpu_add_cuda_float32" file="test/test_ops.py" time="0.265"/>
    <testcase classname="test.test_ops.TestOperatorsCUDA" name="test_matches_cpu_argsort_cuda_float16" file="test/test_ops.py" time="0.111"/>
    <testcase classname="test.test_ops.TestOperatorsCUDA" name="test_matches_cpu_argsort_cuda_float32" file="test/test_ops.py" time="0.314"/>
    <testcase classname="test.test_ops.TestOperatorsCUDA" name="test_matches_cpu_cumsum_cuda_float16" file="test/test_ops.py" time="0.225"/>
    <testcase classname="test.test_ops.TestOperatorsCUDA" name="test_matches_cpu_cumsum_cuda_float32" file="test/test_ops.py" time="0.014"/>
    <testcase classname="test.test_ops.TestOperatorsCUDA" name="test_matches_cpu_div_cuda_float16" file="test/test_ops.py" time="0.119"/>
    <testcase classname="test.test_ops.TestOperatorsCUDA" name="test_matches_cpu_div_cuda_float32" file="test/test_ops.py" time="0.013"/>
    <testcase classname="test.test_ops.TestOperatorsCUDA" name="test_matches_cpu_gather_cuda_float16" file="test/test_ops.py" time="0.207"/>
    <testcase classname="test.test_ops.TestOperatorsCUDA" name="test_matches_cpu_gather_cuda_float32" file="test/test_ops.py" time="0.078"/>
    <testcase classname="test.test_ops.TestOperatorsCUDA" name="test_matches_cpu_logsumexp_cuda_float16" file="test/test_ops.py" time="0.022"/>
    <testcase classname="test.test_ops.TestOperatorsCUDA" name="test_matches_cpu_logsumexp_cuda_float32" file="test/test_ops.py" time="0.372"/>
    <testcase classname="test.test_ops.TestOperatorsCUDA" name="test_matches_cpu_mean_cuda_float16" file="test/test_ops.py" time="0.086"/>
    <testcase classname="test.test_ops.TestOperatorsCUDA" name="test_matches_cpu_mean_cuda_float32" file="test/test_ops.py" time="0.232"/>
    <testcase classname="test.test_ops.TestOperatorsCUDA" name="test_matches_cpu_nn_functional_gelu_cuda_float16" file="test/test_ops.py" time="0.364">
      <failure message="AssertionError: Tensor-likes are not close!&#10;&#10;Mismatched elements: 1 / 25 (4.0%)&#10;Greatest absolute difference: 0.002 (up to 1e-05 allowed)">Traceback (most recent call last):
  File "test/test_ops.py", line 42, in test_matches_cpu
    self.assertEqual(op(sample.input, *sample.args), op(sample.input.cpu(), *sample.args))
AssertionError: Tensor-likes are not close!

Mismatched elements: 1 / 25 (4.0%)
Greatest absolute difference: 0.002 (up to 1e-05 allowed)</failure>
    </testcase>
    <testcase classname="test.test_ops.TestOperatorsCUDA" name="test_matches_cpu_nn_functional_gelu_cuda_float32" file="test/test_ops.py" time="0.263"/>
    <testcase classname="test.test_ops.TestOperatorsCUDA" name="test_matches_cpu_softmax_cuda_float16" file="test/test_ops.py" time="0.351"/>
    <testcase classname="test.test_ops.TestOperatorsCUDA" name="test_matches_cpu_softmax_cuda_float32" file="test/test_ops.py" time="0.222"/>
    <testcase classname="test.test_ops.TestOperatorsCUDA" name="test_matches_cpu_sort_cuda_float16" file="test/test_ops.py" time="0.282"/>
    <testcase classname="test.test_ops.TestOperatorsCUDA" name="test_matches_cpu_sort_cuda_float32" file="test/test_ops.py" time="0.116"/>
    <testcase classname="test.test_ops.TestOperatorsCUDA" name="test_matches_cpu_topk_cuda_float16" file="test/test_ops.py" time="0.326"/>
    <testcase classname="test.test_ops.TestOperatorsCUDA" name="test_matches_cpu_topk_cuda_float32" file="test/test_ops.py" time="0.359"/>
  </testsuite>
</testsuites>
