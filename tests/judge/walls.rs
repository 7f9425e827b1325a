//! A problem that is quick to build programs for.

use crate::{Workdir, can_build};

/// The answer is the number of walls.
pub const WALLS: &str =
    "input = \"{height} {width}\\n{grid}\"\nwidth = [1, 40]\nheight = [1, 40]\ncells = \".#\"\n";

/// A workdir with that problem, and a program for each name and statement. These see `walls` and `width`.
pub fn walls(programs: &[(&str, &str)]) -> Option<Workdir> {
    let workdir = Workdir::new();
    workdir.write("walls.toml", WALLS);
    for (name, statement) in [("right", "")].iter().chain(programs) {
        let text = format!(
            "#include <stdio.h>\n#include <stdlib.h>\nint main() {{ int width, walls = 0, c; scanf(\"%*d %d\", &width);\n\
             while ((c = getchar()) != EOF) walls += c == '#';\n{statement}\nprintf(\"%d\\n\", walls); }}"
        );
        workdir.write(&format!("{name}.c"), &text);
    }
    can_build("right.c").then_some(workdir)
}
