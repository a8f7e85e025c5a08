//! Game search.
