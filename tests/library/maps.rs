//! Moving AI maps as laser boards.

use slidebench::model::{Answer, BoardType, Ends, Off, Solver, read_noting};
use slidebench::puzzles::ice::Ice;
use slidebench::puzzles::laser::{Laser, solvers::RayBfs};

const MAP: &str = "type octile\r\nheight 3\r\nwidth 6\r\nmap\r\n.@..G.\r\nTW.OO.\r\n..S@..\r\n";

fn read(text: &str, ends: Ends) -> Result<Laser, String> {
    read_noting(text.as_bytes(), ends).map(|reading| reading.board).map_err(|why| why.to_string())
}

#[test]
fn the_ends_are_given_as_in_a_scenario_file() {
    let board = read(MAP, "0,2:4,2".parse().unwrap()).unwrap();
    assert_eq!(board.to_grid().to_string(), "6 3\n.*....\n**.**.\nC..*C.\n");
    for ends in ["1,0:4,2", "6,0:4,2", "4,2:4,2"] {
        assert!(read(MAP, ends.parse().unwrap()).unwrap_err().contains("two open cells"), "{ends}");
    }
}

#[test]
fn a_seed_picks_ends_that_are_joined_and_always_the_same() {
    for seed in 0..50 {
        assert_ne!(
            RayBfs.solve(&read(MAP, Ends::Seeded(seed)).unwrap(), &mut Off),
            Ok(Answer::Unreachable)
        );
    }
    let boards = [0, 1].map(|seed| read(MAP, Ends::Seeded(seed)).unwrap().to_grid().to_string());
    assert_eq!(boards, ["6 3\n.*..C.\n**.**.\nC..*..\n", "6 3\n.*...C\n**.**.\n.C.*..\n"]);
}

#[test]
fn a_broken_map_is_refused() {
    let cases = [
        (MAP.replace("height 3", "height 4"), "line 8, column 1: 4 rows promised, 3 found"),
        (MAP.replace("height 3", "height 3000000000"), "past the limit"),
        (MAP.replace("width 6", "width 7"), "line 5, column 7: the row has 6 cells, not 7"),
        (MAP.replace("TW", "T?"), "line 6, column 2: '?' is not a cell"),
        (MAP.replace("map\r\n", ""), "expected the lines"),
        ("type octile".to_owned(), "expected the lines"),
        ("type octile\nheight 1\nwidth 3\nmap\n.@.\n".to_owned(), "no two open cells"),
    ];
    for (text, expected) in cases {
        assert!(read(&text, Ends::Seeded(0)).unwrap_err().contains(expected), "{expected}");
    }
    assert!(read_noting::<Ice>(MAP.as_bytes(), Ends::Seeded(0)).is_err());
}

#[test]
fn a_map_may_lack_its_header_but_not_half_of_it() {
    let whole = read(MAP, Ends::Seeded(0));
    let rows = MAP.split_once("map\r\n").unwrap().1;
    for header in ["", "width 6\nheight 3\n", "height 3\nwidth 6\nmap\n"] {
        assert_eq!(read(&format!("{header}{rows}"), Ends::Seeded(0)), whole, "{header}");
    }
    assert!(
        read(&format!("width 6\n{rows}"), Ends::Seeded(0))
            .unwrap_err()
            .contains("header of this map")
    );
    assert!(read(MAP, "4,2:4,2".parse().unwrap()).unwrap_err().contains("ends are equal"));
}
