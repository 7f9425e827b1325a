//! Sources as people have them.

use std::fs;

use crate::{RIGHT, Workdir, can_build, edited, has_tool, judged, right, turn};

const BOARD: &str = "3 2\nC*C\n...\n";

/// The verdict on one board, and the notes.
fn on_one_board(workdir: &Workdir, args: &str) -> (String, String) {
    let entry = judged(workdir.write("board", BOARD), &format!("laser {args} --input board"));
    (entry["verdict"].as_str().unwrap().to_owned(), entry["notes"].to_string())
}

#[test]
#[ignore = "takes long"]
fn every_language_builds_and_leaves_the_users_folder_alone() {
    let _turn = turn();
    for (name, text) in
        RIGHT.into_iter().filter(|(name, _)| name.starts_with("laser") && can_build(name))
    {
        let workdir = Workdir::new();
        assert_eq!(on_one_board(workdir.write(name, text), name).0, "passed", "{name}");
        assert_eq!(fs::read_dir(workdir.path("")).unwrap().count(), 2, "{name}");
    }
    if has_tool("pypy3") {
        assert_eq!(
            on_one_board(Workdir::new().write("a", right("laser.py")), "a --language pypy").0,
            "passed"
        );
    }
}

#[test]
#[ignore = "takes long"]
fn korean_names_are_taken_and_a_source_goes_to_its_compiler_byte_for_byte() {
    let (_turn, workdir) = (turn(), Workdir::new());
    let java =
        edited("laser.java", &[("class Mirrors", "class 거울"), ("contest.gold", "백준.골드")]);
    let python = format!("# -*- coding: cp949 -*-\n거울 = '수'\n{}", right("laser.py"));
    // A string keeps its two bytes of CP949, and does not get the three of UTF-8.
    let c = "#include <stdio.h>\nint main(void) { return printf(\"%d\", (int) sizeof \"수\" - 1) < 0; }";
    let judged_in = |encoding: &'static encoding_rs::Encoding, name: &str, text: &str| {
        fs::write(workdir.path(name), encoding.encode(text).0).unwrap();
        on_one_board(&workdir, &format!("'{name}'"))
    };
    for (name, text) in [("풀이 1.py", python.as_str()), ("풀이 1.c", c)] {
        assert!(
            !can_build(name) || judged_in(encoding_rs::EUC_KR, name, text).0 == "passed",
            "{name}"
        );
    }
    if can_build("a.java") {
        assert_eq!(judged_in(encoding_rs::UTF_8, "풀이 1.java", &java).0, "passed");
        let (verdict, notes) = judged_in(encoding_rs::EUC_KR, "풀이 1.java", &java);
        assert!(verdict == "build-error" && notes.contains("UTF-8"), "{verdict} {notes}");
    }
}

#[test]
#[ignore = "takes long"]
fn no_break_spaces_are_named() {
    let _turn = turn();
    for name in ["laser.rs", "laser.py", "laser.java"].into_iter().filter(|name| can_build(name)) {
        let (verdict, notes) = on_one_board(
            Workdir::new().write(name, &right(name).replace("    ", "\u{a0} \u{a0} ")),
            name,
        );
        assert!(
            verdict == "build-error" && notes.contains("no-break"),
            "{name}: {verdict} {notes}"
        );
    }
}

#[test]
#[ignore = "takes long"]
fn a_file_in_place_of_standard_input_is_named_unless_a_guard_hides_it() {
    let (_turn, workdir) = (turn(), Workdir::new());
    let from_file =
        ("std::io::read_to_string(std::io::stdin())", "std::fs::read_to_string(\"input.txt\")");
    assert!(
        on_one_board(workdir.write("a.rs", &edited("laser.rs", &[from_file])), "a.rs")
            .1
            .contains("It opens input.txt")
    );
    if can_build("a.cpp") {
        let guarded =
            "int main() {\n#ifndef ONLINE_JUDGE\nfreopen(\"input.txt\", \"r\", stdin);\n#endif\n";
        workdir.write("a.cpp", &edited("laser.cpp", &[("int main() {", guarded)]));
        assert_eq!(on_one_board(&workdir, "a.cpp").0, "passed");
        assert!(on_one_board(&workdir, "a.cpp --flags -O0").1.contains("It opens input.txt"));
    }
}

#[test]
#[ignore = "takes long"]
fn files_beside_a_source_are_found_and_hide_nothing_of_the_library() {
    let (_turn, workdir) = (turn(), Workdir::new());
    let c = "#include <stdio.h>\nint main() { return printf(\"%d\", ANSWER) < 0; }";
    let files = [
        ("my.h", "#define ANSWER 2"),
        ("a.c", &format!("#include\"my.h\"\n{c}")),
        ("b.C", &format!("#include <vector>\n#include <src/my.h>\n{c}")),
        ("helper.py", "ANSWER = 2"),
        ("heapq.py", "print('another solution')"),
        ("a.py", "import heapq, helper\nprint(helper.ANSWER)"),
        ("helper.js", "exports.answer = 2;"),
        ("a.js", "console.log(require('./helper').answer);"),
        ("helper.rs", "pub const ANSWER: u8 = 2;"),
        ("a.rs", "mod helper;\nfn main() { println!(\"{}\", helper::ANSWER); }"),
        ("Helper.java", "class Helper { static int answer() { return 2; } }"),
        (
            "A.java",
            "public class A { public static void main(String[] a) { System.out.println(Helper.answer()); } }",
        ),
    ];
    files.iter().for_each(|(name, text)| _ = workdir.write(&format!("src/{name}"), text));
    for name in ["a.c", "a.py", "a.js", "a.rs", "A.java"].into_iter().filter(|name| can_build(name))
    {
        assert_eq!(on_one_board(&workdir, &format!("src/{name}")).0, "passed", "{name}");
    }
    assert!(!can_build("b.cpp") || on_one_board(&workdir, "src/b.C --flags -I.").0 == "passed");
    assert_eq!(workdir.tree("").len(), files.len() + 1);
}

#[test]
#[ignore = "takes long"]
fn deep_recursion_has_its_stack_and_an_empty_program_reads_small() {
    let (_turn, workdir) = (turn(), Workdir::new());
    let deep = "fn dive(n: u32) -> u32 { let pad = std::hint::black_box([n; 250]); if n == 0 { 2 } else { dive(n - 1) + std::hint::black_box(pad)[0] - n } }\n\
                fn main() { println!(\"{}\", dive(30_000)); }";
    assert_eq!(on_one_board(workdir.write("deep.rs", deep), "deep.rs").0, "passed");
    if can_build("empty.c") {
        let peak = judged(
            workdir.write("empty.c", "int main(void) { return 0; }"),
            "laser empty.c",
        )["peak_bytes"]
            .as_u64()
            .unwrap();
        assert!((1..5 << 20).contains(&peak), "{peak}");
    }
}

#[test]
fn what_cannot_be_tried_is_refused_with_its_cause() {
    let workdir = Workdir::new();
    workdir.write("a.go", "").write("a.java", "").write("a.rs", "");
    workdir.run("judge laser absent.py").refuses("absent.py: ");
    workdir.run("judge laser a.go").refuses("cannot tell the language");
    workdir.run("judge laser --command no-such-program").refuses("cannot start `no-such-program`");
    workdir.run("judge laser --command \"'open\"").refuses("quote");
    let output =
        workdir.command("judge laser a.java").env("PATH", workdir.path("")).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(
        String::from_utf8(output.stderr)
            .unwrap()
            .contains("Java needs `javac`, which is not installed")
    );
}
