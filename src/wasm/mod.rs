//! The edge to JavaScript: conversions only.

mod compare;
mod convert;
mod figure;
#[cfg(feature = "lab")]
mod lab;
mod overview;
mod panic;
mod planner;
mod read;
mod schedule;
