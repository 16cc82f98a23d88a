//! A methods paragraph, with all that is needed to repeat the analysis.

use crate::chart::plot::extent;
use crate::number::{count, percent, short};
use crate::result::{Comparison, DistanceScale, Uncertainty};
use crate::settings::{
    Bandwidth, BandwidthRule, CERTAINTY, DpmPrior, FourierSettings, Method, Settings, Tolerance,
};

/// How each work is cited in the text, and its reference.
const WORKS: [(&str, &str); 6] = [
    (
        "Escobar and West 1995",
        "Escobar, M. D. and West, M. (1995). Bayesian density estimation and inference using \
         mixtures. Journal of the American Statistical Association 90, 577–588.",
    ),
    (
        "Gong, Chan and Liu",
        "Gong, R., Chan, J. and Liu, J. A short note on comparing Bayesian density estimation with \
         univariate kernel density estimation.",
    ),
    (
        "Inacio 2017",
        "Inacio, M. H. A. (2017). Comparing two populations using Bayesian Fourier series density \
         estimation. Master's dissertation, UFSCar and USP, São Carlos.",
    ),
    (
        "Rubin 1981",
        "Rubin, D. B. (1981). The Bayesian bootstrap. The Annals of Statistics 9, 130–134.",
    ),
    (
        "Sheather and Jones 1991",
        "Sheather, S. J. and Jones, M. C. (1991). A reliable data-based bandwidth selection method \
         for kernel density estimation. Journal of the Royal Statistical Society B 53, 683–690.",
    ),
    (
        "Vehtari et al. 2021",
        "Vehtari, A., Gelman, A., Simpson, D., Carpenter, B. and Bürkner, P.-C. (2021). \
         Rank-normalization, folding, and localization: an improved R-hat for assessing convergence \
         of MCMC. Bayesian Analysis 16, 667–718.",
    ),
];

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

fn listed(mut items: Vec<String>) -> String {
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

fn model(result: &Comparison) -> Vec<String> {
    let settings = &result.settings;
    let groups =
        result.groups.iter().map(|group| format!("{} (n = {})", group.name, count(group.n)));
    let mut sentences = vec![format!(
        "With howalike {}, we estimated the distributions of {}{} by {}.",
        result.version,
        if settings.log { "the logarithms of " } else { "" },
        listed(groups.collect()),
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
    if let Some(step) = result.step {
        sentences.push(format!("Each value stood for an interval of width {}.", short(step, 6)));
    }
    if result.groups.iter().any(|group| !group.point_masses.is_empty()) {
        sentences.push("Values that held a large share of a group were point masses.".into());
    }
    sentences
}

fn decision(result: &Comparison) -> String {
    let scale = match result.scale {
        DistanceScale::Unit => "after mapping the bounds to 0 and 1",
        DistanceScale::Data => "in the data's units",
        DistanceScale::Log => "on the log scale",
    };
    let tolerance = match result.tolerance() {
        Tolerance { epsilon: Some(epsilon), .. } => format!("M < {epsilon:?}"),
        Tolerance { shift, .. } => format!(
            "M / (∫f₁² + ∫f₂²) was less than for two normal curves {} standard deviations apart",
            shift.unwrap_or(0.5)
        ),
    };
    format!(
        "The distance between two densities was M = ∫(f₁ − f₂)² (Inacio 2017), {scale}. Two \
         populations were called similar if the probability that {tolerance} was at least {}, and \
         different if it was at most {} and sampling noise did not explain the distance.",
        percent(CERTAINTY),
        percent(1.0 - CERTAINTY),
    )
}

fn sampling(result: &Comparison) -> Vec<String> {
    let Settings { chains, seed, resolution, .. } = result.settings;
    let source = match result.uncertainty {
        Uncertainty::Posterior => "posterior draws",
        Uncertainty::Bootstrap => "draws of the Bayesian bootstrap (Rubin 1981)",
    };
    let grid = if resolution == 1.0 { String::new() } else { format!(", resolution {resolution}") };
    let draws = count(result.draws);
    let mut sentences = vec![format!(
        "Results rest on {draws} {source} per group (chains: {chains}, seed: {seed}{grid})."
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
    if !result.done {
        sentences.push("The run was stopped early.".into());
    } else if !result.converged {
        sentences.push("The chains did not converge.".into());
    }
    sentences
}

pub fn methods(result: &Comparison) -> String {
    let mut sentences = model(result);
    if !result.pairs.is_empty() {
        sentences.push(decision(result));
    }
    sentences.extend(sampling(result));
    let paragraph = sentences.join(" ");
    let cited = WORKS.iter().filter(|(citation, _)| paragraph.contains(citation));
    let references: Vec<&str> = cited.map(|(_, reference)| *reference).collect();
    format!("{paragraph}\n\n{}", references.join("\n"))
}
