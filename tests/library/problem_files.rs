//! Problem files, and the inputs that they describe.

use std::path::Path;

use slidebench_generators::any_grid::{Placement, SHAPES, ShapeFamily, ShapeRecipe};
use slidebench_judge::problem_file::{self, Draft, FileError};
use slidebench_judge::recipe::Recipe;
use slidebench_model::problem::{Cell, Input, Problem};
use slidebench_model::{ReadError, Rng, Size, Strictness, stable_hash};
use slidebench_workbench::Puzzle;
use slidebench_workbench::shrink::{Effort, Shrinker};

const RUNS: &str = include_str!("../../problems/runs.toml");
const RUNS_INPUT: &str = "2 3 2\n..#\n...\n1 1 2 3\n";

fn parsed(text: &str) -> Result<Problem, FileError> {
    problem_file::parse(text.as_bytes(), Path::new("dir/test.toml"))
}

fn shipped() -> Vec<Problem> {
    let dir = Path::new(env!("CARGO_MANIFEST_DIR")).join("problems");
    let paths = dir.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let files = paths.filter(|path| path.extension() == Some("toml".as_ref()));
    files.map(|path| problem_file::parse(&std::fs::read(&path).unwrap(), &path).unwrap()).collect()
}

fn real() -> Vec<Problem> {
    let parts = include_str!("../fixtures/real-problems.txt").split("\n== ").skip(1);
    let problem = |(name, text)| Problem { name, ..parsed(text).expect(name) };
    parts.map(|part| problem(part.split_once('\n').unwrap())).collect()
}

fn read(problem: &Problem, bytes: &[u8]) -> Result<Input, ReadError> {
    problem.read(bytes, Strictness::Lenient).map(|reading| reading.board)
}

fn input_of(problem: &Problem, recipe: ShapeRecipe, size: Size) -> Option<Input> {
    Recipe::Shape(recipe).input(&Puzzle::of_problem(problem.clone()), problem.near(size))
}

fn drawn(problem: &Problem, family: &'static ShapeFamily, seed: u64, size: Size) -> Input {
    let input = input_of(problem, ShapeRecipe::seeded(problem, family, seed), size);
    input.unwrap_or_else(|| panic!("{}: {} at {size}, seed {seed}", problem.name, family.name))
}

#[test]
fn every_family_of_every_problem_gives_inputs_that_read_back_exactly() {
    let problems: Vec<Problem> = shipped().into_iter().chain(real()).collect();
    assert_eq!(problems.len(), 33);
    let sizes =
        [(1, 1), (1, 9), (9, 2), (5, 5), (14, 11)].map(|(width, height)| Size::new(width, height));
    for problem in &problems {
        for (family, (seed, size)) in
            SHAPES.iter().flat_map(|at| (0..).zip(sizes).map(move |pair| (at, pair)))
        {
            let input = drawn(problem, family, seed, size);
            let text = problem.text(&input);
            assert_eq!(read(problem, text.as_bytes()).unwrap(), input);
            problem.read(text.as_bytes(), Strictness::Exact).unwrap();
        }
    }
}

#[test]
fn a_changed_board_is_legal() {
    let rng = &mut Rng::keyed(["test", "changes"], [0, 0]);
    for problem in shipped() {
        let (mut board, mut changes) =
            (drawn(&problem, &SHAPES[0], 1, Size::new(6, 5)).0.remove(0), 0);
        for round in 0..200 {
            let next = if round % 4 == 0 {
                problem.reshaped(&board, rng)
            } else {
                problem.changed(&board, rng)
            };
            let Some(next) = next.filter(|next| *next != board && next.size().cells() < 400) else {
                continue;
            };
            problem.check(&problem.input_of(next.clone())).unwrap();
            (board, changes) = (next, changes + 1);
        }
        assert!(changes > 40, "{}: {changes}", problem.name);
    }
}

