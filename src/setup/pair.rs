//! One pair, from the values of its two groups alone.

use super::dependence;
use super::group::GroupSetup;
use crate::data::{Group, Scale};
use crate::effects::{Design, Effects, Units};
use crate::estimator::planner::adapts;
use crate::estimator::series::sameness;
use crate::measure::Geometry;
use crate::pair::cells::{Cells, Placement};
use crate::pair::gaps::{self, SampleGaps};
use crate::pair::terms::{Member, Terms};
use crate::result::DistanceScale;
use crate::settings::Settings;

pub struct PairSetup {
    pub members: [usize; 2],
    pub effects: Effects,
    pub gaps: SampleGaps,
    /// The probability that the two are one population.
    pub sameness: f64,
    /// Missing if a group has too few values for a distribution.
    pub common: Option<Common>,
}

/// Where the pair's draws meet.
pub struct Common {
    pub scale: Scale,
    pub is_rounded: bool,
    pub cells: Cells,
    pub geometry: Geometry,
    pub placements: [Placement; 2],
    /// Turns M in working units into M on the result's scale.
    pub distance_unit: f64,
}

impl PairSetup {
    pub fn new(
        members: [usize; 2],
        groups: &[GroupSetup],
        effects: Effects,
        rows: Option<&(Vec<Group>, Units)>,
        settings: &Settings,
    ) -> Self {
        let [a, b] = members.map(|member| &groups[member]);
        let observed = [&a.observed, &b.observed];
        let found = [a, b].map(|it| Member {
            observed: &it.observed,
            recording: &it.recording,
            nominal: it.nominal,
        });
        let terms = Terms::new(found, settings.log);
        let cuts = gaps::cuts(&terms, observed);
        let counts = observed.map(|observed| gaps::counts(observed, &cuts));
        let sameness = match rows.filter(|_| effects.design != Design::Independent) {
            Some(rows) => {
                dependence::sameness(rows, members, &cuts, &counts, effects.direction.p_value)
            }
            None => sameness::probability(&counts[0], &counts[1]),
        };
        let gaps = SampleGaps::new(&terms, observed, [a.effects.sd, b.effects.sd]);
        let common = a.fitted().zip(b.fitted()).map(|(first, second)| {
            let fitted = [first, second];
            let terms = if adapts(settings) { terms } else { terms.unrounded() };
            let distance_unit = match (DistanceScale::of(settings), settings.bounds) {
                (DistanceScale::Unit, (Some(lower), Some(upper))) => {
                    terms.scale.to_working(upper) - terms.scale.to_working(lower)
                }
                _ => terms.scale.spread.recip(),
            };
            let cells = Cells::new(&terms, fitted);
            Common {
                scale: terms.scale,
                is_rounded: terms.is_rounded(),
                geometry: cells.geometry(
                    &terms,
                    fitted,
                    distance_unit,
                    !(a.labelled || b.labelled),
                ),
                placements: [
                    cells.placement(&terms, first, second),
                    cells.placement(&terms, second, first),
                ],
                cells,
                distance_unit,
            }
        });
        Self { members, effects, gaps, sameness, common }
    }
}
