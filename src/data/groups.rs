//! Checks the groups of a comparison, and sets aside those that have no density to estimate.

use super::{Group, Sample};
use crate::number::shown;
use crate::settings::{MAX_GROUPS, MAX_VALUES, MIN_GROUP_SIZE, Settings};
use thiserror::Error;

/// Densities and their squares must stay within floating point.
const GREATEST: f64 = 1e150;
/// How many offending values a message lists.
const LISTED: usize = 6;

#[derive(Clone, Debug, Error, PartialEq)]
pub enum DataError {
    #[error("There are no groups to compare.")]
    NoGroups,
    #[error(
        "There are {0} groups, and at most {MAX_GROUPS} can be compared at once. Choose some of them."
    )]
    TooManyGroups(usize),
    #[error("There are {0} values, and the limit is {MAX_VALUES}.")]
    TooManyValues(usize),
    #[error("Two groups are named “{0}”. Give each its own name.")]
    SameName(String),
    #[error("“{0}” is empty: it has no values.")]
    Empty(String),
    #[error("Value {position} of “{group}” is {what}.")]
    BadValue { group: String, position: usize, what: &'static str },
    #[error(
        "Values lie outside the bounds ({bounds}): {values}. Correct them or widen the bounds."
    )]
    OutsideBounds { bounds: String, values: String },
    #[error("A log scale needs positive values, and these are not: {0}.")]
    NotPositive(String),
    #[error("No group can be compared. {0}")]
    NothingLeft(String),
}

/// Why a group has no density.
#[derive(Clone, Debug, Error, PartialEq)]
pub enum Unfit {
    #[error("“{name}” is too small to compare: it has {n} value{}, and {MIN_GROUP_SIZE} are needed.", if *n == 1 { "" } else { "s" })]
    TooSmall { name: String, n: usize },
    #[error("“{name}” is constant: it has one distinct value, {}, and so no density to compare.", shown(*value))]
    Constant { name: String, n: usize, value: f64 },
}

impl Unfit {
    pub fn group(&self) -> (&str, usize) {
        let (Self::TooSmall { name, n } | Self::Constant { name, n, .. }) = self;
        (name, *n)
    }
}

/// Groups that are fit to compare, in data units.
#[derive(Clone)]
pub struct Groups {
    pub names: Vec<String>,
    pub samples: Vec<Sample>,
    pub skipped: Vec<Unfit>,
}

impl Groups {
    pub fn new(groups: Vec<Group>, settings: &Settings) -> Result<Self, DataError> {
        check(&groups, settings)?;
        let mut usable = Self { names: Vec::new(), samples: Vec::new(), skipped: Vec::new() };
        for Group { name, values, .. } in groups {
            let sample = Sample::new(values.0);
            let n = sample.len();
            let reason = if n < MIN_GROUP_SIZE {
                Unfit::TooSmall { name, n }
            } else if sample.max() - sample.min()
                <= (1e-14 * sample.max().abs()).max(1.0 / GREATEST)
            {
                Unfit::Constant { name, n, value: sample.min() }
            } else {
                usable.names.push(name);
                usable.samples.push(sample);
                continue;
            };
            usable.skipped.push(reason);
        }
        match usable.skipped.iter().map(Unfit::group).find(|group| group.1 == 0) {
            Some(empty) if usable.names.len() < 2 => Err(DataError::Empty(empty.0.to_owned())),
            _ if usable.names.is_empty() => {
                let reasons: Vec<String> = usable.skipped.iter().map(Unfit::to_string).collect();
                Err(DataError::NothingLeft(reasons.join(" ")))
            }
            _ => Ok(usable),
        }
    }
}

fn check(groups: &[Group], settings: &Settings) -> Result<(), DataError> {
    let total = groups.iter().map(|group| group.values.len()).sum();
    match groups.len() {
        0 => return Err(DataError::NoGroups),
        count if count > MAX_GROUPS => return Err(DataError::TooManyGroups(count)),
        _ if total > MAX_VALUES => return Err(DataError::TooManyValues(total)),
        _ => {}
    }
    for (index, group) in groups.iter().enumerate() {
        if groups[..index].iter().any(|earlier| earlier.name == group.name) {
            return Err(DataError::SameName(group.name.clone()));
        }
        if let Some(position) =
            group.values.iter().position(|value| value.is_nan() || value.abs() > GREATEST)
        {
            let what = match group.values[position] {
                value if value.is_nan() => "not a number (NaN)",
                value if value.is_infinite() => "infinite",
                _ => "beyond ±1e150, too large to compute with",
            };
            return Err(DataError::BadValue {
                group: group.name.clone(),
                position: position + 1,
                what,
            });
        }
    }
    let bounds = match settings.bounds {
        (None, None) => None,
        (Some(lower), None) => Some(format!("at least {}", shown(lower))),
        (None, Some(upper)) => Some(format!("at most {}", shown(upper))),
        (Some(lower), Some(upper)) => Some(format!("{} to {}", shown(lower), shown(upper))),
    };
    let allowed = settings.bounds.0.unwrap_or(f64::MIN)..=settings.bounds.1.unwrap_or(f64::MAX);
    if let Some(bounds) = bounds
        && let Some(values) = offenders(groups, |value| !allowed.contains(&value))
    {
        return Err(DataError::OutsideBounds { bounds, values });
    }
    match settings.log.then(|| offenders(groups, |value| value <= 0.0)).flatten() {
        Some(values) => Err(DataError::NotPositive(values)),
        None => Ok(()),
    }
}

/// Lists the values for which `offends` holds, if there are any.
fn offenders(groups: &[Group], offends: impl Fn(f64) -> bool) -> Option<String> {
    let all =
        groups.iter().flat_map(|group| group.values.iter().map(move |&value| (value, &group.name)));
    let mut found = all.filter(|&(value, _)| offends(value));
    let mut listed: Vec<String> = found
        .by_ref()
        .take(LISTED)
        .map(|(value, name)| format!("{} in “{name}”", shown(value)))
        .collect();
    if let more @ 1.. = found.count() {
        listed.push(format!("and {more} more"));
    }
    (!listed.is_empty()).then(|| listed.join(", "))
}
