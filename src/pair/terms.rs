//! What two groups' values can be told apart by: the coarser rounding, and where values are capped.

use crate::data::recording::Recording;
use crate::data::rounding::{Lattice, Rounding, written_digits, written_step};
use crate::data::{Observed, Sample, Scale};

/// Values are capped at the pooled tails that hold this share, and at least `LEAST_TAIL` values.
const TAIL: f64 = 0.001;
const LEAST_TAIL: f64 = 2.0;

#[derive(Clone, Copy)]
pub struct Member<'a> {
    pub observed: &'a Observed,
    pub recording: &'a Recording,
    pub nominal: bool,
}

/// All in data units.
pub struct Terms {
    /// Each group's rounding, with the range in which its values show it.
    roundings: Vec<(Rounding, (f64, f64))>,
    /// Values closer than this are one.
    pub dust: f64,
    /// Beyond these, a value counts as lying here, so that one wild value decides nothing.
    pub caps: (f64, f64),
    /// That of the narrower group.
    pub scale: Scale,
    pub nominal: bool,
    /// Whether every value is 0 or 1.
    pub yes_no: bool,
}

impl Terms {
    pub fn new([a, b]: [Member; 2], log: bool) -> Self {
        let observed = [a.observed, b.observed];
        let nominal = a.nominal || b.nominal;
        let ends = observed.map(|it| [it.sample.min(), it.sample.max()]);
        let largest = ends.as_flattened().iter().fold(0.0, |most, end| end.abs().max(most));
        let dusts = observed.map(Observed::dust).into_iter().filter(|&dust| dust > 0.0);
        let has_two_values = |it: &&Observed| it.sample.levels().nth(2).is_none();
        Self {
            roundings: [(a, b), (b, a)]
                .into_iter()
                .filter(|_| !nominal)
                .filter_map(rounding)
                .collect(),
            // Two constants are one if single precision could not tell them apart.
            dust: dusts
                .reduce(f64::min)
                .unwrap_or(f64::from(f32::EPSILON) * largest)
                .max(1e-15 * largest.min(1.0))
                .max(1e-300),
            caps: if observed.iter().all(has_two_values) {
                (ends[0][0].min(ends[1][0]), ends[0][1].max(ends[1][1]))
            } else {
                caps(observed)
            },
            scale: scale(observed, log),
            nominal,
            yes_no: observed
                .iter()
                .all(|it| it.sample.levels().all(|(value, _)| value == 0.0 || value == 1.0)),
        }
    }

    /// The coarser of the groups' rounding cells at `x`.
    fn rounding_cell(&self, x: f64) -> Option<(f64, f64)> {
        let near = self.roundings.iter().filter(|(_, range)| (range.0..=range.1).contains(&x));
        let cells = near.filter_map(|(rounding, _)| rounding.cell(x));
        cells.max_by(|a, b| (a.1 - a.0).total_cmp(&(b.1 - b.0)))
    }

    /// The interval whose values cannot be told from `x`.
    pub fn cell(&self, x: f64) -> (f64, f64) {
        let dust = if self.scale.log { self.dust.min(1e-4 * x) } else { self.dust };
        self.rounding_cell(x).unwrap_or(((x - dust).next_down(), (x + dust).next_up()))
    }

    /// The nearest place that cuts through no rounding cell, if `x` lies in one.
    pub fn nearest_edge(&self, x: f64) -> Option<f64> {
        self.rounding_cell(x).map(|(from, to)| if x - from < to - x { from } else { to })
    }

    /// The same with the values taken as they are, as the published methods take them.
    pub fn unrounded(self) -> Self {
        Self { roundings: Vec::new(), ..self }
    }

    pub fn is_rounded(&self) -> bool {
        !self.roundings.is_empty()
    }

    pub fn capped(&self, x: f64) -> f64 {
        x.max(self.caps.0).min(self.caps.1)
    }
}

