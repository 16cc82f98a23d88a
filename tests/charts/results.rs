use crate::cases::{CASES, case, judged, normal, quick, with};
use crate::inputs::input;
use crate::plot::{scene, texts};
use howalike::chart::plot::{Ink, Mark, Plot, Shape, Style};
use howalike::chart::{ChartKind, Subject, View, checks, density, difference, tolerance};
use howalike::compare::compare;
use howalike::data::Group;
use howalike::export::methods::methods;
use howalike::result::{Comparison, Gauge};
use howalike::settings::{Settings, Tolerance};
use howalike::words::limits::limits;

fn tolerance_plots(subject: Subject) -> Vec<Plot> {
    let limits = subject.contrast().map(limits).unwrap_or_default();
    limits.into_iter().filter_map(|limit| tolerance::plot(subject, limit)).collect()
}

#[track_caller]
fn check_texts(name: &str, result: &Comparison) {
    let plots = with(result, |subject| {
        let plots = ChartKind::ALL.into_iter().filter(|kind| kind.question(subject).is_some());
        let plots = plots.map(|kind| kind.plot(subject).expect(name));
        plots.chain(tolerance_plots(subject)).chain(checks::plots(subject)).collect::<Vec<_>>()
    });
    for (plot, width) in plots.iter().flat_map(|plot| [(plot, 340.0), (plot, 760.0)]) {
        let scene = scene(plot, width);
        assert!(
            !format!("{:?}{}", scene.shapes, plot.description).contains("NaN"),
            "{name}: {}",
            plot.title
        );
        let boxes = scene.shapes.iter().filter_map(|shape| match shape {
            Shape::Text { text, at, width, .. } => Some((text, at.0, at.0 + width, at.1)),
            _ => None,
        });
        let boxes: Vec<_> = boxes.collect();
        for (i, a) in boxes.iter().enumerate() {
            assert!(a.1 >= 0.0 && a.2 <= width, "{name}: {a:?}");
            let collides =
                |b: &&(_, f64, f64, f64)| a.1 < b.2 && b.1 < a.2 && (a.3 - b.3).abs() < 9.0;
            assert_eq!(boxes[..i].iter().find(collides), None, "{name}: {a:?}");
        }
    }
}

