use crate::cases::{case, judged, normal, quick, with};
use howalike::compare::compare;
use howalike::data::Group;
use howalike::effects::between;
use howalike::result::{Comparison, Reason};
use howalike::rng::{Purpose, stream};
use howalike::settings::Settings;
use howalike::words::contrast::Contrast;
use howalike::words::limits::gauge_label;
use howalike::words::names::shortened;
use howalike::words::terms::{counted, quantile_name, unit_of};
use howalike::words::verdict::describe_in;
use howalike::words::{design, place};
use rand_distr::{Distribution, StandardNormal};

#[track_caller]
fn says(result: &Comparison, headline: &str, part: &str) {
    let pair = &result.pairs[0];
    assert_eq!(pair.headline, headline, "{}", pair.sentence);
    assert!(pair.sentence.contains(part), "{}", pair.sentence);
}

#[test]
fn each_kind_of_answer_has_its_words() {
    let higher = "“new” is higher";
    for (name, headline, part) in [
        // Welch's interval: 12 ± 1.649 × 10 × √(2 / 200).
        ("higher", higher, "12.0 above that of “old” (90% interval 10.4 to 13.6), or 12% higher"),
        (
            "within",
            "“new” is higher, but within the tolerance",
            "agree within the tolerance of 0.5 SD",
        ),
        ("open", "“new” is higher; by how much is still open", "the samples are too small"),
        ("alike", "Similar", "between 0.5 below and 0.5 above"),
        ("unknown", "Not known yet", "Neither is clearly higher"),
        // 2 × 1.2816 SD.
        ("spread", "“new” is more spread out", "its middle 80% spans 36, against 15"),
        ("shape", "Different in shape", "are more common in"),
        ("tail", higher, "differ most in the upper tail: the 90th percentile of “new”"),
        ("wild", higher, "The median of “new” is 9.9 above"),
        ("rates", higher, "2.0% in “new” against 0.75% in “old”: 2.7 times as high"),
        ("no events", higher, "15.0% in “new” against 0% in “old”: a gap of 15 points"),
        ("ordered", higher, "1.10 levels above"),
        ("categories", "The shares differ", "“bicycle” is 45.0% in “new” against 10.0%"),
        ("zeros", higher, "12.0% of the values are not zero, against 4.0%, and those average 20.7"),
        ("few", higher, "that takes 5 values a group"),
        ("constant", higher, "is 3.00 above"),
        ("nested", "Not known yet", "too few units"),
        ("blurred", higher, "the estimator cannot resolve. Try a smaller bandwidth"),
        ("fixed", "“new” is above 90", "is 10.0 above 90"),
        ("percent", higher, "12.0% above that of “old” (90% interval 10.3 to 13.8%)"),
    ] {
        says(case(name), headline, part);
    }
}

