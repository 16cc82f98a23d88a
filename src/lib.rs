//! How alike are two populations? See `docs/architecture.md`.
//!
//! The modules stand in the order in which data flow, and each imports only those above it.

pub mod floats;
pub mod normal;
pub mod note;
pub mod number;
pub mod order;
pub mod rng;
pub mod rows;
pub mod schedule;
pub mod settings;
pub mod simd;

pub mod interval;

pub mod bands;
pub mod data;

pub mod read;

pub mod effects;

pub mod estimator;

pub mod measure;

pub mod pair;

pub mod sampling;

pub mod result;

pub mod decision;

pub mod setup;

pub mod words;

pub mod summary;

pub mod compare;

pub mod study;

pub mod chart;
pub mod export;

pub mod overview;
pub mod planner;

#[cfg(feature = "lab")]
pub mod lab;

#[cfg(target_arch = "wasm32")]
mod wasm;
