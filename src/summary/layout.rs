//! How the grid is shown: its points in data units, and the range that holds the bulk.

use crate::data::frame::Frame;
use crate::data::scale::FARTHEST;
use crate::data::{Grid, Sample, Support};
use crate::floats::Floats;

/// Rounded data with no more levels than this in view are shown as steps.
const MOST_STEPS: f64 = 26.0;
/// A value more than this many spreads beyond a quartile may be left out of view.
const FENCE: f64 = 5.0;
/// But on each side no more than about this share of a group.
const MOST_BEYOND: f64 = 0.08;

pub struct Layout {
    pub x: Floats,
    /// For each of `x`: its node, and the factor from a working density to one in data units.
    sources: Vec<(usize, f64)>,
    pub view: (f64, f64),
}

impl Layout {
    pub fn new(frame: &Frame, grid: &Grid) -> Self {
        let (from, to) = bulk(frame, grid);
        let (edges, last) = (grid.edges(), grid.size() - 1);
        let mut points: Vec<(f64, usize)> = grid.nodes().iter().copied().zip(0..).collect();
        if grid.is_rounded() && to - from <= MOST_STEPS * frame.step_at(0.0) {
            let ends = |(ends, node): (&[f64], usize)| {
                [1e-4, 1.0 - 1e-4].map(|share| (ends[0] + share * (ends[1] - ends[0]), node))
            };
            points = edges.windows(2).zip(0..).flat_map(ends).collect();
        } else if grid.is_rounded() {
            points.insert(0, (edges[0], 0));
            points.push((edges[last + 1], last));
        }
        let scale = &frame.scale;
        // Data with few digits to spare cannot tell all nodes apart.
        points.dedup_by(|next, kept| scale.to_data(next.0) <= scale.to_data(kept.0));
        // An end at a bound is that bound exactly, without the rounding error of the scale.
        let inside = |t: f64| match (frame.support, frame.recording.limits) {
            (Support { lower: Some(bound), .. }, (lower, _)) if t <= bound && t > -FARTHEST => {
                lower
            }
            (Support { upper: Some(bound), .. }, (_, upper)) if t >= bound && t < FARTHEST => upper,
            (_, (lower, upper)) => scale.to_data(t).max(lower).min(upper),
        };
        Self {
            x: points.iter().map(|point| inside(point.0)).collect(),
            sources: points.iter().map(|&(t, node)| (node, scale.jacobian(t))).collect(),
            view: frame.recording.atoms.iter().fold((inside(from), inside(to)), |view, atom| {
                union(view, (atom.value, atom.value))
            }),
        }
    }

    /// A working density, given by node, on `x` in data units.
    pub fn show(&self, density: impl Fn(usize) -> f64) -> Floats {
        self.sources.iter().map(|&(node, jacobian)| density(node) * jacobian).collect()
    }
}

/// All groups but for their far outliers, with room for the curves to fall.
fn bulk(frame: &Frame, grid: &Grid) -> (f64, f64) {
    let range = |sample: &Sample| {
        let (values, spread) = (sample.values(), sample.spread());
        let outer = (MOST_BEYOND * (values.len() - 1) as f64).ceil() as usize;
        let least =
            values[sample.count_below(sample.quantile(0.25) - FENCE * spread)].min(values[outer]);
        let most = values
            [sample.count_below((sample.quantile(0.75) + FENCE * spread).next_up()) - 1]
            .max(values[values.len() - 1 - outer]);
        let room = (2.0 * spread / (sample.len() as f64).powf(0.3)).max(frame.step_at(0.0));
        (least - room, most + room)
    };
    let (first, last) = (grid.edges()[0], grid.edges()[grid.size()]);
    let (from, to) = frame.fitted().map(range).fold((f64::MAX, f64::MIN), union);
    // A bound that is not far off is shown.
    let near = 0.35 * (to.min(last) - from.max(first));
    let from =
        if from - first < near && frame.support.lower.is_some() { first } else { from.max(first) };
    let to = if last - to < near && frame.support.upper.is_some() { last } else { to.min(last) };
    (from, to)
}

fn union(a: (f64, f64), b: (f64, f64)) -> (f64, f64) {
    (a.0.min(b.0), a.1.max(b.1))
}
