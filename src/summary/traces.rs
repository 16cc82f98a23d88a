//! What the samplers reported beside the densities.

use crate::floats::Floats;
use crate::result::Trace;
use crate::sampling::record::Record;
use crate::sampling::span;

/// Traces that count something, and so have a distribution to list.
const COUNTS: [&str; 2] = ["terms", "clusters"];

/// The traces of the estimators that fit the group alone.
pub(super) fn traces(record: &Record, group: usize) -> Vec<Trace> {
    let plan = record.plan();
    let its = &plan.groups[group];
    let part_of = |selector| (!plan.shows_pooled(selector)).then(|| its.part(selector));
    let parts: Vec<Option<usize>> = plan.selectors().into_iter().map(part_of).collect();
    let named = its.parts.iter().enumerate().flat_map(|(part, its)| {
        its.model
            .trace_names()
            .iter()
            .zip(0..)
            .map(move |(name, column)| (Some(part), *name, column))
    });
    let trace = |(part, name, column): (Option<usize>, &str, usize)| {
        let of_chain = |chain: usize| {
            record
                .stored_in(chain, group, |it| &it.traces)
                .filter(|(draw, _)| parts[*draw] == part)
                .map(|(_, row)| f64::from(row[column]))
                .collect()
        };
        let chains: Vec<Floats> = (0..plan.chains).map(of_chain).collect();
        // Only some rows are stored, but the first trace is known in every draw.
        let values: Vec<f64> = if column == 0 {
            let (all, mut own) = (record.draws_of(|it| &it.groups[group].first_trace), Vec::new());
            for chain in 0..plan.chains {
                let draws = all[span(all.len(), plan.chains, chain)].iter().zip(&parts);
                own.extend(draws.filter(|it| *it.1 == part).map(|it| f64::from(*it.0)));
            }
            own
        } else {
            chains.iter().flat_map(|chain| chain.iter().copied()).collect()
        };
        let count = values.len() as f64;
        let mut tally = Vec::new();
        for &value in values.iter().take_while(|_| COUNTS.contains(&name)) {
            tally.resize(tally.len().max(value as usize + 1), 0.0);
            tally[value as usize] += 1.0;
        }
        let distribution = (0..)
            .zip(tally)
            .filter(|entry| entry.1 > 0.0)
            .map(|(value, times)| (f64::from(value), times / count))
            .collect();
        chains.iter().any(|chain| !chain.is_empty()).then_some(Trace {
            name: name.to_owned(),
            mean: values.iter().sum::<f64>() / count,
            distribution,
            chains,
        })
    };
    named.filter_map(trace).collect()
}
