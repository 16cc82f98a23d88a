//! The edge to JavaScript: conversions only.

mod compare;
mod convert;
mod figure;
#[cfg(feature = "lab")]
mod lab;
mod panic;
mod read;
mod schedule;
