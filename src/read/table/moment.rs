//! Dates and times of day, as far as is needed to put them in order.

const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

fn parts(text: &str) -> impl Iterator<Item = &str> {
    text.split(['-', '/', '.', ':', ' ', ',', 'T', 'Z', '+']).filter(|part| !part.is_empty())
}

fn month(part: &str) -> Option<u32> {
    let start = part.get(..3).filter(|_| part.bytes().all(|byte| byte.is_ascii_alphabetic()))?;
    MONTHS.iter().zip(1..).find(|(name, _)| name.eq_ignore_ascii_case(start)).map(|it| it.1)
}

/// Such as 2024-05-03, 2024-05, 3/5/24 or 3 May 2024.
pub fn is_date(text: &str) -> bool {
    let digits = parts(text).filter(|part| part.bytes().all(|byte| byte.is_ascii_digit())).count();
    let is_month =
        matches!(text.as_bytes(), [b'1' | b'2', b'9' | b'0', _, _, b'-', b'0' | b'1', _]);
    digits >= 3 || digits == 2 && (is_month || parts(text).any(|part| month(part).is_some()))
}

/// A number that grows with time. `day_first` decides how 3/5/24 is read.
pub fn moment(text: &str, day_first: bool) -> Option<f64> {
    let mut numbers: Vec<u32> = parts(text).filter_map(|part| part.parse().ok()).collect();
    let is_year_first = *numbers.first()? > 31;
    let mut day_first = day_first;
    if let Some(month) = parts(text).find_map(month) {
        numbers.insert(1, month);
        day_first = true;
    }
    numbers.resize(6, 0);
    let (year, month, day) = match (is_year_first, day_first) {
        (true, _) => (numbers[0], numbers[1], numbers[2]),
        (_, true) => (numbers[2], numbers[1], numbers[0]),
        (_, false) => (numbers[2], numbers[0], numbers[1]),
    };
    let year = year.saturating_add(if year < 50 {
        2000
    } else if year < 100 {
        1900
    } else {
        0
    });
    let lower = text.to_ascii_lowercase();
    let hour = match (lower.ends_with("am"), lower.ends_with("pm")) {
        (false, false) => numbers[3],
        (_, is_afternoon) => numbers[3] % 12 + if is_afternoon { 12 } else { 0 },
    };
    let places = [(month, 13), (day, 32), (hour, 25), (numbers[4], 60), (numbers[5], 61)];
    let add = |sum: f64, (part, base): (u32, u32)| {
        (part < base).then(|| sum * f64::from(base) + f64::from(part))
    };
    places.into_iter().try_fold(f64::from(year), add)
}
