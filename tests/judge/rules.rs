//! What the original judge accepts is accepted.

use serde_json::Value;

use crate::{Workdir, can_build, edited, judged, right, turn};

/// The entry for a program on one laser board, whose answer is 2. It is `None` without its compiler.
fn on_one_board(name: &str, text: &str, flags: &str) -> Option<Value> {
    let workdir = Workdir::new();
    workdir.write(name, text).write("board", "3 2\nC*C\n...\n");
    can_build(name).then(|| judged(&workdir, &format!("laser '{name}' --input board {flags}")))
}

#[track_caller]
fn assert_verdict(name: &str, text: &str, flags: &str, verdict: &str) {
    on_one_board(name, text, flags)
        .inspect(|entry| assert_eq!(entry["verdict"], verdict, "{entry}"));
}

#[test]
fn laser_gives_slower_languages_more_and_ice_does_not() {
    let workdir = Workdir::new();
    for (args, seconds, mib) in [
        ("laser", 1, 128),
        ("laser --language java", 3, 272),
        ("laser --language python", 5, 288),
        ("laser --language pypy", 5, 384),
        ("laser --language javascript", 5, 256),
        ("laser --language python --time-limit 2s --memory-limit 50", 2, 50),
        ("ice --language python", 1, 1024),
        ("ice --language java", 1, 1024),
    ] {
        let board = if args.starts_with("ice") { "2 2\nTE\n00\n" } else { "2 1\nCC\n" };
        let entry = judged(
            workdir.write("board", board),
            &format!("{args} --command 'echo 0' --input board"),
        );
        let limits =
            ["time_limit_ns", "memory_limit_bytes"].map(|key| entry[key].as_u64().unwrap());
        assert_eq!(limits, [seconds * 1_000_000_000, mib << 20], "{args}");
    }
}

#[test]
#[ignore = "takes long"]
fn a_python_program_has_its_five_seconds() {
    let _turn = turn();
    assert_verdict(
        "a.py",
        &format!("import time\ntime.sleep(1.7)\n{}", right("laser.py")),
        "",
        "passed",
    );
}

#[test]
#[ignore = "takes long"]
fn javas_memory_is_measured_from_outside() {
    let _turn = turn();
    let holding = |mib: u32| {
        let start = "throws IOException {";
        let fill =
            format!("{start} byte[] all = new byte[{mib} << 20]; Arrays.fill(all, (byte) 1);");
        edited("laser.java", &[(start, &fill)])
    };
    assert_verdict("a.java", &holding(200), "", "passed");
    assert_verdict("a.java", &holding(92), "--memory-limit 128", "passed");
    assert_verdict("a.java", &holding(300), "", "memory-limit");
}

#[test]
#[ignore = "takes long"]
fn boj_is_defined_and_every_dialect_builds() {
    let _turn = turn();
    let guard = "#ifndef BOJ\n#error\n#endif\n";
    assert_verdict("a.c", &format!("{guard}{}", right("laser.c")), "", "passed");
    let old = format!(
        "{guard}#include <iostream>\nchar a[9][9];\nint main() {{ std::cin >> a[0] + 1; std::cout << 2; }}"
    );
    assert_verdict("a.cpp", &old, "", "passed");
    let java = "class A { public static void main(String[] a) { System.out.println(2 * Integer.getInteger(\"BOJ\")); } }";
    assert_verdict("a.java", java, "", "passed");
    for name in ["a.mjs", "a.js"] {
        assert_verdict(
            name,
            "const fs = await import('fs');\nconsole.log(2);\nexport {};",
            "",
            "passed",
        );
    }
}

#[test]
#[ignore = "takes long"]
fn a_program_that_uses_files_is_judged_by_its_algorithm() {
    let _turn = turn();
    let start = "int main() {";
    let usaco = "#include <string>\nint main() { std::string name = \"lphone\";\n\
                 freopen((name + \".in\").c_str(), \"r\", stdin); freopen((name + \".out\").c_str(), \"w\", stdout);";
    on_one_board("a.cpp", &edited("laser.cpp", &[(start, usaco)]), "").inspect(|entry| {
        let notes = entry["notes"].to_string();
        assert!(
            entry["verdict"] == "reads-a-file"
                && notes.contains("opens lphone.in")
                && notes.contains("writes lphone.out"),
            "{entry}"
        );
    });
    let beside =
        edited("laser.js", &[("readFileSync(0,", "readFileSync(__dirname + '/input.txt',")]);
    assert_verdict("a.js", &beside, "--file-io", "passed");
    if can_build("a.py") {
        let workdir = Workdir::new();
        workdir.write(
            "a.py",
            &edited("laser.py", &[("sys.stdin", "open('data/input.txt')"), ("0 <= ny", "0 < ny")]),
        );
        let entry = judged(&workdir, "laser a.py");
        assert!(entry["verdict"] == "wrong-answer" && entry["got"].is_u64(), "{entry}");
        workdir.write("t/a.in", "1 2\nC\nC\n").write("t/a.ans", "0\n");
        assert!(
            workdir
                .run("suite score laser t --program a.py")
                .prints("missed: a.py")
                .err
                .contains("opens data/input.txt")
        );
    }
}

#[test]
#[ignore = "takes long"]
fn the_fixed_list_is_finished_however_short_the_time() {
    let (_turn, workdir) = (turn(), Workdir::new());
    let entry = judged(workdir.write("a.rs", right("laser.rs")), "laser a.rs --time 1ms");
    assert!(
        entry["complete"] == true
            && entry["covered"]["chain"] == 5
            && entry["covered"]["rooms"] == 4,
        "{entry}"
    );
    let cases = |fresh: u64| {
        judged(&workdir, &format!("laser a.rs --cases {fresh}"))["cases"].as_u64().unwrap()
    };
    assert!((1..=9).contains(&(cases(9) - entry["cases"].as_u64().unwrap())));
}
