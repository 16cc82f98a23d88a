//! When no size will do, what is refused, and what a plan says.

use super::truths::*;
use super::{aim, difference, plan, rng, within};
use howalike::data::Group;
use howalike::normal::quantile;
use howalike::planner::Goal::{Different, Either, Similar};
use howalike::planner::{Aim, AssumedShape, Assumptions, Basis, Obstacle, sample_size};
use howalike::settings::{Settings, Tolerance};

fn apart(difference: f64) -> Basis {
    Basis::Assumed(Assumptions { difference, ..Assumptions::default() })
}

#[test]
fn no_size_will_do_at_the_tolerance_or_on_its_other_side() {
    let settings = within(difference(0.5));
    let scores =
        |gap: f64| (0..800).map(|i| gap + quantile((f64::from(i) + 0.5) / 800.0)).collect();
    let pilot =
        |gap| Basis::Pilot(vec![Group::new("a", scores(0.0)), Group::new("b", scores(gap))]);
    for (basis, goal, obstacle) in [
        (apart(0.5), Similar, Obstacle::AtTolerance),
        (apart(0.1), Different, Obstacle::OtherVerdict),
        (pilot(0.5), Similar, Obstacle::AtTolerance),
        (pilot(0.5), Different, Obstacle::AtTolerance),
        (pilot(1.0), Similar, Obstacle::OtherVerdict),
    ] {
        let advice = plan(basis, aim(goal), &settings);
        assert_eq!((advice.n, advice.obstacle), (None, Some(obstacle)), "{}", advice.protocol);
        assert!(advice.done && advice.headline == "No sample size will do");
    }
}

#[test]
fn more_values_in_a_unit_save_units_only_as_the_design_effect_says() {
    let pilot = units(0.0, 0.4, 5, false)(300, &mut rng(0));
    let named = |group: &Group| Group { id_name: Some("mouse".into()), ..group.clone() };
    let advise = |each| {
        let aim = Aim { values_per_unit: Some(each), ..aim(Similar) };
        plan(Basis::Pilot(pilot.iter().map(named).collect()), aim, &within(difference(0.6)))
    };
    let (few, many) = (advise(2), advise(20));
    let ratio = few.n.unwrap() as f64 / many.n.unwrap() as f64;
    // The variance of a unit's mean is 0.4 + 0.6 / values.
    assert!((ratio / (0.7 / 0.43) - 1.0).abs() < 0.2, "{ratio}");
    assert!(many.headline.contains("mice of 20 values in each group"), "{}", many.headline);
    assert!(many.protocol.contains("a difference of 0.6 in the mean"), "{}", many.protocol);
}

#[test]
fn three_values_or_no_events_or_a_fixed_value_are_enough_to_plan_from() {
    let more = Aim { more: true, ..aim(Either) };
    let tiny = vec![Group::new("a", vec![1.0, 2.5, 2.0]), Group::new("b", vec![2.2, 3.1, 1.4])];
    let counted = |name, yes: f64| Group {
        counts: Some([40.0 - yes, yes].into_iter().collect()),
        ..Group::new(name, vec![0.0, 1.0])
    };
    let alone = normals(0.0)(12, &mut rng(1))[..1].to_vec();
    for (pilot, settings) in [
        (tiny, within(difference(1.0))),
        (vec![counted("a", 0.0), counted("b", 1.0)], within(difference(0.05))),
        (alone, Settings { against: Some(0.0), ..within(difference(0.4)) }),
    ] {
        let advice = plan(Basis::Pilot(pilot), more, &settings);
        assert!(advice.n.is_some_and(|n| (3..5000).contains(&n)), "{}", advice.protocol);
        assert!(advice.headline.contains(" more values"), "{}", advice.headline);
    }
}

#[test]
fn amounts_keep_their_ratio_however_many_are_drawn() {
    let settings = within(Tolerance { percent: Some(3.0), ..Tolerance::default() });
    // A density fitted to these has a tail below zero.
    let amounts = mapped(normals(0.0), |x| (3.0 + x).abs())(60, &mut rng(3));
    let twice = ["a", "b"].map(|name| Group::new(name, amounts[0].values.to_vec())).to_vec();
    let advice = plan(Basis::Pilot(twice), aim(Similar), &settings);
    assert!(advice.n.is_some_and(|n| n > 1000), "{}", advice.protocol);
    assert_eq!(plan(apart(0.0), aim(Similar), &settings).obstacle, Some(Obstacle::NoRatio));
}

#[test]
fn bad_requests_name_their_cause() {
    let usual = Assumptions::default();
    let pilot = || Basis::Pilot(normals(0.0)(20, &mut rng(2)));
    let three = ["a", "b", "c"].map(|name| Group::new(name, vec![1.0, 2.0, 3.0])).to_vec();
    for (basis, aim, cause) in [
        (pilot(), Aim { power: 80.0, ..Aim::default() }, "power"),
        (pilot(), Aim { values_per_unit: Some(3), ..Aim::default() }, "valuesPerUnit"),
        (Basis::Pilot(three), Aim::default(), "one pair"),
        (apart(0.0), Aim { more: true, ..Aim::default() }, "more"),
        (apart(f64::NAN), Aim::default(), "difference"),
        (Basis::Assumed(Assumptions { sd: Some(0.0), ..usual }), Aim::default(), "sd"),
        (
            Basis::Assumed(Assumptions { shape: AssumedShape::YesNo, ..usual }),
            Aim::default(),
            "rate",
        ),
        (
            Basis::Assumed(Assumptions { intraclass: Some(0.2), ..usual }),
            Aim::default(),
            "valuesPerUnit",
        ),
    ] {
        let message = sample_size(basis, aim, &Settings::default()).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
