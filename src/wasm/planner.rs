//! The planner, for JavaScript.
