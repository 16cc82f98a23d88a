//! Results as text to take away.
