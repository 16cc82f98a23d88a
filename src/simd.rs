//! The vector kernels of the hot loops. They add in a fixed order, so results are repeatable.

use wide::{f32x4, f64x2};

/// Defines the kernels for one float type, on vectors of its lanes.
macro_rules! kernels {
    ($module:ident, $float:ty, $vector:ty, $lanes:literal) => {
        pub mod $module {
            use super::*;

            fn padded(rest: &[$float], fill: $float) -> $vector {
                <$vector>::from_array(std::array::from_fn(|i| rest.get(i).copied().unwrap_or(fill)))
            }

            /// Folds `step` over vectors of equally long slices, padded with zeros.
            #[inline(always)]
            pub fn fold<const N: usize, T>(
                slices: [&[$float]; N],
                start: T,
                step: impl Fn(T, [$vector; N]) -> T,
            ) -> T {
                let length = slices[0].len();
                let parts = slices.map(|slice| slice[..length].as_chunks::<$lanes>());
                let whole = (0..length / $lanes).fold(start, |state, i| {
                    step(state, parts.map(|part| <$vector>::from_array(part.0[i])))
                });
                if length.is_multiple_of($lanes) {
                    whole
                } else {
                    step(whole, parts.map(|part| padded(part.1, 0.0)))
                }
            }

            /// The sum of `term` over equally long slices. It must be zero where they all are.
            #[inline(always)]
            pub fn sum<const N: usize>(
                slices: [&[$float]; N],
                term: impl Fn([$vector; N]) -> $vector,
            ) -> f64 {
                fold(slices, <$vector>::ZERO, |total, lanes| total + term(lanes))
                    .reduce_add()
                    .into()
            }

            pub fn dot(a: &[$float], b: &[$float]) -> f64 {
                sum([a, b], |[a, b]| a * b)
            }

            /// out += Σ coefficients[i] · column i, the columns lying end to end.
            pub fn add_columns(out: &mut [$float], columns: &[$float], coefficients: &[f64]) {
                let length = out.len();
                let column =
                    |i: usize| (&columns[i * length..][..length], coefficients[i] as $float);
                for i in (1..coefficients.len()).step_by(2) {
                    let ((first, a), (second, b)) = (column(i - 1), column(i));
                    for ((out, x), y) in out.iter_mut().zip(first).zip(second) {
                        *out += a * x + b * y;
                    }
                }
                if coefficients.len() % 2 == 1 {
                    let (last, a) = column(coefficients.len() - 1);
                    out.iter_mut().zip(last).for_each(|(out, x)| *out += a * x);
                }
            }

            /// Replaces each value by exp(value − offset), and returns their sum. Results stop at
            /// e⁻⁴⁰, where they count for nothing, so that their products stay normal numbers.
            pub fn exponentiate(values: &mut [$float], offset: $float) -> f64 {
                let exp = |lanes: $vector| (lanes - offset).fast_max(<$vector>::splat(-40.0)).exp();
                let (chunks, rest) = values.as_chunks_mut::<$lanes>();
                let mut total = <$vector>::ZERO;
                for chunk in chunks {
                    let lanes = exp(<$vector>::from_array(*chunk));
                    total += lanes;
                    *chunk = lanes.to_array();
                }
                if !rest.is_empty() {
                    rest.copy_from_slice(&exp(padded(rest, offset)).to_array()[..rest.len()]);
                }
                (total.reduce_add() + rest.iter().sum::<$float>()).into()
            }
        }
    };
}

kernels!(single, f32, f32x4, 4);
kernels!(double, f64, f64x2, 2);
