//! Is the goal reached as often as the advice says?

use super::truths::*;
use super::{aim, difference, plan, rng, within};
use howalike::compare::verdicts;
use howalike::data::Group;
use howalike::normal::{cdf, quantile};
use howalike::planner::Goal::{Different, Either, Similar};
use howalike::planner::{Aim, AssumedShape, Assumptions, Basis, Ending, Goal, Obstacle};
use howalike::result::Verdict;
use howalike::rng::{Rng, normal};
use howalike::settings::{Method, Settings, Statistic, Tolerance, ToleranceSide};
use rand::RngExt;

/// The share of `count` studies that reach the goal. Its standard error near 80% is 0.4 / √count.
fn reached(
    goal: Goal,
    settings: &Settings,
    count: usize,
    rng: &mut Rng,
    study: impl Fn(&mut Rng) -> Vec<Group>,
) -> f64 {
    let is_met = |_: &usize| {
        let settings = Settings { seed: rng.random(), ..settings.clone() };
        let pair = verdicts(study(rng), &settings).unwrap().remove(0);
        // In every truth, the second group is the one that is moved up.
        let names_the_higher = pair.higher == Some(pair.b);
        goal.is_met_by(Ending { verdict: pair.verdict, names_the_higher })
    };
    (0..count).filter(is_met).count() as f64 / count as f64
}

/// With `count` of 400 and the plan's own error, ten points are over three standard errors.
fn check(name: &str, basis: Basis, aim: Aim, settings: Settings, truth: &Truth, count: usize) {
    let advice = plan(basis, aim, &settings);
    let n = advice.n.unwrap_or_else(|| panic!("{name}: {}", advice.protocol));
    let found = reached(aim.goal, &settings, count, &mut rng(name.len()), |rng| truth(n, rng));
    println!(
        "{name}: n = {n}, stated {:.2}, reached {found:.2} ({} studies)",
        advice.chance, advice.studies
    );
    assert!((found - advice.chance).abs() <= 0.1, "{name}: {found} against {}", advice.protocol);
}

fn from_pilot(name: &str, size: usize, goal: Goal, settings: Settings, truth: Truth, count: usize) {
    check(name, Basis::Pilot(truth(size, &mut rng(size))), aim(goal), settings, &truth, count);
}

/// A verdict on an effect reads no density, so the tests take the quickest.
fn quickly(tolerance: Tolerance) -> Settings {
    Settings { method: Method::Kde, draws: 10, chains: 1, ..within(tolerance) }
}

/// The two one-sided tests at 5% each, by the normal approximation with Guenther's z² / 4.
fn textbook(margin: f64, gap: f64, power: f64) -> f64 {
    let z = quantile(0.95);
    let chance = |n: f64| {
        [gap, -gap].map(|gap| cdf((margin - gap) * (n / 2.0).sqrt() - z)).iter().sum::<f64>() - 1.0
    };
    (2..).map(f64::from).find(|&n| chance(n) >= power).unwrap() + z * z / 4.0
}

#[test]
fn a_tolerance_on_the_mean_needs_what_the_equivalence_test_does() {
    for (margin, gap, power) in [(0.5, 0.0, 0.8), (0.3, 0.1, 0.9)] {
        let basis = Basis::Assumed(Assumptions { difference: gap, ..Assumptions::default() });
        let n = plan(basis, Aim { power, ..aim(Similar) }, &within(difference(margin))).n.unwrap();
        let expected = textbook(margin, gap, power);
        println!("margin {margin}, gap {gap}, power {power}: {n}; textbook {expected:.0}");
        assert!((n as f64 / expected - 1.0).abs() < 0.15, "{n} against {expected}");
    }
}

