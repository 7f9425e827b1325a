//! Seeded properties of the board reader.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use slidebench::model::{BoardType, Grid, Role, Size, Strictness, read_board};
use slidebench::puzzles::ice::Ice;
use slidebench::puzzles::laser::Laser;

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn grids<P: BoardType>() -> impl Strategy<Value = Grid> {
    let terrain: Vec<u8> =
        P::SPEC.tiles.iter().filter(|tile| !tile.is_marker()).map(|tile| tile.symbol).collect();
    let sizes = (1..9_usize, 1..9_usize)
        .prop_filter("room for the ends", |(width, height)| width * height > 1);
    (sizes, prop::collection::vec(select(terrain), 64), any::<[Index; 2]>()).prop_map(
        |((width, height), mut cells, places)| {
            let mut grid = Grid::from_fn(Size::new(width, height), |_| cells.pop().unwrap());
            let mut free: Vec<_> = grid.positions().collect();
            let markers = P::SPEC.tiles.iter().flat_map(|tile| {
                vec![tile.symbol; if let Role::Marker(count) = tile.role { count } else { 0 }]
            });
            for (symbol, place) in markers.zip(places) {
                grid[free.swap_remove(place.index(free.len()))] = symbol;
            }
            grid
        },
    )
}

#[derive(Clone, Debug)]
struct Disguise {
    above: &'static str,
    below: &'static str,
    has_header: bool,
    margins: (&'static str, &'static str),
    separator: &'static str,
    line_end: &'static str,
    is_lower: bool,
    encoding: u8,
}

fn disguises() -> impl Strategy<Value = Disguise> {
    let text = (
        select(
            &["", "\n\n", "Input\n", "예제 입력 1\n", "# A board, from a blog\n\n```text\n"][..],
        ),
        select(&["", "\n \n", "```\n", "\nOutput:\n12\n", "예제 출력 1\n-1"][..]),
    );
    let margin = || select(&["", "  ", "\t", "\u{a0}", "\u{200b}", "\u{3000}", ","][..]);
    let separator = select(&["", " ", "\t", ",", "; ", "\u{a0}", "\u{2060}"][..]);
    let line_end = select(&["\n", "\r\n", "\r", "\r\r\n", "\n\n", "\u{2028}", "\u{85}"][..]);
    (text, any::<[bool; 2]>(), (margin(), margin()), separator, line_end, 0..4_u8).prop_map(
        |((above, below), [has_header, is_lower], margins, separator, line_end, encoding)| {
            Disguise { above, below, has_header, margins, separator, line_end, is_lower, encoding }
        },
    )
}

impl Disguise {
    fn put_on(&self, clean: &str) -> Vec<u8> {
        let (header, rows) = clean.split_once('\n').unwrap();
        let rows = rows
            .lines()
            .map(|row| row.chars().map(String::from).collect::<Vec<_>>().join(self.separator));
        let lines = self.has_header.then(|| header.to_owned()).into_iter().chain(rows);
        let board: String =
            lines.map(|line| format!("{}{line}{}\n", self.margins.0, self.margins.1)).collect();
        let board = if self.is_lower { board.to_lowercase() } else { board };
        let text = [self.above, &board, self.below].concat().replace('\n', self.line_end);
        let marked = format!("\u{feff}{text}");
        match self.encoding {
            0 => text.into_bytes(),
            1 => marked.into_bytes(),
            2 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            _ => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }
}

fn read<P: BoardType>(text: &[u8], strictness: Strictness) -> Result<Grid, String> {
    read_board::<P>(text, strictness).map(|board| board.to_grid()).map_err(|why| why.to_string())
}

fn keeps_the_board<P: BoardType>(grid: &Grid, disguise: &Disguise) {
    let clean = grid.to_string();
    assert_eq!(read::<P>(clean.as_bytes(), Strictness::Exact).as_ref(), Ok(grid));
    let text = disguise.put_on(&clean);
    assert_eq!(read::<P>(&text, Strictness::Exact).is_ok(), text == clean.as_bytes());
    // Without a header, a first row of two digits is two numbers, and is taken for the header.
    let starts_like_a_header = grid.size().width == 2 && grid.row(0).iter().all(u8::is_ascii_digit);
    if disguise.has_header || !starts_like_a_header {
        assert_eq!(read::<P>(&text, Strictness::Lenient).as_ref(), Ok(grid));
    }
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn a_disguise_never_changes_a_board(ice in grids::<Ice>(), laser in grids::<Laser>(), disguise in disguises()) {
        keeps_the_board::<Ice>(&ice, &disguise);
        keeps_the_board::<Laser>(&laser, &disguise);
    }

    #[test]
    fn a_row_that_is_lost_or_doubled_under_a_header_is_refused(
        grid in grids::<Ice>(), disguise in disguises(), row: Index, copies in select(&[0, 2][..]),
    ) {
        let clean = grid.to_string();
        let mut lines: Vec<String> = clean.lines().map(|line| format!("{line}\n")).collect();
        let row = 1 + row.index(grid.size().height);
        lines[row] = lines[row].repeat(copies);
        let text = Disguise { has_header: true, ..disguise }.put_on(&lines.concat());
        assert!(read::<Ice>(&text, Strictness::Lenient).is_err());
    }

    #[test]
    fn no_bytes_make_the_reader_panic(
        grid in grids::<Ice>(), disguise in disguises(), changes: Vec<(Index, Option<u8>)>, noise: Vec<u8>,
    ) {
        let mut text = disguise.put_on(&grid.to_string());
        for (at, byte) in changes.into_iter().take(3) {
            let at = at.index(text.len());
            text.splice(at..at + usize::from(text.len() > 1), byte);
        }
        for text in [text, noise] {
            if let Ok(grid) = read::<Ice>(&text, Strictness::Lenient) {
                assert_eq!(read::<Ice>(grid.to_string().as_bytes(), Strictness::Exact), Ok(grid));
            }
            let _ = read::<Laser>(&text, Strictness::Exact);
        }
    }
}
