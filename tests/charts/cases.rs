//! One small comparison for each kind of answer. The samples are quantiles, and so free of chance.

use howalike::chart::{Subject, View};
use howalike::compare::compare;
use howalike::data::Group;
use howalike::data::group::Level;
use howalike::floats::Floats;
use howalike::normal::quantile;
use howalike::result::Comparison;
use howalike::settings::{Bandwidth, KdeSettings, Method, Settings, Tolerance};
use std::sync::LazyLock;

pub fn quick() -> Settings {
    Settings { draws: 400, ..Settings::default() }
}

pub fn with<T>(result: &Comparison, make: impl FnOnce(Subject) -> T) -> T {
    make(Subject { result, view: &View::default() })
}

pub fn normal(n: usize, mean: f64, sd: f64) -> Vec<f64> {
    (0..n).map(|i| mean + sd * quantile((i as f64 + 0.5) / n as f64)).collect()
}

fn two(a: Vec<f64>, b: Vec<f64>) -> Vec<Group> {
    vec![Group::new("old", a), Group::new("new", b)]
}

/// Each group's count at the levels 0, 1, 2 and so on.
fn counted(labels: &[&str], counts: [&[u32]; 2], nominal: bool) -> Vec<Group> {
    let level =
        |(value, label): (usize, &&str)| Level { value: value as f64, label: label.to_string() };
    let values = counts.map(|counts| {
        counts.iter().enumerate().flat_map(|(i, &n)| (0..n).map(move |_| i as f64)).collect()
    });
    let [a, b] = values;
    let levels = (!labels.is_empty()).then(|| labels.iter().enumerate().map(level).collect());
    let group =
        |group| Group { levels: Option::clone(&levels), nominal: nominal.then_some(true), ..group };
    two(a, b).into_iter().map(group).collect()
}

fn in_units(groups: Vec<Group>, name: &str, id: impl Fn(usize, usize) -> usize) -> Vec<Group> {
    let group = |(g, group): (usize, Group)| Group {
        ids: Some(Floats((0..group.values.len()).map(|i| id(g, i) as f64).collect())),
        id_name: Some(name.into()),
        ..group
    };
    groups.into_iter().enumerate().map(group).collect()
}

/// The extra hours of sleep of ten patients under two drugs (Student 1908; R's `sleep`).
fn sleep() -> Vec<Group> {
    let a = vec![0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0.0, 2.0];
    let b = vec![1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4];
    in_units(two(a, b), "patient", |_, i| i)
}

fn all() -> Vec<(&'static str, Vec<Group>, Settings)> {
    let shifted = |n, shift: f64| two(normal(n, 100.0, 10.0), normal(n, 100.0 + shift, 10.0));
    let times =
        |n, factor: f64| normal(n, 3.0, 0.25).iter().map(|x| factor * x.exp()).collect::<Vec<_>>();
    let spend = |buyers: usize| [vec![0.0; 1000 - buyers], times(buyers, 1.0)].concat();
    let mice = |means: [f64; 4]| means.iter().flat_map(|&mean| normal(20, mean, 2.0)).collect();
    let agreement = ["strongly disagree", "disagree", "neutral", "agree", "strongly agree"];
    let titres = |counts: [usize; 4]| {
        [10.0, 40.0, 160.0, 640.0].iter().zip(counts).flat_map(|(&x, n)| vec![x; n]).collect()
    };
    let kde = KdeSettings { bandwidth: Bandwidth::Manual(500.0), ..KdeSettings::default() };
    let blurred = Settings { method: Method::Kde, kde, ..quick() };
    let fixed = Settings { against: Some(90.0), ..quick() };
    let percent = Tolerance { percent: Some(5.0), ..Tolerance::default() };
    let by_default = [
        ("higher", shifted(200, 12.0)),
        ("within", shifted(3000, 1.5)),
        ("open", shifted(30, 6.0)),
        ("alike", shifted(2000, 0.0)),
        ("unknown", shifted(8, 1.0)),
        ("spread", two(normal(400, 100.0, 6.0), normal(400, 100.0, 14.0))),
        (
            "shape",
            two(normal(600, 50.0, 13.0), [normal(300, 38.0, 5.0), normal(300, 62.0, 5.0)].concat()),
        ),
        ("tail", two(times(1000, 1.0), [times(850, 1.0), times(150, 10.0)].concat())),
        ("wild", two([times(60, 1.0), vec![30_000.0]].concat(), times(60, 1.5))),
        ("rates", counted(&[], [&[3970, 30], &[3920, 80]], false)),
        ("no events", counted(&["no", "yes"], [&[100, 0], &[85, 15]], false)),
        ("ordered", counted(&agreement, [&[20, 30, 25, 15, 10], &[5, 10, 20, 35, 30]], false)),
        ("categories", counted(&["bus", "car", "bicycle"], [&[60, 120, 20], &[50, 60, 90]], true)),
        ("zeros", two(spend(40), spend(120))),
        ("titres", two(titres([30, 20, 5, 5]), titres([5, 5, 20, 30]))),
        ("few", two(vec![4.1, 4.6, 4.3], vec![7.9, 8.4, 7.2])),
        ("constant", two(vec![5.0; 30], normal(30, 8.0, 1.0))),
        ("paired", sleep()),
        (
            "nested",
            in_units(
                two(mice([9.0, 11.0, 12.5, 10.0]), mice([10.5, 13.0, 11.0, 12.0])),
                "mouse",
                |g, i| 4 * g + i / 20,
            ),
        ),
    ];
    let mut all: Vec<_> =
        by_default.into_iter().map(|(name, groups)| (name, groups, quick())).collect();
    all.extend([
        ("blurred", shifted(100, 30.0), blurred),
        ("fixed", vec![Group::new("new", normal(40, 100.0, 10.0))], fixed),
        ("percent", shifted(200, 12.0), Settings { tolerance: Some(percent), ..quick() }),
    ]);
    all
}

pub static CASES: LazyLock<Vec<(&str, Comparison)>> = LazyLock::new(|| {
    all()
        .into_iter()
        .map(|(name, groups, settings)| (name, compare(groups, &settings).expect(name)))
        .collect()
});

pub fn case(name: &str) -> &'static Comparison {
    &CASES.iter().find(|case| case.0 == name).expect(name).1
}

/// A case under a tolerance that is written as in the API.
pub fn judged(name: &str, tolerance: &str) -> Comparison {
    let mut result = case(name).clone();
    result.set_tolerance(serde_json::from_str::<Tolerance>(tolerance).unwrap()).unwrap();
    result
}
