//! Charts and exports, for JavaScript.
