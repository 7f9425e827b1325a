//! The board reader takes what is clear, and says where and why it refuses the rest.

use slidebench::model::{BoardType, Ends, Strictness, read_board, read_noting};
use slidebench::puzzles::ice::Ice;
use slidebench::puzzles::laser::Laser;

fn error<P: BoardType>(text: &str, strictness: Strictness) -> String {
    read_board::<P>(text.as_bytes(), strictness).err().expect("it is refused").to_string()
}

#[test]
fn names_the_place_and_the_cause() {
    let cases = [
        ("", "the file is empty"),
        (" \n\r\n", "the file is empty"),
        ("3 x\nT0E\n", "line 1, column 1: expected the width and the height"),
        ("0 1\n\n", "line 1, column 1: a board needs at least one row"),
        ("3 99999999999999999999\nT0E\n", "line 1, column 1: the size is past the limit"),
        ("2 3\nT00\n00E\n", "line 1, column 1: the header looks swapped"),
        ("3 2\nT00\n0E\n", "line 3, column 3: the row has 2 cells, not 3"),
        ("3 2\nT000\n00E\n", "line 2, column 4: the row has 4 cells, not 3"),
        ("3 3\nT00\n00E\n", "line 4, column 1: 3 rows promised, 2 found"),
        ("3 1\nT0E\n000\n", "line 3, column 1: 1 rows promised, 2 found"),
        ("3 1\nT0E\n3 1\nT0E\n", "line 3, column 1: the file holds more than one board"),
        ("3 2\nT00\n\n  0OE\n", "line 4, column 4: 'O' is not a cell"),
        ("3 1\nTéE\n", "line 2, column 2: 'é' is not a cell"),
        ("4 1\nTéE\n", "line 2, column 2: 'é' is not a cell"),
        ("3 1\nT\u{1b}E\n", r"line 2, column 2: '\u{1b}' is not a cell"),
        ("3 2\nT\n0\n00E\n", "line 2, column 2: the row has 1 cell, not 3"),
        ("3 2\nT0T\n00E\n", "line 2, column 3: a second T, after line 2, column 1"),
        ("3 1\nT00\n", "there is no E"),
    ];
    for (text, expected) in cases {
        let message = error::<Ice>(text, Strictness::Lenient);
        assert!(message.starts_with(expected), "{text:?}: {message}");
    }
    let three = "line 3, column 2: a third C, after line 2, column 1 and line 2, column 2";
    assert!(error::<Laser>("2 2\nCC\n.C\n", Strictness::Lenient).starts_with(three));
    assert!(
        error::<Laser>("2 1\n.C\n", Strictness::Lenient)
            .starts_with("line 2, column 2: there is no C after")
    );
}

#[test]
fn only_the_lenient_reader_takes_stray_space() {
    let clean: Ice = read_board(b"2 2\nT1\nRE\n", Strictness::Exact).unwrap();
    let cases = [
        ("2 2\r\nT1\r\nRE\r\n", "line 1, column 4: found a carriage return"),
        ("\u{feff}2 2\nT1\nRE\n", "line 1, column 1: found a byte-order mark"),
        ("2 2\nT1\nRE", "line 3, column 3: found the end of the file"),
        ("2 2\nT1 \nRE\n", "line 2, column 3: found a space"),
        ("2 2\nT1\nRE\n\n", "line 4, column 1: found a line feed"),
        ("02 2\nT1\nRE\n", "line 1, column 1: found '0'"),
    ];
    for (text, expected) in cases {
        assert_eq!(read_board(text.as_bytes(), Strictness::Lenient), Ok(clean.clone()), "{text:?}");
        let message = error::<Ice>(text, Strictness::Exact);
        assert!(message.starts_with(expected), "{text:?}: {message}");
    }
}

