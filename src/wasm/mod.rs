//! The edge to JavaScript: conversions only.

mod compare;
mod convert;
mod figure;
mod read;
