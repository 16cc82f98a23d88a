//! The chance of each ending against the size.

use super::{ChanceCurve, Goal};
use crate::chart::plot::{Axis, Curve, Ink, Key, Mark, Plot, Style, Ticks};
use crate::number::{count, percent};
use serde::Deserialize;

/// The part of a `SampleSize` that its chart shows.
#[derive(Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ChanceChart {
    #[cfg_attr(target_arch = "wasm32", tsify(type = "number | null"))]
    pub n: Option<usize>,
    pub chance: f64,
    pub goal: Goal,
    pub power: f64,
    pub curve: ChanceCurve,
    pub studies: usize,
}

const SIMILAR: Ink = Ink::Series(2);
const DIFFERENT: Ink = Ink::Series(3);

impl ChanceChart {
    pub fn plot(&self) -> Option<Plot> {
        let ChanceCurve { n: x, similar, different, higher, lower, upper, label } = &self.curve;
        let (least, most) = (*x.first()?, *x.last()?);
        // Few studies lie far from the advice.
        let range = self
            .n
            .map_or((least, most), |n| (least.max(n as f64 / 16.0), most.min(n as f64 * 4.0)));
        let either: Vec<f64> = similar.iter().zip(different.iter()).map(|(a, b)| a + b).collect();
        let undecided: Vec<f64> = either.iter().map(|it| 1.0 - it).collect();
        let mut curves = Vec::from_iter((!undecided.is_empty()).then(|| Curve {
            style: Style::Dashed,
            width: 1.5,
            ..Curve::new(x, &undecided, Ink::Muted).named("Undecided")
        }));
        let verdicts = [
            (Goal::Similar, "Similar", &similar[..], SIMILAR),
            (Goal::Different, "Different", different, DIFFERENT),
            (Goal::Either, "Either", &either, Ink::Accent),
            (Goal::Higher, "The higher group is found", higher, Ink::Accent),
        ];
        let mut marks = vec![Mark::Level { y: self.power, label: String::new() }];
        for (goal, name, y, ink) in verdicts.into_iter().filter(|it| !it.2.is_empty()) {
            let curve = Curve::new(x, y, ink).named(name);
            if goal == self.goal {
                curves.push(Curve { width: 2.75, ..curve.with_band(lower, upper) });
                marks.extend(self.n.iter().flat_map(|&n| {
                    let (x, label) = (n as f64, count(n));
                    [
                        Mark::Upright { x, label },
                        Mark::Dot { at: (x, self.chance), radius: 5.0, ink },
                    ]
                }));
            } else if goal != Goal::Either {
                curves.push(Curve { width: 1.75, ..curve });
            }
        }
        let key = |curve: &Curve| Key {
            dashed: curve.style == Style::Dashed,
            ..Key::new(&curve.name, curve.ink)
        };
        let reached =
            self.n.map_or("at no size that was tried".into(), |n| format!("at {}", count(n)));
        Some(Plot {
            title: "The chance at each size".into(),
            description: format!("The goal’s chance reaches {} {reached}.", percent(self.power)),
            caption: format!(
                "From {} simulated studies. Shading: their 90% error.",
                count(self.studies)
            ),
            x: Axis {
                log: true,
                ..Axis::new(format!("{label} (log scale)"), range).with_ticks(Ticks::Whole)
            },
            y: Axis::new("Chance", (0.0, 1.0)).with_ticks(Ticks::Percent),
            legend: curves.iter().rev().map(key).collect(),
            curves,
            marks,
            ..Plot::default()
        })
    }
}
