//! The estimates of a state's samples: by a comparison, as on the main page, wherever there are
//! values enough for one.

use super::state::State;
use super::thesis::{Thesis, distances, mean};
use super::truth::support;
use crate::bands::band;
use crate::compare::{CompareError, compare};
use crate::data::{Grid, Group, Sample, Support};
use crate::result::Comparison;
use crate::settings::{MIN_GROUP_SIZE, Method, Settings};
use crate::study::population::Population;
use serde::{Deserialize, Serialize};

/// How many draws are kept to be shown as curves.
const SHOWN_DRAWS: usize = 48;

/// A density with its 95% pointwise band and some of its draws, in data units.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Estimate {
    pub x: Vec<f64>,
    pub mean: Vec<f64>,
    pub lower: Vec<f64>,
    pub upper: Vec<f64>,
    pub draws: Vec<Vec<f64>>,
    /// Of the Fourier series: P(I = 1), P(I = 2), …
    pub terms: Vec<f64>,
}

#[derive(Serialize, Deserialize)]
pub struct Estimates {
    pub groups: Vec<Estimate>,
    /// With two populations, the draws of M in data units.
    pub distances: Vec<f64>,
}

pub fn method_name(method: Method) -> &'static str {
    match method {
        Method::Auto => "Automatic blend",
        Method::Series => "Adaptive series",
        Method::Fourier => "Fourier series",
        Method::Dpm => "Dirichlet process mixture",
        Method::Kde => "Kernel estimate",
    }
}

/// For a short run on these populations, within the bounds that they share.
pub fn settings(
    state: &State,
    populations: &[Population],
    method: Method,
    draws: usize,
) -> Settings {
    let Support { lower, upper } = support(populations);
    Settings {
        method,
        bounds: (lower, upper),
        seed: state.seed,
        keep_draws: state.curves,
        fourier: state.prior(),
        draws,
        chains: 1,
        ..Settings::default()
    }
}

/// What the Fourier series knows that no real study would, if anything.
pub fn given(state: &State, populations: &[Population]) -> Option<String> {
    let is_given = state.n < MIN_GROUP_SIZE && support(populations).upper.is_none();
    is_given.then(|| format!("told the true median and spread until n = {MIN_GROUP_SIZE}"))
}

pub fn estimates(
    state: &State,
    populations: &[Population],
    settings: &Settings,
) -> Result<Estimates, CompareError> {
    let samples = populations.iter().zip(0..).map(|(it, group)| state.values(it, group));
    if state.n < MIN_GROUP_SIZE {
        return from_the_prior(state, populations, samples.collect(), settings);
    }
    let group = |(values, name): (Vec<f64>, char)| Group::new(name, values);
    let result = compare(samples.zip('a'..).map(group).collect(), settings)?;
    Ok(Estimates {
        groups: (0..populations.len()).map(|group| of_group(&result, group)).collect(),
        distances: result.pairs.iter().flat_map(|pair| pair.distance.to_vec()).collect(),
    })
}

fn spaced<T>(draws: &[T]) -> impl Iterator<Item = &T> {
    draws.iter().step_by(draws.len().div_ceil(SHOWN_DRAWS).max(1))
}

fn of_group(result: &Comparison, group: usize) -> Estimate {
    let (density, traces) = (&result.groups[group].density, &result.groups[group].traces);
    let shares = traces.iter().filter(|it| it.name == "terms").flat_map(|it| &it.distribution);
    let share =
        |terms: usize| shares.clone().filter(|it| it.0 == terms as f64).map(|it| it.1).sum();
    Estimate {
        x: result.x.to_vec(),
        mean: density.mean.to_vec(),
        lower: density.lower.to_vec(),
        upper: density.upper.to_vec(),
        draws: spaced(density.draws.as_deref().unwrap_or_default()).map(|it| it.to_vec()).collect(),
        terms: (1..=result.settings.fourier.max_terms).map(share).collect(),
    }
}

/// Each population has its own scale, and so they meet on the nodes of both.
fn from_the_prior(
    state: &State,
    populations: &[Population],
    samples: Vec<Vec<f64>>,
    settings: &Settings,
) -> Result<Estimates, CompareError> {
    let support = support(populations);
    let models: Vec<Thesis> = populations.iter().map(|it| Thesis::suiting(it, support)).collect();
    let nodes = Sample::new(models.iter().flat_map(Thesis::nodes).collect());
    let x: Vec<f64> = nodes.levels().map(|level| level.0).collect();
    let (mut groups, mut heights) = (Vec::new(), Vec::new());
    for (group, (model, values)) in models.iter().zip(samples).enumerate() {
        let draws =
            model.draw(&values, settings.fourier, settings.draws, state.fit_stream(0, group))?;
        let mut terms = vec![0.0; settings.fourier.max_terms];
        draws.traces.iter().for_each(|it| terms[it[0] as usize - 1] += 1.0 / settings.draws as f64);
        heights.push(model.heights(&draws, &x));
        let rows: Vec<&[f32]> = heights[group].iter().map(Vec::as_slice).collect();
        let [lower, upper] = band(&rows, x.len());
        let shown = spaced(&rows).filter(|_| settings.keep_draws);
        let draws = shown.map(|row| row.iter().copied().map(f64::from).collect()).collect();
        groups.push(Estimate { x: x.clone(), mean: mean(rows), lower, upper, draws, terms });
    }
    let pairs = heights[0].iter().zip(heights.get(1).into_iter().flatten());
    let grid = Grid::from_nodes(x, support);
    Ok(Estimates { groups, distances: distances(&grid, pairs.map(|(a, b)| (&a[..], &b[..]))) })
}
