//! Shares the values out among the components, a whole site at a time.

use super::binomial::{binomials, uniforms};
use super::likelihood::{Likelihood, flat, flat_mut};
use super::{Component, FastRng};
use wide::{f32x4, i32x4};

/// Up to this many values at a site, one uniform number each is faster than binomial draws.
const MOST_SINGLY: f32 = 100.0;

/// The values that one component holds.
#[derive(Clone, Copy, Debug)]
pub struct Cluster {
    pub component: Component,
    pub count: f64,
    pub mean: f64,
    /// The sum of squares about the mean.
    pub squares: f64,
}

#[derive(Default)]
pub struct Allocation {
    /// The components that hold any value.
    pub clusters: Vec<Cluster>,
    /// The values at each site.
    counts: Vec<f32x4>,
    /// For each component, the sums of the values' distances from its mean to the powers 0 to 2.
    sums: Vec<[f32x4; 3]>,
    /// At four sites: each component's term with those of all later ones, and the values it got.
    tails: Vec<f32x4>,
    shares: Vec<f32x4>,
    uniforms: Vec<f32x4>,
}

impl Allocation {
    pub fn draw(&mut self, components: &[Component], likelihood: &Likelihood, rng: &mut FastRng) {
        self.place(likelihood, rng);
        self.sums.clear();
        self.sums.resize(components.len(), [f32x4::ZERO; 3]);
        self.tails.resize(components.len() + 1, f32x4::ZERO);
        self.tails[components.len()] = f32x4::ZERO;
        for block in 0..self.counts.len() {
            for index in (0..components.len()).rev() {
                self.tails[index] = self.tails[index + 1] + likelihood.row(index)[block];
            }
            let counts = self.counts[block];
            let most = counts.to_array().into_iter().fold(0.0, f32::max);
            self.shares.clear();
            if most <= MOST_SINGLY {
                self.share_singly(counts, most as usize, rng);
            } else {
                self.share_in_bulk(counts, rng);
            }
            for ((sums, &share), component) in
                self.sums.iter_mut().zip(&self.shares).zip(components)
            {
                let offset = likelihood.at[block] - origin(component);
                sums[0] += share;
                sums[1] += share * offset;
                sums[2] += share * (offset * offset + likelihood.variance[block]);
            }
        }
        self.clusters.clear();
        for (sums, &component) in self.sums.iter().zip(components) {
            let [count, sum, squares] = sums.map(|sum| f64::from(sum.reduce_add()));
            if count > 0.0 {
                let mean = f64::from(origin(&component)) + sum / count;
                let squares = (squares - sum * sum / count).max(0.0);
                self.clusters.push(Cluster { component, count, mean, squares });
            }
        }
    }

    /// Draws where in its cell each value lies.
    fn place(&mut self, likelihood: &Likelihood, rng: &mut FastRng) {
        self.counts.resize(likelihood.at.len(), f32x4::ZERO);
        let (counts, totals) = (flat_mut(&mut self.counts), flat(&likelihood.totals));
        let mut end = 0;
        // Four cells at a time, each site in turn draws against those before it, from the last on.
        for cells in likelihood.cells.chunks(4) {
            let (mut sites, mut left) = ([0..0, 0..0, 0..0, 0..0], [0.0; 4]);
            for (lane, cell) in cells.iter().enumerate() {
                (sites[lane], left[lane]) = (end + 1..end + cell.sites, cell.count as f32);
                let mut before = 0.0;
                for site in end..end + cell.sites {
                    before += totals[site];
                    counts[site] = totals[site] / before;
                }
                end += cell.sites;
            }
            while sites.iter().any(|sites| !sites.is_empty()) {
                let next = sites.each_mut().map(|sites| sites.next_back());
                let chances = next.map(|site| site.map_or(0.0, |site| counts[site]));
                let drawn = binomials(left.into(), chances.into(), rng).to_array();
                for (lane, site) in (0..4).filter_map(|lane| Some((lane, next[lane]?))) {
                    (counts[site], left[lane]) = (drawn[lane], left[lane] - drawn[lane]);
                }
            }
            (0..cells.len()).for_each(|lane| counts[sites[lane].start - 1] = left[lane]);
        }
    }

    fn share_singly(&mut self, counts: f32x4, most: usize, rng: &mut FastRng) {
        self.uniforms.clear();
        self.uniforms.extend((0..most).map(|value| {
            let exists = f32x4::splat(value as f32).simd_lt(counts);
            exists.select(uniforms(rng), f32x4::splat(2.0))
        }));
        let (mut left, per_total) = (counts, f32x4::ONE / self.tails[0]);
        for &tail in &self.tails[1..] {
            let limit = tail * per_total;
            // A true comparison is −1.
            let later = self.uniforms.iter().fold(i32x4::ZERO, |later, uniform| {
                later - bytemuck::cast::<_, i32x4>(uniform.simd_lt(limit))
            });
            self.shares.push(left - later.round_float());
            left = later.round_float();
            if left == f32x4::ZERO {
                break;
            }
        }
    }

    fn share_in_bulk(&mut self, counts: f32x4, rng: &mut FastRng) {
        let mut left = counts;
        for tails in self.tails.windows(2) {
            let later = binomials(left, tails[1] / tails[0], rng);
            self.shares.push(left - later);
            left = later;
            if left == f32x4::ZERO {
                break;
            }
        }
    }
}

/// Sums are taken about the component's mean, which single precision would otherwise lose.
fn origin(component: &Component) -> f32 {
    component.mean.clamp(-1e9, 1e9) as f32
}
