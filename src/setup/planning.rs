//! From the set-up to the chains' plan, through the pilot fits that the method needs: each group
//! alone, and then, under `auto`, each pair's groups around their pooled density.

use super::Setup;
use super::dependence::dependence;
use super::group::GroupSetup;
use super::pair::PairSetup;
use crate::estimator::auto::{self, Blend};
use crate::estimator::pilot::{Pilot, Recipe};
use crate::estimator::planner::Candidates;
use crate::estimator::{Model, Part};
use crate::pair::projection::Projection;
use crate::sampling::plan::{Detail, GroupPlan, PairPlan, Plan};
use crate::settings::Method;

const SKETCH_DRAWS: usize = 200;

type Pooled = Option<(f64, [Model; 2])>;

#[derive(Default)]
pub struct Planning {
    /// By group, once they are fitted alone; empty where there is no density.
    blends: Vec<Blend>,
    /// By pair: the most that its pooled fits can get, and then what they do get.
    most_pooled: Vec<f64>,
    pooled: Vec<Pooled>,
}

fn pilot(candidates: &Candidates, recipe: Recipe) -> Pilot {
    Pilot { recipe, grid: candidates.grid.clone(), counts: candidates.counts.clone() }
}

impl Planning {
    /// With the first pilot fits. When there are none, the plan is ready.
    pub fn new(setup: &Setup) -> (Self, Vec<Pilot>) {
        let all = setup.groups.iter().map(|group| group.candidates.as_ref());
        // A model that is given needs no score, and its mean only for a tilt.
        let at_once = |candidates: Option<&Candidates>| match candidates.map(|it| &it.recipe) {
            None => Some(Blend::default()),
            Some(&Recipe::Given(method, ref model)) if setup.rows.is_none() => Some(Blend {
                parts: vec![Part { method, weight: 1.0, model: model.clone() }],
                ..Blend::default()
            }),
            Some(_) => None,
        };
        match all.clone().map(at_once).collect() {
            Some(blends) => (Self { blends, ..Self::default() }, Vec::new()),
            None => {
                (Self::default(), all.flatten().map(|it| pilot(it, it.recipe.clone())).collect())
            }
        }
    }

    /// Takes what the last pilots gave, in their order, and gives the next pilots.
    pub fn accept(&mut self, setup: &Setup, fits: Vec<Blend>) -> Vec<Pilot> {
        let mut fits = fits.into_iter();
        if !self.blends.is_empty() {
            let pooled = |(pair, &most): (&PairSetup, &f64)| {
                let (mut a, mut b) = (most > 0.0).then(|| fits.next().zip(fits.next()))??;
                let alone: f64 = pair.members.iter().map(|&member| self.blends[member].score).sum();
                let share = auto::pooled_share(most, a.score + b.score - alone);
                (share > 0.0).then_some((share, [a.parts.pop()?.model, b.parts.pop()?.model]))
            };
            self.pooled = setup.pairs.iter().zip(&self.most_pooled).map(pooled).collect();
            return Vec::new();
        }
        let blend = |group: &GroupSetup| {
            group.candidates.as_ref().and_then(|_| fits.next()).unwrap_or_default()
        };
        self.blends = setup.groups.iter().map(blend).collect();
        if setup.settings.method != Method::Auto {
            return Vec::new();
        }
        let size = |member: usize| setup.groups[member].observed.size;
        let most = |pair: &PairSetup| auto::most_pooled(self.overlap(pair), pair.members.map(size));
        self.most_pooled = setup.pairs.iter().map(most).collect();
        let pooling = setup.pairs.iter().zip(&self.most_pooled).filter(|(_, most)| **most > 0.0);
        let sides = pooling.flat_map(|(PairSetup { members: [a, b], .. }, _)| [(*a, *b), (*b, *a)]);
        sides.filter_map(|(own, other)| self.around(setup, own, other)).collect()
    }

    /// Of the two groups' mean densities; zero if one has none.
    fn overlap(&self, pair: &PairSetup) -> f64 {
        let Some(common) = &pair.common else { return 0.0 };
        let [a, b] = [0, 1].map(|side| {
            let mean = &self.blends[pair.members[side]].mean;
            common.placements[side].projection().map(|it| it.masses(mean)).unwrap_or_default()
        });
        a.iter().zip(b).map(|(a, b)| f64::from(a.min(b))).sum()
    }

    /// The fit of one group around the average of its mean density and another's, by their sizes.
    fn around(&self, setup: &Setup, own: usize, other: usize) -> Option<Pilot> {
        let ((values, grid), (its_values, its_grid)) =
            (setup.groups[own].density()?, setup.groups[other].density()?);
        let edges: Vec<f64> =
            grid.edges().iter().map(|&t| its_values.scale.converted(&values.scale, t)).collect();
        let masses = Projection::new(its_grid, &edges, true).masses(&self.blends[other].mean);
        let share =
            values.sample.len() as f64 / (values.sample.len() + its_values.sample.len()) as f64;
        let cells = self.blends[own].mean.iter().zip(masses).zip(grid.weights());
        let pooled =
            cells.map(|((own, mass), width)| share * own + (1.0 - share) * f64::from(mass) / width);
        Some(pilot(setup.groups[own].candidates.as_ref()?, Recipe::Around(pooled.collect())))
    }

    pub fn into_plan(self, setup: &Setup, detail: Detail) -> Plan {
        let means: Vec<&[f64]> = self.blends.iter().map(|blend| &blend.mean[..]).collect();
        let dependence = setup.rows.as_ref().map(|rows| dependence(rows, &setup.groups, &means));
        let parts = self.blends.into_iter().map(|blend| blend.parts);
        Plan { dependence, ..plan(setup, parts, self.pooled, detail) }
    }
}

/// The plan of a rough first estimate.
pub fn sketch(setup: &Setup) -> Plan {
    let parts =
        setup.groups.iter().map(|group| group.candidates.iter().map(Candidates::sketch).collect());
    Plan { draws: SKETCH_DRAWS, chains: 1, ..plan(setup, parts, Vec::new(), Detail::Summary) }
}

fn plan(
    setup: &Setup,
    parts: impl Iterator<Item = Vec<Part>>,
    mut pooled: Vec<Pooled>,
    detail: Detail,
) -> Plan {
    let of_group = |(group, parts): (&GroupSetup, _)| GroupPlan {
        grid: group.density().map(|(_, grid)| grid.clone()),
        parts,
        tallies: group.frame.as_ref().map(|frame| frame.tallies.clone()).unwrap_or_default(),
        median: group.density().map_or(0, |(_, grid)| grid.cell(0.0)),
    };
    let of_pair = |(pair, pooled): (&PairSetup, _)| {
        let common = pair.common.as_ref()?;
        let (geometry, placements) = (common.geometry.clone(), common.placements.clone());
        Some(PairPlan { members: pair.members, geometry, placements, pooled })
    };
    pooled.resize(setup.pairs.len(), None);
    Plan {
        groups: setup.groups.iter().zip(parts).map(of_group).collect(),
        pairs: setup.pairs.iter().zip(pooled).map(of_pair).collect(),
        dependence: None,
        detail,
        seed: setup.settings.seed,
        draws: setup.settings.draws,
        chains: setup.settings.chains,
    }
}
