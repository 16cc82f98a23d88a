//! Populations that the user describes.

use super::copula::Copula;
use super::marginal::Marginal;
use super::request::require;
use super::scenario::{Prospect, Scenario, StudyLayout};
use super::{Aim, AssumedShape, Assumptions, Goal, Obstacle};
use crate::data::Group;
use crate::effects::Design;
use crate::normal;
use crate::number::{short, shown};
use crate::settings::{Settings, SettingsError, Tolerance};

/// A population with less than this share below zero is taken to describe amounts.
const NEGLIGIBLE: f64 = 0.005;

pub fn prospect(
    given: &Assumptions,
    aim: &Aim,
    settings: &Settings,
) -> Result<Prospect, SettingsError> {
    let &Assumptions { shape, difference, correlation, intraclass, .. } = given;
    let is_skewed = shape == AssumedShape::Skewed;
    let mean = given.mean.unwrap_or(f64::from(is_skewed));
    let sd = given.sd.unwrap_or(if is_skewed { mean / 2.0 } else { 1.0 });
    require(difference.abs() < 1e100, "difference", "a finite number")?;
    let mut populations = vec![Described { shape, mean, sd }.checked(["mean", "sd"])?];
    if settings.against.is_none() {
        let (shape, sd) = (given.shape_b.unwrap_or(shape), given.sd_b.unwrap_or(sd));
        let second = Described { shape, mean: mean + difference, sd };
        populations.push(second.checked(["mean plus difference", "sdB"])?);
    }
    require(!aim.more, "more", "given only with pilot data")?;
    require(
        !settings.serial,
        "serial",
        "given only with pilot data, which show the series' memory",
    )?;
    require(correlation.is_none_or(|it| it.abs() < 1.0), "correlation", "between −1 and 1")?;
    require(
        intraclass.is_none_or(|it| (0.0..1.0).contains(&it)),
        "intraclass",
        "from 0 to under 1",
    )?;
    let is_nested = intraclass.is_some();
    require(
        aim.values_per_unit.is_some() == is_nested,
        "valuesPerUnit",
        "given together with intraclass",
    )?;
    let intraclass = intraclass.unwrap_or(1.0);
    let is_possible = correlation.is_none_or(|it| it.abs() <= intraclass);
    require(is_possible, "correlation", "no greater than intraclass")?;

    let mut origin: Vec<String> = populations.iter().map(Described::in_words).collect();
    origin.dedup();
    let mut origin = origin.join(" and ");
    if let Some(correlation) = correlation {
        origin += &format!(", with a correlation of {} within pairs", shown(correlation));
    }
    if is_nested {
        origin += &format!(", with an intraclass correlation of {}", shown(intraclass));
    }
    let shares_units = correlation.is_some() && populations.len() == 2;
    let design = match (shares_units, is_nested) {
        (true, _) => Design::Paired,
        (_, true) => Design::Nested,
        _ => Design::Independent,
    };
    let copula = Copula { intraclass, between: correlation.unwrap_or(0.0), lag_one: 0.0 };
    let marginals: Vec<Marginal> = populations.iter().map(Described::marginal).collect();
    let is_nonnegative = marginals.iter().all(|it| it.quantile(NEGLIGIBLE) >= 0.0);
    // Beside a shift, a limit in percent on the mean holds only where there is a ratio.
    let needs_ratio =
        |it: Tolerance| it.percent.is_some() && (it.shift.is_none() || it.level().is_some());
    let lacks_ratio = !is_nonnegative && settings.tolerance.is_some_and(needs_ratio);
    let obstacle = match aim.goal {
        Goal::Higher => {
            let gap = settings.against.map_or(difference, |value| value - mean);
            (gap == 0.0).then_some(Obstacle::OtherVerdict)
        }
        _ => lacks_ratio.then_some(Obstacle::NoRatio),
    };
    Ok(Prospect {
        scenarios: vec![Scenario { marginals, copula }.into()],
        layout: StudyLayout {
            design,
            shares_units,
            values_per_unit: aim.values_per_unit.unwrap_or(1),
            unit_name: None,
        },
        groups: ["A", "B"][..populations.len()]
            .iter()
            .map(|&it| Group::new(it, Vec::new()))
            .collect(),
        is_nonnegative,
        origin,
        plausibility: None,
        obstacle,
    })
}

struct Described {
    shape: AssumedShape,
    mean: f64,
    sd: f64,
}

impl Described {
    /// `names` are those of the options that gave the mean and the SD.
    fn checked(self, names: [&'static str; 2]) -> Result<Self, SettingsError> {
        let (is_allowed, rule) = match self.shape {
            AssumedShape::YesNo => (0.0 < self.mean && self.mean < 1.0, "a rate between 0 and 1"),
            AssumedShape::Skewed => {
                (0.0 < self.mean && self.mean < 1e100, "positive for a skewed shape")
            }
            _ => (self.mean.abs() < 1e100, "a finite number"),
        };
        require(is_allowed, names[0], rule)?;
        require((1e-100..1e100).contains(&self.sd), names[1], "a positive number")?;
        Ok(self)
    }

    fn marginal(&self) -> Marginal {
        let Self { shape, mean, sd } = *self;
        let standard = match shape {
            AssumedShape::YesNo => return Marginal::yes_no(mean),
            AssumedShape::Skewed => {
                let variance = (sd / mean).powi(2).ln_1p();
                return Marginal::of_normal_score(|z| {
                    mean * (variance.sqrt() * z - variance / 2.0).exp()
                });
            }
            AssumedShape::Normal => Marginal::of_normal_score(|z| z),
            AssumedShape::HeavyTailed => Marginal::of_normal_score(student_4),
            // The modes lie about 1.6 SD apart, and the dip between them is a fifth as high.
            AssumedShape::TwoModes => Marginal::of_normal_score(|z| z + 1.3 * (3.0 * z).tanh()),
        };
        let factor = sd / standard.sd();
        standard.map(|x| mean + factor * x)
    }

    fn in_words(&self) -> String {
        let kind = match self.shape {
            AssumedShape::YesNo => return format!("a rate of {}%", short(100.0 * self.mean, 4)),
            AssumedShape::Normal => "a normal population",
            AssumedShape::Skewed => "a log-normal population",
            AssumedShape::HeavyTailed => "a heavy-tailed population (t, 4 degrees of freedom)",
            AssumedShape::TwoModes => "a two-mode population",
        };
        format!("{kind} of mean {} and SD {}", short(self.mean, 6), short(self.sd, 6))
    }
}

/// The t of four degrees of freedom at the normal score `z`. It solves the cubic in
/// s = t / √(4 + t²) that the distribution function is: F = 1/2 + (3s − s³) / 4.
fn student_4(z: f64) -> f64 {
    let s = 2.0 * ((2.0 * normal::cdf(z) - 1.0).asin() / 3.0).sin();
    2.0 * s / (1.0 - s * s).sqrt()
}
