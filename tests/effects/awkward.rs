//! Small, constant, tied and extreme data, and what must hold for any input.

use crate::families::*;
use howalike::data::group::{Censored, Level, Side};
use howalike::data::{Group, Sample};
use howalike::effects::*;
use howalike::floats::Floats;
use howalike::interval::Interval;
use howalike::rng::FastRng;
use rand::{RngExt, SeedableRng};
use serde_json::Value;

fn table(values: &[f64], counts: &[f64]) -> Group {
    Group { counts: Some(Floats(counts.to_vec())), ..group(values.to_vec()) }
}

fn rate(events: f64, n: f64) -> Group {
    table(&[0.0, 1.0], &[n - events, events])
}

fn assert_near(interval: Interval, expected: [f64; 3], tolerance: f64) {
    let found = [interval.median, interval.lower, interval.upper];
    assert!(
        found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= tolerance),
        "{found:?} for {expected:?}"
    );
}

fn numbers(value: &Value) -> Vec<f64> {
    match value {
        Value::Null => panic!("a number is not finite"),
        Value::Number(number) => vec![number.as_f64().unwrap()],
        Value::Array(items) => items.iter().flat_map(numbers).collect(),
        Value::Object(fields) => {
            if let Ok(Interval { median, lower, upper }) = serde_json::from_value(value.clone()) {
                assert!(lower <= median && median <= upper, "{value}");
            }
            fields.values().flat_map(numbers).collect()
        }
        _ => Vec::new(),
    }
}

fn any_group(family: Family, scale: f64, rng: &mut FastRng) -> Group {
    let n = [1, 2, 2, 3, 4, 7, 20, 150][rng.random_range(0..8)];
    let shift = [0.0, 0.0, 0.0, 1.0][rng.random_range(0..4)];
    let mut column = |chance: f64, least: usize, most: usize| -> Option<Floats> {
        let draw = |row| rng.random_range(if row == 0 { 1 } else { least }..=most) as f64;
        let column = (0..n).map(draw).collect();
        rng.random_bool(chance).then_some(column)
    };
    let (ids, counts, weights) = (column(0.5, 1, n), column(0.15, 0, 3), column(0.15, 0, 5));
    let values = family.draw(n, rng).into_iter().map(|value| (value + shift) * scale);
    Group { ids, counts, weights, serial: rng.random_bool(0.1).then_some(true), ..group(values) }
}

#[test]
fn any_pair_has_finite_ordered_and_consistent_effects() {
    let mut rng = FastRng::seed_from_u64(7);
    let constant = Family { name: "constant", at: |_| 0.1 };
    let families = [NORMAL, LOG_NORMAL, CAUCHY, LIKERT, MOSTLY_ZERO, COIN, RARE, constant];
    for _ in 0..4000 {
        let scale = [1.0, 1.0, 1.0, -1.0, 1e-140, 1e140][rng.random_range(0..6)];
        let family = families[rng.random_range(0..families.len())];
        let (a, b) = (any_group(family, scale, &mut rng), any_group(family, scale, &mut rng));
        let (effects, swapped) = (between(&a, &b), between(&b, &a));
        let json = serde_json::to_value(&effects).unwrap();
        assert!(!json.to_string().contains("null"), "{a:?}\n{b:?}\n{json}");
        numbers(&json);
        assert_eq!(serde_json::from_value::<Effects>(json).unwrap(), effects);
        if let Some(higher) = effects.direction.higher {
            let lead = effects.leading().unwrap().difference.median;
            assert!(if higher == Which::A { lead > 0.0 } else { lead < 0.0 }, "{a:?}\n{b:?}");
        }
        // The blocks of two series with shared ids follow the first.
        if effects.design != Design::Serial {
            let [p, q] = [&effects, &swapped].map(|it| it.direction.p_value);
            assert!((p - q).abs() < 1e-6, "{p} and {q}\n{a:?}\n{b:?}");
        }
    }
}

