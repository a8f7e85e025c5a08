//! An SVG with a bar for each row that has a target, on a logarithmic scale that starts at level with the peer.

use super::row::Row;

const ROW_HEIGHT: usize = 16;
const LEVEL_X: f64 = 620.0;
const PIXELS_PER_DOUBLING: f64 = 26.0;

fn x_of(ratio: f64) -> f64 {
    LEVEL_X + libm::log2(ratio) * PIXELS_PER_DOUBLING
}

pub fn draw(rows: &[Row]) -> String {
    let escaped = |label: &str| label.replace('&', "&amp;").replace('<', "&lt;");
    let rows = Vec::from_iter(rows.iter().filter_map(|row| Some((escaped(&row.label), row.ratio, row.target?))));
    let height = (rows.len() + 2) * ROW_HEIGHT;
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"960\" height=\"{height}\" font-family=\"sans-serif\" font-size=\"11\">\n\
         <rect width=\"960\" height=\"{height}\" fill=\"white\"/>\n\
         <text x=\"{LEVEL_X}\" y=\"12\">The peer's time over Igra's. A tick marks the target.</text>\n"
    );
    for (index, (label, ratio, target)) in rows.into_iter().enumerate() {
        let (top, end, tick) = ((index + 1) * ROW_HEIGHT + 4, x_of(ratio), x_of(target));
        let (left, width, baseline) = (end.min(LEVEL_X), (end - LEVEL_X).abs(), top + 10);
        let (color, figure_x) = (if ratio < target { "#d9534f" } else { "#2e9e6b" }, end.max(tick).max(LEVEL_X) + 5.0);
        svg += &format!(
            "<text x=\"540\" y=\"{baseline}\" text-anchor=\"end\">{label}</text>\
             <rect x=\"{left:.0}\" y=\"{top}\" width=\"{width:.0}\" height=\"12\" fill=\"{color}\"/>\
             <rect x=\"{tick:.0}\" y=\"{top}\" width=\"1.5\" height=\"12\"/>\
             <text x=\"{figure_x:.0}\" y=\"{baseline}\">{ratio}×</text>\n"
        );
    }
    svg + "</svg>\n"
}
