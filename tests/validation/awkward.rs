//! Generated awkward data under every method, held against the raw samples.

use crate::{fit, size, trials};
use howalike::data::Sample;
use howalike::result::{Comparison, Verdict};
use howalike::rng::Rng;
use howalike::settings::{Method, Settings};
use howalike::study::population::Shape::{self, *};
use rand::RngExt;
use rand::seq::IndexedRandom;

const METHODS: [Method; 7] = [
    Method::Auto,
    Method::Auto,
    Method::Auto,
    Method::Series,
    Method::Fourier,
    Method::Dpm,
    Method::Kde,
];

/// How values are written down.
#[derive(Clone, Copy, Debug)]
enum Precision {
    Full,
    Single,
    Step(f64),
    /// The same, with the dust of a subtraction.
    DustyStep(f64),
    Digits(usize),
    /// Powers of two, times ten.
    Dilutions,
}

impl Precision {
    /// `spread` is that of the values.
    fn any(spread: f64, rng: &mut Rng) -> Self {
        let step = 10_f64.powf((spread * rng.random_range(0.1..2.5)).log10().floor());
        let step = step * [1.0, 1.0, 2.0, 5.0].choose(rng).unwrap();
        let all = [
            Self::Full,
            Self::Single,
            Self::Step(step),
            Self::DustyStep(step),
            Self::Digits(rng.random_range(1..=3)),
        ];
        *all.choose(rng).unwrap()
    }

    fn record(self, x: f64, rng: &mut Rng) -> f64 {
        match self {
            Self::Full => x,
            Self::Single => f64::from(x as f32),
            Self::Step(step) => (x / step).round() * step,
            Self::DustyStep(step) => {
                let offset = step * rng.random_range(1e3..1e5);
                (Self::Step(step).record(x, rng) + offset) - offset
            }
            Self::Digits(digits) => format!("{x:.*e}", digits - 1).parse().unwrap(),
            Self::Dilutions => 10.0 * (x.abs() / 10.0).log2().round().clamp(-3.0, 8.0).exp2(),
        }
    }
}

#[derive(Clone, Copy, Debug)]
struct Source {
    shape: Shape,
    scale: f64,
    offset: f64,
    /// The share at one value, and that value.
    point_mass: (f64, f64),
    /// Lower values are recorded as this one.
    limit: f64,
}

impl Source {
    fn any(rng: &mut Rng) -> Self {
        let shapes = [
            Normal(5.0, 1.0),
            Normal(0.0, 1.0),
            LogNormal(0.0, 0.9),
            Gamma(0.7, 2.0),
            Beta(0.6, 0.6),
            Student(2.0, 8.0, 1.0),
        ];
        let (shape, scale) =
            (*shapes.choose(rng).unwrap(), *[1.0, 1.0, 20.0, 300.0, 1e-4].choose(rng).unwrap());
        let share = *[0.0, 0.0, 0.0, 0.1, 0.5, 0.9].choose(rng).unwrap();
        let limit = if rng.random_bool(0.2) { scale * shape.draw(rng) } else { f64::MIN };
        Self {
            shape,
            scale,
            offset: 0.0,
            point_mass: (share, scale * [0.0, 1.0, 99.0].choose(rng).unwrap()),
            limit,
        }
    }

    /// The same, or changed in one way.
    fn varied(self, rng: &mut Rng) -> Self {
        match rng.random_range(0..6) {
            0 => self,
            1 => Self { offset: self.scale * rng.random_range(0.3..4.0), ..self },
            2 => Self { scale: self.scale * 10_f64.powf(rng.random_range(0.1..3.0)), ..self },
            3 => Self { point_mass: (rng.random(), self.point_mass.1), ..self },
            4 => Self { scale: self.scale, ..Self::any(rng) },
            _ => Self::any(rng),
        }
    }

