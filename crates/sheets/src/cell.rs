//! A stored value as text.

use calamine::{Data, ExcelDateTime, ExcelDateTimeType};

const DAY: f64 = 86_400.0;

/// The reader knows a formula without a result by its first character.
pub const UNCALCULATED: &str = "=(formula)";

pub fn number(x: f64) -> String {
    if x != 0.0 && !(1e-9..1e21).contains(&x.abs()) { format!("{x:e}") } else { x.to_string() }
}

/// Days as `h:mm:ss`. A time that was typed with thousandths keeps them. Any other fraction is
/// an error of storing it in days, and is rounded off as a spreadsheet would.
pub fn duration(days: f64) -> String {
    let is_whole = |x: f64| (x - x.round()).abs() < 1e-4;
    let seconds = days.abs() * DAY;
    let is_typed = is_whole(1000.0 * seconds) && !is_whole(1e8 * days);
    let milliseconds =
        if is_typed { (1000.0 * seconds).round() } else { 1000.0 * seconds.round() } as u64;
    let (sign, seconds) = (if days < 0.0 { "-" } else { "" }, milliseconds / 1000);
    let fraction = format!(".{:03}", milliseconds % 1000);
    let fraction = fraction.trim_end_matches('0').trim_end_matches('.');
    format!("{sign}{}:{:02}:{:02}{fraction}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}

/// Days since the end of 1899, or of 1903, to the nearest second.
pub fn date(days: f64, is_1904: bool) -> String {
    // A quarter of a second more keeps the conversion from falling just short.
    let days = ((days * DAY).round() + 0.25) / DAY;
    let time = ExcelDateTime::new(days, ExcelDateTimeType::DateTime, is_1904);
    match time.to_ymd_hms_milli() {
        (year, month, day, 0, 0, 0, _) => format!("{year}-{month:02}-{day:02}"),
        (year, month, day, hour, minute, second, _) => {
            format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
        }
    }
}

fn may_be_thousands(text: &str) -> bool {
    let whole = |digits: &str| digits.parse::<u16>().ok();
    text.split_once('.').is_some_and(|(first, rest)| {
        matches!((whole(first), whole(rest), rest.len()), (Some(1..1000), Some(_), 3))
    })
}

pub fn of_excel(value: &Data, is_1904: bool) -> String {
    match value {
        Data::DateTime(time) if time.is_duration() || time.as_f64() < 1.0 => {
            duration(time.as_f64())
        }
        Data::DateTime(time) => date(time.as_f64(), is_1904),
        Data::Float(x) => number(*x),
        // Kept as text, `2.554` may be thousands. The apostrophe tells it from a stored number.
        Data::String(text) if may_be_thousands(text) => format!("'{text}"),
        other => other.to_string(),
    }
}
