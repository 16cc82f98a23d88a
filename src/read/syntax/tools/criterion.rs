//! Criterion's `raw.csv`: each sample is the time of many iterations together.

use super::{Found, Output};
use crate::read::syntax::format::{Cursor, Format};
use crate::read::syntax::records::Records;

const ENDING: &str = "sample_measured_value,unit,iteration_count";

pub fn read(text: &str) -> Option<Found> {
    let header = text.lines().next()?;
    (header.starts_with("group,function,value,") && header.ends_with(ENDING)).then(|| samples(text))
}

fn samples(text: &str) -> Found {
    let mut samples = Vec::new();
    Format::Delimited(b',').scan(text, &mut Cursor::default(), usize::MAX, &mut |row| {
        let from_end = |back: usize| row.cell(row.fields.len().saturating_sub(back));
        if let (Ok(total), Ok(iterations)) =
            (from_end(3).parse::<f64>(), from_end(1).parse::<f64>())
        {
            samples.push((
                row.line,
                [0, 1, 2].map(|i| row.cell(i)),
                from_end(2),
                total / iterations,
            ));
        }
        Ok(())
    })?;
    let one_group = samples.iter().all(|it| it.1[0] == samples[0].1[0] && !it.1[1].is_empty());
    let mut records = Records::default();
    for (line, path, unit, time) in samples {
        let path = path.into_iter().skip(usize::from(one_group)).filter(|part| !part.is_empty());
        records.start_row(line);
        records.put("benchmark", &path.collect::<Vec<_>>().join("/"))?;
        records.put(&format!("{unit} per iteration"), &format!("{time:e}"))?;
    }
    let remark = "Divided each of Criterion's samples by its number of iterations.";
    Output::of_benchmarks(records, "Criterion", remark)
}
