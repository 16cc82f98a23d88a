//! All that is known of a comparison before any draw.

mod dependence;
pub mod group;
pub mod pair;
pub mod planning;

use crate::data::check::{DataError, checked};
use crate::data::{Group, Sample};
use crate::effects::{self, Design, DesignFacts, Estimates, FalseDirections, Units};
use crate::number::shown;
use crate::settings::{MAX_ALL_PAIRS, MIN_GROUP_SIZE, Settings};
use group::GroupSetup;
use pair::PairSetup;

pub struct Setup {
    pub settings: Settings,
    pub groups: Vec<GroupSetup>,
    pub pairs: Vec<PairSetup>,
    /// The groups with one value or none, and how many they have.
    pub skipped: Vec<(String, usize)>,
    pub units: DesignFacts,
    pub false_directions: FalseDirections,
    /// Where values depend on each other: the groups as given, and their units.
    rows: Option<(Vec<Group>, Units)>,
}

impl Setup {
    pub fn new(mut groups: Vec<Group>, mut settings: Settings) -> Result<Self, DataError> {
        groups.iter_mut().filter(|_| settings.serial).for_each(|group| group.serial = Some(true));
        let fixed = settings.against.filter(|_| !groups.is_empty());
        groups.extend(fixed.map(|value| Group::new(shown(value), vec![value])));
        let mut groups = checked(groups, &settings)?;
        let fixed = fixed.and_then(|_| groups.pop());
        let skipped = groups.extract_if(.., |group| group.size() < 2);
        let skipped: Vec<_> = skipped.map(|group| (group.name.clone(), group.size())).collect();
        groups.extend(fixed);
        refuse_if_nothing_is_left(&groups, &skipped)?;
        if groups.len() > MAX_ALL_PAIRS {
            let first = || {
                groups[if settings.against.is_some() { groups.len() - 1 } else { 0 }].name.clone()
            };
            settings.control = settings.control.take().or_else(|| Some(first()));
        }
        let members = members(&groups, settings.control.as_deref())?;

        let units = Units::new(&groups);
        let samples: Vec<Sample> =
            groups.iter().map(|it| Sample::new(it.values.to_vec())).collect();
        let level = settings.tolerance.and_then(|tolerance| tolerance.level());
        let estimates = Estimates::new(&groups, &samples, &units, level.as_slice());
        let of_groups: Vec<_> = (0..groups.len()).map(|group| estimates.group(group)).collect();
        let of_pairs: Vec<_> = members.iter().map(|&[a, b]| estimates.pair(a, b)).collect();
        let mut directions: Vec<_> = of_pairs.iter().map(|effects| effects.direction).collect();
        if settings.adjust {
            effects::holm(&mut directions);
        }

        let parts = groups.iter().zip(&units.groups).zip(samples.into_iter().zip(of_groups));
        let set_up = |((group, its), (sample, effects))| {
            GroupSetup::new(group, its, units.count, sample, effects, &settings)
        };
        let prepared = parts.map(set_up).collect();
        let mut setup = Self {
            groups: prepared,
            pairs: Vec::new(),
            skipped,
            units: units.layout.clone(),
            false_directions: effects::false_directions(&directions),
            rows: (units.layout.design != Design::Independent).then_some((groups, units)),
            settings,
        };
        let rows = setup.rows.as_ref();
        let set_up = |(members, effects)| {
            PairSetup::new(members, &setup.groups, effects, rows, &setup.settings)
        };
        setup.pairs = members.into_iter().zip(of_pairs).map(set_up).collect();
        // Only now, since the adjustment must change no verdict.
        setup.pairs.iter_mut().zip(directions).for_each(|(pair, it)| pair.effects.direction = it);
        Ok(setup)
    }
}

fn refuse_if_nothing_is_left(
    groups: &[Group],
    skipped: &[(String, usize)],
) -> Result<(), DataError> {
    let sizes = groups.iter().map(|group| (group.name.clone(), group.size()));
    match (groups, skipped.iter().find(|group| group.1 == 0)) {
        ([_, _, ..], _) => Ok(()),
        (_, Some((empty, _))) => Err(DataError::Empty(empty.clone())),
        ([only], _) if only.size() >= MIN_GROUP_SIZE => Ok(()),
        _ => Err(DataError::TooSmall(sizes.chain(skipped.iter().cloned()).collect())),
    }
}

/// Each group with each later one; given a control, only the pairs that hold it.
fn members(groups: &[Group], control: Option<&str>) -> Result<Vec<[usize; 2]>, DataError> {
    let find = |name: &str| {
        let index = groups.iter().position(|group| group.name == name);
        index.ok_or_else(|| DataError::NoControl(name.to_owned()))
    };
    let control = control.map(find).transpose()?;
    let all = (0..groups.len()).flat_map(|a| (a + 1..groups.len()).map(move |b| [a, b]));
    Ok(all.filter(|pair| control.is_none_or(|control| pair.contains(&control))).collect())
}
