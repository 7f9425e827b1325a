//! Families for any problem. They know nothing of it, and draw only floor and walls, which a
//! [`ShapeRecipe`] fills in with the problem's cells.

mod draw;
mod lanes;
mod mazes;
mod recipe;

pub use recipe::{ParameterValue, Placement, ShapeRecipe};
use slidebench_model::problem::Matrix;
use slidebench_model::{Heading, Rng, Size};

/// What a family puts in one place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ShapeCell {
    Floor,
    Wall,
    /// One step of a walk. `End` is the walk's last cell.
    Arrow(Heading),
    End,
}

type Shape = Matrix<ShapeCell>;

#[derive(Debug)]
pub struct ShapeFamily {
    pub name: &'static str,
    pub about: &'static str,
    pub(super) has_walls: bool,
    pub(super) has_density: bool,
    /// Whether all its floor is connected, at every size.
    pub is_connected: bool,
    /// Takes the density in per cent. A shape that is smaller than the size is repeated.
    draw: fn(Size, usize, &mut Rng) -> Shape,
}

impl PartialEq for ShapeFamily {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for ShapeFamily {}

impl ShapeFamily {
    const fn new(
        name: &'static str,
        about: &'static str,
        draw: fn(Size, usize, &mut Rng) -> Shape,
    ) -> Self {
        Self { name, about, has_walls: true, has_density: false, is_connected: true, draw }
    }

    /// # Panics
    /// If there is none of this name.
    pub fn named(name: &str) -> &'static Self {
        SHAPES.iter().find(|shape| shape.name == name).expect("it is a shape")
    }

    const fn scattered(self) -> Self {
        Self { has_density: true, is_connected: false, ..self }
    }

    pub(super) fn shape(
        &self,
        size: Size,
        density: usize,
        is_transposed: bool,
        rng: &mut Rng,
    ) -> Shape {
        if !is_transposed {
            return (self.draw)(size, density, rng);
        }
        let mut shape = (self.draw)(Size::new(size.height, size.width), density, rng).transposed();
        for shape_cell in shape.items_mut() {
            if let ShapeCell::Arrow(heading) = shape_cell {
                *heading = Heading::ALL[3 - *heading as usize];
            }
        }
        shape
    }
}

/// The first is the everyday one. Their boards never change once released.
pub static SHAPES: [ShapeFamily; 13] = [
    ShapeFamily::new("noise", "Walls at random", noise).scattered(),
    ShapeFamily { has_walls: false, ..ShapeFamily::new("uniform", "Every cell the same", uniform) },
    ShapeFamily::new("maze", "A maze with one way between any two cells", mazes::maze),
    ShapeFamily::new("snake", "One corridor that winds to and fro", lanes::snake),
    ShapeFamily::new("rooms", "Open rooms with a door in each wall", mazes::rooms),
    ShapeFamily::new(
        "diamonds",
        "A chain of diamonds, each of which doubles the best routes",
        lanes::diamonds,
    ),
    ShapeFamily::new("corridors", "Long corridors with a few gaps between them", lanes::corridors),
    ShapeFamily::new("tiles", "A small random tile, repeated", tiles).scattered(),
    ShapeFamily::new("spiral", "One corridor that winds inwards", lanes::spiral),
    ShapeFamily::new("stairs", "One diagonal corridor, with a turn at every step", lanes::stairs),
    ShapeFamily::new("loops", "A maze with some walls taken out", mazes::loops),
    ShapeFamily {
        is_connected: false,
        ..ShapeFamily::new("barriers", "Open floor, cut through by a few walls", barriers)
    },
    ShapeFamily {
        has_walls: false,
        ..ShapeFamily::new(
            "arrows",
            "One walk over every cell, with a kind of cell for each heading",
            lanes::arrows,
        )
    },
];

fn wall_if(is_wall: bool) -> ShapeCell {
    if is_wall { ShapeCell::Wall } else { ShapeCell::Floor }
}

fn noise(size: Size, density: usize, rng: &mut Rng) -> Shape {
    Matrix::from_fn(size, |_| wall_if(rng.chance(density)))
}

fn uniform(_: Size, _: usize, _: &mut Rng) -> Shape {
    Matrix::from_fn(Size::square(1), |_| ShapeCell::Floor)
}

fn tiles(_: Size, density: usize, rng: &mut Rng) -> Shape {
    noise(Size::new(rng.between(2, 7), rng.between(2, 7)), density, rng)
}

fn barriers(size: Size, _: usize, rng: &mut Rng) -> Shape {
    // In per cent of the height, so that a seed has its walls in the same places at every size.
    let rows: Vec<usize> =
        (0..rng.between(1, 3)).map(|_| rng.between(20, 80) * size.height / 100).collect();
    Matrix::from_fn(size, |pos| wall_if(rows.contains(&pos.y)))
}
