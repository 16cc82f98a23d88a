//! The edge to JavaScript: conversions only.

mod convert;
mod figure;
mod read;
