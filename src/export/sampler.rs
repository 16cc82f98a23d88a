//! The part of a methods paragraph that tells how the densities were drawn.

use crate::chart::plot::extent;
use crate::data::Sample;
use crate::number::{count, percent, short};
use crate::result::{Comparison, Uncertainty};
use crate::settings::{Bandwidth, BandwidthRule, DpmPrior, FourierSettings, Method, Settings};

fn estimator(method: Method, settings: &Settings) -> String {
    match method {
        Method::Auto => format!(
            "an average of {} and {}",
            estimator(Method::Series, settings),
            estimator(Method::Dpm, settings)
        ),
        Method::Series => "an adaptive Bayesian cosine series for the log density".into(),
        Method::Fourier => {
            let FourierSettings { p, gamma, max_terms, terms } = settings.fourier;
            let terms = match terms {
                Some(terms) => format!("{terms} terms"),
                None => format!("γ = {gamma}, up to {max_terms} terms"),
            };
            format!("a Bayesian Fourier series for the log density (p = {p}, {terms}; Inacio 2017)")
        }
        Method::Dpm => {
            let prior = match settings.dpm.prior {
                DpmPrior::Default => "a prior on standardised data",
                DpmPrior::Paper => "the prior of Gong, Chan and Liu",
            };
            format!("a Dirichlet process mixture of normals (Escobar and West 1995) with {prior}")
        }
        Method::Kde => {
            let bandwidth = match settings.kde.bandwidth {
                Bandwidth::Manual(bandwidth) => format!("a bandwidth of {bandwidth:?}"),
                Bandwidth::Rule(rule) => match rule {
                    BandwidthRule::Sj => "a plug-in bandwidth (Sheather and Jones 1991)",
                    BandwidthRule::Silverman => "Silverman's bandwidth",
                    BandwidthRule::Scott => "Scott's bandwidth",
                    BandwidthRule::Cv => "a bandwidth chosen by unbiased cross-validation",
                }
                .into(),
            };
            let reflected = if settings.kde.reflect { ", reflected at the bounds" } else { "" };
            format!("Gaussian kernels with {bandwidth}{reflected}")
        }
    }
}

pub fn model(result: &Comparison) -> Vec<String> {
    let settings = &result.settings;
    let mut sentences = vec![format!(
        "Densities{} were estimated by {}.",
        if settings.log { " of the logarithms" } else { "" },
        estimator(settings.method, settings),
    )];
    let weight = |of: &dyn Fn(Method, bool) -> bool| -> f64 {
        result.estimators.iter().filter(|it| of(it.method, it.pooled)).map(|it| it.weight).sum()
    };
    if settings.method == Method::Auto {
        let series = percent(weight(&|method, _| method == Method::Series).abs());
        sentences.push(format!("The series gave {series} of the draws."));
    }
    let pooled = weight(&|_, pooled| pooled);
    if pooled > 0.0 {
        let pooled = percent(pooled);
        sentences
            .push(format!("In {pooled} of the draws, groups were centred on the pooled data."));
    }
    sentences.extend(match settings.bounds {
        (Some(lower), Some(upper)) => Some(format!("Values were bounded by {lower} and {upper}.")),
        (Some(lower), None) => Some(format!("Values were bounded below by {lower}.")),
        (None, Some(upper)) => Some(format!("Values were bounded above by {upper}.")),
        (None, None) => None,
    });
    let steps = Sample::new(result.groups.iter().filter_map(|group| group.step).collect());
    let steps: Vec<String> = steps.levels().map(|(step, _)| short(step, 6)).collect();
    if !steps.is_empty() {
        let steps = steps.join(" or ");
        sentences.push(format!("Each rounded value stood for an interval of width {steps}."));
    }
    if result.groups.iter().any(|group| !group.point_masses.is_empty()) {
        sentences.push("Values that held a large share of a group were point masses.".into());
    }
    sentences
}

pub fn sampling(result: &Comparison) -> Vec<String> {
    let Settings { chains, seed, resolution, .. } = result.settings;
    let source = match result.uncertainty {
        Uncertainty::Posterior => "posterior draws",
        Uncertainty::Bootstrap => "draws of the Bayesian bootstrap (Rubin 1981)",
    };
    let grid = if resolution == 1.0 { String::new() } else { format!(", resolution {resolution}") };
    let draws = count(result.draws);
    let mut sentences = vec![format!(
        "The distances rest on {draws} {source} per group (chains: {chains}, seed: {seed}{grid})."
    )];
    let groups = result.groups.iter().map(|group| group.diagnostics);
    let checks = groups.chain(result.pairs.iter().map(|pair| pair.diagnostics));
    let rhat = extent(checks.clone().filter_map(|check| check.rhat)).1;
    let ess = extent(checks.filter_map(|check| check.ess)).0;
    if rhat.is_finite() && ess.is_finite() {
        sentences.push(format!(
            "The largest R-hat was {rhat:.3} and the smallest effective sample size {} (Vehtari et \
             al. 2021).",
            count(ess as usize)
        ));
    }
    if result.done && !result.converged {
        sentences.push("The chains did not converge.".into());
    }
    sentences
}
