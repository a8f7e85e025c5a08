//! Match-3 rules.