#[test]
fn awkward_inputs_give_whole_charts_whose_texts_neither_collide_nor_spill() {
    let names = "01_constant 02_tiny_group 03_mostly_zero 04_likert 05_bounded_at_zero \
                 08_latency_outlier 09b_units_tiny 09c_units_offset 10_unbalanced";
    for name in names.split_whitespace() {
        check_texts(name, &compare(input(name), &quick()).unwrap());
    }
    for (name, result) in CASES.iter() {
        check_texts(name, result);
        for tolerance in
            [r#"{"percent":5,"side":"lower"}"#, r#"{"difference":1e-9}"#, r#"{"epsilon":1}"#]
        {
            check_texts(name, &judged(name, tolerance));
        }
    }
}

#[test]
fn long_names_stay_within_the_chart_and_distinct() {
    let name = |i| format!("{0}{i}{0}", "W".repeat(45));
    let groups = (0..2).map(|i| Group::new(name(i), normal(20, f64::from(i), 1.0))).collect();
    let result = compare(groups, &quick()).unwrap();
    check_texts("long names", &result);
    let scene = scene(&with(&result, density::plot), 760.0);
    let keys: Vec<&str> = texts(&scene).into_iter().filter(|it| it.ends_with("(n = 20)")).collect();
    assert!(keys.len() == 2 && keys[0] != keys[1], "{keys:?}");
}

/// The heavy curve, read where the marker stands, and the marker's own height.
fn at_marker(plot: &Plot) -> (f64, f64) {
    let Some(&Mark::Marker { x, y, .. }) = plot.marks.last() else { panic!("no marker") };
    let curve = plot.curves.last().unwrap();
    (curve.y[curve.x.iter().position(|&it| it == x).unwrap()], y)
}

#[test]
fn every_tolerance_curve_passes_through_the_probability_of_the_verdict() {
    let tolerances = [
        r#"{"shift":0.6,"percent":25}"#,
        r#"{"epsilon":0.003}"#,
        r#"{"percent":6,"of":"median"}"#,
        r#"{"shift":1,"difference":7,"side":"higher"}"#,
    ];
    for (name, tolerance) in
        ["open", "tail", "zeros", "nested"].into_iter().flat_map(|it| tolerances.map(|t| (it, t)))
    {
        let result = judged(name, tolerance);
        for plot in with(&result, tolerance_plots).iter().filter(|it| !it.curves.is_empty()) {
            let (read, marked) = at_marker(plot);
            assert!(
                marked == result.pairs[0].probability && (read - marked).abs() < 1e-9,
                "{name} {tolerance}"
            );
        }
    }
}

#[test]
fn a_far_group_does_not_blur_the_curve_of_a_near_pair() {
    let groups =
        [0.0, 0.47, 9.0].map(|mean| Group::new(format!("{mean}"), normal(8000, mean, 1.0)));
    let settings = Settings { tolerance: Some(Tolerance::shift(0.39)), ..quick() };
    let result = compare(groups.to_vec(), &settings).unwrap();
    let plot = with(&result, tolerance_plots).remove(0);
    assert!(plot.x.range.1 < 1.0 && at_marker(&plot).0 < 0.01);
    let rising = plot.curves.last().unwrap().y.iter().filter(|y| (0.05..0.95).contains(*y));
    assert!(rising.count() > 20);
    assert!(texts(&scene(&plot, 760.0)).contains(&"<1% at 0.39 SD"));
}

#[test]
fn the_curve_of_m_stays_when_another_measure_decides() {
    let result = judged("tail", r#"{"shift":0.8}"#);
    assert_eq!(result.pairs[0].decided_by, Gauge::EarthMover);
    let plot = with(&result, tolerance_plots).remove(0);
    let of_m = plot.curves.iter().find(|it| it.name.starts_with("P(M < ε)")).unwrap();
    assert!(of_m.y[of_m.x.partition_point(|&x| x < 0.8)] > 0.95 && at_marker(&plot).0 < 0.05);
    assert!(plot.curves.iter().any(|curve| curve.style == Style::Dashed));

    let axes = |name| {
        with(case(name), tolerance_plots).into_iter().map(|it| it.x.title).collect::<Vec<_>>()
    };
    assert_eq!(axes("higher"), ["Tolerance ε (relative M)"]);
    assert_eq!(axes("zeros"), ["Tolerance ε (relative M)", "Tolerance on the means (%)"]);
    assert_eq!(axes("rates"), ["Tolerance on the rates (%)"]);
}

#[test]
fn the_estimation_plot_holds_the_effects_against_the_tolerance() {
    let plot = with(&judged("paired", r#"{"difference":0.5}"#), |it| ChartKind::Quantiles.plot(it))
        .unwrap();
    let dots = plot
        .marks
        .iter()
        .filter_map(|it| if let Mark::Whisker { x, .. } = it { Some(x.median) } else { None });
    assert_eq!(dots.map(|x| format!("{x:.2}")).collect::<Vec<_>>(), ["1.58", "1.40"]);
    assert!(plot.marks.iter().any(|it| matches!(it, Mark::Span { from: -0.5, to: 0.5, .. })));
}

#[test]
fn a_group_of_measurements_is_given_no_rate() {
    let yes_no = |name, yes| Group::new(name, (0..40).map(|i| f64::from(i < yes)).collect());
    let groups = vec![yes_no("a", 10), yes_no("b", 20), Group::new("c", normal(40, 5.0, 1.0))];
    let plot =
        with(&compare(groups, &quick()).unwrap(), |it| ChartKind::Densities.plot(it)).unwrap();
    assert_eq!(plot.description.matches('%').count(), 2, "{}", plot.description);
}

#[test]
fn among_more_groups_than_colours_the_pair_in_focus_has_two() {
    let groups =
        (0..14).map(|i| Group::new(format!("g{i}"), normal(6, f64::from(i), 1.0))).collect();
    let result = compare(groups, &Settings { draws: 40, ..quick() }).unwrap();
    let view = View { pair: 11, ..View::default() };
    let legend = density::plot(Subject { result: &result, view: &view }).legend;
    assert_eq!(
        legend.iter().map(|key| key.ink).collect::<Vec<_>>(),
        [Ink::Series(0), Ink::Series(1)]
    );
}

#[test]
fn the_chart_shows_the_bulk_and_names_what_lies_beyond() {
    let plot = with(&compare(input("08_latency_outlier"), &quick()).unwrap(), density::plot);
    assert!(plot.x.range.1 < 1000.0);
    assert!(plot.caption.contains("beyond the chart") && plot.caption.contains("30000"));
}

#[test]
fn point_masses_are_drawn_as_shares() {
    let plot = with(&compare(input("03_mostly_zero"), &quick()).unwrap(), density::plot);
    let stems = plot.marks.iter().filter_map(|mark| match mark {
        Mark::Stem { x: 0.0, share, .. } => Some(share),
        _ => None,
    });
    let errors: Vec<f64> = stems.zip([0.78, 0.82]).map(|(share, truth)| share - truth).collect();
    assert!(errors.len() == 2 && errors.iter().all(|error| error.abs() < 0.03), "{errors:?}");
    assert_eq!(texts(&scene(&plot, 500.0)).iter().filter(|it| it.ends_with("% at 0")).count(), 2);
}

#[test]
fn on_a_log_axis_each_curve_has_area_one() {
    let settings = Settings { log: true, ..quick() };
    let plot = with(&compare(input("08_latency_outlier"), &settings).unwrap(), density::plot);
    assert!(plot.x.log);
    for curve in &plot.curves {
        let cells = curve.x.windows(2).zip(curve.y.windows(2));
        let area: f64 = cells.map(|(x, y)| (x[1] / x[0]).ln() * (y[0] + y[1]) / 2.0).sum();
        assert!((area - 1.0).abs() < 0.05, "{area}");
    }
}

#[test]
fn marked_regions_are_where_each_group_is_more_common() {
    let result = compare(input("08_latency_outlier"), &quick()).unwrap();
    let plot = with(&result, difference::plot).unwrap();
    let ink_at = |x: f64| {
        plot.marks.iter().find_map(|mark| match *mark {
            Mark::Span { from, to, ink } if from < x && x < to => Some(ink),
            _ => None,
        })
    };
    let mut inks = with(&result, density::plot).legend.into_iter().map(|key| key.ink);
    // The medians are 21 and 32.
    assert_eq!([ink_at(17.0), ink_at(40.0)], [inks.next(), inks.next()]);
}

#[test]
fn a_density_without_limit_at_its_bound_does_not_flatten_the_chart() {
    // Powers of uniform values, with densities x^(−2/3) / 3 and x^(−3/4) / 4.
    let powers = |power| (0..2000).map(|i| ((f64::from(i) + 0.5) / 2000.0).powi(power)).collect();
    let result = compare(vec![Group::new("a", powers(3)), Group::new("b", powers(4))], &quick());
    let result = result.unwrap();
    let plot = with(&result, density::plot);
    let peak = plot.curves[0].y.iter().copied().fold(0.0, f64::max);
    assert!(peak > 100.0 && plot.y.range.1 < 20.0, "{peak}, {:?}", plot.y.range);
}

#[test]
fn among_many_groups_only_the_pair_in_focus_has_stems() {
    let groups = input("03_mostly_zero").into_iter().cycle().zip(0..6);
    let groups = groups.map(|(group, i)| Group { name: format!("g{i}"), ..group }).collect();
    let result = compare(groups, &quick()).unwrap();
    assert_eq!(with(&result, density::plot).marks.len(), 2);
    let caption = with(&result, difference::plot).unwrap().caption;
    assert!(caption.contains("% at exactly 0."), "{caption}");
}

#[test]
fn any_two_kinds_of_sample_under_any_tolerance_read_and_draw_whole() {
    let kinds: [fn(usize) -> Vec<f64>; 7] = [
        |n| normal(n, -1e9, 3.0),
        |n| normal(n, 0.0, 2.0).into_iter().map(f64::exp).collect(),
        |n| normal(n, 3.0, 1.0).into_iter().map(f64::round).collect(),
        |n| normal(n, -1.0, 1.0).into_iter().map(|x| x.max(0.0)).collect(),
        |n| (0..n).map(|i| f64::from(i % 3 == 0)).collect(),
        |n| vec![0.0; n],
        |n| normal(n, 1e-9, 1e-10),
    ];
    let tolerances = [
        r#"{"shift":0.5,"percent":25}"#,
        r#"{"percent":5,"of":0.9}"#,
        r#"{"difference":1,"side":"higher"}"#,
    ];
    for (i, j) in (0..kinds.len()).flat_map(|i| (0..=i).map(move |j| (i, j))) {
        for (n, is_paired) in [(2, false), (40, false), (12, true)] {
            let ids = is_paired.then(|| (0..n).map(|id| id as f64).collect());
            let group = |name, kind: usize| Group {
                ids: Option::clone(&ids),
                ..Group::new(name, kinds[kind](n))
            };
            let mut result =
                compare(vec![group("a", i), group("b", j)], &Settings { draws: 40, ..quick() })
                    .unwrap();
            for tolerance in tolerances {
                let name = format!("kinds {i} and {j}, n = {n}, {tolerance}");
                // Yes/no data have no such quantile.
                if result
                    .set_tolerance(serde_json::from_str::<Tolerance>(tolerance).unwrap())
                    .is_err()
                {
                    continue;
                }
                let text = format!("{}. {}", result.pairs[0].headline, result.pairs[0].sentence);
                let text = text + &with(&result, methods);
                let mut words = text.split([' ', ',', '.', '(', ')', '%']);
                assert!(!words.any(|word| ["NaN", "inf", "–"].contains(&word)), "{name}: {text}");
                check_texts(&name, &result);
            }
        }
    }
}