#[test]
fn a_seed_names_the_same_input_for_ever() {
    let files = [
        RUNS,
        include_str!("../../problems/ice.toml"),
        include_str!("../../problems/dragon-maze.toml"),
    ];
    let hash = |problem: Problem| {
        let inputs = SHAPES
            .iter()
            .flat_map(|at| [0, 1, 2, 3].map(|seed| drawn(&problem, at, seed, Size::new(23, 17))));
        stable_hash(inputs.map(|input| problem.text(&input)).collect::<String>().as_bytes())
    };
    let hashes = [14135070685160710177, 9051350561107633388, 8602566156738379972];
    assert_eq!(files.map(|file| hash(parsed(file).unwrap())), hashes);
}

#[test]
fn a_mistake_in_the_file_gets_its_place_and_its_cause() {
    for (old, new, message) in [
        ("width =", "widht =", "line 7, column 1: unknown key `widht`; did you mean `width`?"),
        ("width = [2, 1000]", "width = [9, 2]", "line 7, column 9: this range is empty"),
        ("width = [2, 1000]", "width = \"9\"", "line 7, column 9: `width` takes a range"),
        ("width = [2, 1000]", "width = [2, 1000", "this is not TOML"),
        ("width = [2, 1000]", "width = [2, 1000000]", "the limit is 25000000"),
        ("cells = \".#\"", "", "the key `cells` is missing"),
        ("cells = \".#\"", "cells = \".#.\"", "line 9, column 9: the cell \".\" is listed twice"),
        ("cells = \".#\"", "cells = [\".\", \"10\"]", "need a `separator`"),
        ("to = \".\"", "to = \"x\"", "line 11, column 29: \"x\" is not among the `cells`"),
        ("{k}", "{kk}", "line 3, column 18"),
        ("\"1s\"", "1", "`time_limit` takes a time"),
        (
            "memory_limit = 512",
            "count = { \".\" = 1 }",
            "line 11, column 10: no input can satisfy this",
        ),
        (
            "memory_limit = 512",
            "count = { \"#\" = 2000000 }",
            "line 13, column 9: no input can satisfy this",
        ),
        (
            "memory_limit = 512",
            "border = \"#\"\nfixed = [{ row = 1, column = 1, cell = \".\" }]",
            "line 14, column 9: no input",
        ),
    ] {
        assert!(RUNS.contains(old), "{old}");
        let error = parsed(&RUNS.replace(old, new)).map(drop).unwrap_err().to_string();
        assert!(error.contains(message), "{new}: {error}");
    }
}

#[test]
fn programs_are_found_beside_the_file_which_gives_the_name() {
    let problem = parsed(RUNS).unwrap();
    assert_eq!((problem.name, problem.reference), ("test", Some("dir/runs/right.cpp".into())));
}

#[test]
fn files_as_people_save_them_give_the_same_input() {
    let problem = parsed(RUNS).unwrap();
    let clean = read(&problem, RUNS_INPUT.as_bytes()).unwrap();
    let saved = |text: &str| -> [Vec<u8>; 5] {
        let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        [
            text.replace('\n', "\r\n").into(),
            text.replace('\n', "\r").into(),
            format!("\u{feff}{text}").into(),
            text.trim_end().into(),
            utf16,
        ]
    };
    let spaced = RUNS_INPUT.replace('\n', "  \n\n").into_bytes();
    for bytes in saved(RUNS_INPUT).into_iter().chain([spaced]) {
        assert_eq!(read(&problem, &bytes).unwrap(), clean);
        assert!(problem.read(&bytes, Strictness::Exact).is_err());
    }
    for bytes in saved(RUNS) {
        assert_eq!(
            problem_file::parse(&bytes, Path::new("a.toml")).unwrap().text(&clean),
            RUNS_INPUT
        );
    }
}