/// The group's own rounding, or one that only shows beside the other group: a few levels between
/// which the other has far more values, or fewer digits than the other has.
fn rounding((own, other): (Member, Member)) -> Option<(Rounding, (f64, f64))> {
    let (least, most) = (own.observed.sample.min(), own.observed.sample.max());
    let levels = &own.recording.point_masses;
    let mut between =
        other.observed.sample.levels().filter(|level| (least..=most).contains(&level.0));
    let is_coarser =
        own.recording.is_discrete && levels.len() > 2 && between.nth(2 * levels.len()).is_some();
    let found = own
        .recording
        .rounding
        .clone()
        .or_else(|| is_coarser.then(|| Rounding::Uneven(levels.clone())));
    let [values, others] = [own, other].map(|it| distinct(&it.observed.sample));
    let step = written_step(&values).max(
        own.recording
            .step()
            .filter(|&step| Lattice { origin: 0.0, step }.holds(least))
            .unwrap_or(0.0),
    );
    let has_fewer =
        |digits: i32, others: &[f64]| written_digits(others).is_none_or(|its| its > digits);
    // A few values of 100 among scores of two digits do not show that 104 would have been rounded.
    let decade = 10_f64.powf(most.max(-least).log10().floor());
    let in_last_decade =
        own.observed.share_below((-decade).next_up()) + 1.0 - own.observed.share_below(decade);
    let telling: Vec<f64> =
        others.iter().copied().filter(|x| in_last_decade >= 0.1 || x.abs() < decade).collect();
    // Values such as 0.5, 1.5 and 2.5 lie on a coarser lattice than their digits show.
    let is_offset = matches!(found, Some(Rounding::Even(it)) if it.step > step && it.holds(least) && it.holds(most));
    let rounding = match written_digits(&values).filter(|&digits| has_fewer(digits, &telling)) {
        _ if values.len() < 3 || matches!(found, Some(Rounding::Uneven(_))) => found?,
        Some(digits) if !is_offset => Rounding::Digits(digits, step),
        None if step > written_step(&others).max(own.recording.step().unwrap_or(0.0)) => {
            Rounding::Even(Lattice { origin: 0.0, step })
        }
        _ => found?,
    };
    let [below, above] = [least, most].map(|end| rounding.cell(end).unwrap_or((end, end)));
    Some((rounding, (below.0, above.1)))
}

/// Some distinct values, from both ends of a sample and from all through it.
fn distinct(sample: &Sample) -> Vec<f64> {
    const FEW: usize = 16;
    let (values, runs) =
        (sample.values(), || sample.values().chunk_by(|a, b| a == b).map(|run| run[0]));
    let spaced = values.iter().copied().step_by(values.len().div_ceil(FEW));
    let all = Sample::new(runs().take(FEW).chain(runs().rev().take(FEW)).chain(spaced).collect());
    all.levels().map(|level| level.0).collect()
}

/// The tails are counted among the values other than the groups' medians, so that rare amounts
/// among many zeros are not all tail.
fn caps(observed: [&Observed; 2]) -> (f64, f64) {
    let total = |share: &dyn Fn(&Observed) -> f64| {
        observed.iter().map(|it| it.size * share(it)).sum::<f64>()
    };
    let tail = (TAIL * total(&|it| 1.0 - it.share_of(it.value_at(0.5)))).max(LEAST_TAIL) + 1e-6;
    let (mut lower, mut upper) = (f64::MAX, f64::MIN);
    for values in observed.map(|it| it.sample.values()) {
        let first = values.partition_point(|x| total(&|it| it.share_below(x.next_up())) <= tail);
        let end = values.partition_point(|&x| total(&|it| 1.0 - it.share_below(x)) > tail);
        lower = values.get(first).map_or(lower, |x| x.min(lower));
        upper = values[..end].last().map_or(upper, |x| x.max(upper));
    }
    // With under five effective values in all, the tails would meet.
    let [a, b] = observed.map(|it| &it.sample);
    if lower <= upper { (lower, upper) } else { (a.min().min(b.min()), a.max().max(b.max())) }
}

fn scale(observed: [&Observed; 2], log: bool) -> Scale {
    const LEVELS: u8 = 200;
    let [a, b] = observed.map(|it| {
        let quantiles = (0..=LEVELS).map(|i| it.sample.quantile(f64::from(i) / f64::from(LEVELS)));
        let measured = quantiles.map(|x| if log { x.ln() } else { x });
        Scale::of(&Sample::new(measured.collect()), log)
    });
    let varying = [a, b].into_iter().filter(|scale| scale.spread > 1e-150);
    let between_constants = Scale {
        spread: Some((a.centre - b.centre).abs()).filter(|&gap| gap > 1e-150).unwrap_or(1.0),
        ..a
    };
    varying.min_by(|a, b| a.spread.total_cmp(&b.spread)).unwrap_or(between_constants)
}
