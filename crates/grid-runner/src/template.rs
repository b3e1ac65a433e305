//! What `new` starts a puzzle from.

/// The files of a new puzzle, in which `puzzle-name` stands for its name.
pub struct Template {
    pub manifest: &'static str,
    pub library: &'static str,
    pub example: &'static str,
}
