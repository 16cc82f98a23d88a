//! How far apart two drawn distributions are. A measure is one function of two draws.

mod geometry;
pub mod means;
pub mod overlap;
pub mod squared;

pub use geometry::Geometry;
use serde::{Deserialize, Serialize};

/// A draw on the cells of its pair.
#[derive(Clone, Debug, Default)]
pub struct Distribution {
    pub masses: Vec<f32>,
    /// The mass up to and with each cell, over the whole mass.
    cumulative: Vec<f32>,
    /// One over the whole mass, of which a little may have lain beyond the grid.
    per_total: f32,
}

impl Distribution {
    pub fn is_finite(&self) -> bool {
        self.per_total > 0.0 && self.cumulative.last().is_none_or(|level| level.is_finite())
    }

    /// Brings all else in line with `masses`.
    pub fn accumulate(&mut self) {
        self.cumulative.clone_from(&self.masses);
        self.per_total = crate::simd::accumulate(&mut self.cumulative).max(1e-30).recip();
        self.cumulative.iter_mut().for_each(|level| *level *= self.per_total);
    }
}

pub trait Measure: Sync {
    fn between(&self, a: &Distribution, b: &Distribution, cells: &Geometry) -> f64;
}

/// Declares a set of measures, as a struct with one field for each.
macro_rules! measures {
    ($(#[$doc:meta])* $set:ident { $($field:ident: $measure:path),+ }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default, Serialize, Deserialize)]
        pub struct $set {
            $(pub $field: Vec<f32>),+
        }

        impl $set {
            pub fn measure(&mut self, a: &Distribution, b: &Distribution, cells: &Geometry) {
                $(self.$field.push($measure.between(a, b, cells) as f32);)+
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
