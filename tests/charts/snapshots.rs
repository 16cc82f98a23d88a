//! Each chart as SVG, against the file that was last looked at. `UPDATE_SNAPSHOTS=1` writes them.

use crate::cases::{case, judged, normal, with};
use howalike::chart::plot::{Theme, estimate_width};
use howalike::chart::{ChartKind, tolerance};
use howalike::floats::Floats;
use howalike::result::{Comparison, Density, Difference};
use howalike::settings::Tolerance;
use howalike::words::limits::limits;

/// A result whose drawn parts are set by formula, so that no change to a sampler moves them.
fn without_sampler() -> Comparison {
    let mut result = case("open").clone();
    result.x = (0..=50).map(|i| 60.0 + 1.7 * f64::from(i)).collect();
    result.view = (70.0, 135.0);
    let x = result.x.clone();
    let bell = |x: f64, mean: f64| 0.04 * (-0.5 * ((x - mean) / 10.0).powi(2)).exp();
    for (group, mean) in result.groups.iter_mut().zip([100.0, 106.0]) {
        let [mean, lower, upper] =
            [1.0, 0.8, 1.2].map(|by| x.iter().map(|&x| by * bell(x, mean)).collect());
        group.density = Density { mean, lower, upper, draws: None };
        group.beyond = (0, 0);
    }
    let pair = &mut result.pairs[0];
    let [mean, lower, upper] = [0.0, -0.008, 0.008]
        .map(|by| x.iter().map(|&x| by + bell(x, 100.0) - bell(x, 106.0)).collect());
    pair.difference = Difference { mean, lower, upper };
    let draws = |mean, sd| Floats(normal(result.draws, mean, sd));
    (pair.shift, pair.earth_mover, pair.floor.shift) =
        (draws(0.6, 0.15), draws(0.75, 0.18), draws(0.3, 0.09));
    (pair.same_probability, pair.resolved) = (0.1, true);
    result.set_tolerance(Tolerance::shift(0.5)).unwrap();
    result
}

#[test]
fn the_charts_look_as_they_did() {
    let drawn = without_sampler();
    let percent = judged("percent", r#"{"percent":5,"side":"higher"}"#);
    let charts = [
        ("densities", &drawn, Some(ChartKind::Densities)),
        ("difference", &drawn, Some(ChartKind::Difference)),
        ("tolerance-sd", &drawn, None),
        ("tolerance-percent", &percent, None),
        ("estimation", &percent, Some(ChartKind::Quantiles)),
        ("rates", case("rates"), Some(ChartKind::Densities)),
        ("levels", case("ordered"), Some(ChartKind::Densities)),
        ("pairs", case("paired"), Some(ChartKind::Units)),
        ("changes", case("paired"), Some(ChartKind::Changes)),
        ("nested", case("nested"), Some(ChartKind::Units)),
    ];
    let mut changed = Vec::new();
    for (name, result, kind) in charts {
        let plot = with(result, |subject| match kind {
            Some(kind) => kind.plot(subject),
            None => tolerance::plot(subject, limits(subject.contrast()?)[0]),
        });
        let svg = plot.unwrap().layout((560.0, 380.0), true, &estimate_width).svg(Theme::Light);
        let path = format!("tests/charts/snapshots/{name}.svg");
        if std::env::var_os("UPDATE_SNAPSHOTS").is_some() {
            std::fs::write(&path, &svg).unwrap();
        }
        if !are_alike(&std::fs::read_to_string(&path).unwrap(), &svg) {
            changed.push(name);
        }
    }
    assert_eq!(changed, [""; 0]);
}

/// Coordinates are sixteenths of a pixel, and may round the other way on another platform.
fn are_alike(a: &str, b: &str) -> bool {
    let [a, b] = [a, b].map(|svg| {
        svg.split(['"', ',', ' ', '\n', '\r']).filter(|it| !it.is_empty()).collect::<Vec<_>>()
    });
    let is_near = |(a, b): (&&str, &&str)| match (a.parse::<i32>(), b.parse::<i32>()) {
        (Ok(a), Ok(b)) if a > 200 => (a - b).abs() <= 1,
        _ => a == b,
    };
    a.len() == b.len() && a.iter().zip(&b).all(is_near)
}