#[test]
fn a_wrong_byte_is_found_wherever_it_stands() {
    let clean = format!("70 3\nT{}\n{}\n{}E\n", "9".repeat(69), "RH".repeat(35), "0".repeat(69));
    assert_eq!(
        read_board::<Ice>(clean.as_bytes(), Strictness::Exact).unwrap().to_grid().to_string(),
        clean
    );
    for at in "70 3\n".len()..clean.len() {
        for byte in (0..=255)
            .filter(|byte| !b"0123456789RH".contains(byte) && *byte != clean.as_bytes()[at])
        {
            let mut text = clean.clone().into_bytes();
            text[at] = byte;
            assert!(read_board::<Ice>(&text, Strictness::Exact).is_err(), "{byte} at {at}");
        }
    }
}

#[test]
fn says_what_it_skipped() {
    let cases: [(&[u8], &str); 17] = [
        (b"Her\n3 2\nT1R\n0HE\n", "skipped the text above line 2"),
        (
            b"T1R\n0HE\n-1\n",
            "skipped the text below line 2; found no header, and took the rows as 3x2",
        ),
        (b"3 2\n[['T', '1', 'R'],\n| 0 | H | E |\n", "skipped the separators between cells"),
        (b"3 2\nT1R\n0HE", ""),
        (
            b"\xef\xbb\xbf3 2\r\nT1R\r\n0HE\r\n",
            "skipped a byte-order mark; took line ends other than LF",
        ),
        (b"3 2\rT1R\r0HE\r\x1a", "took line ends other than LF; skipped blank lines"),
        (b"\xff\xfe3\0 \x002\0\n\0T\x001\0R\0\n\x000\0H\0E\0", "read it as UTF-16LE"),
        (b"3\xc2\xa02\nT1R\xc2\xa0\n0HE\n", "skipped stray or invisible spaces"),
        (b"3 2\nT1 R\n0HE\n", "skipped stray or invisible spaces"),
        (
            b"\"3\";\"2\";\n\"T\";\"1\";\"R\"\n;;\n\"0\";\"H\";\"E\"\n",
            "skipped blank lines; skipped the separators between cells",
        ),
        (b"3x2\nt1r\n0he\n", "took letters in either case"),
        (
            b"Test 1\n3 2\nT1R\n0HE\n-1\n",
            "skipped the text above line 2; skipped the text below line 4",
        ),
        (b"123\n3 2\nT1R\n0HE\n", "skipped the text above line 2"),
        (b"3 2\nT1R\n0HE\nAnswer:\n123\n", "skipped the text below line 3"),
        (b"T1R\n0HE\n", "found no header, and took the rows as 3x2"),
        (
            b"```text\nT1R\n0HE\n```\n",
            "skipped the text above line 2; skipped the text below line 3; found no header, and took the rows as 3x2",
        ),
        (
            b"T1R\n0HE\n\n7\n",
            "skipped blank lines; skipped the text below line 2; found no header, and took the rows as 3x2",
        ),
    ];
    for (text, note) in cases {
        let shown = String::from_utf8_lossy(text);
        let reading = read_noting::<Ice>(text, Ends::Seeded(0))
            .unwrap_or_else(|why| panic!("{shown:?}: {why}"));
        assert_eq!(reading.board.to_grid().to_string(), "3 2\nT1R\n0HE\n", "{shown:?}");
        assert_eq!(
            reading.deviations().iter().map(ToString::to_string).collect::<Vec<_>>().join("; "),
            note,
            "{shown:?}"
        );
    }
}

