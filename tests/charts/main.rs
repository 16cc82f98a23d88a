//! The plotting layer, the charts and the exports.

mod plot;
mod results;
