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
fn a_failed_run_leaves_its_input_whole() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("a.rle"), "x = 2, y = 3, rule = B2/S\n2o$o$bo!").unwrap();
    let (code, _, err) = life(&folder, "a.rle --steps 1e9 --memory 1 --output a.rle", "");
    assert!(code == 1 && err.contains("memory limit of 1 MiB"), "{err}");
    assert_eq!(summary(&folder, "a.rle", "")["generation"], "0");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn wrong_calls_and_losses_are_named() {
    let folder = TempDir::new().unwrap();
    let calls = [
        ("- --steps 9223372036854775809", 2, "limit"),
        ("- --rule Wireworld", 2, "Wireworld"),
        ("- --output a.jpg", 2, ".rle"),
        ("- --threads 0", 2, "--threads"),
        ("- --output nowhere/a.rle", 1, "no folder"),
        ("absent.rle", 1, "absent.rle"),
        ("- --steps 4 --output a.cells", 0, "loses the position, the generation"),
    ];
    for (line, expected, message) in calls {
        let (code, _, err) = life(&folder, line, GLIDER);
        assert!(code == expected && err.contains(message), "{line}: {code}, {err}");
    }
}
