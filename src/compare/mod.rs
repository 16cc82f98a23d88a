//! From draws of densities to distances, summaries and verdicts.

pub mod bands;
mod cells;
mod convergence;
pub mod distance;
mod feed;
mod layout;
pub mod mean;
mod measures;
mod record;
pub mod result;
pub mod run;
mod summary;
mod verdict;

use crate::data::Group;
use crate::estimator::job::Job;
use crate::settings::Settings;
pub use feed::Feed;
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
    let plan = run.start()?;
    let mut record = Record::new(plan.clone());
    let mut feeds: Vec<Feed> =
        (0..settings.chains).map(|chain| Feed::new(plan.clone(), chain)).collect();
    loop {
        for (chain, feed) in feeds.iter_mut().enumerate() {
            record.exhaust(chain, feed);
        }
        match record.conclude() {
            Some(thinning) => feeds.iter_mut().for_each(|feed| feed.extend(thinning.clone())),
            None => return Ok(run.summary(&record)),
        }
    }
}
