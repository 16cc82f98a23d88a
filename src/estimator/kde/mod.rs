//! The Gaussian kernel density estimate.
