use howalike::chart::plot::{Axis, Curve, Ink, Plot, Rect, Scene, Shape, Theme, estimate_width};
use howalike::number::{at_resolution, chance, count, rate, short, trimmed};
use howalike::settings::{CERTAINTY, MAX_ALL_PAIRS};

pub fn scene(plot: &Plot, width: f64) -> Scene {
    plot.layout((width, 360.0), true, &estimate_width)
}

pub fn texts(scene: &Scene) -> Vec<&str> {
    let shapes = scene.shapes.iter();
    shapes
        .filter_map(|it| if let Shape::Text { text, .. } = it { Some(&**text) } else { None })
        .collect()
}

fn lines(scene: &Scene) -> Vec<&Vec<(f64, f64)>> {
    let lines = scene.shapes.iter().filter_map(|shape| match shape {
        Shape::Path { points, ink: Ink::Series(_), .. } => Some(points),
        _ => None,
    });
    lines.collect()
}

fn plot_of(x: &[f64], y: &[f64]) -> Plot {
    Plot {
        x: Axis::new("x", (0.0, 4.0)),
        y: Axis::new("y", (0.0, 1.0)),
        curves: vec![Curve::new(x, y, Ink::Series(0)).named("f")],
        ..Plot::default()
    }
}

#[test]
fn tick_labels_say_their_values_at_any_offset_and_scale() {
    let ranges =
        [(0.0, 1.0), (-3.0, 47.0), (1e9 + 8.0, 1e9 + 13.0), (1e9, 1e9 + 0.01), (8e-9, 1.3e-8)];
    for (from, to) in ranges.into_iter().chain([(0.0, 4e8), (-1e300, 1e300), (1e-300, 3e-300)]) {
        let ticks = Axis::new("", (from, to)).ticks(5);
        assert!((3..=8).contains(&ticks.len()), "{ticks:?}");
        for tick in ticks {
            let said: f64 = tick.label.replace('−', "-").parse().unwrap();
            assert!((said - tick.value).abs() < 1e-3 * (to - from), "{tick:?}");
        }
    }
}

#[test]
fn a_log_axis_has_ticks_at_round_numbers() {
    let axis = Axis { log: true, ..Axis::new("", (0.8, 2e4)) };
    let labels: Vec<String> = axis.ticks(5).into_iter().map(|tick| tick.label).collect();
    assert_eq!(labels, ["1", "10", "100", "1000", "10000"]);
    assert!((axis.value(axis.fraction(77.0)) - 77.0).abs() < 1e-9);
}

#[test]
fn a_line_that_leaves_the_frame_is_cut_and_not_flattened() {
    let scene = scene(&plot_of(&[-1.0, 1.0, 2.0, 3.0, 5.0], &[0.1, 0.2, 9.0, 0.2, 0.1]), 600.0);
    let pieces = lines(&scene);
    assert_eq!(pieces.len(), 2);
    for piece in pieces {
        let Rect { left, top, right, .. } = scene.frame;
        assert!(piece.iter().all(|&(x, y)| x > left - 1e-3 && x < right + 1e-3 && y > top - 1e-3));
        assert_eq!(piece.iter().filter(|point| point.1 < scene.frame.top + 1e-3).count(), 1);
    }
}

#[test]
fn smoothing_follows_a_coarse_curve_and_keeps_steps_flat() {
    let x: Vec<f64> = (0..=16).map(|i| f64::from(i) / 4.0).collect();
    let bell = |x: f64| 0.9 * (-2.0 * (x - 2.0).powi(2)).exp();
    let smooth = scene(&plot_of(&x, &x.iter().map(|&x| bell(x)).collect::<Vec<_>>()), 600.0);
    assert!(lines(&smooth)[0].len() > 150);
    for &(x, y) in lines(&smooth)[0] {
        // Straight segments would be 6 pixels off.
        assert!((y - smooth.frame.y(bell(4.0 * smooth.frame.fraction(x)))).abs() < 2.5);
    }
    let steps = scene(&plot_of(&[0.0, 2.0, 2.0, 4.0], &[0.2, 0.2, 0.8, 0.8]), 600.0);
    let flat = |y: f64| [0.2, 0.8].iter().any(|&level| (y - steps.frame.y(level)).abs() < 1e-6);
    assert!(lines(&steps)[0].iter().all(|point| flat(point.1)));
}

#[test]
fn a_readout_interpolates_the_curve_and_its_band() {
    let mut plot = plot_of(&[0.0, 4.0], &[0.0, 0.8]);
    plot.curves[0].band = Some((vec![0.0, 0.4], vec![0.2, 1.0]));
    let readout = plot.readout(scene(&plot, 600.0).frame, 0.25, Theme::Light).unwrap();
    let row = &readout.rows[0];
    assert_eq!([&readout.heading, &row.value, &row.range], ["1.00", "0.20", "0.10 to 0.40"]);
}

#[test]
fn odd_numbers_and_sizes_draw_no_nan() {
    let mut plot = plot_of(&[0.0, 1.0, 1.0, f64::NAN, 3.0], &[f64::INFINITY, 0.5, 1e300, 0.1, 0.0]);
    for range in [(0.0, 4.0), (2.0, 2.0), (f64::NAN, 1.0)] {
        plot.x = Axis::new("x", range);
        for width in [0.0, 30.0, 600.0] {
            assert!(!format!("{:?}", scene(&plot, width).shapes).contains("NaN"));
        }
    }
}

#[test]
fn numbers_read_well() {
    assert_eq!([short(0.5, 3), short(30000.0, 12), short(1.5e-9, 3)], ["0.5", "30000", "1.5e−9"]);
    assert_eq!([at_resolution(-0.004, 0.1), at_resolution(-2.345, 0.1)], ["0", "−2.3"]);
    assert_eq!([0.0, 0.42, 1.0].map(chance), ["<1%", "42%", ">99%"]);
    assert_eq!(count(1_002_030), "1,002,030");
    let rates = ["0%", "0.57%", "1.25%", "9.7%", "40.0%", "99.43%", "100%"];
    assert_eq!([0.0, 0.0057, 0.0125, 0.097, 0.4, 0.9943, 1.0].map(rate), rates);
}

#[test]
fn no_percentage_stands_for_two_verdicts() {
    let mut seen = std::collections::HashMap::new();
    for probability in (0..=20_000).map(|draws| f64::from(draws) / 20_000.0) {
        let verdict = (probability >= CERTAINTY, 1.0 - probability >= CERTAINTY);
        let number = trimmed(chance(probability).replace('%', ""));
        assert_eq!(*seen.entry(number).or_insert(verdict), verdict, "{probability}");
    }
}

#[test]
fn every_group_has_a_colour_of_its_own() {
    for theme in [Theme::Light, Theme::Dark] {
        let colours: Vec<_> =
            (0..MAX_ALL_PAIRS).map(|index| theme.rgb(Ink::Series(index))).collect();
        for (i, a) in colours.iter().enumerate() {
            for b in &colours[..i] {
                let steps = [a.0.abs_diff(b.0), a.1.abs_diff(b.1), a.2.abs_diff(b.2)];
                assert!(steps.into_iter().any(|step| step > 35), "{a:?} and {b:?}");
            }
        }
    }
}
