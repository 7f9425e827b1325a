//! The reference is suspected before the program.

use crate::walls::walls;
use crate::{Workdir, judged, turn};

/// A reference that keeps its cells in rows of 30. `cell` is the one at `y` and `x`.
fn with_short_rows(cell: &str) -> Option<Workdir> {
    let workdir = walls(&[("wrong", "walls -= walls == 3;")])?;
    let each = "for (int y = 0; y < height; y++) for (int x = 0; x < width; x++)";
    let text = format!(
        "#include <stdio.h>\nchar cells[50][30];\nint main() {{ int height, width, walls = 0;\n\
         scanf(\"%d %d\", &height, &width);\n{each} scanf(\" %c\", &{cell});\n\
         {each} walls += {cell} == '#';\nprintf(\"%d\\n\", walls); }}"
    );
    workdir.write("short.c", &text);
    Some(workdir)
}

#[test]
#[ignore = "takes long"]
fn a_reference_with_a_small_array_is_named_and_trusted_only_below_that_size() {
    let _turn = turn();
    for (cell, line) in [("cells[y][x]", "at line 6"), ("*(cells[y] + x)", "array of line 2")] {
        let Some(workdir) = with_short_rows(cell) else { return };
        let entry = judged(&workdir, "walls.toml right.c --reference short.c --cases 0");
        let notes = entry["notes"].to_string();
        assert!(entry["verdict"] == "passed" && entry["uncompared"].as_u64() > Some(0), "{entry}");
        assert!(
            notes.contains("short.c is at fault on a board of 31x") && notes.contains(line),
            "{notes}"
        );
        let entry = judged(&workdir, "walls.toml wrong.c --reference short.c --cases 0");
        assert_eq!(entry["verdict"], "wrong-answer");
    }
}

#[test]
#[ignore = "takes long"]
fn no_answer_of_a_faulty_reference_is_exported_or_held_against_an_answer_file() {
    let Some(workdir) = with_short_rows("cells[y][x]") else { return };
    let _turn = turn();
    workdir.run("suite export walls.toml --reference short.c --format oj --out test").exits(0);
    workdir.run("suite score walls.toml test --reference right.c").exits(0);
    workdir
        .write("wide/1.in", &format!("2 31\n{}\n{}\n", ".".repeat(31), "#".repeat(31)))
        .write("wide/1.ans", "31\n");
    workdir.run("suite score walls.toml wide --reference short.c").exits(3);
    workdir.run("solve --puzzle walls.toml wide/1.in --reference short.c").refuses("at line 6");
    workdir.run("fuzz walls.toml --reference short.c --cases 5000").exits(1).prints("at line 6");
}

#[test]
#[ignore = "takes long"]
fn a_fault_on_a_small_board_ends_the_run_and_one_on_a_large_board_does_not() {
    let overflows =
        ("overflows", "if (walls == 2) { volatile int most = 2147483647; walls = most + walls; }");
    let Some(workdir) = walls(&[overflows, ("deep", "if (walls > 600) abort();")]) else { return };
    let _turn = turn();
    workdir
        .run("judge walls.toml right.c --reference overflows.c")
        .refuses("at line 5, for signed integer overflow");
    let ran = workdir.run("judge walls.toml right.c --reference deep.c --cases 0").exits(0);
    assert!(ran.err.contains("its answers count only below that size"), "{}", ran.err);
}
