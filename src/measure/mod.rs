//! How far apart two drawn distributions are. A measure is one function of two draws.

mod geometry;
pub mod means;
pub mod overlap;
pub mod squared;

use crate::simd::running_sums;
use geometry::FourCells;
pub use geometry::Geometry;
use serde::{Deserialize, Serialize};
use wide::f32x4;

/// A draw on the cells of its pair, four cells to a vector.
#[derive(Clone, Debug, Default)]
pub struct Distribution {
    pub masses: Vec<f32x4>,
    /// The mass up to and with each cell.
    cumulative: Vec<f32x4>,
    /// One over the whole mass, of which a little may have lain beyond the grid.
    per_total: f32,
}

impl Distribution {
    pub fn is_finite(&self) -> bool {
        self.per_total > 0.0
    }

    /// Brings all else in line with `masses`.
    #[inline(never)]
    pub fn accumulate(&mut self) {
        self.cumulative.resize(self.masses.len(), f32x4::ZERO);
        let mut total = f32x4::ZERO;
        for (level, &masses) in self.cumulative.iter_mut().zip(&self.masses) {
            let sums = running_sums(masses);
            *level = total + sums;
            total += f32x4::splat(sums.to_array()[3]);
        }
        self.per_total = (total.to_array()[0] + 1e-30).recip();
    }

    #[inline(always)]
    fn portions(&self) -> impl Iterator<Item = Portion> {
        let per_total = f32x4::splat(self.per_total);
        self.masses.iter().zip(&self.cumulative).map(move |(&mass, &cumulative)| Portion {
            mass,
            share: mass * per_total,
            level: cumulative * per_total,
        })
    }
}

/// What a draw has in four cells.
#[derive(Clone, Copy)]
pub struct Portion {
    mass: f32x4,
    /// Of the whole mass.
    share: f32x4,
    /// The share up to and with each cell.
    level: f32x4,
}

/// A function of two draws, as sums over their cells. A set of measures then takes one pass.
pub trait Measure {
    type Sums: Default;

    fn add(sums: &mut Self::Sums, a: Portion, b: Portion, cells: &FourCells);

    fn finish(sums: Self::Sums, draws: [&Distribution; 2], geometry: &Geometry) -> f64;
}

#[inline(always)]
fn total(sums: f32x4) -> f64 {
    sums.reduce_add().into()
}

/// Declares a set of measures, as a struct with one field for each.
macro_rules! measures {
    ($(#[$doc:meta])* $set:ident { $($field:ident: $measure:ty),+ }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default, Serialize, Deserialize)]
        pub struct $set {
            $(pub $field: Vec<f32>),+
        }

        impl $set {
            #[inline(never)]
            pub fn measure(&mut self, a: &Distribution, b: &Distribution, geometry: &Geometry) {
                $(let mut $field = Default::default();)+
                for ((a, b), cells) in a.portions().zip(b.portions()).zip(&geometry.cells) {
                    $(<$measure>::add(&mut $field, a, b, cells);)+
                }
                $(self.$field.push(<$measure>::finish($field, [a, b], geometry) as f32);)+
            }

            pub fn append(&mut self, later: Self) {
                $(self.$field.extend(later.$field);)+
            }
        }
    };
}

measures! {
    /// The draws of the measures that a tolerance can be set on. Every draw is measured.
    Deciding {
        squared: squared::Squared,
        shift: squared::Shift,
        earth_mover: means::EarthMover,
        mean_gap: means::MeanGap,
        mean_difference: means::MeanDifference
    }
}

measures! {
    /// The draws of the measures that only describe.
    Describing {
        overlap: overlap::Overlap,
        hellinger: overlap::Hellinger,
        ks: overlap::KolmogorovSmirnov,
        superiority: overlap::Superiority
    }
}

/// The deciding measures that are in standard deviations. A run goes on until these are known.
pub const IN_SDS: [fn(&Deciding) -> &[f32]; 2] = [|it| &it.shift, |it| &it.earth_mover];
