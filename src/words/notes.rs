//! What a result says of the groups that it left out, of what it assumed, and of its chains.

use crate::data::Sample;
use crate::data::group::Side;
use crate::data::recording::Recording;
use crate::data::rounding::Rounding;
use crate::number::{chance_in_words, count, short, shown};
use crate::result::{GroupResult, NoteCode, Skipped};
use crate::settings::{MAX_ALL_PAIRS, MIN_GROUP_SIZE};
use crate::setup::Setup;
use crate::setup::group::GroupSetup;

type Note = crate::note::Note<NoteCode>;

/// A greater share of an estimate beyond the grid is worth a note.
const NOTABLE_SPILL: f64 = 0.01;

pub fn skipped(setup: &Setup) -> Vec<Skipped> {
    let skipped = |(name, n): &(String, usize)| {
        let values = if *n == 1 { "one value" } else { "no values" };
        let reason = format!("“{name}” is too small to compare: it has {values}.");
        Skipped { name: name.clone(), n: *n, reason }
    };
    setup.skipped.iter().map(skipped).collect()
}

pub fn notes(setup: &Setup, results: &[GroupResult], not_converged: bool) -> Vec<Note> {
    let groups: Vec<&GroupSetup> = setup.groups.iter().filter(|it| !it.effects.fixed).collect();
    let mut notes: Vec<Note> =
        skipped(setup).into_iter().map(|it| Note::new(NoteCode::Skipped, it.reason)).collect();
    let mut add = |code: NoteCode, messages: Vec<String>| {
        notes.extend(messages.into_iter().map(|it| Note::new(code, it)))
    };
    add(NoteCode::NoDensity, groups.iter().filter_map(|group| no_density(group)).collect());
    let recordings: Vec<(&str, &Recording)> =
        groups.iter().filter_map(|it| Some((&*it.name, &it.frame.as_ref()?.recording))).collect();
    add(NoteCode::Positive, positive(&recordings).into_iter().collect());
    add(NoteCode::Rounded, rounded(&recordings, results));
    add(NoteCode::PointMass, point_masses(&groups));
    add(NoteCode::Censored, censored(&groups).into_iter().collect());
    add(NoteCode::UnlikeLosses, unlike_losses(&groups).into_iter().collect());
    add(NoteCode::Outside, outside(results).into_iter().collect());
    if let [only] = &setup.groups[..] {
        add(
            NoteCode::OneGroup,
            vec![format!("There is no second group to compare “{}” with.", only.name)],
        );
    }
    if let Some(control) = setup.settings.control.as_ref().filter(|_| groups.len() > MAX_ALL_PAIRS)
    {
        add(
            NoteCode::Control,
            vec![format!(
                "With more than {MAX_ALL_PAIRS} groups, each is compared with one control: “{control}”."
            )],
        );
    }
    if not_converged {
        let message = "The chains did not fully agree, so the last digits may change with the \
            seed. More draws will steady them.";
        add(NoteCode::NotConverged, vec![message.into()]);
    }
    notes
}

/// The first few, joined by commas.
fn listed(items: impl Iterator<Item = String>) -> String {
    const MOST: usize = MAX_ALL_PAIRS;
    let mut items: Vec<String> = items.collect();
    if let more @ 1.. = items.len().saturating_sub(MOST) {
        items.splice(MOST.., [format!("and {more} more")]);
    }
    items.join(", ")
}

/// " of “a”, “b”", or nothing if these are all the groups.
fn of_which(names: &[&str], all: usize) -> String {
    if names.len() == all {
        String::new()
    } else {
        format!(" of {}", listed(names.iter().map(|name| format!("“{name}”"))))
    }
}

fn no_density(GroupSetup { name, n, statistics, .. }: &GroupSetup) -> Option<String> {
    if *n < MIN_GROUP_SIZE {
        return Some(format!(
            "“{name}” is too small for a density: it has {n} values, and {MIN_GROUP_SIZE} are needed."
        ));
    }
    let value = shown(statistics.min);
    (statistics.min == statistics.max)
        .then(|| format!("“{name}” is constant: it has one distinct value, {value}."))
}

fn positive(recordings: &[(&str, &Recording)]) -> Option<String> {
    let names: Vec<&str> =
        recordings.iter().filter(|it| it.1.stops_at_zero).map(|it| it.0).collect();
    let whose = of_which(&names, recordings.len());
    let densities = if names.len() == 1 { "density stops" } else { "densities stop" };
    (!names.is_empty()).then(|| {
        format!("No value{whose} is negative and some lie near zero, so the {densities} at 0.")
    })
}