    fn sample(self, rng: &mut Rng) -> Vec<f64> {
        let n = *[30, 30, 60, 200, 1000].choose(rng).unwrap();
        let mut draw = || match rng.random_bool(self.point_mass.0) {
            true => self.point_mass.1,
            false => (self.offset + self.scale * self.shape.draw(rng)).max(self.limit),
        };
        (0..n).map(|_| draw()).collect()
    }

    fn recorded(self, rng: &mut Rng) -> Vec<f64> {
        let precision = if rng.random_bool(0.15) {
            Precision::Dilutions
        } else {
            Precision::any(self.scale, rng)
        };
        self.sample(rng).into_iter().map(|x| precision.record(x, rng)).collect()
    }
}

fn settings(samples: &[Vec<f64>], rng: &mut Rng) -> Settings {
    let all = Sample::new(samples.concat());
    let room = (all.max() - all.min()).max(1.0) * [0.0, 0.1, 100.0].choose(rng).unwrap();
    let bounds = (
        rng.random_bool(0.3).then_some(all.min() - room),
        rng.random_bool(0.3).then_some(all.max() + room),
    );
    Settings {
        method: *METHODS.choose(rng).unwrap(),
        log: all.min() > 0.0 && rng.random_bool(0.4),
        bounds: if all.min() < all.max() { bounds } else { (None, None) },
        draws: 400,
        chains: 2,
        ..Settings::default()
    }
}

/// Values that agree to five digits of the greatest count as tied.
fn kolmogorov_smirnov(a: &Sample, b: &Sample) -> f64 {
    let dust = 1e-5 * a.spread().min(b.spread()).max(1e-3 * a.quantile(0.5).abs()).max(1e-6);
    let share = |of: &Sample, limit: f64| of.count_below(limit) as f64 / of.len() as f64;
    let lead = |a: &Sample, b: &Sample| {
        a.values()
            .iter()
            .map(|&x| share(a, x.next_up()) - share(b, x + 10.0 * dust))
            .fold(0.0, f64::max)
    };
    lead(a, b).max(lead(b, a))
}

/// In pooled SDs, without the two most extreme values at each end of each group.
fn gap_of_means(a: &Sample, b: &Sample) -> f64 {
    let [a, b] = [a, b].map(|it| Sample::new(it.values()[2..it.len() - 2].to_vec()));
    let gap = (a.mean() - b.mean()).abs();
    if gap <= 1e-6 * a.mean().abs().max(1e-3) {
        0.0
    } else {
        gap / (a.sd().hypot(b.sd()) / 2_f64.sqrt())
    }
}

fn mass_is_whole(result: &Comparison) -> Result<(), String> {
    for group in &result.groups {
        let cells = result.x.windows(2).zip(group.density.mean.windows(2));
        let area: f64 = cells.map(|(x, y)| (x[1] - x[0]) * (y[0] + y[1]) / 2.0).sum();
        let shares: f64 = group.point_masses.iter().map(|mass| mass.share.median).sum();
        let is_told = group.outside <= 0.01
            || result.notes.iter().any(|it| it.message.contains("beyond the bounds"));
        // The shares are medians, which lie below their means by a third of a value each.
        let slack = 0.03 + 0.4 * group.point_masses.len() as f64 / group.n as f64;
        if !(is_told && (area + shares + group.outside - 1.0).abs() <= slack) {
            return Err(format!("area {area}, shares {shares}, outside {}", group.outside));
        }
    }
    Ok(())
}

fn assert_no_fault(faults: Vec<Result<(), String>>) {
    let (cases, faults): (usize, Vec<String>) =
        (faults.len(), faults.into_iter().filter_map(Result::err).collect());
    assert!(faults.is_empty(), "{} of {cases}:\n{}", faults.len(), faults.join("\n"));
}

fn described(result: &Comparison) -> String {
    let Settings { method, log, bounds, .. } = &result.settings;
    let groups =
        result.groups.iter().map(|it| (it.n, it.step, it.point_masses.len(), it.has_density));
    format!(
        "{method:?}, log {log}, {bounds:?}, {:?}, {:?}",
        groups.collect::<Vec<_>>(),
        result.pairs[0].criteria
    )
}