#[test]
fn an_illegal_input_is_refused_with_its_cause() {
    let problem = parsed(RUNS).unwrap();
    for (old, new, message) in [
        ("2 3 2", "2 3", "line 1, column 1: expected `{height} {width} {k}`"),
        ("2 3 2", "2 3 0", "k is 0, and must be from 1 to 1000"),
        ("..#", "..x", "line 2, column 3: 'x' is not a cell"),
        ("..#", "..", "line 2, column 3: the row has 2 cells, not 3"),
        ("1 1 2 3\n", "", "the input ends where"),
        ("1 1 2 3", "1 1 1 3", "the point 'to' lies on \"#\""),
        ("1 1 2 3", "1 1 1 1", "are the same"),
        ("1 1 2 3", "0 1 2 3", "the point 'from' is off the board"),
        ("1 1 2 3", "1 1 2 3\n7", "line 5, column 1: expected the end of the input"),
    ] {
        let error =
            read(&problem, RUNS_INPUT.replace(old, new).as_bytes()).unwrap_err().to_string();
        assert!(error.contains(message), "{new}: {error}");
    }
}

#[test]
fn a_draft_has_the_layout_and_the_markers_of_its_samples() {
    for problem in shipped().into_iter().chain(real()) {
        let sample = |(seed, size): (u64, Size)| {
            let recipe = ShapeRecipe {
                seed,
                mix: 60,
                ends: Placement::Random,
                ..ShapeRecipe::seeded(&problem, &SHAPES[0], 0)
            };
            let recipe = ShapeRecipe { cases: 2.min(*problem.case_counts().end()), ..recipe };
            problem.text(&input_of(&problem, recipe, size).unwrap())
        };
        let samples = [(1, Size::new(9, 6)), (2, Size::new(7, 10))].map(sample);
        let draft = Draft::of(&samples).unwrap();
        let guessed = parsed(&draft.text).unwrap();
        for sample in &samples {
            let (own, theirs) = (
                read(&problem, sample.as_bytes()).unwrap(),
                read(&guessed, sample.as_bytes()).unwrap(),
            );
            assert_eq!(guessed.text(&theirs), *sample, "{}", draft.text);
            assert_eq!(
                (own.size(), &own.0[0].numbers),
                (theirs.size(), &theirs.0[0].numbers),
                "{}",
                draft.text
            );
        }
        assert!(guessed.border.is_none() && guessed.counts.is_empty(), "{}", draft.text);
        let switched_on =
            draft.text.replace("# count =", "count =").replace("# border =", "border =");
        let guessed = parsed(&switched_on).unwrap();
        assert_eq!(guessed.border.is_some(), problem.border.is_some(), "{}", draft.text);
        for count in problem.counts.iter().filter(|count| problem.is_marker(count.cell)) {
            let cell = guessed.alphabet.cell(&problem.alphabet.word(count.cell)).unwrap();
            assert_eq!(guessed.times_of(cell), count.times, "{}", draft.text);
        }
        assert!(draft.checks.iter().any(|check| check.contains("samples cannot tell the limits")));
    }
    assert!(Draft::of(&["1 2 3\nab\nabc\n".to_owned()]).is_err());
}

#[test]
fn a_draft_is_refused_where_a_layout_fits_only_by_chance() {
    for sample in [
        "2 3\n..#\n#..\n.#.\n...\n",
        "2 3\n1 5 7\n2 2 9\n0 1 1\n1 0 0\n",
        "3\n010\n110\n001\n111\n101\n100\n",
        "3 4\n0000\n0010\n0000\n1001\n1011\n1001\n",
        "..#\n#..\n\n.#.\n...\n",
        "2\n1 0 3 4\n3 4 0 2\n2 1 4 0\n0 3 2 1\n",
        "2 2\n.#\n..\n3\n1 1\n2 1\n2 2\n",
    ] {
        let text = Draft::of(&[sample.to_owned()]).map(|draft| draft.text);
        assert!(text.is_err(), "{sample}{}", text.unwrap());
    }
}

