//! The built command.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

const GLIDER: &str = "x = 5, y = 5\nbo$2bo$3o!";

/// The exit code, standard output and standard error.
fn life(folder: &TempDir, line: &str, input: &str) -> (i32, String, String) {
    let mut command = assert_cmd::cargo_bin_cmd!("life");
    let output =
        command.current_dir(folder).args(line.split(' ')).write_stdin(input).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), out, err)
}

fn summary(folder: &TempDir, line: &str, input: &str) -> Value {
    let (code, out, err) = life(folder, &format!("{line} --json"), input);
    assert_eq!(code, 0, "{err}");
    serde_json::from_str(&out).unwrap()
}

#[test]
fn a_glider_goes_as_far_as_steps_can_count() {
    let (folder, far) = (TempDir::new().unwrap(), (1_u64 << 61).to_string());
    let bounds = json!({ "x": far, "y": far, "width": "3", "height": "3" });
    let expected =
        json!({ "generation": (1_u64 << 63).to_string(), "population": "5", "bounds": bounds });
    assert_eq!(summary(&folder, "- --steps 2^63 --output far.mc.gz", GLIDER), expected);
    assert_eq!(
        summary(&folder, "far.mc.gz --steps 2^63", "")["generation"],
        (1_u128 << 64).to_string()
    );
    let (_, text, _) = life(&folder, "- --steps 4", GLIDER);
    assert_eq!(text, "generation: 4\npopulation: 5\nbounding box: 3×3 at (1, 1)\n");
}

#[test]
fn edges_make_the_stated_size_or_the_bounding_box_the_board() {
    let folder = TempDir::new().unwrap();
    let population = |line: &str, input| summary(&folder, line, input)["population"].clone();
    assert_eq!(population("- --edges dead --steps 1e18", GLIDER), "4");
    assert_eq!(population("- --edges torus --steps 1e18", GLIDER), "5");
    assert_eq!(population("- --edges dead --steps 1", "x = 2, y = 9\n3o!"), "1");
    assert_eq!(
        population("- --edges infinite --steps 1", "x = 3, y = 1, rule = Life:P3,1\n3o!"),
        "3"
    );
    assert_eq!(population("- --rule Life --steps 1", "x = 3, y = 1, rule = B2-a/S12\n3o!"), "3");

    summary(&folder, "- --edges torus --steps 7 --output a.rle", GLIDER);
    let whole = summary(&folder, "- --edges torus --steps 13", GLIDER);
    assert_eq!(summary(&folder, "a.rle --steps 6", ""), whole);
    assert_eq!(summary(&folder, "a.rle --steps 6 --edges torus", ""), whole);
}

#[test]
fn a_named_rule_runs_from_a_file_or_an_option() {
    // The middle cell has six neighbours, so it is born under HighLife but not under Life.
    let (folder, cells) = (TempDir::new().unwrap(), "3o2$3o!");
    let population = |line: &str, input: &str| summary(&folder, line, input)["population"].clone();
    assert_eq!(population("- --steps 1", cells), "4");
    assert_eq!(population("- --steps 1 --rule highlife", cells), "5");
    assert_eq!(population("- --steps 1", &format!("x = 3, y = 3, rule = HighLife\n{cells}")), "5");
}

#[test]
fn a_failed_run_leaves_its_input_whole() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("a.rle"), "x = 2, y = 3, rule = B2/S\n2o$o$bo!").unwrap();
    let (code, _, err) = life(&folder, "a.rle --steps 1e9 --memory 1 --output a.rle", "");
    assert!(code == 1 && err.contains("memory limit of 1 MiB; --memory"), "{err}");
    assert_eq!(summary(&folder, "a.rle", "")["generation"], "0");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn wrong_calls_and_losses_are_named() {
    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("taken.rle")).unwrap();
    let calls = [
        ("- --steps 9223372036854775809", 2, "limit"),
        ("- --rule Wireworld", 2, "Wireworld"),
        ("- --output a.jpg", 2, ".rle"),
        ("- --threads 0", 2, "--threads"),
        ("- --output nowhere/a.rle", 1, "no folder"),
        ("absent.rle --output nowhere/a.gif", 1, "no folder"),
        ("absent.rle --output taken.rle", 1, "not a regular file"),
        ("- --rule B0/S:T9 --steps 2**1", 0, "Golly"),
        ("absent.rle", 1, "absent.rle"),
        ("- --steps 4 --output a.cells", 0, "loses the position, the generation"),
    ];
    for (line, expected, message) in calls {
        let (code, _, err) = life(&folder, line, GLIDER);
        assert!(code == expected && err.contains(message), "{line}: {code}, {err}");
    }
}

#[test]
fn a_generation_past_the_limit_is_refused_before_the_run() {
    let folder = TempDir::new().unwrap();
    let late = |generation: u128| format!("#CXRLE Gen={generation}\n{GLIDER}");
    let saved = summary(&folder, "- --steps 1000 --output a.rle", &late(10_u128.pow(38) - 1));
    assert_eq!(summary(&folder, "a.rle", ""), saved);
    let (code, _, err) = life(&folder, "- --steps 1000 --output b.rle", &late(u128::MAX - 999));
    assert!(code == 1 && err.contains("limit"), "{err}");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_stated_memory_limit_is_the_only_one_on_a_files_cells() {
    let (folder, row) = (TempDir::new().unwrap(), "7200000o!");
    let (code, _, err) = life(&folder, "-", row);
    assert!(code == 1 && err.contains("--memory"), "{err}");
    assert_eq!(summary(&folder, "- --memory 200", row)["population"], "7200000");

    let squares = (1..20_000).map(|number| format!("*$\n4 {0} {0} 0 0\n", 2 * number - 1));
    let tree = format!("[M2]\n{}", squares.collect::<String>());
    fs::write(folder.path().join("a.mc"), tree).unwrap();
    let (code, _, err) = life(&folder, "a.mc --memory 1", "");
    assert!(code == 1 && err.contains("memory limit of 1 MiB; --memory"), "{err}");
    assert_eq!(summary(&folder, "a.mc --memory 2", "")["population"], "2");
}

#[cfg(unix)]
#[test]
fn an_interrupted_save_or_recording_leaves_the_old_file_and_no_other() {
    use std::os::unix::process::ExitStatusExt;
    use std::process::Command;

    // Left alone, each would go on writing for a long time.
    let lines =
        ["far.rle --output old.cells.gz", "far.rle --steps 9999 --size 4096 --output old.gif"];
    let blocks = "2o$2o3$".to_owned() + &"29000b2o$29000b2o3$".repeat(8000);
    for line in lines {
        let folder = TempDir::new().unwrap();
        let old = folder.path().join(line.rsplit(' ').next().unwrap());
        fs::write(folder.path().join("far.rle"), &blocks).unwrap();
        fs::write(&old, "old").unwrap();
        let mut life = Command::new(env!("CARGO_BIN_EXE_life"));
        let mut life = life.current_dir(&folder).args(line.split(' ')).spawn().unwrap();
        let is_written = |file: fs::DirEntry| {
            file.file_name().to_string_lossy().starts_with('.')
                && file.metadata().is_ok_and(|file| file.len() > 0)
        };
        while !fs::read_dir(&folder).unwrap().flatten().any(is_written) {
            assert_eq!(life.try_wait().unwrap(), None, "{line}");
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        Command::new("sh").args(["-c", &format!("kill -TERM {}", life.id())]).status().unwrap();
        assert_eq!(life.wait().unwrap().signal(), Some(15));
        assert_eq!(fs::read(old).unwrap(), b"old");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 2, "{line}");
    }
}