#[test]
fn counts_are_the_values_written_out() {
    let (values, counts) = ([4.0, 1.5, 9.0, 2.0, 30.0, 7.0], [3.0, 1.0, 0.0, 12.0, 1.0, 5.0]);
    let written = values.iter().zip(counts).flat_map(|(&value, count)| vec![value; count as usize]);
    let other = group((0..15).map(f64::from));
    let [short, long] = [table(&values, &counts), group(written)]
        .map(|group| numbers(&serde_json::to_value(between(&group, &other)).unwrap()));
    assert_eq!(short.len(), long.len());
    assert!(short.iter().zip(&long).all(|(a, b)| (a - b).abs() < 1e-9), "{short:?}\n{long:?}");
}

/// Large groups are ranked by a sketch. One value above all others changes the mean and not the ranks.
#[test]
fn large_groups_are_ranked_as_a_plain_count_ranks_them() {
    let mut rng = FastRng::seed_from_u64(3);
    let n = 40_000;
    let a: Vec<f64> = CAUCHY.draw(n, &mut rng).iter().map(|x| x + 0.04).collect();
    let b = Sample::new(CAUCHY.draw(n, &mut rng));
    let (wins, n) = (a.iter().map(|&x| b.count_below(x) as f64).sum::<f64>(), n as f64);
    let z = (wins - n * n / 2.0) / (n * n * (2.0 * n + 1.0) / 12.0).sqrt();
    let effects = between(&group(a), &group(b.values().to_vec()));
    assert_eq!((effects.direction.basis, effects.lead), (Basis::Ranks, Lead::Median));
    let ours = howalike::normal::quantile(effects.direction.probability);
    assert!((ours - z).abs() < 0.1, "{ours} for {z}");
}

/// `prop.test(0, 100, conf.level = 0.9, correct = FALSE)` and the same for 15; the p-value is
/// `dhyper(0, 15, 185, 100)`, twice the mid-p of one tail.
#[test]
fn an_arm_without_events_is_data() {
    let effects = between(&rate(0.0, 100.0), &rate(15.0, 100.0));
    assert_eq!((effects.outcome, effects.direction.higher), (Outcome::YesNo, Some(Which::B)));
    assert!((effects.direction.p_value / 1.7317e-05 - 1.0).abs() < 1e-4, "{:?}", effects.direction);
    assert_near(effects.shares[0].a, [0.0, 0.0, 0.026343], 1e-5);
    assert_near(effects.shares[0].b, [0.15, 0.10054, 0.2179], 1e-5);
    assert!((0.1..0.2).contains(&effects.mean.unwrap().ratio.unwrap().upper));

    let neither = between(&rate(0.0, 100.0), &rate(0.0, 100.0));
    assert_eq!((neither.direction.higher, neither.mean.unwrap().ratio), (None, None));
    assert_near(neither.mean.unwrap().difference, [0.0, -0.026343, 0.026343], 1e-5);
}

#[test]
fn constant_groups_and_fixed_values() {
    let higher =
        |a: &[f64], b: &[f64]| between(&group(a.to_vec()), &group(b.to_vec())).direction.higher;
    assert_eq!(higher(&[5.0; 8], &[7.0; 8]), Some(Which::B));
    assert_eq!(higher(&[5.0; 2], &[7.0; 2]), None);
    assert_eq!(higher(&[5.0; 8], &[5.0; 8]), None);
    assert_eq!(higher(&[5.0; 8], &[6.1, 7.3, 6.6, 8.0, 5.9]), Some(Which::B));
    assert_eq!(higher(&[10.1, 10.3], &[2.2, 2.1]), Some(Which::A));
    assert_eq!(higher(&[5.0], &[6.1, 7.3, 6.6, 8.0, 5.9]), Some(Which::B));
    assert_eq!(higher(&[6.5], &[6.1, 7.3, 6.6, 8.0, 5.9]), None);
    // `prop.test(62, 100, p = 0.5)`
    let coin = between(&rate(62.0, 100.0), &group([0.5]));
    assert!(coin.outcome == Outcome::YesNo && (coin.direction.p_value - 0.02145).abs() < 1e-5);
}

