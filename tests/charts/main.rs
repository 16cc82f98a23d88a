//! The plotting layer, the charts and the exports.

#[path = "../fixtures/inputs.rs"]
mod inputs;
mod plot;
mod results;