#[test]
fn a_draft_states_only_what_its_samples_show() {
    let row = |y: usize| {
        (0..9).map(|x| ((7 * x + 3 * y + 5) % 10).to_string()).collect::<Vec<_>>().join(" ")
    };
    let sudoku = Draft::of(&[(0..9).map(|y| row(y) + "\n").collect()]).unwrap().text;
    assert!(sudoku.contains("\"\"\"\n{grid}\n\"\"\"") && sudoku.contains("side = 9\n"), "{sudoku}");

    let origin = |last: &str| {
        let text = Draft::of(&[format!("4 5\n.....\n..#..\n.....\n.....\n{last}\n")]).unwrap().text;
        let problem = parsed(&text).unwrap();
        assert!(problem.points_may_meet && problem.points[0].cells.contains(Cell(1)), "{text}");
        text.lines().find(|line| line.contains("origin =")).unwrap().to_owned()
    };
    assert_eq!(
        ["0 1 2 3", "1 1 4 5", "1 1 3 3"].map(origin),
        ["origin = 0", "origin = 1", "# origin = 0"]
    );
}

#[test]
fn what_could_be_a_range_or_single_cells_is_refused_with_both_spellings() {
    let cells = |value: &str| parsed(&format!("input = \"{{grid}}\"\nside = 2\ncells = {value}"));
    for value in ["[0, 9]", "\"0-9\"", "\".0~9#\"", "[\"0-9\"]"] {
        let error = cells(value).unwrap_err().to_string();
        assert!(error.contains("write [\"0..9\"]") && error.contains("as in [\"0\", "), "{error}");
    }
    assert!(cells("\".a-z\"").unwrap_err().to_string().contains("a..z"));
    for (value, count) in
        [("[0, 1]", 2), ("[\"0\", \"9\"]", 2), ("[0, 5, 9]", 3), ("\"|-+\"", 3), ("\"-09\"", 3)]
    {
        assert_eq!(cells(value).unwrap().alphabet.notable().len(), count, "{value}");
    }
}

#[test]
fn a_space_after_the_opening_quotes_adds_no_line_and_a_blank_line_does() {
    let text = |start: &str| {
        let problem = parsed(&RUNS.replacen("\"\"\"\n", &format!("\"\"\"{start}"), 1)).unwrap();
        problem.text(&read(&problem, RUNS_INPUT.as_bytes()).unwrap())
    };
    assert_eq!([" \n", "\t \r\n"].map(text), [RUNS_INPUT; 2]);
    assert_eq!(["\n\n", "\n  \n", " \n\n"].map(text).to_vec(), vec![format!("\n{RUNS_INPUT}"); 3]);
}

