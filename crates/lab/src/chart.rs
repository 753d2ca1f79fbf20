//! Line charts as SVG files.

use std::io::Write;

use crate::{Error, Result};

const COLOURS: [&str; 8] = ["#2f6fde", "#d9730d", "#1f9a68", "#dc4440", "#8e5bd6", "#12a3b4", "#b8960c", "#6b7486"];
const LEFT: f64 = 70.0;
const TOP: f64 = 44.0;
const WIDTH: f64 = 560.0;
const HEIGHT: f64 = 300.0;

pub(crate) struct Line {
    pub(crate) label: String,
    /// `x`, `y`, and half the height of a band around `y`.
    pub(crate) points: Vec<(f64, f64, f64)>,
}

/// Round numbers from at most the least value, or 0, to at least the greatest.
fn ticks(values: impl Iterator<Item = f64>) -> Vec<f64> {
    let (least, most) = values.fold((0.0f64, 0.0f64), |(least, most), value| (least.min(value), most.max(value)));
    let rough = if most > least { (most - least) / 6.0 } else { 0.2 };
    let mut steps =
        (-9..19).flat_map(|power| ["1", "2", "5"].map(|digit| format!("{digit}e{power}").parse().unwrap_or(1.0)));
    let step: f64 = steps.find(|step| *step >= rough).unwrap_or(rough);
    ((least / step).floor() as i64..=((most / step).ceil() as i64).max(1))
        .map(|count| (count as f64 * step * 1e9).round() / 1e9)
        .collect()
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}

pub(crate) fn write_svg(title: &str, x_label: &str, lines: &[Line], out: &mut dyn Write) -> Result<()> {
    let points = || lines.iter().flat_map(|line| &line.points);
    // A band around something that is never negative stops at 0.
    let floor = if points().all(|point| point.1 >= 0.0) { 0.0 } else { f64::NEG_INFINITY };
    let (across, up) = (
        ticks(points().map(|point| point.0)),
        ticks(points().flat_map(|(_, y, band)| [(y - band).max(floor), y + band])),
    );
    let share = |ticks: &[f64], value: f64| (value - ticks[0]) / (ticks[ticks.len() - 1] - ticks[0]);
    let (x, y) = (|value| LEFT + WIDTH * share(&across, value), |value| TOP + HEIGHT * (1.0 - share(&up, value)));
    let text = |x: f64, y: f64, style: &str, text: &str| {
        format!(r#"<text x="{x:.1}" y="{y:.1}" {style}>{}</text>"#, escape(text))
    };

    let mut parts = vec![text(LEFT, 24.0, r#"font-size="16" font-weight="600""#, title)];
    for &tick in &up {
        parts.push(format!(r##"<path d="M{LEFT} {:.1}h{WIDTH}" stroke="#dde1e9"/>"##, y(tick)));
        parts.push(text(LEFT - 8.0, y(tick) + 4.0, r#"text-anchor="end""#, &tick.to_string()));
    }
    parts.extend(
        across.iter().map(|&tick| text(x(tick), TOP + HEIGHT + 18.0, r#"text-anchor="middle""#, &tick.to_string())),
    );
    parts.push(text(LEFT + WIDTH / 2.0, TOP + HEIGHT + 40.0, r#"text-anchor="middle""#, x_label));
    for (index, (line, colour)) in lines.iter().zip(COLOURS.iter().cycle()).enumerate() {
        let edge = |side: f64| {
            line.points
                .iter()
                .map(move |point| format!("{:.1},{:.1} ", x(point.0), y((point.1 + side * point.2).max(floor))))
        };
        if line.points.iter().any(|point| point.2 > 0.0) {
            let band: String = edge(1.0).chain(edge(-1.0).rev()).collect();
            parts.push(format!(r#"<polygon points="{band}" fill="{colour}" opacity="0.15"/>"#));
        }
        let path: String = edge(0.0).collect();
        parts.push(format!(r#"<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="1.8"/>"#));
        let style = format!(r#"fill="{colour}" font-weight="600""#);
        parts.push(text(LEFT + WIDTH + 16.0, TOP + 10.0 + 18.0 * index as f64, &style, &line.label));
    }
    let width =
        LEFT + WIDTH + 40.0 + 7.5 * lines.iter().map(|line| line.label.chars().count()).max().unwrap_or(0) as f64;
    let height = TOP + (HEIGHT + 54.0).max(18.0 * lines.len() as f64);
    writeln!(
        out,
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" font-family="sans-serif" font-size="12" fill="#1a2030">
<rect width="100%" height="100%" fill="#fff"/>
{}
</svg>"##,
        parts.join("\n")
    )
    .map_err(Error::unwritten)
}
