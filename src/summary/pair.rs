//! One pair's part of a result, but for what depends on the tolerance.

use super::Summariser;
use crate::bands::simultaneous;
use crate::floats::Floats;
use crate::measure::squared::{noise, shift_of};
use crate::result::{Diagnostics, Difference, Interval, NoiseFloor, PairResult};

impl Summariser<'_> {
    pub(super) fn pair(&self, pair: usize, diagnostics: Diagnostics) -> PairResult {
        let Self { run, record, measures, .. } = self;
        let (a, b) = crate::sampling::plan::pairs(run.groups.names.len())[pair];
        let distance: Floats = record
            .draws_of(|it| &it.pairs[pair].squared)
            .iter()
            .map(|&draw| f64::from(draw) * self.distance_unit)
            .collect();
        let shift: Floats = record
            .draws_of(|it| &it.pairs[pair].relative)
            .iter()
            .map(|&draw| shift_of(draw.into()))
            .collect();
        let [overlap, hellinger, ks, superiority] = measures.distances(pair);
        let smaller = run.groups.samples[a].len().min(run.groups.samples[b].len());
        PairResult {
            a: run.groups.names[a].clone(),
            b: run.groups.names[b].clone(),
            distance_interval: Interval::of(distance.to_vec()),
            shift_interval: Interval::of(shift.to_vec()),
            distance,
            shift,
            floor: self.floor(a, b),
            same_probability: run.sameness[pair],
            overlap,
            hellinger,
            ks,
            superiority,
            quantiles: measures.quantile_differences(a, b, smaller),
            difference: self.difference(a, b),
            diagnostics,
            ..PairResult::default()
        }
    }

    fn floor(&self, a: usize, b: usize) -> NoiseFloor {
        let mut floor = NoiseFloor::default();
        for (i, (&row, &twin)) in self.measured.iter().zip(&self.twins).enumerate() {
            let [of_a, of_b] =
                [a, b].map(|group| [&self.rows[group][row][..], &self.rows[group][twin]]);
            let noise = noise(&self.weights, of_a, of_b);
            let norms = self.norms[a][i] + self.norms[b][i];
            floor.distance.0.push(noise * self.distance_unit);
            floor.shift.0.push(shift_of(noise / norms.max(f64::MIN_POSITIVE)));
        }
        floor
    }

    fn difference(&self, a: usize, b: usize) -> Difference {
        let layout = &self.run.layout;
        let gap: Vec<f64> = self.means[a].iter().zip(&self.means[b]).map(|(a, b)| a - b).collect();
        let both = self.means[a].iter().zip(&self.means[b]).map(|(a, b)| a + b);
        let masses: Vec<f64> =
            both.zip(&self.weights).map(|(both, &weight)| both * f64::from(weight)).collect();
        let [a, b] = [a, b].map(|group| self.densities(self.measured.iter().copied(), group));
        let [below, above] = simultaneous(&a, &b, &gap, &masses);
        Difference {
            mean: layout.show(|node| gap[node]),
            lower: layout.show(|node| gap[node] - below[node]),
            upper: layout.show(|node| gap[node] + above[node]),
        }
    }
}
