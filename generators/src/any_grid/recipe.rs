//! A recipe: a family, a seed and a value for each parameter. With a size, it names an input.
//!
//! A family draws only floor and walls. The recipe says which cell is which, so that each cell
//! can be tried in each role.

use slidebench_model::problem::{Cell, Problem};
use slidebench_model::{Decimal, Parameter, ParameterError, Rng, Setting};

use super::ShapeFamily;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShapeRecipe {
    pub family: &'static ShapeFamily,
    pub seed: u64,
    pub floor: Cell,
    pub wall: Cell,
    /// A cell that is placed once: at the end of the family's walk if it has one, and else at the
    /// next place after those of the points and markers.
    pub mark: Option<Cell>,
    /// In per cent: how many cells are walls, and how many of the rest are other cells than floor.
    pub density: usize,
    pub mix: usize,
    /// Whether walls go all around, without which a slide may have nowhere to stop.
    pub is_walled: bool,
    pub ends: Placement,
    pub numbers: Vec<i64>,
    pub cases: usize,
}

/// Where the first two markers or points go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placement {
    /// As far apart over the floor as can be.
    Far,
    MainCorners,
    OtherCorners,
    Near,
    CentreAndCorner,
    Random,
}

impl Placement {
    pub const ALL: [Self; 6] = [
        Self::Far,
        Self::MainCorners,
        Self::OtherCorners,
        Self::Near,
        Self::CentreAndCorner,
        Self::Random,
    ];
}

/// One value of a recipe, as `list` shows it and `--set` names it.
#[derive(Clone, Debug)]
pub struct ParameterValue {
    pub name: &'static str,
    pub about: String,
    pub value: Decimal,
    pub min: Decimal,
    pub max: Decimal,
    pub is_whole: bool,
}

impl ParameterValue {
    pub fn of((parameter, value): (&Parameter, Decimal)) -> Self {
        let &Parameter { name, about, min, max, is_whole, .. } = parameter;
        Self { name, about: about.to_owned(), value, min, max, is_whole }
    }
}

#[derive(Clone, Copy, Debug)]
enum Target {
    Floor,
    Wall,
    Mark,
    Density,
    Mix,
    Frame,
    Ends,
    Cases,
    Number(usize),
}

impl ShapeRecipe {
    /// Seed 0 has the likeliest roles for the cells. Any other seed draws all its values.
    pub fn seeded(problem: &Problem, family: &'static ShapeFamily, seed: u64) -> Self {
        let plain = Self::plain(problem, family);
        if seed == 0 {
            return plain;
        }
        let (terrain, rng) =
            (&problem.terrain, &mut Rng::keyed(["any grid", family.name], [seed, 0]));
        let floor = if rng.chance(60) { plain.floor } else { *rng.pick(terrain) };
        let others: Vec<Cell> = terrain.iter().copied().filter(|&cell| cell != floor).collect();
        let is_wall_kept = rng.chance(50) && plain.wall != floor;
        Self {
            seed,
            floor,
            wall: if is_wall_kept || others.is_empty() { plain.wall } else { *rng.pick(&others) },
            mark: rng.chance(25).then(|| *rng.pick(terrain)),
            density: *rng.pick(&[3, 10, 15, 20, 25, 30, 35, 40, 50, 70]),
            mix: *rng.pick(&[0, 0, 3, 10, 20, 30, 60, 100, 100]),
            ends: *rng.pick(&[Placement::ALL, [Placement::Far; 6]].concat()),
            numbers: problem.numbers.iter().map(|number| number.random(rng)).collect(),
            is_walled: problem.may_be_walled() && rng.chance(20),
            ..plain
        }
    }

    fn plain(problem: &Problem, family: &'static ShapeFamily) -> Self {
        let (terrain, has_weights) = (&problem.terrain, problem.alphabet.has_weights());
        // What a start stands on is likely to be floor, and a border is likely to be wall.
        let below_points = problem.points.iter().flat_map(|point| point.cells.firsts());
        let mut floors = problem
            .fixed
            .iter()
            .map(|at| at.cell)
            .chain(below_points)
            .chain(terrain.iter().copied());
        let floor = floors.find(|&cell| terrain.contains(&cell) && Some(cell) != problem.border);
        let floor = floor.unwrap_or(terrain[0]);
        let mut others = terrain.iter().copied().filter(|&cell| cell != floor);
        let other = if has_weights { others.next_back() } else { others.next() };
        Self {
            family,
            seed: 0,
            floor,
            wall: problem.border.filter(|cell| terrain.contains(cell)).or(other).unwrap_or(floor),
            mark: None,
            density: 20,
            mix: if has_weights { 100 } else { 5 },
            is_walled: false,
            ends: Placement::Far,
            numbers: problem.numbers.iter().map(|at| 2.clamp(at.least, at.most)).collect(),
            cases: *problem.case_counts().start(),
        }
    }

