//! How measurements become the cells of a table. It needs nothing else, so that `xtask` can run its tests.

/// With fewer samples, a quartile would be one of the two most extreme.
pub const SAMPLES_FOR_QUARTILES: usize = 11;

/// Interpolated between the two nearest values.
pub fn quantile(values: &[f64], fraction: f64) -> f64 {
    let (mut sorted, place) = (values.to_vec(), fraction * (values.len() - 1) as f64);
    sorted.sort_by(f64::total_cmp);
    let (low, high) = (sorted[place.floor() as usize], sorted[place.ceil() as usize]);
    low + (high - low) * place.fract()
}

pub fn median(values: &[f64]) -> f64 {
    quantile(values, 0.5)
}

/// The median, with its quartiles if there are enough ratios, and otherwise with their number.
pub fn ratio_cell(ratios: &[f64]) -> String {
    let [low, middle, high] = [0.25, 0.5, 0.75].map(|fraction| figure(quantile(ratios, fraction)));
    match ratios.len() {
        rounds @ ..SAMPLES_FOR_QUARTILES => format!("{middle}× ({rounds} rounds)"),
        _ => format!("{middle}× ({low}–{high})"),
    }
}

/// A target of 0 is none.
pub fn target_cell(ratio: f64, target: f64) -> String {
    if target > 0.0 { format!("{target}×{}", mark(ratio >= target)) } else { String::new() }
}

/// The row of a figure that has no peer, beside the most that it should be.
pub fn limit_row(name: &str, value: f64, limit: f64, unit: &str) -> String {
    format!("| {name} | | {} {unit} | | | ≤ {limit} {unit}{} |", figure(value), mark(value <= limit))
}

/// Like [`limit_row`], for how far Igra's answers are from the truth or the peer's. Past the limit, it fails the run.
#[track_caller]
pub fn agreement_row(name: &str, value: f64, limit: f64, unit: &str) -> String {
    assert!(value <= limit, "{name}: {value} {unit}, but the answers agree only up to {limit} {unit}");
    limit_row(name, value, limit, unit)
}

fn mark(is_met: bool) -> &'static str {
    if is_met { "" } else { " **missed**" }
}

/// Three significant digits, or all the whole ones.
pub fn figure(value: f64) -> String {
    format!("{value:.*}", usize::from(value < 100.0) + usize::from(value < 10.0))
}

pub fn duration(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let (scale, unit) = units.into_iter().find(|(scale, _)| seconds >= *scale).unwrap_or((1e-9, "ns"));
    format!("{} {unit}", figure(seconds / scale))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quartiles_are_shown_only_for_enough_rounds() {
        let ratios = [11.0, 1.0, 10.0, 2.0, 9.0, 3.0, 8.0, 4.0, 7.0, 5.0, 6.0];
        assert_eq!(ratio_cell(&ratios), "6.00× (3.50–8.50)");
        assert_eq!(ratio_cell(&ratios[1..]), "5.50× (10 rounds)");
    }

    #[test]
    fn a_figure_that_is_not_a_number_misses_its_target() {
        assert_eq!([2.0, 1.9, f64::NAN].map(|ratio| target_cell(ratio, 2.0).contains("missed")), [false, true, true]);
        assert_eq!(
            [2.0, 2.1, f64::NAN].map(|size| limit_row("", size, 2.0, "").contains("missed")),
            [false, true, true]
        );
    }

    #[test]
    fn answers_that_differ_fail_the_run() {
        let fails = |difference| std::panic::catch_unwind(|| agreement_row("Paths", difference, 1.0, "%")).is_err();
        assert_eq!([1.0, 1.1, f64::NAN].map(fails), [false, true, true]);
    }
}
