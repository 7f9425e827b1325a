//! Any bytes are refused or are a board, and a board reads back as it prints.

#![no_main]

use slidebench::model::{BoardType, Strictness, read_board};
use slidebench::puzzles::{ice::Ice, laser::Laser};

fn check<P: BoardType>(bytes: &[u8]) {
    let read =
        |bytes: &[u8], strictness| read_board::<P>(bytes, strictness).map(|board| board.to_grid());
    match read(bytes, Strictness::Lenient) {
        Ok(grid) => {
            let clean = grid.to_string();
            assert_eq!(read(clean.as_bytes(), Strictness::Exact), Ok(grid));
            assert_eq!(read(bytes, Strictness::Exact).is_ok(), bytes == clean.as_bytes());
        }
        Err(why) => assert!(!why.to_string().contains(char::is_control)),
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    check::<Ice>(bytes);
    check::<Laser>(bytes);
});
