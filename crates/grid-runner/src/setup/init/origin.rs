//! The URL of the repository that a new workspace takes our crates from.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result};
use grid_shell::WrongCall;

use crate::workspace::{Workspace, dependencies, output_of, packages};

/// The repository that this xtask came from.
pub fn of_this_program() -> Result<String> {
    let source = Path::new(env!("CARGO_MANIFEST_DIR"));
    let found = installed_from().or_else(depended_on).or_else(|| cloned_from(source));
    let advice = "this xtask does not know which repository it came from; name that with --git URL";
    found.context(WrongCall(advice.into()))
}

/// The URL that `cargo install --git` was given, from cargo's list beside the `bin` folder.
fn installed_from() -> Option<String> {
    let list = env::current_exe().ok()?.parent()?.with_file_name(".crates2.json");
    let list = jzon::parse(&fs::read_to_string(list).ok()?).ok()?;
    let (package, _) = list["installs"].entries().find(|(key, _)| key.starts_with("xtask "))?;
    git_url_in(package)
}

/// The URL that the workspace around us has, if `init` wrote that.
fn depended_on() -> Option<String> {
    let metadata = Workspace::find().ok()?.metadata().ok()?;
    let runner =
        packages(&metadata).flat_map(dependencies).find(|it| it["name"] == "grid-runner")?;
    git_url_in(runner["source"].as_str()?)
}

/// Reads a source as cargo writes it: `git+URL?branch=main#commit`.
fn git_url_in(source: &str) -> Option<String> {
    Some(source.split_once("git+")?.1.split(['?', '#']).next()?.into())
}

/// The remote of the clone that holds this crate's `source`, or that clone itself if it has none.
fn cloned_from(source: &Path) -> Option<String> {
    let git = |line: &str| {
        let output = output_of(Command::new("git").current_dir(source).args(line.split(' ')));
        output.ok().map(|text| text.trim_end_matches('\n').to_owned())
    };
    let clone = git("rev-parse --show-toplevel")?;
    // A package may have been unpacked in any repository, and cargo's own checkouts do not last.
    let has = |file: &str| Path::new(&clone).join(file).exists();
    if !has("crates/grid-runner/Cargo.toml") || has(".cargo-ok") {
        return None;
    }
    let remote = git("config --get remote.origin.url");
    Some(as_url(remote.as_ref().unwrap_or(&clone), clone.as_ref()))
}

/// Cargo takes only a URL, where git also takes `user@host:path` or a folder, here from `base`.
pub fn as_url(place: &str, base: &Path) -> String {
    if place.contains("://") {
        return place.into();
    }
    let folder = base.join(place);
    // One letter before the colon is a drive.
    let remote = place.split_once(':').filter(|(host, _)| host.len() > 1 && !host.contains('/'));
    if let Some((host, path)) = remote.filter(|_| !folder.exists()) {
        // Git starts such a path at the user's home, which a URL spells `/~/`. Hosting services
        // have everyone log in as `git`, and take the path as it is.
        let is_in_home = !path.starts_with(['/', '~']) && !host.starts_with("git@");
        let home = if is_in_home { "~/" } else { "" };
        return format!("ssh://{host}/{home}{}", path.trim_start_matches('/'));
    }
    let folder = folder.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"/-._~:".contains(&byte);
    format!("file:///{}", percent_encoded(folder.trim_start_matches('/'), is_plain))
}

fn percent_encoded(text: &str, is_plain: impl Fn(u8) -> bool) -> String {
    let encode = |byte| match is_plain(byte) {
        true => char::from(byte).to_string(),
        false => format!("%{byte:02X}"),
    };
    text.bytes().map(encode).collect()
}

/// `url` as a manifest that is published may have it. Only SSH keeps its user, because elsewhere a
/// token often stands in that place, or in the query.
pub fn without_credentials(url: &str) -> String {
    let Some((scheme, rest)) = url.split_once("://").filter(|it| it.0 != "file") else {
        return url.into();
    };
    let login_end = rest.split('/').next().and_then(|authority| authority.rfind('@'));
    let (login, place) = login_end.map_or(("", rest), |at| (&rest[..at], &rest[at + 1..]));
    let place = place.split('?').next().unwrap_or(place);
    match login.split(':').next().filter(|user| scheme.contains("ssh") && !user.is_empty()) {
        Some(user) => format!("{scheme}://{user}@{place}"),
        None => format!("{scheme}://{place}"),
    }
}

/// The address of the guide in the repository at `url`, fit for a Markdown link. That of a hosted
/// repository has the form that GitHub and GitLab share.
pub fn guide(url: &str) -> String {
    let url = url.trim_end_matches('/').replacen("ssh://git@", "https://", 1);
    let page = match url.starts_with("http") {
        true => format!("{}/blob/HEAD/xtask/GUIDE.md", url.trim_end_matches(".git")),
        false => format!("{url}/xtask/GUIDE.md"),
    };
    percent_encoded(&page, |byte| byte.is_ascii_graphic() && !br"()<>\".contains(&byte))
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn whatever_git_takes_becomes_a_url() {
        let places = [
            ("https://example.org/a b", "https://example.org/a b"),
            ("git@example.org:me/grids.git", "ssh://git@example.org/me/grids.git"),
            ("me@host:repos/grids.git", "ssh://me@host/~/repos/grids.git"),
            ("host:~you/grids.git", "ssh://host/~you/grids.git"),
            ("me@host:/srv/grids.git", "ssh://me@host/srv/grids.git"),
            ("/a \"b\"/#1?", "file:///a%20%22b%22/%231%3F"),
            ("grids", "file:///base/grids"),
        ];
        for (place, url) in places {
            assert_eq!(as_url(place, "/base".as_ref()), url);
        }
        let installed = "xtask 0.1.0 (git+file:///a%20b?branch=main#9ffa0ec)";
        assert_eq!(git_url_in(installed).unwrap(), "file:///a%20b");
    }

    #[test]
    fn the_guide_has_an_address() {
        for url in ["https://example.org/grids/", "ssh://git@example.org/grids.git"] {
            assert_eq!(guide(url), "https://example.org/grids/blob/HEAD/xtask/GUIDE.md");
        }
        assert_eq!(guide("file:///a (b)"), "file:///a%20%28b%29/xtask/GUIDE.md");
    }

    #[test]
    fn no_credential_stays_in_a_url() {
        let urls = [
            ("https://me:to@ken@example.org/a@b", "https://example.org/a@b"),
            ("HTTP://token@example.org:8080/a?token=1", "HTTP://example.org:8080/a"),
            ("ssh://me:secret@example.org/a", "ssh://me@example.org/a"),
            ("file:///a@b", "file:///a@b"),
        ];
        for (url, public) in urls {
            assert_eq!(without_credentials(url), public);
        }
    }

    #[test]
    fn a_clone_gives_its_remote_or_else_itself() {
        let folder = tempfile::tempdir().unwrap();
        let clone = folder.path().canonicalize().unwrap();
        let source = clone.join("crates/grid-runner");
        fs::create_dir_all(&source).unwrap();
        let git =
            |line: &str| output_of(Command::new("git").current_dir(&clone).args(line.split(' ')));
        git("init").unwrap();
        assert_eq!(cloned_from(&source), None);
        fs::write(source.join("Cargo.toml"), "").unwrap();
        assert_eq!(cloned_from(&source).unwrap(), as_url(clone.to_str().unwrap(), &clone));
        git("remote add origin https://example.org/a@b").unwrap();
        assert_eq!(cloned_from(&source).unwrap(), "https://example.org/a@b");
    }
}