#[test]
fn a_wild_value_makes_the_median_lead_and_a_slow_tail_does_not() {
    let mut rng = FastRng::seed_from_u64(5);
    let mut draw =
        |mean: f64| -> Vec<f64> { NORMAL.draw(500, &mut rng).iter().map(|z| mean + z).collect() };
    let (mut a, b) = (draw(20.0), draw(21.0));
    a[0] = 1e5;
    let wild = between(&group(a), &group(b.clone()));
    assert_eq!(
        (wild.dominated, wild.lead, wild.direction.higher),
        (true, Lead::Median, Some(Which::B))
    );
    let slow = draw(21.0).into_iter().enumerate().map(|(i, x)| if i < 25 { 10.0 * x } else { x });
    let slow = between(&group(slow), &group(b));
    assert_eq!(
        (slow.dominated, slow.lead, slow.direction.higher),
        (false, Lead::Mean, Some(Which::A))
    );
}

#[test]
fn a_coarser_limit_of_detection_makes_no_direction() {
    let mut rng = FastRng::seed_from_u64(9);
    let mut measured = |factor: f64, limit: f64| {
        let values: Vec<f64> =
            LOG_NORMAL.draw(200, &mut rng).iter().map(|x| (factor * x).max(limit)).collect();
        let count = values.iter().filter(|&&value| value == limit).count();
        Group {
            censored: Some(vec![Censored { limit, side: Side::Below, count }]),
            ..group(values)
        }
    };
    let (coarse, fine, raised) = (measured(1.0, 1.5), measured(1.0, 0.1), measured(3.0, 1.5));
    assert_eq!(between(&group(coarse.values.0.clone()), &fine).direction.higher, Some(Which::A));
    assert_eq!(between(&coarse, &fine).direction.higher, None);
    assert_eq!(between(&fine, &raised).direction.higher, Some(Which::B));
}

#[test]
fn the_dust_of_floating_point_makes_no_direction() {
    let exact = LIKERT.draw(3000, &mut FastRng::seed_from_u64(2));
    for dusty in [|x: f64| (x + 1e6 + 0.1) - 1e6 - 0.1, |x: f64| x.next_up()] {
        let effects = between(&group(exact.iter().map(|&x| dusty(x))), &group(exact.clone()));
        assert!(effects.direction.p_value > 0.9, "{:?}", effects.direction);
    }
    let [a, b] = [f64::next_up, |x| x]
        .map(|dusty: fn(f64) -> f64| with_ids(exact.iter().map(|&x| dusty(x)).enumerate()));
    assert_eq!(between(&a, &b).direction.higher, None);
}

#[test]
fn a_wild_value_in_a_large_group_leaves_the_other_its_t_interval() {
    let mut rng = FastRng::seed_from_u64(4);
    let (a, mut b) = (EXPONENTIAL.draw(700, &mut rng), EXPONENTIAL.draw(5000, &mut rng));
    b[0] = 150.0;
    let [u, v] = [&a, &b].map(|x| Sample::new(x.clone()).sd() / (x.len() as f64).sqrt());
    let Interval { median, upper, .. } = between(&group(a), &group(b)).mean.unwrap().difference;
    assert!((1.0..1.1).contains(&((upper - median) / (1.645 * u.hypot(v)))));
}

#[test]
fn levels_and_categories_are_shares() {
    let levels =
        (1..=4).map(|value| Level { value: value.into(), label: format!("level {value}") });
    let arm = |counts: &[f64], nominal| Group {
        levels: Some(levels.clone().collect()),
        nominal,
        ..table(&[1.0, 2.0, 4.0], counts)
    };
    let [ordered, named] = [None, Some(true)].map(|nominal| {
        between(&arm(&[15.0, 25.0, 60.0], nominal), &arm(&[50.0, 50.0, 0.0], nominal))
    });
    assert_eq!((ordered.outcome, ordered.direction.higher), (Outcome::Ordered, Some(Which::A)));
    assert_eq!(
        (named.outcome, named.direction.higher, named.mean),
        (Outcome::Categories, None, None)
    );
    assert_eq!(named.shares, ordered.shares);
    assert_eq!(
        named.shares.iter().map(|share| share.a.median).collect::<Vec<_>>(),
        [0.15, 0.25, 0.0, 0.6]
    );
    assert_eq!(named.shares[2].label.as_deref(), Some("level 3"));
    assert_near(named.shares[0].a, [0.15, 0.10054, 0.2179], 1e-5);
}