/// The sizes are those of R's `power.t.test` and `power.prop.test`, at a power of 80%.
#[test]
fn finding_the_higher_group_needs_what_the_classical_tests_do() {
    let apart = |difference| Assumptions { difference, ..Assumptions::default() };
    let cases = [
        (apart(1.0), 16.7),
        (apart(-0.3), 175.4),
        (Assumptions { correlation: Some(0.5), ..apart(0.5) }, 33.4),
        (Assumptions { shape: AssumedShape::YesNo, mean: Some(0.1), ..apart(0.02) }, 3841.0),
    ];
    let advice = |given| plan(Basis::Assumed(given), aim(Goal::Higher), &Settings::default());
    for (given, expected) in cases {
        let n = advice(given).n.unwrap();
        println!("higher, {} apart: {n}; textbook {expected:.0}", given.difference);
        assert!((n as f64 / expected - 1.0).abs() < 0.15, "{n} against {expected}");
    }
    assert_eq!(advice(apart(0.0)).obstacle, Some(Obstacle::OtherVerdict));
    let (settings, truth) = (quickly(difference(1.0)), log_normals(0.8, 1.5));
    from_pilot("skewed pilot, higher", 20_000, Goal::Higher, settings, truth, 400);
}

#[test]
fn a_small_pilot_asks_for_more_than_a_large_one_of_the_same_look() {
    let n = |size: usize| {
        let values =
            |gap: f64| (0..size).map(|i| gap + quantile((i as f64 + 0.5) / size as f64)).collect();
        let pilot = vec![Group::new("a", values(0.0)), Group::new("b", values(1.0))];
        plan(Basis::Pilot(pilot), aim(Different), &within(difference(0.5))).n.unwrap() as f64
    };
    // One one-sided test, half an SD from its limit.
    let expected = 2.0 * ((quantile(0.95) + quantile(0.8)) / 0.5).powi(2) + 0.7;
    let (small, large) = (n(15), n(2000));
    println!("pilots of 15 and 2,000: {small} and {large}; textbook {expected:.0}");
    assert!((large / expected - 1.0).abs() < 0.15, "{large}");
    // That test's power, averaged over the small pilot's posterior under a flat prior, asks for 85.
    // Plans vary by 6% between seeds.
    assert!((small / 85.0 - 1.0).abs() < 0.25, "{small}");
}

#[test]
fn rates_pairs_and_nests_reach_their_goals() {
    let rate = Assumptions {
        shape: AssumedShape::YesNo,
        mean: Some(0.2),
        difference: 0.15,
        ..Assumptions::default()
    };
    let brief = Settings { draws: 1000, chains: 1, ..Settings::default() };
    check("assumed rates", Basis::Assumed(rate), aim(Different), brief, &rates(0.2, 0.35), 400);
    from_pilot(
        "paired pilot, mean",
        600,
        Similar,
        quickly(difference(0.2)),
        units(0.0, 0.8, 1, true),
        400,
    );
    from_pilot(
        "nested pilot, mean",
        400,
        Similar,
        quickly(difference(0.5)),
        units(0.0, 0.3, 6, false),
        400,
    );
}

#[test]
#[ignore = "slow"]
fn assumed_populations_reach_their_goals() {
    let usual = Assumptions::default();
    let case = |name, assumptions, aim, truth: Truth| {
        check(name, Basis::Assumed(assumptions), aim, Settings::default(), &truth, 400);
    };
    case("normal", usual, aim(Similar), normals(0.0));
    case(
        "normals 1 SD apart",
        Assumptions { difference: 1.0, ..usual },
        aim(Different),
        normals(1.0),
    );
    let sigma = 1.25_f64.ln().sqrt();
    case(
        "skewed",
        Assumptions { shape: AssumedShape::Skewed, ..usual },
        aim(Similar),
        log_normals(sigma, 1.0),
    );
    let rate = Assumptions { shape: AssumedShape::YesNo, mean: Some(0.1), ..usual };
    case("rate of 10%", rate, aim(Similar), rates(0.1, 0.1));
    case(
        "paired",
        Assumptions { correlation: Some(0.7), ..usual },
        aim(Similar),
        units(0.0, 0.7, 1, true),
    );
    let nested = Assumptions { intraclass: Some(0.3), difference: 1.2, ..usual };
    case(
        "nested",
        nested,
        Aim { values_per_unit: Some(20), ..aim(Different) },
        units(1.2, 0.3, 20, false),
    );
}

