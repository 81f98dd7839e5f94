#include "models/triage/operators/operator_names.h"

#include "models/domain/text.h"

#include <array>
#include <unordered_set>

namespace crosshatch {
namespace {

constexpr std::array<std::string_view, 12> operatorNamespaces{
    "_refs_", "_conversions_", "nn_functional_", "linalg_",         "special_",        "masked_",
    "fft_",   "_foreach_",     "sparse_",        "signal_windows_", "torch_ops_aten_", "ops_aten_"};

/// The operators and variants of PyTorch 2.13's OpInfo databases, less their namespaces.
constexpr std::string_view bareOperators =
    "H T __getitem__ __radd__ __rand__ __rdiv__ __rmatmul__ __rmod__ __rmul__ __ror__ __rpow__ "
    "__rsub__ __rxor__ _batch_norm_with_update _chunk_cat _efficient_attention_forward "
    "_flash_attention_forward _native_batch_norm_legit _safe_softmax_default "
    "_segment_reduce_lengths _segment_reduce_offsets _softmax_backward_data _unsafe_masked_index "
    "_unsafe_masked_index_put_accumulate _upsample_bilinear2d_aa abs acos acosh "
    "adaptive_avg_pool1d adaptive_avg_pool2d adaptive_avg_pool3d adaptive_max_pool1d "
    "adaptive_max_pool2d adaptive_max_pool3d add addbmm addcdiv addcmul addmm addmm_decomposed "
    "addmv addr airy_ai alias_copy all allclose alpha_dropout amax amin aminmax angle any arange "
    "argmax argmin argsort argwhere as_strided as_strided_copy as_strided_partial_views "
    "as_strided_scatter asin asinh atan atan2 atanh atleast_1d atleast_2d atleast_3d avg_pool1d "
    "avg_pool2d avg_pool3d baddbmm bartlett batch_norm batch_norm_without_cudnn bernoulli "
    "bessel_j0 bessel_j1 bessel_y0 bessel_y1 bfloat16 bilinear binary_cross_entropy "
    "binary_cross_entropy_with_logits bincount bitwise_and bitwise_left_shift bitwise_not "
    "bitwise_or bitwise_right_shift bitwise_xor blackman block_diag bmm bmm_triton_optimized bool "
    "broadcast_shapes broadcast_tensors broadcast_to bucketize byte cartesian_prod cat cauchy "
    "cdist cdouble ceil celu cfloat chalf channel_shuffle char chebyshev_polynomial_t "
    "chebyshev_polynomial_u chebyshev_polynomial_v chebyshev_polynomial_w cholesky cholesky_ex "
    "cholesky_inverse cholesky_solve chunk clamp clamp_max clamp_min clone column_stack "
    "combinations complex cond conj conj_physical constant_pad_nd contiguous conv1d conv2d conv3d "
    "conv_transpose1d conv_transpose2d conv_transpose3d copy copysign corrcoef cos cosh cosine "
    "cosine_embedding_loss cosine_similarity count_nonzero cov cross cross_entropy ctc_loss "
    "cummax cummin cumprod cumsum cumulative_trapezoid deg2rad det diag diag_embed diagflat "
    "diagonal diagonal_copy diagonal_scatter diff digamma dist div div_floor_rounding "
    "div_no_rounding_mode div_trunc_rounding dot double dropout dropout2d dropout3d dsplit dstack "
    "eig eigh eigvals eigvalsh einsum elu embedding embedding_bag empty empty_like empty_permuted "
    "empty_strided entr eq equal erf erfc erfcx erfinv exp exp2 expand expand_as expand_copy "
    "expm1 exponential eye feature_alpha_dropout_with_train feature_alpha_dropout_without_train "
    "fft fft2 fftn fftshift fill flatten flip fliplr flipud float float_power floor floor_divide "
    "fmax fmin fmod frac fractional_max_pool2d fractional_max_pool3d frexp full full_like gather "
    "gaussian gaussian_nll_loss gcd ge gelu general_cosine general_hamming geometric geqrf glu "
    "gradient grid_sample grid_sampler_2d grid_sampler_3d group_norm gt half hamming hann "
    "hardshrink hardsigmoid hardswish hardtanh hash_tensor heaviside hermite_polynomial_h "
    "hermite_polynomial_he hfft hfft2 hfftn hinge_embedding_loss histc histogram histogramdd "
    "householder_product hsplit hstack huber_loss hypot i0 i0e i1 i1e ifft ifft2 ifftn ifftshift "
    "igamma igammac ihfft ihfft2 ihfftn imag index_add index_copy index_fill index_put "
    "index_reduce_amax index_reduce_amin index_reduce_mean index_reduce_prod index_select inner "
    "instance_norm int interpolate_area interpolate_bicubic interpolate_bilinear "
    "interpolate_linear interpolate_nearest interpolate_nearest-exact interpolate_trilinear inv "
    "inv_ex irfft irfft2 irfftn isclose isfinite isin isinf isnan isneginf isposinf isreal istft "
    "item jiterator_2inputs_2outputs jiterator_4inputs_with_extra_args jiterator_binary "
    "jiterator_binary_return_by_ref jiterator_unary kaiser kl_div kron kthvalue l1_loss "
    "laguerre_polynomial_l layer_norm lcm ldexp ldl_factor ldl_factor_ex ldl_solve le leaky_relu "
    "legendre_polynomial_p lerp lgamma linear linear_cross_entropy linear_cross_entropy_chunked "
    "linear_cross_entropy_chunked_none linspace linspace_tensor_overload local_response_norm log "
    "log10 log1p log2 log_ndtr log_normal log_softmax log_softmax_with_dtype logaddexp logaddexp2 "
    "logcumsumexp logdet logical_and logical_not logical_or logical_xor logit logsigmoid logspace "
    "logspace_tensor_overload logsumexp long lstsq lstsq_grad_oriented lt lu lu_factor "
    "lu_factor_ex lu_solve lu_unpack mH mT margin_ranking_loss matmul matrix_exp matrix_norm "
    "matrix_power matrix_rank matrix_rank_hermitian max max_binary max_pool1d max_pool2d "
    "max_pool2d_with_indices_backward max_pool3d max_reduction_no_dim max_reduction_with_dim "
    "max_unpool1d max_unpool1d_grad max_unpool2d max_unpool2d_grad max_unpool3d max_unpool3d_grad "
    "maximum mean median meshgrid_list_of_tensors meshgrid_variadic_tensors min_binary "
    "min_reduction_no_dim min_reduction_with_dim minimum mish mm mm_reduce mode "
    "modified_bessel_i0 modified_bessel_i1 modified_bessel_k0 modified_bessel_k1 movedim mse_loss "
    "msort mul multi_dot multi_head_attention_forward multi_margin_loss multigammaln_mvlgamma_p_1 "
    "multigammaln_mvlgamma_p_3 multigammaln_mvlgamma_p_5 multilabel_margin_loss "
    "multilabel_soft_margin_loss multinomial mv mvlgamma_mvlgamma_p_1 mvlgamma_mvlgamma_p_3 "
    "mvlgamma_mvlgamma_p_5 nan_to_num nanmean nanmedian nanquantile nansum narrow narrow_copy "
    "native_batch_norm native_dropout_backward native_group_norm native_layer_norm ndtr ndtri ne "
    "neg new_empty new_empty_strided new_full new_ones new_zeros nextafter nll_loss nonzero "
    "nonzero_static norm norm_fro norm_inf norm_nuc norm_subgradients_at_zero normal "
    "normal__in_place normal_in_place normal_number_mean normalize nuttall one_hot ones ones_like "
    "ormqr outer pad_circular pad_constant pad_reflect pad_replicate pad_replicate_negative "
    "pairwise_distance pca_lowrank pdist permute permute_copy pinv pinv_hermitian pinv_singular "
    "pinverse pixel_shuffle pixel_unshuffle poisson_nll_loss polar polygamma_polygamma_n_0 "
    "polygamma_polygamma_n_1 polygamma_polygamma_n_2 polygamma_polygamma_n_3 "
    "polygamma_polygamma_n_4 polygamma_special_polygamma_n_0 positive pow prelu prod put qr "
    "quantile rad2deg rand_like randint randint_like randn randn_like ravel real reciprocal relu "
    "relu6 remainder renorm repeat repeat_interleave reshape reshape_as resize_ resize_as_ "
    "resolve_conj resolve_neg rfft rfft2 rfftn rms_norm roll rot90 round round_decimals_0 "
    "round_decimals_3 round_decimals_neg_3 rrelu rsqrt rsub sampled_addmm scalar_tensor "
    "scaled_dot_product_attention scaled_modified_bessel_k0 scaled_modified_bessel_k1 scatter "
    "scatter_add scatter_reduce_amax scatter_reduce_amin scatter_reduce_mean scatter_reduce_prod "
    "scatter_reduce_sum searchsorted select select_scatter selu sgn "
    "shifted_chebyshev_polynomial_t shifted_chebyshev_polynomial_u shifted_chebyshev_polynomial_v "
    "shifted_chebyshev_polynomial_w short sigmoid sign signbit silu silu_complex sin sinc sinh "
    "slice slice_scatter slogdet smooth_l1_loss soft_margin_loss softmax softmax_with_dtype "
    "softmin softmin_with_dtype softplus softshrink softsign solve solve_ex solve_triangular sort "
    "spherical_bessel_j0 split split_list_args split_with_sizes split_with_sizes_copy sqrt square "
    "squeeze squeeze_copy squeeze_multiple stack std std_mean std_mean_unbiased std_unbiased stft "
    "sub sum sum_to_size svd svd_lowrank svdvals t t_copy take take_along_dim tan tanh tanhshrink "
    "tensor_split tensordot tensorinv tensorsolve threshold tile to to_sparse topk "
    "torch__scaled_mm torch__scaled_mm_v2 trace transpose transpose_copy trapezoid trapz "
    "triangular_solve tril tril_indices triplet_margin_loss triplet_margin_with_distance_loss "
    "triu triu_indices true_divide trunc unbind unbind_copy unflatten unfold unfold_copy uniform "
    "unique unique_consecutive unravel_index unsafe_chunk unsafe_split unsqueeze unsqueeze_copy "
    "upsample_bilinear upsample_nearest vander var var_mean var_mean_unbiased var_unbiased vdot "
    "vecdot vector_norm view view_as view_as_complex view_as_real view_copy vsplit vstack where "
    "xlog1py xlogy zero zero_ zeros zeros_like zeta ";

} // namespace

std::string_view withoutNamespaces(std::string_view name)
{
    for (std::size_t size = 0; size != name.size();) {
        size = name.size();
        for (const auto space : operatorNamespaces) {
            if (name.starts_with(space))
                name.remove_prefix(space.size());
        }
    }
    return name;
}

bool isKnownOperator(std::string_view name)
{
    static const auto known = [] {
        const auto names = split(bareOperators, " ");
        return std::unordered_set<std::string_view>(names.begin(), names.end());
    }();
    return known.contains(withoutNamespaces(name));
}

} // namespace crosshatch
