//! A whole workspace in a scratch folder, in which real cargo commands run.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::sandbox::Ran;

pub struct Checkout {
    pub root: PathBuf,
    /// Where cargo puts the finished programs. It lies beside the checkout.
    pub target: PathBuf,
}

impl Checkout {
    /// A folder that does not exist yet, at `path` below the tests' own.
    pub fn vacant(path: &str) -> Self {
        let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join(path);
        let target = root.with_extension("target");
        for folder in [&root, &target] {
            let _ = fs::remove_dir_all(folder);
        }
        Self { root, target }
    }

    /// A copy of the files of our workspace that git would publish.
    pub fn copy(path: &str) -> Self {
        let (original, copy) =
            (Path::new(env!("CARGO_MANIFEST_DIR")).join(".."), Self::vacant(path));
        let mut git = Command::new("git");
        git.current_dir(&original)
            .args("ls-files -z --cached --others --exclude-standard".split(' '));
        let files = Ran::of(git.output().unwrap());
        files.ends(0, "");
        for file in files.out.split('\0').filter(|file| original.join(file).is_file()) {
            copy.write(file, fs::read(original.join(file)).unwrap());
        }
        copy
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.root.join(file)).unwrap()
    }

    pub fn write(&self, file: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.root.join(file).parent().unwrap()).unwrap();
        fs::write(self.root.join(file), bytes).unwrap();
    }

    pub fn replace(&self, file: &str, old: &str, new: &str) {
        let text = self.read(file);
        assert!(text.contains(old), "{old}");
        self.write(file, text.replacen(old, new, 1));
    }

    /// Commits everything. The same files give the same commit, which cargo has then built before.
    pub fn commit(&self) {
        let commit = "git -c user.name=test -c user.email= -c commit.gpgsign=false commit -m all";
        for line in ["git init", "git add .", commit] {
            let dates =
                ["GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"].map(|it| (it, "2020-12-01T00:00:00Z"));
            Ran::of(self.command(line).envs(dates).output().unwrap()).ends(0, "");
        }
    }

    pub fn run(&self, line: &str) -> Ran {
        Ran::of(self.command(line).output().unwrap())
    }

    pub fn command(&self, line: &str) -> Command {
        let mut words = line.split(' ');
        let mut command = Command::new(words.next().unwrap());
        command.current_dir(&self.root).args(words).env("CARGO_TARGET_DIR", &self.target);
        // The libraries from crates.io that these tests were built with serve the checkout too.
        let our_build = Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap();
        command.env("CARGO_BUILD_BUILD_DIR", our_build);
        command
    }
}
