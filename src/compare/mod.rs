//! From draws of densities to distances, summaries and verdicts.

pub mod bands;
mod cells;
pub mod distance;
mod layout;
mod measures;
mod record;
pub mod result;
pub mod run;
mod summary;
mod traces;
mod verdict;

use crate::data::Group;
use crate::estimator::job::Job;
use crate::sampling::chain::Chain;
use crate::settings::Settings;
pub use record::Record;
use result::Comparison;
pub use run::CompareError;
use run::Run;

/// A whole comparison on this thread. `www/engine/compare.ts` takes the same steps across workers.
pub fn compare(groups: Vec<Group>, settings: &Settings) -> Result<Comparison, CompareError> {
    let mut run = Run::new(groups, settings.clone())?;
    while let jobs @ [_, ..] = run.jobs().as_mut_slice() {
        run.accept_fits(jobs.iter().map(Job::run).collect());
    }
    let mut sampling = run.start()?;
    let mut chains: Vec<Chain> =
        (0..settings.chains).map(|index| Chain::new(sampling.plan().clone(), index)).collect();
    loop {
        for (index, chain) in chains.iter_mut().enumerate() {
            sampling.exhaust(index, chain);
        }
        match sampling.conclude() {
            Some(thinning) => chains.iter_mut().for_each(|chain| chain.extend(thinning)),
            None => return Ok(run.summary(&sampling)),
        }
    }
}
