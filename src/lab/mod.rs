//! The classroom lab: experiments on known populations, and the studies of both papers.
//!
//! A [`state::State`] names an experiment. That splits into jobs, which are seeded by the state and their
//! own index and may run anywhere in any order. A `board` hands them out, and reports on the
//! outcomes that have come.

pub mod board;
pub mod experiment;
pub mod explore;
pub mod fit;
pub mod inference;
pub mod projection;
pub mod report;
pub mod state;
pub mod studies;
pub mod thesis;
pub mod truth;
