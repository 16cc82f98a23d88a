//! The groups on their common scale, split into point masses and the part that has a density.

use super::groups::{Groups, shown};
use super::ties::{Lattice, is_rating, point_masses};
use super::{Anchor, Grid, Sample, Scale, Support};
use crate::note::Note;
use crate::settings::{MIN_GROUP_SIZE, Settings};

/// A value that holds a share of the groups.
#[derive(Clone, Debug)]
pub struct Atom {
    /// In data units.
    pub value: f64,
    /// In each group.
    pub counts: Vec<usize>,
}

#[derive(Clone)]
pub struct Frame {
    pub scale: Scale,
    /// Declared or assumed, in working units.
    pub support: Support,
    /// The same in data units, infinite where there is none.
    pub limits: (f64, f64),
    pub lattice: Option<Lattice>,
    pub atoms: Vec<Atom>,
    /// Each group without its point masses, in working units. One may then be tiny or empty.
    pub samples: Vec<Sample>,
    pub pooled: Sample,
    pub notes: Vec<Note>,
}

impl Frame {
    /// With `adapt`, looks for rounding, point masses and a bound at zero. Without it, takes the
    /// values as they are, as the published methods do.
    pub fn new(groups: &Groups, settings: &Settings, adapt: bool) -> Self {
        let mut samples = groups.samples.clone();
        let mut pooled = Sample::pooled(&samples);
        let mut notes = Vec::new();
        let (mut lower, mut upper) = settings.bounds;
        let (mut atoms, mut lattice) = (Vec::new(), None);
        if adapt {
            let rating = is_rating(&pooled);
            if !rating {
                atoms = take_atoms(&mut samples, &mut pooled);
            }
            // Groups rounded unalike are compared at the coarser step.
            let telling = samples
                .iter()
                .filter(|sample| sample.len() >= 30 && sample.levels().nth(4).is_some());
            lattice = std::iter::once(&pooled)
                .chain(telling)
                .filter_map(Lattice::find)
                .reduce(|a, b| if b.step > a.step { b } else { a });
            let is_atom = |value: f64| atoms.iter().any(|atom| atom.value == value);
            let least = groups.samples.iter().map(Sample::min).fold(f64::MAX, f64::min);
            let most = groups.samples.iter().map(Sample::max).fold(f64::MIN, f64::max);
            let near_zero = |sample: &Sample| {
                !sample.is_empty()
                    && [(0.0, 0.25), (0.1, 0.45)]
                        .iter()
                        .all(|&(level, most)| sample.quantile(level) <= most * sample.quantile(0.5))
            };
            if rating {
                (lower, upper) = (lower.or(Some(least)), upper.or(Some(most)));
            } else if lower.is_none()
                && !settings.log
                && least >= 0.0
                && (least == 0.0 || samples.iter().any(near_zero))
            {
                lower = Some(0.0);
                notes.push(Note::new(
                    "positive",
                    "No value is negative and some lie near zero, so the densities stop at 0.",
                ));
            }
            // A pile at an end is a floor or a ceiling, and the rest stops short of its cell.
            let inward = lattice.map_or(0.0, |lattice| lattice.step / 2.0);
            if is_atom(least) {
                lower = Some(least + inward);
            }
            if is_atom(most) {
                upper = Some(most - inward);
            }
        }
        if let Some(lattice) = lattice {
            lower = if settings.log {
                Some(lower.unwrap_or(0.0).max(pooled.min().min(0.51 * lattice.step)))
            } else {
                lower
            };
            lower = lower.map(|bound| lattice.outer_edge(bound, -1.0).min(pooled.min()));
            upper = upper.map(|bound| lattice.outer_edge(bound, 1.0).max(pooled.max()));
            let step = shown(lattice.step);
            let levels = if is_rating(&pooled) {
                format!("have {} levels", pooled.levels().count())
            } else {
                "are rounded".to_owned()
            };
            notes.push(Note::new("rounded", format!("The values {levels}, in steps of {step}, so each stands for an interval of width {step}.")));
        }
        notes.extend(atoms.iter().map(|atom| describe(atom, groups)));

        let logged = settings.log.then(|| pooled.clone().map(f64::ln));
        let measured = logged.as_ref().unwrap_or(&pooled);
        let scale =
            Scale { centre: measured.quantile(0.5), spread: measured.spread(), log: settings.log };
        let bound = |bound: Option<f64>| {
            bound.filter(|&x| !settings.log || x > 0.0).map(|x| scale.to_working(x))
        };
        let working = |sample: Sample| sample.map(|x| scale.to_working(x));
        Self {
            scale,
            support: Support { lower: bound(lower), upper: bound(upper) },
            limits: (lower.unwrap_or(f64::NEG_INFINITY), upper.unwrap_or(f64::INFINITY)),
            lattice,
            atoms,
            samples: samples.into_iter().map(working).collect(),
            pooled: working(pooled),
            notes,
        }
    }

    /// The sample from which each group's density is estimated: its own, unless point masses have
    /// left too little of it.
    pub fn fitted(&self) -> impl Iterator<Item = &Sample> {
        self.samples.iter().map(|sample| if can_be_fitted(sample) { sample } else { &self.pooled })
    }

