//! How long it takes to read and validate a clean file, against copying its bytes.

use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::Criterion;
use slidebench::generators;
use slidebench::model::{BoardType, Family, Size, Strictness, read_board};
use slidebench::puzzles::ice::Ice;
use slidebench::puzzles::laser::Laser;

const SIZE: Size = Size::square(500);

fn time<T>(repeats: u64, run: impl Fn() -> T) -> Duration {
    let started = Instant::now();
    (0..repeats).for_each(|_| drop(black_box(run())));
    started.elapsed()
}

fn bench<P: BoardType>(criterion: &mut Criterion, family: Family) {
    let board: P = family.generate(SIZE, 0).expect("the family has this size");
    let text = board.to_grid().to_string().into_bytes();
    let read = || read_board::<P>(black_box(&text), Strictness::Lenient).expect("it is a board");
    // Each sample is followed by as many copies, so that both meet the same machine.
    let mut ratios: Vec<f64> = Vec::new();
    criterion.bench_function(&format!("reading/{}/{SIZE}", P::SPEC.name), |bencher| {
        bencher.iter_custom(|repeats| {
            let reading = time(repeats, read);
            ratios.push(reading.div_duration_f64(time(repeats, || black_box(&text).clone())));
            reading
        });
    });
    // In test mode there is one call, and nothing to report.
    if ratios.len() > 1 {
        ratios.sort_by(f64::total_cmp);
        let median = ratios[ratios.len() / 2];
        println!("reading takes {median:.1} times as long as a copy\n");
    }
}

fn main() {
    let mut criterion = Criterion::default()
        .without_plots()
        .nresamples(2000)
        .sample_size(30)
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_millis(500))
        .configure_from_args();
    bench::<Ice>(&mut criterion, generators::ice::RANDOM);
    bench::<Laser>(&mut criterion, generators::laser::RANDOM);
}
