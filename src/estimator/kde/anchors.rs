//! Where a kernel estimate needs grid points.

use super::{Kernel, kernels};
use crate::data::{Anchor, Grid, Sample, Support};
use crate::estimator::raster::REACH;

/// The error of a straight line between nodes, as a share of the peak. It is under the 0.1% that
/// is promised because cells widen between anchors.
const LINE_ERROR: f64 = 0.000_4;
/// Cells this many bandwidths wide integrate the square of a lone kernel.
const WIDEST_CELL: f64 = 0.95;
/// Past this many nodes for one sample, its outermost values are left to wide cells.
const MOST_NODES: usize = 1300;

pub fn anchors(sample: &Sample, bandwidth: f64) -> Vec<Anchor> {
    // The middle of each run is near enough, and takes no pass over the values.
    let kernels = kernels(sample, bandwidth, |run| (run[run.len() / 2], 0.0));
    let mut anchors: Vec<Anchor> = Vec::new();
    for tail in [0.0, 0.001, 0.002, 0.004, 0.007, 0.011, 0.016, 0.025, 0.05, 0.1] {
        let (from, to) = (sample.quantile(tail), sample.quantile(1.0 - tail));
        if anchors.is_empty() {
            let Some(places) = places(&kernels, from - bandwidth, to + bandwidth) else { continue };
            anchors = by_curvature(&kernels, &places);
        }
        let range = (from - REACH * bandwidth, to + REACH * bandwidth);
        anchors.retain(|anchor| (range.0..=range.1).contains(&anchor.at));
        if Grid::graded(&anchors, range, Support::default(), usize::MAX, 1.0).size() <= MOST_NODES {
            break;
        }
    }
    if anchors.is_empty() { Anchor::along(sample) } else { anchors }
}

/// Points half a bandwidth apart around the kernels in a range, unless they are too many.
fn places(kernels: &[Kernel], from: f64, to: f64) -> Option<Vec<f64>> {
    let mut places: Vec<f64> = Vec::new();
    for kernel in kernels.iter().filter(|kernel| (from..=to).contains(&kernel.mean)) {
        for at in (-6..=6).map(|halves| kernel.mean + f64::from(halves) * kernel.sd / 2.0) {
            if places.last().is_none_or(|last| at - last > 0.4 * kernel.sd) {
                places.push(at);
            }
        }
        if places.len() > 3 * MOST_NODES {
            return None;
        }
    }
    Some(places)
}

/// A straight line over a cell of width w errs by w² |f″| / 8.
fn by_curvature(kernels: &[Kernel], places: &[f64]) -> Vec<Anchor> {
    let sd = kernels.iter().map(|kernel| kernel.sd).fold(f64::INFINITY, f64::min);
    let shape_at = |&at: &f64| {
        let first = kernels.partition_point(|kernel| kernel.mean < at - REACH * sd);
        let near = kernels[first..].iter().take_while(|kernel| kernel.mean <= at + REACH * sd);
        near.fold((0.0, 0.0), |(height, bend), kernel| {
            let square = ((at - kernel.mean) / kernel.sd).powi(2);
            let term = f64::from(kernel.count) * (-square / 2.0).exp();
            (height + term, bend + term * (square - 1.0))
        })
    };
    let shapes: Vec<(f64, f64)> = places.iter().map(shape_at).collect();
    let peak = shapes.iter().map(|shape| shape.0).fold(0.0, f64::max);
    let anchor = |(&at, &(_, bend)): (&f64, &(f64, f64))| Anchor {
        at,
        spacing: sd * (8.0 * LINE_ERROR * peak / bend.abs()).sqrt().min(WIDEST_CELL),
    };
    places.iter().zip(&shapes).map(anchor).collect()
}