#[test]
fn refuses_what_could_be_read_in_two_ways() {
    let cases = [
        (
            "3 2\nT1R\n0HE\n123\n",
            "line 4, column 1: 2 rows promised, 3 found; if this line is the answer",
        ),
        ("4 2\nT1R0\n0HE0\nRRRO\n", "line 4, column 1: 2 rows promised, 3 found"),
        ("4 2\nT1R0\n0HE0\nRRR\n", "line 4, column 1: 2 rows promised, 3 found"),
        ("3 3\nT1R\n0HE\n\noutput:\n7\n", "line 4, column 1: 3 rows promised, 2 found"),
        ("3 2\nT1R\n0HE\nand more\nRRR\n", "line 5, column 1: this looks like a row"),
        (
            "3 2\nT1R\n0HE\nand more\n2 1\nCC\n",
            "line 5, column 1: the file holds more than one board",
        ),
        ("T1R\n0HE\n2 1\nTE\n", "line 3, column"),
        ("T 12 R\n0 10 E\n", "line 1, column 4: the cells of this row are set apart"),
        ("4 2\nT,12,R\n0,10,E\n", "line 2, column 4: the cells of this row are set apart"),
        ("T,,R\n0,,E\n", "line 1, column 3: a cell is missing"),
        ("RRORR\nT123E\n", "line 1, column 3: 'O' is not a cell"),
        ("T123E\nRRORR\n", "line 2, column 3: 'O' is not a cell"),
        ("T123E\n12\n", "line 2, column 3: the row has 2 cells, not 5"),
        ("T123E\n\n12345\n\n12\n", "line 5, column 3: the row has 2 cells, not 5"),
        ("5 2 1\nT123E\n", "line 1, column 1: expected the width and the height"),
        ("5.0 2.0\nT123E\n", "line 1, column 1: expected the width and the height"),
        ("-5 2\nT123E\n", "line 1, column 1: expected the width and the height"),
        ("T123E\n\nT123E\n", "line 3, column 1: a second T"),
        ("Input: 00R\nT1R\n0HE\n", "line 1, column 1: this looks like a row"),
        ("T1R\n0HE\n00R <- the last row\n", "line 3, column 1: this looks like a row"),
        ("T1R\n0HE\n0 0 R``` (end)\n", "line 3, column 1: this looks like a row"),
        ("T9\nRE\n\n18\n", "line 4, column 1: this looks like a row"),
        ("2024\n\nT57R\nH0E0\n", "line 1, column 1: this looks like a row"),
        (",A,B,C\n1,T,5,R\n2,R,0,E\n", "line 1, column 1: this looks like a row"),
        ("Input: 3 3\nT1R\n0HE\n", "line 1, column 1: expected the width and the height"),
        ("no board\n", "line 1, column 1: expected the width and the height"),
    ];
    for (text, expected) in cases {
        let message = error::<Ice>(text, Strictness::Lenient);
        assert!(message.starts_with(expected), "{text:?}: {message}");
    }
}

#[test]
fn without_a_header_no_line_that_may_be_a_row_is_skipped() {
    for (text, expected) in [
        ("C*C\n…\n", "line 2, column 1: '…' is not a cell"),
        ("C*C\n…  # open\n", "line 2, column 1: '…' is not a cell"),
        ("C,*,C\n,,,note\n", "line 2, column 4: 'n' is not a cell"),
        ("…\nC*C\n", "line 1, column 1: '…' is not a cell"),
        ("C*C\n\n***\n\n…\n", "line 5, column 1: '…' is not a cell"),
        ("C*C\n．．．\n", "line 2, column 1: '．' is not a cell"),
        ("C*C\nooo\n", "line 2, column 1: 'o' is not a cell"),
        ("C*C\n000\n", "line 2, column 1: '0' is not a cell"),
        ("C,*,C\n,,\n", "line 2, column 1: this line touches the board"),
        ("C\t*\t.\n\t\t\n.\t*\tC\n", "line 2, column 3: this line touches the board"),
    ] {
        let message = error::<Laser>(text, Strictness::Lenient);
        assert!(message.starts_with(expected), "{text:?}: {message}");
    }
    assert!(
        error::<Ice>("T0000000000E\n1E+11\n", Strictness::Lenient).contains("'+' is not a cell")
    );
    for text in [
        "Board\nC*C\n...\n2\n",
        "C*C\n...\n\n---\n",
        "[\n[C,*,C],\n[.,.,.],\n],\n",
        "C*C\n...\n답 2",
    ] {
        assert!(read_board::<Laser>(text.as_bytes(), Strictness::Lenient).is_ok(), "{text:?}");
    }
}