#[test]
fn posteriors_invert_and_integrate() {
    let mut rng = FastRng::seed_from_u64(11);
    let groups = [40, 25].map(|n| group(LOG_NORMAL.draw(n, &mut rng)));
    let samples = groups.clone().map(|group| Sample::new(group.values.0));
    let effects = Estimates::new(&groups, &samples, &Units::new(&groups), &[0.8]).pair(0, 1);
    for level in [None, Some(0.5), Some(0.8)] {
        let EffectPosterior { difference, ratio, .. } = effects.posterior(level).unwrap();
        for posterior in [difference, ratio.as_ref().unwrap()] {
            for p in [0.0001, 0.05, 0.3, 0.5, 0.9, 0.999] {
                assert!((posterior.cdf(posterior.quantile(p)) - p).abs() < 1e-6, "{level:?} {p}");
            }
            let Interval { lower, upper, .. } = posterior.interval();
            assert!((posterior.between(lower, upper) - 0.9).abs() < 1e-6);
            assert_eq!(posterior.between(f64::NEG_INFINITY, f64::INFINITY), 1.0);
            let step = (upper - lower) / 500.0;
            let area: f64 = (0..500)
                .map(|i| step * posterior.density(lower + step * (f64::from(i) + 0.5)))
                .sum();
            assert!((area - 0.9).abs() < 0.03, "{level:?}: {area}");
        }
    }
    let reached: Vec<bool> = effects.quantiles.iter().map(|quantile| quantile.reached).collect();
    assert_eq!(reached, [false, true, true, true, false, false]);
    let same = between(&group([3.0; 9]), &group([3.0; 9]));
    assert!(same.posteriors.iter().all(|it| it.difference.between(0.0, 0.0) == 1.0));
}

#[test]
fn the_facts_of_a_design() {
    let visit = |ids: &[usize]| with_ids(ids.iter().map(|&id| (id * 1_000_003, id as f64)));
    let facts = |groups: &[Group]| {
        let DesignFacts { design, units, values, complete, shared, visits, repeated, .. } =
            Units::new(groups).layout;
        (design, units, values, complete, shared, visits, repeated)
    };
    let visits = [visit(&[1, 2, 3, 4]), visit(&[3, 2, 1]), visit(&[1, 2, 9])];
    assert_eq!(facts(&visits), (Design::Paired, 5.0, 10.0, 2, 3, 3, false));
    assert_eq!(
        facts(&[visit(&[1, 2]), visit(&[3, 4])]),
        (Design::Independent, 4.0, 4.0, 0, 0, 1, false)
    );
    assert_eq!(
        facts(&[visit(&[1, 1, 2]), visit(&[2, 1, 2])]),
        (Design::Paired, 2.0, 6.0, 2, 2, 2, true)
    );
    let mice = [visit(&[1, 1, 1, 2]), visit(&[3, 3, 4, 4])];
    assert_eq!(facts(&mice), (Design::Nested, 4.0, 8.0, 0, 0, 1, true));
    let units = Units::new(&mice);
    assert_eq!(units.groups[1].index, Some(vec![2, 2, 3, 3]));
    assert_eq!(units.groups[0].weights, Some(vec![2.0 / 3.0, 2.0 / 3.0, 2.0 / 3.0, 2.0]));
    let samples = mice.clone().map(|group| Sample::new(group.values.0));
    let first = Estimates::new(&mice, &samples, &units, &[]).group(0);
    assert_eq!((first.mean.median, first.unit_means), (1.5, Some(Floats(vec![1.0, 2.0]))));
}

/// `p.adjust(p, "holm")`
#[test]
fn holm_agrees_with_r() {
    let direction = between(&group([9.0, 9.1, 9.2]), &group([1.0, 1.1, 1.2])).direction;
    let mut directions =
        [0.04, 0.001, 0.03, 0.012].map(|p_value| Direction { p_value, ..direction });
    assert_eq!(false_directions(&directions).named, 4);
    holm(&mut directions);
    assert_eq!(directions.map(|it| (it.p_value * 1000.0).round()), [60.0, 4.0, 60.0, 36.0]);
    assert_eq!(false_directions(&directions).named, 2);
}
