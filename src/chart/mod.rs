//! Charts, generic over the plotters backend.
