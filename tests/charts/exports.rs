use crate::cases::{CASES, case, normal, quick, with};
use crate::inputs::input;
use crate::plot::scene;
use howalike::chart::plot::Theme;
use howalike::chart::{Subject, View, density};
use howalike::compare::compare;
use howalike::data::Group;
use howalike::export::csv::{CsvKind, csv};
use howalike::export::methods::methods;
use howalike::export::table::{TableKind, table};
use howalike::settings::{Method, Settings};

fn rows(subject: Subject, kind: CsvKind) -> Vec<csv::StringRecord> {
    let text = csv(subject, kind);
    csv::Reader::from_reader(text.as_bytes()).into_records().map(Result::unwrap).collect()
}

#[test]
fn exported_draws_keep_their_chains_when_these_are_unequally_long() {
    let result = compare(input("09a_units"), &Settings { draws: 41, ..quick() }).unwrap();
    let rows = with(&result, |it| rows(it, CsvKind::Draws));
    let length = |chain| rows.iter().filter(|row| &row[2] == chain).count();
    assert_eq!(["1", "2", "3", "4"].map(length), [11, 10, 10, 10]);
}

#[test]
fn exports_hold_the_numbers_and_keep_names_as_text() {
    let mut groups = input("09a_units");
    (groups[0].name, groups[1].name) = ("=1+1".into(), "<b>\u{1}\"x\";@y".into());
    let result = compare(groups, &Settings { method: Method::Kde, seed: 77, ..quick() }).unwrap();
    let rows = with(&result, |it| rows(it, CsvKind::Summary));
    let shift = rows.iter().find(|row| &row[2] == "shift").unwrap();
    assert_eq!([&shift[0], &shift[1]], ["'=1+1", &result.groups[1].name]);
    assert_eq!(shift[4].parse(), Ok(result.pairs[0].shift_interval.median));

    let plot = with(&result, density::plot);
    let svg = scene(&plot, 600.0).svg(Theme::Light);
    assert!(svg.contains("&lt;b&gt;") && !svg.contains("<b>") && !svg.contains('\u{1}'));
    assert!(plot.caption.contains("Bayesian-bootstrap"));

    let paragraph = with(&result, methods);
    assert!(["seed: 77", "Rubin, D.", "Sheather, S."].iter().all(|it| paragraph.contains(it)));
    assert!(!paragraph.contains("Escobar"));
}

#[test]
fn every_kind_of_answer_has_whole_tables_and_files() {
    use TableKind::*;
    for (name, result) in CASES.iter() {
        let mut text = with(result, methods);
        for kind in [Groups, Pairs, Effects, Measures, Checks] {
            let table = with(result, |subject| table(subject, kind));
            assert!(table.rows.iter().all(|row| row.len() == table.head.len()), "{name}");
            text += &format!("{table:?}");
        }
        for kind in [CsvKind::Summary, CsvKind::Densities, CsvKind::Draws] {
            text += &format!("{:?}", with(result, |it| rows(it, kind)));
        }
        let mut words = text.split(|letter: char| !letter.is_alphabetic());
        assert!(!words.any(|word| ["NaN", "inf"].contains(&word)), "{name}");
    }
}

#[test]
fn the_tables_agree_with_each_other_and_give_the_units_of_m() {
    let view = View { label: "Extra sleep (h)".into(), ..View::default() };
    let table = |kind| table(Subject { result: case("paired"), view: &view }, kind);
    let row = |kind, name: &str| table(kind).rows.into_iter().find(|row| row[0] == name).unwrap();
    assert_eq!(row(TableKind::Groups, "Median")[1..], ["0.35", "1.75"]);
    assert!(row(TableKind::Effects, "Median")[1].starts_with("1.4 "));
    assert!(table(TableKind::Measures).rows[0][0].ends_with("in h⁻¹"));
    assert!(table(TableKind::Pairs).head.contains(&"M, in h⁻¹".into()));
}

#[test]
fn files_and_methods_follow_the_pair_and_the_control() {
    let group = |(i, name)| Group::new(name, normal(30, 10.0 + 3.0 * i as f64, 1.0));
    let result =
        compare(["a", "b", "c"].into_iter().enumerate().map(group).collect(), &quick()).unwrap();
    let view = View { pair: 2, control: Some("c".into()), ..View::default() };
    let subject = Subject { result: &result, view: &view };
    for kind in [CsvKind::Summary, CsvKind::Draws] {
        let rows = rows(subject, kind);
        let mut pairs: Vec<_> =
            rows.iter().filter(|it| !it[1].is_empty()).map(|it| [&it[0], &it[1]]).collect();
        pairs.dedup();
        assert_eq!(pairs, [["b", "c"], ["a", "c"]]);
    }
    let text = methods(subject);
    for part in
        ["the control, c.", "13.0 in b against 16.0 in c, a difference of −3.0", "Of the 2 pairs"]
    {
        assert!(text.replace(".00", ".0").contains(part), "{text}");
    }
}

#[test]
fn the_methods_state_the_design() {
    for (name, part) in [
        ("higher", "treated as independent"),
        ("paired", "paired by patient (10 patients, each measured twice)"),
        ("nested", "nested in 8 mice, and the mouse was the unit of analysis"),
    ] {
        assert!(with(case(name), methods).contains(part), "{}", with(case(name), methods));
    }
}

#[test]
fn a_stopped_run_is_marked_and_has_no_verdict() {
    let mut result = case("higher").clone();
    let words = |result: &_| {
        with(result, |it| rows(it, CsvKind::Summary))
            .iter()
            .filter(|row| ["draws", "probability"].contains(&&row[2]))
            .map(|row| row[3].to_owned())
            .collect::<Vec<_>>()
    };
    result.converged = true;
    assert_eq!(words(&result), ["converged", "different"]);
    result.done = false;
    assert_eq!(words(&result), ["stopped early"; 2]);
    assert!(with(&result, methods).contains("stopped early"));
}

#[test]
fn on_a_log_scale_the_file_of_densities_holds_the_heights_of_the_chart() {
    let result = compare(input("08_latency_outlier"), &Settings { log: true, ..quick() }).unwrap();
    let heights: Vec<f64> = with(&result, |it| rows(it, CsvKind::Densities))
        .iter()
        .map(|row| row[2].parse().unwrap())
        .collect();
    let drawn: Vec<f64> =
        with(&result, density::plot).curves.into_iter().flat_map(|it| it.y).collect();
    assert_eq!(heights, drawn);
    assert!(with(&result, |it| csv(it, CsvKind::Densities)).contains("density_per_log_unit"));
}
