//! The template from which `new` writes a puzzle's files.

/// The files of a new puzzle, in which `puzzle-name` stands for its name.
pub struct Template {
    pub manifest: &'static str,
    pub library: &'static str,
    pub example: &'static str,
}
