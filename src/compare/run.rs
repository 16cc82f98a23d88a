//! A comparison in stages: check the input, hand out the planner's jobs, record the chains' draws.

use super::cells::Cells;
use super::feed::Feed;
use super::layout::Layout;
use super::record::Record;
use super::result::{Comparison, Statistics};
use super::summary::summarise;
use crate::data::frame::Frame;
use crate::data::groups::{DataError, Groups};
use crate::data::{Group, Sample};
use crate::estimator::job::{Fit, Job};
use crate::estimator::planner::{self, Planner};
use crate::estimator::series::sameness;
use crate::sampling::plan::{Plan, pairs};
use crate::settings::{MAX_DISTANCES, MAX_KEPT_VALUES, Method, Settings, SettingsError};
use thiserror::Error;

const SKETCH_DRAWS: usize = 200;

#[derive(Clone, Debug, Error, PartialEq)]
pub enum CompareError {
    #[error(transparent)]
    Settings(#[from] SettingsError),
    #[error(transparent)]
    Data(#[from] DataError),
    #[error("{0} groups allow at most {1} draws.")]
    TooManyDraws(usize, usize),
    #[error("With keepDraws, these groups allow at most {0} draws.")]
    TooManyKept(usize),
}

/// All that is known of a comparison before any draw.
pub struct Run {
    pub(super) settings: Settings,
    pub(super) groups: Groups,
    pub(super) frame: Frame,
    pub(super) statistics: Vec<Statistics>,
    pub(super) cells: Cells,
    pub(super) layout: Layout,
    /// For each pair, the probability that it is one population.
    pub(super) sameness: Vec<f64>,
    /// Each group's bandwidth in data units and its kernel estimate on the grid, where wanted.
    kernels: Vec<(f64, Vec<f64>)>,
    planner: Planner,
}

impl Run {
    pub fn new(groups: Vec<Group>, settings: Settings) -> Result<Self, CompareError> {
        settings.validate()?;
        let groups = Groups::new(groups, &settings)?;
        let count = groups.names.len();
        let most_draws = MAX_DISTANCES / pairs(count).len().max(1);
        if settings.draws > most_draws {
            return Err(CompareError::TooManyDraws(count, most_draws));
        }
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
        Ok(Self {
            kernels: kernels.collect(),
            sameness: pairs(count).into_iter().map(same).collect(),
            layout: Layout::new(&frame, &planner.grid),
            cells,
            statistics: groups.samples.iter().map(Statistics::of).collect(),
            settings,
            groups,
            frame,
            planner,
        })
    }

    pub(super) fn kernel(&self, group: usize) -> Option<(f64, &[f64])> {
        self.kernels.get(group).map(|(bandwidth, estimate)| (*bandwidth, estimate.as_slice()))
    }

    /// A rough first estimate, for the methods whose own first draws take a while.
    pub fn sketch(&self) -> Option<Comparison> {
        if matches!(self.settings.method, Method::Fourier | Method::Kde) {
            return None;
        }
        let settings = Settings { draws: SKETCH_DRAWS, chains: 1, ..self.settings.clone() };
        let part = planner::sketch(&self.frame, &self.planner.grid);
        let plan = Plan::new(&self.frame, &self.planner.grid, vec![part], &settings);
        let mut record = Record::new(plan.clone());
        record.exhaust(0, &mut Feed::new(plan, 0));
        Some(Comparison { progress: 0.0, ..self.summary(&record) })
    }

    /// The jobs to do next. When there are none, sampling can start.
    pub fn jobs(&self) -> Vec<Job> {
        self.planner.jobs(&self.frame, &self.settings)
    }

    /// Takes the fits of the last jobs, in their order.
    pub fn accept_fits(&mut self, fits: Vec<Fit>) {
        self.planner.accept(&self.frame, fits);
    }

    /// The plan for the chains and their record. A run starts once.
    pub fn start(&mut self) -> Result<Plan, CompareError> {
        let parts = self.planner.take_parts();
        let plan = Plan::new(&self.frame, &self.planner.grid, parts, &self.settings);
        let most_kept = MAX_KEPT_VALUES / plan.row();
        if self.settings.keep_draws && plan.draws > most_kept {
            return Err(CompareError::TooManyKept(most_kept));
        }
        Ok(plan)
    }

    /// The result so far. Every chain must have given some draws.
    pub fn summary(&self, record: &Record) -> Comparison {
        summarise(self, record)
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