#[test]
fn a_bound_may_depend_on_the_size_and_on_an_earlier_number() {
    let text = r##"input = "{height} {width} {k} {m}\n{grid}"
        width = [1, 30]
        height = [1, 30]
        cells = ".#*"
        count = { "*" = "k", "#" = [0, "width"] }
        numbers = { k = [1, "width * height / 2"], m = ["k", "k + height - 3"] }"##;
    let problem = parsed(text).unwrap();
    assert_eq!(problem.least, Size::new(1, 3));
    let (rng, mut fullest) = (&mut Rng::keyed(["bounds", "test"], [0, 0]), 0);
    for (seed, shape) in (0..200).zip(SHAPES.iter().cycle()) {
        let size = Size::new(rng.between(1, 9), rng.between(3, 9));
        let drawn = ShapeRecipe::seeded(&problem, shape, seed).input(&problem, size);
        let changed = drawn.iter().filter_map(|input| problem.reshaped(&input.0[0], rng));
        for board in changed.chain(drawn.iter().map(|input| input.0[0].clone())) {
            let (Size { width, height }, &[k, m]) = (board.size(), &board.numbers[..]) else {
                panic!()
            };
            let count = |cell| board.cells.items().iter().filter(|&&at| at == Cell(cell)).count();
            assert!(
                (1..=(width * height / 2) as i64).contains(&k)
                    && (k..=k + height as i64 - 3).contains(&m)
            );
            assert!(count(2) == k as usize && count(1) <= width);
            fullest += usize::from(k == (width * height / 2) as i64 && k > 5);
        }
    }
    assert!(fullest > 10, "{fullest}");
    let error = read(&problem, b"3 1 2 2\n*\n*\n.\n").unwrap_err().to_string();
    assert!(error.contains("k is 2, and must be from 1 to 1"), "{error}");
    for (old, new, cause) in [
        ("\"width * height / 2\"", "\"n * m\"", "`n` is not known here"),
        ("k + height - 3", "k / (height - 1)", "may divide by zero"),
        ("k + height - 3", "k - 1", "a range is always empty"),
        (
            "height = [1, 30]",
            "height = [1, \"width\"]",
            "only the bounds under `numbers` and `count`",
        ),
    ] {
        let error = parsed(&text.replace(old, new)).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_list_or_a_table_that_is_too_long_is_refused() {
    let table =
        |value: &str| (0..1001).map(|at| format!("n{at} = {value}")).collect::<Vec<_>>().join(", ");
    let wide: String = ('가'..).take(1001).collect();
    for (key, value) in [
        ("numbers", format!("{{ {} }}", table("1"))),
        ("points", format!("{{ {} }}", table("\".\""))),
        ("cells", format!("\"{wide}\"")),
    ] {
        let error =
            parsed(&format!("input = \"{{grid}}\"\nside = 99\n{key} = {value}")).unwrap_err();
        assert!(error.to_string().contains("has 1001 entries, and the limit is 1000"), "{error}");
    }
}

/// A problem of one row of three cells, with more keys.
fn one_row(keys: &str) -> Problem {
    parsed(&format!("width = 3\nheight = 1\nseparator = \",\"\n{keys}")).unwrap()
}

#[test]
fn a_point_on_a_range_lies_on_no_other_cell_that_is_listed_within_it() {
    let problem = one_row(
        r##"input = "{grid}\n{at.row} {at.column}"
        cells = ["0", "#", "1..100", "101"]
        points = { at = "0..50" }"##,
    );
    let is_legal = |cell: &str| read(&problem, format!("{cell},0,0\n1 1\n").as_bytes()).is_ok();
    assert_eq!(["0", "1", "50"].map(is_legal), [true; 3]);
    assert_eq!(["#", "51", "101"].map(is_legal), [false; 3]);
}

#[test]
fn a_space_is_a_cell_between_separators_too() {
    let problem = one_row("input = \"{grid}\"\ncells = \" #\"\ncases = { count = [1, 2] }");
    let input = read(&problem, b"1 \n ,#, \n").unwrap();
    assert_eq!(problem.text(&input), "1\n ,#, \n");
}

#[test]
fn shrinking_cuts_cases_and_lines_lowers_numbers_and_tries_only_legal_inputs() {
    let problem = parsed(&format!("cases = {{ count = [1, 9] }}\n{RUNS}")).unwrap();
    let recipe = ShapeRecipe {
        cases: 5,
        numbers: vec![900],
        ..ShapeRecipe::seeded(&problem, &SHAPES[0], 0)
    };
    let fails = |input: &Input| {
        problem.check(input).unwrap();
        input.0.iter().any(|board| board.numbers[0] >= 37 && board.cells.items().contains(&Cell(1)))
    };
    let input = input_of(&problem, recipe, Size::new(40, 30)).unwrap();
    let mut shrinker = Shrinker::new(&problem, input, &fails, Effort::Cells(usize::MAX));
    assert!(shrinker.tidy(100));
    let text = problem.text(&shrinker.input);
    assert!(text.starts_with("1\n2 2 37\n") && text.matches('#').count() == 1, "{text}");
}