#[test]
fn the_words_follow_the_tolerance() {
    for (name, tolerance, headline, part, label) in [
        (
            "tail",
            r#"{"percent":10,"of":0.99}"#,
            "“new” has a higher 99th percentile",
            "beyond the tolerance of 10%",
            "the 99th percentiles are within 10%",
        ),
        (
            "higher",
            r#"{"percent":5,"side":"lower"}"#,
            "“new” is higher, which the tolerance allows",
            "only “new” being lower",
            "the mean of “new” is at most 5% lower",
        ),
        (
            "alike",
            r#"{"percent":2,"side":"higher"}"#,
            "“new” is at most 2% higher",
            "within the tolerance",
            "the mean of “new” is at most 2% higher",
        ),
        (
            "spread",
            r#"{"difference":3}"#,
            "“new” is more spread out, but the means are alike",
            "within the tolerance of 3",
            "the means are within 3",
        ),
        (
            "rates",
            r#"{"difference":0.02}"#,
            "“new” is higher, but within the tolerance",
            "of 2 points",
            "the rates are within 2 points",
        ),
        ("higher", r#"{"epsilon":0.001}"#, "“new” is higher", "ε = 0.001", "M is below 0.001"),
        (
            "few",
            r#"{"difference":1}"#,
            "“new” is higher",
            "beyond the tolerance of 1",
            "the means are within 1",
        ),
        (
            "fixed",
            r#"{"percent":20}"#,
            "“new” is above 90, but within the tolerance",
            "That is within",
            "the mean is within 20% of 90",
        ),
    ] {
        let result = judged(name, tolerance);
        says(&result, headline, part);
        assert_eq!(
            with(&result, |it| gauge_label(it.contrast().unwrap())),
            format!("chance that {label}")
        );
    }
    // R: t.test(extra ~ group, sleep, paired = TRUE, conf.level = 0.9) gives 0.867 to 2.293.
    let paired = judged("paired", r#"{"difference":0.5}"#);
    says(&paired, "“new” is higher", "1.6 above that of “old” (90% interval 0.9 to 2.3)");
    says(&paired, "“new” is higher", "higher in 9 of 10 pairs");
    says(&judged("paired", r#"{"percent":5}"#), "“new” is higher", "needs values above zero");
}

#[test]
fn a_named_direction_is_never_put_down_to_one_population() {
    let mut result = case("open").clone();
    result.pairs[0].reason = Reason::WithinNoise;
    describe_in(&mut result, "");
    says(&result, "“new” is higher; by how much is still open", "too small to be sure");
}

#[test]
fn the_order_of_the_groups_does_not_change_the_words() {
    let groups =
        || vec![Group::new("a", normal(200, 20.0, 2.0)), Group::new("b", normal(200, 26.0, 6.0))];
    let [mut forward, mut backward] =
        [groups(), groups().into_iter().rev().collect()].map(|it| compare(it, &quick()).unwrap());
    describe_in(&mut forward, "ms");
    describe_in(&mut backward, "ms");
    says(&forward, "“b” is higher", "is 6.0 ms above that of “a”");
    assert_eq!(forward.pairs[0].sentence, backward.pairs[0].sentence);
}

/// The rule is built for 5% of false alarms at most; 500 trials put 7.5% 2.5 standard errors above that.
#[test]
fn one_population_is_seldom_given_a_place_and_a_doubled_spread_mostly_is() {
    let mut result = case("higher").clone();
    let mut rng = stream(1, Purpose::Simulation, 0, 0);
    let mut named = |n: usize, shape: fn(f64) -> f64, factor: f64| {
        let mut trial = || {
            let groups = [("old", 1.0), ("new", factor)].map(|(name, factor)| {
                Group::new(
                    name,
                    (0..n).map(|_| factor * shape(StandardNormal.sample(&mut rng))).collect(),
                )
            });
            let samples =
                groups.each_ref().map(|it| howalike::data::Sample::new(it.values.to_vec()));
            let units = howalike::effects::Units::new(&groups);
            let estimates = howalike::effects::Estimates::new(&groups, &samples, &units, &[]);
            (result.groups[0].effects, result.groups[1].effects) =
                (estimates.group(0), estimates.group(1));
            result.pairs[0].effects = between(&groups[0], &groups[1]);
            place::find(Contrast::new(&result, &result.pairs[0], ""))
                .is_some_and(|it| it != place::Place::Throughout)
        };
        (0..500).filter(|_| trial()).count() as f64 / 500.0
    };
    let shapes: [fn(f64) -> f64; 3] = [|z| z, f64::exp, |z| z.powi(3)];
    for (shape, n) in shapes.into_iter().flat_map(|shape| [(shape, 25), (shape, 500)]) {
        let share = named(n, shape, 1.0);
        assert!(share < 0.075, "{share} at n = {n}");
    }
    let power = named(100, |z| z, 2.0);
    assert!(power > 0.8, "{power}");
}

#[test]
fn the_design_takes_one_line() {
    let lines = ["higher", "paired", "nested", "fixed"].map(|name| design::line(case(name)));
    let expected = [
        "Independent samples of 200 and 200",
        "Paired: 10 patients, each measured twice",
        "Nested: 8 mice, 160 values",
        "One sample of 40 values",
    ];
    assert_eq!(lines, expected);
}

#[test]
fn many_pairs_say_what_chance_would_give() {
    let groups = || {
        (0..5).map(|i| Group::new(format!("g{i}"), normal(12, f64::from(i == 4), 1.0))).collect()
    };
    let line = |adjust| {
        design::false_directions(&compare(groups(), &Settings { adjust, ..quick() }).unwrap())
    };
    // Each of the four pairs has p = 0.02.
    assert!(
        line(false).unwrap().starts_with("4 of 10 pairs") && line(false).unwrap().contains("0.5")
    );
    assert!(
        line(true).unwrap().starts_with("0 of 10 pairs") && line(true).unwrap().contains("Holm")
    );
    assert_eq!(design::false_directions(case("higher")), None);
}

#[test]
fn long_names_stay_distinct_wherever_they_differ() {
    let name = |i: usize| {
        format!(
            "BenchmarkDecodeLargeFile/size={}KB/compression_level_default/threads={}",
            64 << (i / 2),
            1 + i % 2
        )
    };
    let mut names: Vec<String> = (0..8).map(name).collect();
    names.extend(["x".repeat(80), format!("{0}é{0}", "x".repeat(40))]);
    let short: Vec<String> =
        names.iter().map(|it| shortened(it, names.iter().map(String::as_str))).collect();
    for (i, name) in short.iter().enumerate() {
        assert!(name.chars().count() <= 36 && !short[..i].contains(name), "{short:#?}");
    }
    assert!(short[3].contains("128KB") && short[3].ends_with('2'), "{}", short[3]);
}

#[test]
fn units_plurals_and_ordinals() {
    assert_eq!(
        ["Mass (g)", "t [µs]", "Score (0-10)", "Mass (log scale)", "x"].map(unit_of),
        ["g", "µs", "", "", ""]
    );
    assert_eq!(
        ["colony", "day", "batch"].map(|noun| counted(2, noun)),
        ["2 colonies", "2 days", "2 batches"]
    );
    assert_eq!(
        [0.01, 0.11, 0.999].map(quantile_name),
        ["1st", "11th", "99.9th"].map(|it| format!("{it} percentile"))
    );
}