#[test]
fn samples_that_are_plainly_unlike_are_never_similar() {
    let outcomes = trials("unlike", size(250, 4000), |rng| {
        let first = Source::any(rng);
        let mut sources = vec![first, first.varied(rng)];
        sources.extend(rng.random_bool(0.2).then(|| Source { scale: 1e6, ..Source::any(rng) }));
        let samples: Vec<Vec<f64>> = sources.iter().map(|source| source.recorded(rng)).collect();
        let settings = settings(&samples, rng);
        let result = fit(&samples, settings, rng);
        let [a, b] = [0, 1].map(|group| Sample::new(samples[group].clone()));
        let (ks, gap) = (kolmogorov_smirnov(&a, &b), gap_of_means(&a, &b));
        let is_unlike = ks > 0.4 || gap > 1.0;
        let fault = match is_unlike && result.pairs[0].verdict == Verdict::Similar {
            true => Err(format!("similar, with KS {ks} and means {gap} SD apart")),
            false => mass_is_whole(&result),
        };
        let is_found = is_unlike && result.pairs[0].verdict == Verdict::Different;
        (
            is_unlike,
            is_found,
            fault.map_err(|fault| format!("{fault}: {} {sources:?}", described(&result))),
        )
    });
    let [unlike, found] = [0, 1].map(|i| outcomes.iter().filter(|it| [it.0, it.1][i]).count());
    println!(
        "\nOf {} awkward pairs, {unlike} are plainly unlike, and {found} of those are called different.",
        outcomes.len()
    );
    assert_no_fault(outcomes.into_iter().map(|it| it.2).collect());
    assert!(found * 10 > unlike * 7);
}

#[test]
fn a_copy_at_another_precision_is_never_different() {
    assert_no_fault(trials("copies", size(150, 3000), |rng| {
        let source = Source::any(rng);
        let values = source.sample(rng);
        let precision = Precision::any(source.scale, rng);
        let copy: Vec<f64> = values.iter().map(|&x| precision.record(x, rng)).collect();
        // With under three levels left, it is no copy but another outcome.
        let distinct = Sample::new(copy.iter().map(|x| (x * 1e4 / source.scale).round()).collect())
            .levels()
            .count();
        let samples = [values, copy];
        let settings = settings(&samples, rng);
        let result = fit(&samples, settings, rng);
        let pair = &result.pairs[0];
        match pair.verdict == Verdict::Different && distinct >= 3 {
            true => Err(format!(
                "{precision:?} {source:?} same {} p {}: {}",
                pair.same_probability,
                pair.effects.direction.p_value,
                described(&result)
            )),
            false => Ok(()),
        }
    }));
}

#[test]
fn a_third_group_leaves_a_pair_alone() {
    assert_no_fault(trials("third", size(30, 300), |rng| {
        let first = Source::any(rng);
        let sources = [
            first,
            Source { offset: first.scale * rng.random_range(0.0..0.6), ..first },
            Source::any(rng),
        ];
        let precision = Precision::any(first.scale, rng);
        let mut samples = sources.map(|source| source.sample(rng));
        samples[..2].iter_mut().flatten().for_each(|x| *x = precision.record(*x, rng));
        samples[2] = Source { scale: *[1.0, 1e5].choose(rng).unwrap(), ..sources[2] }.recorded(rng);
        let settings = Settings { draws: 1000, ..settings(&samples, rng) };
        let two = fit(&samples[..2], settings.clone(), rng);
        samples.rotate_right(1);
        let three = fit(&samples, settings, rng);
        let (alone, beside) = (&two.pairs[0], &three.pairs[2]);
        match (alone.probability - beside.probability).abs()
            > 0.01 + 5.0 * alone.mcse.hypot(beside.mcse)
        {
            true => Err(format!(
                "{} then {}: {}",
                alone.probability,
                beside.probability,
                described(&two)
            )),
            false => Ok(()),
        }
    }));
}
