//! Charts. Each is a function from a result to a [`plot::Plot`], and computes no statistics.

pub mod number;
pub mod plot;