    /// The width over which a point mass is spread when distances are measured. It is 1 / ∫f² of
    /// the pooled rest, so that a share counts as much in a point as in the density.
    pub fn atom_width(&self) -> f64 {
        let parts = (self.pooled.len() / 5).clamp(2, 16) as f64;
        let quantile = |part: usize| self.pooled.quantile(part as f64 / parts);
        let narrowest = self.step_at(0.0).max(0.1) / parts;
        let height =
            |part: usize| 1.0 / parts / (quantile(part + 1) - quantile(part)).max(narrowest);
        (parts / (0..parts as usize).map(height).sum::<f64>()).max(self.step_at(0.0))
    }

    /// The rounding step near `t`, in working units; zero if there is none.
    pub fn step_at(&self, t: f64) -> f64 {
        self.lattice.map_or(0.0, |lattice| lattice.step * self.scale.jacobian(t))
    }

    /// Anchors along every group, and ones that give a frequent rounded value a cell of its own.
    pub fn anchors(&self) -> Vec<Anchor> {
        let mut anchors: Vec<Anchor> = self.fitted().flat_map(Anchor::along).collect();
        for sample in self.fitted().filter(|_| self.lattice.is_some()) {
            let frequent =
                sample.levels().filter(|level| level.1 > 1 && 20 * level.1 > sample.len());
            anchors.extend(frequent.map(|(at, _)| Anchor { at, spacing: self.step_at(at) / 2.0 }));
        }
        anchors
    }

    /// A grid that runs to the bounds, or else `margin` and well more past the values.
    pub fn grid(
        &self,
        anchors: &[Anchor],
        margin: f64,
        most_nodes: usize,
        resolution: f64,
    ) -> Grid {
        let widest = self.fitted().map(Sample::spread).fold(0.0, f64::max);
        let (least, most) = (self.pooled.min(), self.pooled.max());
        let mut margin =
            (0.5 * (most - least)).max(8.0 * widest).max(margin).max(2.0 * self.step_at(most));
        if self.scale.log {
            // Any farther and the grid would leave floating point.
            margin = margin.min(100.0 / self.scale.spread);
        }
        let range = (
            self.support.lower.unwrap_or(least - margin),
            self.support.upper.unwrap_or(most + margin),
        );
        let grid = Grid::graded(anchors, range, self.support, most_nodes, resolution);
        let Some(lattice) = self.lattice else { return grid };
        grid.snapped(|t| {
            let edge = self.scale.to_working(lattice.nearest_edge(self.scale.to_data(t)));
            // An edge that would leave a sliver of a cell at either end goes to that end.
            let sliver = 0.1 * self.step_at(t);
            if t <= range.0 || edge <= range.0 + sliver {
                range.0
            } else if t >= range.1 || edge >= range.1 - sliver {
                range.1
            } else {
                edge
            }
        })
    }
}

fn can_be_fitted(sample: &Sample) -> bool {
    sample.len() >= MIN_GROUP_SIZE && sample.min() < sample.max()
}

/// Removes the point masses. If too little is left for a density, the pool is filled up with
/// points spread evenly over the range of the data, which act as a vague prior.
fn take_atoms(samples: &mut [Sample], pooled: &mut Sample) -> Vec<Atom> {
    let mut values = point_masses(pooled);
    // A pile in one small group can vanish in the pool. It counts if it is a real share of the
    // group and the other groups do not show such ties to be usual.
    for sample in samples
        .iter()
        .filter(|sample| sample.len() < pooled.len() && Lattice::find(pooled).is_none())
    {
        values.extend(
            point_masses(sample)
                .into_iter()
                .filter(|&value| 10 * sample.count_of(value) >= sample.len()),
        );
    }
    values.sort_by(f64::total_cmp);
    values.dedup();
    if values.is_empty() {
        return Vec::new();
    }
    let (least, range) = (pooled.min(), pooled.max() - pooled.min());
    pooled.retain(|value| !values.contains(&value));
    if !can_be_fitted(pooled) {
        let even =
            (0..MIN_GROUP_SIZE).map(|i| least + range * (i as f64 + 0.5) / MIN_GROUP_SIZE as f64);
        *pooled = Sample::new(even.chain(pooled.values().iter().copied()).collect());
    }
    let atom = |&value: &f64| Atom {
        value: value + 0.0,
        counts: samples.iter().map(|sample| sample.count_of(value)).collect(),
    };
    let atoms = values.iter().map(atom).collect();
    samples.iter_mut().for_each(|sample| sample.retain(|value| !values.contains(&value)));
    atoms
}

fn describe(atom: &Atom, groups: &Groups) -> Note {
    let share = |((count, sample), name): ((&usize, &Sample), &String)| {
        format!("{:.0}% of “{name}”", 100.0 * *count as f64 / sample.len() as f64)
    };
    let shares: Vec<String> =
        atom.counts.iter().zip(&groups.samples).zip(&groups.names).map(share).collect();
    let message = format!(
        "Many values are exactly {}: {}. They count as a share beside the density of the rest.",
        shown(atom.value),
        shares.join(", ")
    );
    Note::new("point-mass", message)
}
