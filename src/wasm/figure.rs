//! Charts and exports, for JavaScript.

pub mod chart;
