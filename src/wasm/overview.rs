//! The overview, for JavaScript.