/// The pilots are large, so that their posteriors lie near the truth.
#[test]
#[ignore = "slow"]
fn pilots_of_every_kind_reach_their_goals() {
    let usual = Settings::default;
    from_pilot("normal pilot", 2000, Similar, usual(), normals(0.0), 400);
    // Where the advice hangs on the effect's size, the pilot must know that to about 1%.
    from_pilot("skewed pilot", 40_000, Different, usual(), log_normals(0.6, 1.8), 400);
    from_pilot("yes/no pilot", 400_000, Different, usual(), rates(0.1, 0.2), 400);
    from_pilot("paired pilot", 20_001, Different, usual(), units(0.9, 0.7, 1, true), 400);
    from_pilot("nested pilot", 500, Similar, usual(), units(0.0, 0.2, 10, false), 400);
    let yes_no = mapped(units(0.0, 0.8, 1, true), |x| f64::from(x > 0.5));
    from_pilot("paired yes/no pilot", 5000, Similar, usual(), yes_no, 400);
    let ratings = mapped(normals(0.0), |x| (x + 3.4).round().clamp(1.0, 5.0));
    from_pilot("pilot of ratings", 2002, Similar, usual(), ratings, 400);
    let amounts = mapped(normals(0.0), |x| if x < 0.5 { 0.0 } else { x.exp() });
    let percent = Tolerance { percent: Some(30.0), ..Tolerance::default() };
    from_pilot("mostly zero, percent", 20_001, Similar, quickly(percent), amounts, 400);
    let tail = Tolerance {
        of: Some(Statistic::Quantile(0.9)),
        side: Some(ToleranceSide::Higher),
        ..percent
    };
    from_pilot(
        "90th percentile, one side",
        8000,
        Similar,
        quickly(tail),
        log_normals(0.6, 1.0),
        400,
    );
    from_pilot("absolute M", 2003, Similar, within(Tolerance::epsilon(0.05)), normals(0.0), 400);
    from_pilot("serial pilot", 8001, Similar, quickly(difference(0.4)), series(0.6), 400);
}

/// A small pilot's advice can hold only on average over what may be true. Half of these pairs are one
/// population, and half lie apart by a normal number of SDs. The standard error is about 0.04.
#[test]
#[ignore = "slow"]
fn more_values_settle_undecided_pilots_as_often_as_stated() {
    const PILOTS: usize = 40;
    let rng = &mut rng(0);
    let (mut stated, mut found, mut sizes) = (0.0, 0.0, Vec::new());
    let settings = Settings { draws: 1000, chains: 1, ..Settings::default() };
    while sizes.len() < PILOTS {
        let truth = normals(if rng.random() { normal(rng) } else { 0.0 });
        let pilot = truth(30, rng);
        if verdicts(pilot.clone(), &settings).unwrap()[0].verdict != Verdict::Undecided {
            continue;
        }
        let advice =
            plan(Basis::Pilot(pilot.clone()), Aim { more: true, ..aim(Either) }, &settings);
        let n = advice.n.unwrap();
        let joined = |(old, new): (&Group, Group)| {
            Group::new(new.name, [&old.values[..], &new.values].concat())
        };
        found += reached(Either, &settings, 20, rng, |rng| {
            pilot.iter().zip(truth(n, rng)).map(joined).collect()
        });
        stated += advice.chance;
        sizes.push(n);
    }
    sizes.sort_unstable();
    let (stated, found) = (stated / PILOTS as f64, found / PILOTS as f64);
    println!(
        "undecided pilots of 30: stated {stated:.2}, reached {found:.2}; more values: {sizes:?}"
    );
    assert!((found - stated).abs() <= 0.13);
}
