use crate::inputs::input;
use crate::plot::{scene, texts};
use howalike::chart::plot::{Mark, Plot, Shape, Style, Theme};
use howalike::chart::{Subject, View, checks, density, difference, distance};
use howalike::compare::compare;
use howalike::data::Group;
use howalike::export::csv::{CsvKind, csv};
use howalike::export::methods::methods;
use howalike::export::table::{TableKind, table};
use howalike::result::Comparison;
use howalike::settings::{Method, Settings, Tolerance};

fn quick() -> Settings {
    Settings { draws: 400, ..Settings::default() }
}

fn with<T>(result: &Comparison, make: impl FnOnce(Subject) -> T) -> T {
    make(Subject { result, view: &View { reach: 0.5, ..View::default() } })
}

fn all_plots(subject: Subject) -> Vec<Plot> {
    let of_pair = [distance::plot, difference::densities, difference::quantiles];
    let of_pair = of_pair.into_iter().filter_map(|plot| plot(subject));
    of_pair.chain([density::plot(subject)]).chain(checks::plots(subject)).collect()
}

#[test]
fn exported_draws_keep_their_chains_when_these_are_unequally_long() {
    let result = compare(input("09a_units"), &Settings { draws: 41, ..quick() }).unwrap();
    let text = csv(&result, CsvKind::Draws);
    let rows: Vec<_> = csv::Reader::from_reader(text.as_bytes()).into_records().flatten().collect();
    let length = |chain| rows.iter().filter(|row| &row[2] == chain).count();
    assert_eq!(["1", "2", "3", "4"].map(length), [11, 10, 10, 10]);
}

#[test]
fn awkward_inputs_give_whole_charts_whose_texts_neither_collide_nor_spill() {
    let names = "01_constant 02_tiny_group 03_mostly_zero 04_likert 05_bounded_at_zero \
                 08_latency_outlier 09b_units_tiny 09c_units_offset 10_unbalanced";
    for name in names.split_whitespace() {
        let result = compare(input(name), &quick()).unwrap();
        for (plot, width) in with(&result, all_plots).iter().flat_map(|p| [(p, 340.0), (p, 760.0)])
        {
            let scene = scene(plot, width);
            assert!(!format!("{:?}{}", scene.shapes, plot.description).contains("NaN"), "{name}");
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
        for kind in [TableKind::Groups, TableKind::Pairs, TableKind::Measures, TableKind::Checks] {
            let table = with(&result, |subject| table(subject, kind));
            assert!(table.rows.iter().all(|row| row.len() == table.head.len()), "{name}");
        }
    }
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
fn the_marker_lies_on_the_curve_in_either_unit() {
    let mut result = compare(input("10_unbalanced"), &quick()).unwrap();
    let pair = result.pairs[0].clone();
    let medians = (pair.shift_interval.median, pair.distance_interval.median);
    for tolerance in [Tolerance::shift(medians.0), Tolerance::epsilon(medians.1)] {
        result.set_tolerance(tolerance).unwrap();
        let view = View::default();
        let plot = distance::plot(Subject { result: &result, view: &view }).unwrap();
        let Some(&Mark::Marker { x, y, .. }) = plot.marks.last() else { panic!("no marker") };
        let readout = plot.readout(scene(&plot, 600.0).frame, plot.x.fraction(x), Theme::Light);
        let on_curve = readout.unwrap().rows.pop().unwrap().value;
        let on_curve: f64 = on_curve.trim_end_matches('%').parse().unwrap();
        assert!((y - 0.5).abs() < 0.01 && (on_curve - 50.0).abs() < 3.0, "{y}, {on_curve}");
        assert!(plot.curves.iter().any(|curve| curve.style == Style::Dashed));
    }
}

#[test]
fn marked_regions_are_where_each_group_is_more_common() {
    let result = compare(input("08_latency_outlier"), &quick()).unwrap();
    let plot = with(&result, difference::densities).unwrap();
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
fn exports_hold_the_numbers_and_keep_names_as_text() {
    let mut groups = input("09a_units");
    (groups[0].name, groups[1].name) = ("=1+1".into(), "<b>\u{1}\"x\";@y".into());
    let result = compare(groups, &Settings { method: Method::Kde, seed: 77, ..quick() }).unwrap();
    let text = csv(&result, CsvKind::Summary);
    let rows: Vec<_> = csv::Reader::from_reader(text.as_bytes()).into_records().flatten().collect();
    let shift = rows.iter().find(|row| &row[2] == "shift").unwrap();
    assert_eq!([&shift[0], &shift[1]], ["'=1+1", &result.groups[1].name]);
    assert_eq!(shift[4].parse(), Ok(result.pairs[0].shift_interval.median));

    let plot = with(&result, density::plot);
    let svg = scene(&plot, 600.0).svg(Theme::Light);
    assert!(svg.contains("&lt;b&gt;") && !svg.contains("<b>") && !svg.contains('\u{1}'));
    assert!(plot.caption.contains("Bayesian-bootstrap"));

    let paragraph = methods(&result);
    assert!(["seed: 77", "Rubin, D.", "Sheather, S."].iter().all(|it| paragraph.contains(it)));
    assert!(!paragraph.contains("Escobar"));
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
    let caption = with(&result, difference::densities).unwrap().caption;
    assert!(caption.contains("% at exactly 0."), "{caption}");
}
