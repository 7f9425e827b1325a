//! Evidence on a failure that needs no specimen.

use crate::{Workdir, can_build, edited, judged, right, turn};

/// The notes on a right program with one edit. It is `None` without its compiler.
fn notes_on(name: &str, old: &str, new: &str) -> Option<String> {
    let workdir = Workdir::new();
    workdir.write(name, &edited(name, &[(old, new)]));
    can_build(name)
        .then(|| judged(&workdir, &format!("laser {name} --seed 1"))["notes"].to_string())
}

#[test]
#[ignore = "takes long"]
fn a_sanitizer_names_the_line() {
    let _turn = turn();
    notes_on("laser.c", "queue[10001][2]", "queue[40][2]").inspect(|notes| {
        assert!(notes.contains("at line 25, for index 40 out of bounds"), "{notes}");
        assert!(notes.contains("queue[tail][0] = x") && !notes.contains("never set"), "{notes}");
    });
}

#[test]
fn memory_that_was_never_set_is_named() {
    let _turn = turn();
    let unset = "int *extra = malloc(400); free(extra); extra = malloc(400); return printf(\"%d\", extra[9] + 7) < 0;";
    notes_on(
        "laser.c",
        "int main(void) {",
        &format!("#include <stdlib.h>\nint main(void) {{ {unset}"),
    )
    .inspect(|notes| assert!(notes.contains("memory that it never set"), "{notes}"));
}

#[test]
#[ignore = "takes long"]
fn being_right_on_the_board_transposed_is_named() {
    let _turn = turn();
    notes_on("laser.c", "cells[y][x] && ", "cells[y][x] && x - fromX < 3 && ").inspect(|notes| {
        assert!(
            notes.contains("right on the same board transposed")
                && notes.contains("find no bad index"),
            "{notes}"
        );
    });
}

#[test]
#[ignore = "takes long"]
fn being_right_alone_but_not_after_another_is_named() {
    let (_turn, workdir) = (turn(), Workdir::new());
    // It prints the answer of the board before.
    let stale = "mine=$(\"$1\" solve); cat last 2> /dev/null || echo $mine; echo $mine > new$$; mv new$$ last";
    let command = shell_words::join(["sh", "stale.sh", env!("CARGO_BIN_EXE_slidebench")]);
    let entry = judged(
        workdir.write("stale.sh", stale),
        &format!("laser --command {}", shell_words::quote(&command)),
    );
    assert!(entry["notes"].to_string().contains("alone, but not after another"), "{entry}");
}

#[test]
#[ignore = "takes long"]
fn a_slow_ice_program_is_told_what_repeats() {
    let (_turn, workdir) = (turn(), Workdir::new());
    if can_build("ice.cpp") {
        // Each step of a slide takes 0.4 µs, as it would in a slow language. The clock sets that
        // pace, since the speed of an empty loop differs widely between processors.
        let slow = right("ice.cpp").replace("#include <queue>", "#include <ctime>\n#include <queue>").replace(
            "x = nx, y = ny;",
            "x = nx, y = ny; static long steps; if (++steps % 1000 == 0) while (clock() < steps * 2 / 5) {}",
        );
        let entry = judged(workdir.write("slow.cpp", &slow), "ice slow.cpp --time-limit 500ms");
        let notes = entry["notes"].to_string();
        assert!(
            notes.contains("cross the same long rows")
                && notes.contains("'reverse-graph' avoids it"),
            "{entry}"
        );
    }
}
