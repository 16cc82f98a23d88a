//! How alike are two populations? See `docs/architecture.md`.
//!
//! Data flow one way, and a module imports only those before it:
//! `data` → `read` → `estimator` → `sampling` → `compare` → `chart`, `export` → `wasm`.

pub mod floats;
pub mod normal;
pub mod note;
pub mod order;
pub mod rng;
pub mod settings;
pub mod simd;
pub mod text;

pub mod data;

pub mod read;

pub mod estimator;

pub mod sampling;

pub mod compare;

pub mod study;

pub mod chart;
pub mod export;

#[cfg(feature = "lab")]
pub mod lab;

#[cfg(target_arch = "wasm32")]
mod wasm;