    /// The parameters that make a difference to this family and this problem.
    pub fn parameters(&self, problem: &Problem) -> Vec<ParameterValue> {
        self.targets(problem).into_iter().map(|(parameter, _)| parameter).collect()
    }

    fn targets(&self, problem: &Problem) -> Vec<(ParameterValue, Target)> {
        let terrain = &problem.terrain;
        let place =
            |cell: Cell| terrain.iter().position(|&at| at == cell).map_or(0, |at| at as i64 + 1);
        let (kinds, counts) = (terrain.len() as i64, problem.case_counts());
        let key = (1..)
            .zip(terrain)
            .map(|(at, &cell)| format!("{at} is {}", problem.alphabet.word(cell)));
        let floor = format!("The cell of the floor: {}", key.collect::<Vec<String>>().join(", "));
        let ends = "Markers and points: 0 far apart, 1 and 2 in corners, 3 near, 4 from the centre, 5 anywhere";
        let mut all: Vec<(ParameterValue, Target)> = Vec::new();
        let mut add = |target: Target, name: &'static str, about: &str, values: [i64; 3]| {
            // A number may be too large for a parameter, or have the name of one.
            if let [Some(value), Some(min), Some(max)] = values.map(Decimal::from_whole)
                && min < max
                && all.iter().all(|(other, _)| other.name != name)
            {
                let about = about.to_owned();
                all.push((ParameterValue { name, about, value, min, max, is_whole: true }, target));
            }
        };
        add(Target::Floor, "floor", &floor, [place(self.floor), 1, kinds]);
        if self.family.has_walls {
            add(
                Target::Wall,
                "wall",
                "The cell of the walls, likewise",
                [place(self.wall), 1, kinds],
            );
            add(
                Target::Mix,
                "mix",
                "Other cells on the floor, in per cent",
                [self.mix as i64, 0, 100],
            );
        }
        if self.family.has_density {
            add(Target::Density, "density", "Walls, in per cent", [self.density as i64, 0, 100]);
        }
        let frame = [self.is_walled.into(), 0, problem.may_be_walled().into()];
        add(Target::Frame, "frame", "1 for walls all around", frame);
        let mark = [self.mark.map_or(0, place), 0, kinds];
        add(Target::Mark, "mark", "A cell that is put once at an end, or 0 for none", mark);
        add(Target::Ends, "ends", ends, [self.ends as i64, 0, Placement::ALL.len() as i64 - 1]);
        let cases = [self.cases, *counts.start(), *counts.end()].map(|count| count as i64);
        add(Target::Cases, "cases", "The number of cases", cases);
        for (index, (number, &value)) in problem.numbers.iter().zip(&self.numbers).enumerate() {
            let values = [value, number.least, number.most];
            add(Target::Number(index), number.name, "A number of the problem", values);
        }
        all
    }

    pub fn with(mut self, problem: &Problem, settings: &[Setting]) -> Result<Self, ParameterError> {
        let (family, targets, terrain) =
            (self.family.name, self.targets(problem), &problem.terrain);
        for &Setting { ref name, value, .. } in settings {
            let Some(&(ParameterValue { name, min, max, .. }, target)) =
                targets.iter().find(|(other, _)| other.name == name)
            else {
                let names: Vec<&str> = targets.iter().map(|(other, _)| other.name).collect();
                return Err(ParameterError::Unknown {
                    family,
                    name: name.clone(),
                    valid: names.join(", "),
                });
            };
            if !(min..=max).contains(&value) {
                return Err(ParameterError::OutOfRange { family, name, value, min, max });
            }
            let value = value.to_whole().ok_or(ParameterError::NotWhole { family, name, value })?;
            let cell = || (value as usize).checked_sub(1).map(|index| terrain[index]);
            match target {
                Target::Floor => self.floor = cell().unwrap_or(self.floor),
                Target::Wall => self.wall = cell().unwrap_or(self.wall),
                Target::Mark => self.mark = cell(),
                Target::Density => self.density = value as usize,
                Target::Mix => self.mix = value as usize,
                Target::Frame => self.is_walled = value == 1,
                Target::Ends => self.ends = Placement::ALL[value as usize],
                Target::Cases => self.cases = value as usize,
                Target::Number(index) => self.numbers[index] = value,
            }
        }
        Ok(self)
    }
}
