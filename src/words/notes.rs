//! What a result says of the groups that it left out, of what it assumed, and of its chains.

use crate::data::Sample;
use crate::data::groups::Groups;
use crate::data::recording::{Atom, Recording};
use crate::number::{chance_in_words, shown};
use crate::result::NoteCode;

type Note = crate::note::Note<NoteCode>;

pub fn notes(groups: &Groups, recording: &Recording, not_converged: bool) -> Vec<Note> {
    let mut notes: Vec<Note> = groups
        .skipped
        .iter()
        .map(|group| Note::new(NoteCode::Skipped, group.to_string()))
        .collect();
    if recording.stops_at_zero {
        let message = "No value is negative and some lie near zero, so the densities stop at 0.";
        notes.push(Note::new(NoteCode::Positive, message));
    }
    if let Some(lattice) = recording.lattice {
        let step = shown(lattice.step);
        let levels = recording
            .rating_levels
            .map_or("are rounded".into(), |count| format!("have {count} levels"));
        let message = format!(
            "The values {levels}, in steps of {step}, so each stands for an interval of width {step}."
        );
        notes.push(Note::new(NoteCode::Rounded, message));
    }
    notes.extend(recording.atoms.iter().map(|atom| describe(atom, groups)));
    if let [only] = groups.names.as_slice() {
        let message = format!("There is no second group to compare “{only}” with.");
        notes.push(Note::new(NoteCode::OneGroup, message));
    }
    if not_converged {
        let message = "The chains did not fully agree, so the last digits may change with the \
            seed. More draws will steady them.";
        notes.push(Note::new(NoteCode::NotConverged, message));
    }
    notes
}

fn describe(atom: &Atom, groups: &Groups) -> Note {
    let share = |((count, sample), name): ((&usize, &Sample), &String)| {
        let share = if *count == 0 {
            "none".to_owned()
        } else {
            chance_in_words(*count as f64 / sample.len() as f64)
        };
        format!("{share} of “{name}”")
    };
    let shares: Vec<String> =
        atom.counts.iter().zip(&groups.samples).zip(&groups.names).map(share).collect();
    let message = format!(
        "Many values are exactly {}: {}. They count as a share beside the density of the rest.",
        shown(atom.value),
        shares.join(", ")
    );
    Note::new(NoteCode::PointMass, message)
}
