//! What a result says of the groups that it left out, of what it assumed, and of its chains.

use crate::compare::run::Run;
type Note = crate::note::Note<String>;

pub(super) fn notes(run: &Run, not_converged: bool) -> Vec<Note> {
    let skipped = run.groups.skipped.iter().map(|group| Note::new("skipped", &group.reason));
    let mut notes: Vec<Note> = skipped.chain(run.frame.recording.notes.iter().cloned()).collect();
    if let [only] = run.groups.names.as_slice() {
        let message = format!("There is no second group to compare “{only}” with.");
        notes.push(Note::new("one-group", message));
    }
    if not_converged {
        let message = "The chains did not fully agree, so the last digits may change with the \
            seed. More draws will steady them.";
        notes.push(Note::new("not-converged", message));
    }
    notes
}