fn rounded(recordings: &[(&str, &Recording)], results: &[GroupResult]) -> Vec<String> {
    let step_of = |it: &Recording| it.step().map(|step| short(step, 6));
    let mut steps: Vec<String> = Vec::new();
    for step in recordings.iter().filter_map(|it| step_of(it.1)) {
        steps.extend((!steps.contains(&step)).then_some(step));
    }
    let even = steps.iter().map(|step| {
        let with_step = recordings.iter().filter(|it| step_of(it.1).as_ref() == Some(step));
        let names: Vec<&str> = with_step.clone().map(|it| it.0).collect();
        let points = results.iter().filter(|it| names.contains(&&*it.name)).flat_map(|it| it.points.iter().copied());
        let seen = Sample::new(points.collect()).levels().count();
        let levels: Option<Vec<usize>> = with_step.map(|it| it.1.rating_levels).collect();
        let levels = levels.map_or("are rounded".into(), |it| format!("have {} levels", it.into_iter().fold(seen, usize::max)));
        let whose = of_which(&names, recordings.len());
        format!("The values{whose} {levels}, in steps of {step}, so each stands for an interval of width {step}.")
    });
    let is_uneven = |it: &&(&str, &Recording)| matches!(it.1.rounding, Some(Rounding::Uneven(_)));
    let names: Vec<&str> = recordings.iter().filter(is_uneven).map(|it| it.0).collect();
    let whose = of_which(&names, recordings.len());
    let uneven = format!(
        "The values{whose} are rounded in uneven steps, so each stands for those nearest to it."
    );
    even.chain((!names.is_empty()).then_some(uneven)).collect()
}

fn point_masses(groups: &[&GroupSetup]) -> Vec<String> {
    let beside_density =
        groups.iter().filter(|group| group.density().is_some()).flat_map(|group| {
            let values = group.frame.iter().flat_map(|frame| &frame.recording.point_masses);
            values.copied().filter(|&value| group.censored.iter().all(|it| it.limit != value))
        });
    let dust = groups.iter().map(|group| group.observed.dust()).fold(f64::MAX, f64::min);
    let mut values = Sample::new(beside_density.collect()).values().to_vec();
    values.dedup_by(|next, kept| *next - *kept <= dust);
    let describe = |value: f64| {
        let share = |group: &&GroupSetup| {
            let share = group.observed.share_below((value + dust).next_up())
                - group.observed.share_below(value - dust);
            format!(
                "{} of “{}”",
                if share > 0.0 { chance_in_words(share) } else { "none".into() },
                group.name
            )
        };
        let shares = listed(groups.iter().map(share));
        format!(
            "Many values are exactly {}: {shares}. They count as a share beside the density of the rest.",
            short(value, 7)
        )
    };
    values.into_iter().map(describe).collect()
}

fn censored(groups: &[&GroupSetup]) -> Option<String> {
    let all =
        groups.iter().flat_map(|group| group.censored.iter().map(move |it| (&group.name, it)));
    let tallies = listed(all.map(|(name, it)| {
        let side = if it.side == Side::Below { "below" } else { "above" };
        format!("{} of “{name}” {side} {}", count(it.count), shown(it.limit))
    }));
    (!tallies.is_empty()).then(|| format!("Some values lie beyond a limit: {tallies}. They count at that limit, so a difference may be greater than it seems."))
}

/// Where the shares of lost cells lie a tenth apart, and three standard errors.
fn unlike_losses(groups: &[&GroupSetup]) -> Option<String> {
    let cells = |group: &GroupSetup| (group.n + group.missing) as f64;
    let share = |group: &GroupSetup| group.missing as f64 / cells(group);
    let by_share = |a: &&&GroupSetup, b: &&&GroupSetup| share(a).total_cmp(&share(b));
    let (least, most) = (groups.iter().min_by(by_share)?, groups.iter().max_by(by_share)?);
    let pooled = (least.missing + most.missing) as f64 / (cells(least) + cells(most));
    let error = (pooled * (1.0 - pooled) * (1.0 / cells(least) + 1.0 / cells(most))).sqrt();
    let lost = |group: &GroupSetup| {
        if group.missing == 0 { "none".into() } else { chance_in_words(share(group)) }
    };
    (share(most) - share(least) > (3.0 * error).max(0.1)).then(|| {
        format!(
            "“{}” lost {} of its cells, and “{}” {}. The answer is about the values that remain, and may not hold for the rest.",
            most.name, lost(most), least.name, lost(least)
        )
    })
}

fn outside(results: &[GroupResult]) -> Option<String> {
    let spilled = results.iter().filter(|group| group.outside > NOTABLE_SPILL);
    let shares =
        listed(spilled.map(|it| format!("{} of “{}”", chance_in_words(it.outside), it.name)));
    (!shares.is_empty()).then(|| format!("Some of the estimate lies beyond the bounds or the far tails, and is not drawn: {shares}."))
}
