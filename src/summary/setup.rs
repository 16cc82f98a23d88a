//! All that is known of a comparison before any draw.

use super::layout::Layout;
use crate::data::Sample;
use crate::data::frame::Frame;
use crate::data::groups::Groups;
use crate::estimator::planner::{self, Planner};
use crate::estimator::series::sameness;
use crate::measure::cells::Cells;
use crate::result::Statistics;
use crate::sampling::plan::pairs;
use crate::settings::Settings;

pub struct Setup {
    pub settings: Settings,
    pub groups: Groups,
    pub frame: Frame,
    pub statistics: Vec<Statistics>,
    pub cells: Cells,
    pub layout: Layout,
    /// For each pair, the probability that it is one population.
    pub sameness: Vec<f64>,
    /// Each group's bandwidth in data units and its kernel estimate on the grid, where wanted.
    kernels: Vec<(f64, Vec<f64>)>,
    pub planner: Planner,
}

impl Setup {
    pub fn new(groups: Groups, settings: Settings) -> Self {
        let count = groups.names.len();
        let frame = Frame::new(&groups, &settings, planner::adapts(&settings));
        let mut planner = Planner::new(&frame, &settings);
        let kernels = planner
            .kernels
            .take()
            .or_else(|| settings.overlay.then(|| planner::kernels(&frame, &settings)));
        let kernels = kernels.iter().flatten().enumerate().map(|(group, (bandwidth, model))| {
            let share = frame.samples[group].len() as f64 / groups.samples[group].len() as f64;
            (
                bandwidth * frame.scale.spread,
                model.estimate(&planner.grid).iter().map(|value| value * share).collect(),
            )
        });
        let cells = Cells::new(&frame, &planner.grid);
        let counts: Vec<Vec<f64>> =
            (0..count).map(|group| cells.counts(&frame, &planner.grid, group)).collect();
        let same = |(a, b): (usize, usize)| sameness::probability(&counts[a], &counts[b]);
        Self {
            kernels: kernels.collect(),
            sameness: pairs(count).into_iter().map(same).collect(),
            layout: Layout::new(&frame, &planner.grid),
            cells,
            statistics: groups.samples.iter().map(Statistics::of).collect(),
            settings,
            groups,
            frame,
            planner,
        }
    }

    pub fn kernel(&self, group: usize) -> Option<(f64, &[f64])> {
        self.kernels.get(group).map(|(bandwidth, estimate)| (*bandwidth, estimate.as_slice()))
    }
}

impl Statistics {
    fn of(sample: &Sample) -> Self {
        let [q1, median, q3] = [0.25, 0.5, 0.75].map(|level| sample.quantile(level));
        Self {
            mean: sample.mean(),
            sd: sample.sd(),
            min: sample.min(),
            q1,
            median,
            q3,
            max: sample.max(),
        }
    }
}
