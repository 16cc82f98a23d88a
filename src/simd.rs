//! The vector kernels of the hot loops. They add in a fixed order, so results are repeatable.

use std::f64::consts::{LN_2, LOG2_E};
use wide::{f32x4, f64x2};

/// Defines the kernels for one float type, on vectors of its lanes. `degree` is that of the
/// polynomial in `exp`.
macro_rules! kernels {
    ($module:ident, $float:ty, $vector:ty, $lanes:literal, $degree:literal) => {
        pub mod $module {
            use super::*;

            #[inline(always)]
            fn padded(rest: &[$float], fill: $float) -> $vector {
                let mut lanes = [fill; $lanes];
                for i in 0..$lanes - 1 {
                    lanes[i] = if i < rest.len() { rest[i] } else { fill };
                }
                <$vector>::from_array(lanes)
            }

            /// Folds `step` over vectors of equally long slices, padded with zeros.
            #[inline(always)]
            pub fn fold<const N: usize, T>(
                slices: [&[$float]; N],
                start: T,
                step: impl Fn(T, [$vector; N]) -> T,
            ) -> T {
                // Plain loops: the compiler does not always inline `array::map`.
                let length = slices[0].len();
                let mut wholes: [&[[$float; $lanes]]; N] = [&[]; N];
                for k in 0..N {
                    wholes[k] = &slices[k].as_chunks().0[..length / $lanes];
                }
                let (mut state, mut lanes) = (start, [<$vector>::ZERO; N]);
                for i in 0..length / $lanes {
                    for k in 0..N {
                        lanes[k] = <$vector>::from_array(wholes[k][i]);
                    }
                    state = step(state, lanes);
                }
                if length.is_multiple_of($lanes) {
                    return state;
                }
                for k in 0..N {
                    lanes[k] = padded(&slices[k][length / $lanes * $lanes..length], 0.0);
                }
                step(state, lanes)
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

            pub fn greatest(values: &[$float]) -> $float {
                let (chunks, rest) = values.as_chunks::<$lanes>();
                let lanes = chunks.iter().fold(padded(rest, <$float>::MIN), |most, &chunk| {
                    most.fast_max(<$vector>::from_array(chunk))
                });
                lanes.fast_reduce_max()
            }

            /// out = base + Σ coefficients[i] · column i, the columns lying end to end.
            pub fn combine(
                out: &mut [$float],
                base: &[$float],
                columns: &[$float],
                coefficients: &[f64],
            ) {
                const BLOCK: usize = 4 * $lanes;
                let length = out.len();
                if length < BLOCK {
                    out.copy_from_slice(base);
                    for (column, &coefficient) in columns.chunks(length).zip(coefficients) {
                        out.iter_mut()
                            .zip(column)
                            .for_each(|(out, value)| *out += coefficient as $float * value);
                    }
                    return;
                }
                let load = |values: &[$float]| -> [$vector; 4] {
                    bytemuck::pod_read_unaligned(bytemuck::cast_slice(&values[..BLOCK]))
                };
                // Four vectors of sums stay in registers while all the columns pass. The last block
                // overlaps the one before.
                for start in (0..length).step_by(BLOCK).map(|start| start.min(length - BLOCK)) {
                    let mut sums = load(&base[start..]);
                    for (i, &coefficient) in coefficients.iter().enumerate() {
                        let [a, b, c, d] = load(&columns[i * length + start..]);
                        let factor = <$vector>::splat(coefficient as $float);
                        sums = [
                            sums[0] + factor * a,
                            sums[1] + factor * b,
                            sums[2] + factor * c,
                            sums[3] + factor * d,
                        ];
                    }
                    out[start..][..BLOCK].copy_from_slice(bytemuck::cast_slice(&sums));
                }
            }

            /// eˣ, with x held within −40 and 80, so that products of results stay normal numbers.
            /// The relative error is about 1e-6 in single precision and 1e-11 in double. With no
            /// special cases to handle, it takes half the time of `wide`'s.
            #[inline(always)]
            pub fn exp(x: $vector) -> $vector {
                let (power, excess) = exp_parts(x);
                power * excess + power
            }

            /// 2ᵏ and p, where eˣ = 2ᵏ (1 + p) and k is 0 for a small x.
            #[inline(always)]
            pub(super) fn exp_parts(x: $vector) -> ($vector, $vector) {
                const FRACTION_BITS: u32 = <$float>::MANTISSA_DIGITS - 1;
                // Adding this rounds to a whole number k, and leaves 2ᵏ's exponent in the low bits.
                const ROUNDER: $float =
                    (3_u64 << (FRACTION_BITS - 1)) as $float + (<$float>::MAX_EXP - 1) as $float;
                const TAYLOR: [$float; $degree + 1] = {
                    let (mut terms, mut i) = ([1.0; $degree + 1], 1);
                    while i <= $degree {
                        terms[i] = terms[i - 1] * LN_2 as $float / i as $float;
                        i += 1;
                    }
                    terms
                };
                let power = x.fast_max(<$vector>::splat(-40.0)).fast_min(<$vector>::splat(80.0))
                    * LOG2_E as $float;
                let rounded = power + ROUNDER;
                let rest = power - (rounded - ROUNDER);
                // The even and odd terms are summed apart, which halves the chain of dependencies.
                let square = rest * rest;
                let half = |last: usize| {
                    (1..last.div_ceil(2)).fold(<$vector>::splat(TAYLOR[last]), |sum, i| {
                        sum * square + TAYLOR[last - 2 * i]
                    })
                };
                (
                    <$vector>::from_bits(rounded.to_bits() << FRACTION_BITS),
                    square * half($degree / 2 * 2) + rest * half(($degree - 1) | 1),
                )
            }

            /// Replaces each value by exp(value − offset), and returns their sum.
            pub fn exponentiate(values: &mut [$float], offset: $float) -> f64 {
                let exp = |lanes: $vector| exp(lanes - offset);
                let (chunks, rest) = values.as_chunks_mut::<$lanes>();
                let mut total = <$vector>::ZERO;
                for chunk in chunks {
                    let lanes = exp(<$vector>::from_array(*chunk));
                    total += lanes;
                    *chunk = lanes.to_array();
                }
                if !rest.is_empty() {
                    let lanes = exp(padded(rest, offset)).to_array();
                    (0..$lanes - 1).for_each(|i| {
                        rest.get_mut(i).into_iter().for_each(|value| *value = lanes[i])
                    });
                }
                (total.reduce_add() + rest.iter().sum::<$float>()).into()
            }
        }
    };
}

kernels!(single, f32, f32x4, 4, 6);
kernels!(double, f64, f64x2, 2, 9);

/// eˣ − 1, with the relative error of `single::exp` also where x is small.
#[inline(always)]
pub fn exp_m1(x: f32x4) -> f32x4 {
    let (power, excess) = single::exp_parts(x);
    power * excess + (power - 1.0)
}

/// The values in single precision, four to a vector. Zeros fill the last one.
pub fn vectors(values: impl IntoIterator<Item = f64>) -> Vec<f32x4> {
    let values: Vec<f32> = values.into_iter().map(|value| value as f32).collect();
    bytemuck::pod_collect_to_vec(&values)
}

/// The sum up to and with each lane.
#[inline(always)]
pub fn running_sums(lanes: f32x4) -> f32x4 {
    let [a, b, c, _] = lanes.to_array();
    let twos = lanes + f32x4::from_array([0.0, a, b, c]);
    let [a, b, ..] = twos.to_array();
    twos + f32x4::from_array([0.0, 0.0, a, b])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exp_is_as_accurate_as_it_says() {
        for x in (-4000..8000).map(|i| f64::from(i) / 100.0) {
            assert!(
                (double::exp(f64x2::splat(x)).to_array()[1] / x.exp() - 1.0).abs() < 2e-11,
                "{x}"
            );
            let x = x as f32;
            let error = (single::exp(f32x4::splat(x)).to_array()[3] / x.exp() - 1.0).abs();
            assert!(error < 5e-7 + 1e-7 * x.abs(), "{x}");
            let small = (x + 0.005) * 1e-6;
            let error = (exp_m1(f32x4::splat(small)).to_array()[0] / small.exp_m1() - 1.0).abs();
            assert!(error < 5e-7, "{small}");
        }
    }
}
