//! All that a link to the lab holds, with its defaults and limits.

use super::truth::{self, NONE};
use crate::number::count;
use crate::rng::{Purpose, Rng, stream};
use crate::settings::{FourierSettings, MIN_GROUP_SIZE, Method, SettingsError};
use crate::study::population::{Population, accuracy_families};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Page {
    Learn,
    Inside,
    Frequentist,
    Rivals,
    Mice,
    Significance,
    Accuracy,
    Similarity,
    Mixture,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct State {
    pub page: Page,
    /// The keys of the two populations. The second may be `none`.
    pub a: String,
    pub b: String,
    /// Of a population that is the normal with sliders.
    pub mean_a: f64,
    pub sd_a: f64,
    pub mean_b: f64,
    pub sd_b: f64,
    /// Values in each sample. A larger sample begins with the values of a smaller one.
    pub n: usize,
    pub seed: u32,
    pub method: Method,
    pub p: f64,
    pub gamma: f64,
    /// The tolerance ε on M.
    pub epsilon: f64,
    /// The frequentist series' number of terms; 0 leaves it to cross-validation.
    pub cutoff: usize,
    /// Where tests are repeated: the true difference of the means and the tolerance on it, in SDs.
    pub difference: f64,
    pub margin: f64,
    /// In each group; and in each mouse.
    pub mice: usize,
    pub cells: usize,
    /// The share of the variance that lies between mice.
    pub intraclass: f64,
    /// A study draws this many times the data sets of its paper.
    pub repeats: usize,
    /// Show posterior draws as moving curves.
    pub curves: bool,
    /// Large type, for a projector.
    pub present: bool,
}

impl Default for State {
    fn default() -> Self {
        let FourierSettings { p, gamma, .. } = FourierSettings::default();
        Self {
            page: Page::Learn,
            a: "thesis-model-1".into(),
            b: "thesis-model-3".into(),
            mean_a: 0.0,
            sd_a: 1.0,
            mean_b: 1.0,
            sd_b: 1.0,
            n: 50,
            seed: 1,
            method: Method::Fourier,
            p,
            gamma,
            epsilon: truth::epsilon_zero(),
            cutoff: 0,
            difference: 0.0,
            margin: 0.5,
            mice: 3,
            cells: 100,
            intraclass: 0.3,
            repeats: 1,
            curves: false,
            present: false,
        }
    }
}

/// The range of one of the state's numbers.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Limit {
    #[cfg_attr(target_arch = "wasm32", tsify(type = "keyof State"))]
    pub name: &'static str,
    pub least: f64,
    pub most: f64,
    pub step: f64,
}

pub const MAX_CUTOFF: usize = 40;

impl State {
    /// Each number that has a range, with that range.
    pub fn limits(&self) -> [(f64, Limit); 15] {
        [
            ("meanA", self.mean_a, -3.0, 3.0, 0.05),
            ("sdA", self.sd_a, 0.2, 3.0, 0.05),
            ("meanB", self.mean_b, -3.0, 3.0, 0.05),
            ("sdB", self.sd_b, 0.2, 3.0, 0.05),
            ("n", self.n as f64, 0.0, 5000.0, 1.0),
            ("p", self.p, 0.0, 4.0, 0.1),
            ("gamma", self.gamma, 0.0, 3.0, 0.05),
            ("epsilon", self.epsilon, 0.005, 100.0, 0.005),
            ("cutoff", self.cutoff as f64, 0.0, MAX_CUTOFF as f64, 1.0),
            ("difference", self.difference, 0.0, 2.0, 0.05),
            ("margin", self.margin, 0.05, 2.0, 0.05),
            ("mice", self.mice as f64, 2.0, 20.0, 1.0),
            ("cells", self.cells as f64, 1.0, 200.0, 1.0),
            ("intraclass", self.intraclass, 0.0, 0.95, 0.05),
            ("repeats", self.repeats as f64, 1.0, 15.0, 1.0),
        ]
        .map(|(name, value, least, most, step)| (value, Limit { name, least, most, step }))
    }

    /// Checks the state, and raises `n` to the least that its estimators can fit.
    pub fn settled(self) -> Result<Self, SettingsError> {
        for (value, Limit { name, least, most, .. }) in self.limits() {
            if !(least..=most).contains(&value) {
                let rule = format!("from {least} to {most}, not {value}");
                return Err(SettingsError { name, rule });
            }
        }
        let known = truth::choices();
        for (name, key) in [("a", &self.a), ("b", &self.b)] {
            if !(known.iter().any(|choice| choice.key == *key) || name == "b" && key == NONE) {
                let rule = format!("one of the lab's populations, not “{key}”");
                return Err(SettingsError { name, rule });
            }
        }
        let has_prior =
            self.page == Page::Inside || self.page == Page::Learn && self.method == Method::Fourier;
        Ok(Self { n: if has_prior { self.n } else { self.n.max(MIN_GROUP_SIZE) }, ..self })
    }

    pub fn prior(&self) -> FourierSettings {
        FourierSettings { p: self.p, gamma: self.gamma, ..FourierSettings::default() }
    }

    /// The random numbers that give one `group` of a data `set` its values.
    pub fn data_stream(&self, set: usize, group: usize) -> Rng {
        stream(self.seed, Purpose::Simulation, group, set)
    }

    /// Those that fit it.
    pub fn fit_stream(&self, set: usize, group: usize) -> Rng {
        stream(self.seed, Purpose::Estimator(0), group, set)
    }

    pub fn size_in_words(&self) -> String {
        format!("n = {}", count(self.n))
    }

    pub fn prior_in_words(&self) -> String {
        format!("p = {}, γ = {}", self.p, self.gamma)
    }
}

impl State {
    /// The one or two populations of a settled state.
    pub fn populations(&self) -> Vec<Population> {
        let find = |(wanted, mean, sd): (&String, f64, f64)| match wanted.as_str() {
            truth::SLIDERS => Some(truth::adjustable(mean, sd)),
            _ => accuracy_families().into_iter().find(|family| truth::key(family) == *wanted),
        };
        let slots = [(&self.a, self.mean_a, self.sd_a), (&self.b, self.mean_b, self.sd_b)];
        slots.into_iter().filter_map(find).collect()
    }

    /// The first population, with its sample.
    pub fn first(&self) -> (Population, Vec<f64>) {
        let population = self.populations().swap_remove(0);
        let values = self.values(&population, 0);
        (population, values)
    }

    /// The sample of the first or the second `group`, in the order of arrival.
    pub fn values(&self, population: &Population, group: usize) -> Vec<f64> {
        population.sample(self.n, &mut self.data_stream(0, group))
    }
}
