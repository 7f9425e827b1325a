//! The ends of a range that depends on the board, such as `[1, "width * height"]`.
//!
//! An expression is worked out on spans and not on numbers. So the same code gives its value on one
//! board, and its extremes over all boards.

use std::iter::Peekable;

use crate::Size;

/// The longest expression, in bytes. It also bounds the depth of the parser's recursion.
const LONGEST: usize = 200;

/// The least and the greatest of some whole numbers. It is empty if the first is the larger.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    pub least: i64,
    pub most: i64,
}

/// What the names in an expression may stand for.
pub struct Values {
    width: Span,
    height: Span,
    /// One for each of the problem's numbers so far.
    pub numbers: Vec<Span>,
}

#[derive(Clone, Debug)]
pub struct Expression {
    /// As the file has it.
    pub text: String,
    root: Node,
}

#[derive(Clone, Debug)]
enum Node {
    Constant(i64),
    Width,
    Height,
    Number(usize),
    Apply(Operation, Box<[Node; 2]>),
}

#[derive(Clone, Copy, Debug)]
enum Operation {
    Add,
    Subtract,
    Multiply,
    Divide,
    Min,
    Max,
}

/// The two ends of a range.
#[derive(Clone, Debug)]
pub struct Bounds {
    pub least: Expression,
    pub most: Expression,
}

/// Why a text is no expression.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ExpressionError {
    #[error(
        "a bound is a whole number, or an expression of up to {LONGEST} characters with + - * /, \
         brackets, min(a, b) and max(a, b)"
    )]
    Syntax,
    #[error("`{0}` is not known here; a bound may name width, height, side and an earlier number")]
    UnknownName(String),
    #[error("this may divide by zero, or by a negative number")]
    Divisor,
}

impl Span {
    pub fn of(value: i64) -> Self {
        Self { least: value, most: value }
    }

    pub fn is_empty(self) -> bool {
        self.least > self.most
    }
}

impl Values {
    /// For all the boards from one size to another.
    pub fn between(smallest: Size, largest: Size) -> Self {
        let span = |least: usize, most: usize| Span { least: least as i64, most: most as i64 };
        let (width, height) =
            (span(smallest.width, largest.width), span(smallest.height, largest.height));
        Self { width, height, numbers: Vec::new() }
    }

    /// For one board.
    pub fn of(size: Size, numbers: &[i64]) -> Self {
        Self {
            numbers: numbers.iter().copied().map(Span::of).collect(),
            ..Self::between(size, size)
        }
    }
}

impl Bounds {
    /// All that the range may hold with these values.
    pub fn span(&self, values: &Values) -> Span {
        let [least, most] = [&self.least, &self.most].map(|end| end.root.span(values));
        // Only a board that breaks an earlier rule can have a divisor that is not positive.
        least
            .zip(most)
            .map_or(Span { least: 1, most: 0 }, |(least, most)| Span { most: most.most, ..least })
    }
}

impl Node {
    /// It is `None` if a divisor may not be positive.
    fn span(&self, values: &Values) -> Option<Span> {
        let (operation, operands) = match self {
            Self::Constant(value) => return Some(Span::of(*value)),
            Self::Width => return Some(values.width),
            Self::Height => return Some(values.height),
            Self::Number(index) => return Some(values.numbers[*index]),
            Self::Apply(operation, operands) => (operation, operands),
        };
        let (left, right) = (operands[0].span(values)?, operands[1].span(values)?);
        let apply: fn(i64, i64) -> i64 = match operation {
            Operation::Add => i64::saturating_add,
            Operation::Subtract => i64::saturating_sub,
            Operation::Multiply => i64::saturating_mul,
            Operation::Divide if right.least.min(right.most) < 1 => return None,
            Operation::Divide => i64::div_euclid,
            Operation::Min => i64::min,
            Operation::Max => i64::max,
        };
        // Each operation has its extremes at the ends of its operands.
        let ends =
            [left.least, left.most].map(|at| [right.least, right.most].map(|by| apply(at, by)));
        let ends = ends.as_flattened().iter().copied();
        Some(Span { least: ends.clone().min()?, most: ends.max()? })
    }
}

impl Expression {
    pub fn constant(value: i64) -> Self {
        Self { text: value.to_string(), root: Node::Constant(value) }
    }

    /// `names` are those of the numbers in `values`, which are for all of a problem's boards.
    pub fn parse(text: &str, names: &[&str], values: &Values) -> Result<Self, ExpressionError> {
        let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
        let spaced = |c: char| if is_in_word(c) { c.to_string() } else { format!(" {c} ") };
        let spaced: String = text.chars().map(spaced).collect();
        let mut parser = Parser { tokens: spaced.split_whitespace().peekable(), names };
        let root =
            if text.len() <= LONGEST { parser.sum()? } else { Err(ExpressionError::Syntax)? };
        if parser.tokens.next().is_some() {
            return Err(ExpressionError::Syntax);
        }
        root.span(values).ok_or(ExpressionError::Divisor)?;
        Ok(Self { text: text.trim().to_owned(), root })
    }
}

struct Parser<'a> {
    tokens: Peekable<std::str::SplitWhitespace<'a>>,
    names: &'a [&'a str],
}

type Parsed = Result<Node, ExpressionError>;

impl Parser<'_> {
    fn sum(&mut self) -> Parsed {
        self.chain([("+", Operation::Add), ("-", Operation::Subtract)], Self::product)
    }

    fn product(&mut self) -> Parsed {
        self.chain([("*", Operation::Multiply), ("/", Operation::Divide)], Self::factor)
    }

    /// Operands with these signs between them, worked out from the left.
    fn chain(&mut self, signs: [(&str, Operation); 2], operand: fn(&mut Self) -> Parsed) -> Parsed {
        let mut left = operand(self)?;
        while let Some(&(_, operation)) =
            signs.iter().find(|(sign, _)| self.tokens.peek() == Some(sign))
        {
            self.tokens.next();
            left = Node::Apply(operation, Box::new([left, operand(self)?]));
        }
        Ok(left)
    }

    fn sum_before(&mut self, sign: &str) -> Parsed {
        let sum = self.sum()?;
        self.tokens.next_if_eq(&sign).map(|_| sum).ok_or(ExpressionError::Syntax)
    }

    fn factor(&mut self) -> Parsed {
        let token = self.tokens.next().ok_or(ExpressionError::Syntax)?;
        let is_call =
            matches!(token, "min" | "max") && self.tokens.next_if(|&at| at == "(").is_some();
        Ok(match token {
            _ if is_call => {
                let operation = if token == "min" { Operation::Min } else { Operation::Max };
                Node::Apply(operation, Box::new([self.sum_before(",")?, self.sum_before(")")?]))
            }
            "(" => self.sum_before(")")?,
            "-" => Node::Apply(Operation::Subtract, Box::new([Node::Constant(0), self.factor()?])),
            "width" | "side" => Node::Width,
            "height" => Node::Height,
            _ => match (token.parse(), self.names.iter().position(|&name| name == token)) {
                (Ok(value), _) => Node::Constant(value),
                (_, Some(index)) => Node::Number(index),
                _ if token.starts_with(char::is_alphabetic) => {
                    return Err(ExpressionError::UnknownName(token.to_owned()));
                }
                _ => return Err(ExpressionError::Syntax),
            },
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn span(text: &str, values: &Values) -> Result<[i64; 2], ExpressionError> {
        let span = Expression::parse(text, &["k"], values)?.root.span(values).unwrap();
        Ok([span.least, span.most])
    }

    #[test]
    fn an_expression_has_the_usual_meaning() {
        let board = Values::of(Size::new(7, 3), &[5]);
        for (text, value) in [
            ("width*height - 1", 20),
            ("width - height - 1", 3),
            ("(width + 1) / 3 * 2", 4),
            ("-width / 2", -4),
            ("min(k, max(height, 4))", 4),
            ("9223372036854775807 * width", i64::MAX),
        ] {
            assert_eq!(span(text, &board), Ok([value; 2]), "{text}");
        }
    }

    #[test]
    fn its_extremes_hold_for_every_size_and_a_mistake_is_named() {
        let all = Values {
            numbers: vec![Span::of(0)],
            ..Values::between(Size::square(1), Size::new(9, 4))
        };
        assert_eq!(span("width - height", &all), Ok([-3, 8]));
        assert_eq!(span("width / (height - 1)", &all), Err(ExpressionError::Divisor));
        assert_eq!(span("n * m", &all), Err(ExpressionError::UnknownName("n".to_owned())));
        for text in ["", "1 +", "(1", "1 2", "min(1)", "2 ^ 3", "1.5", &"(".repeat(100_000)] {
            assert_eq!(span(text, &all), Err(ExpressionError::Syntax), "{text}");
        }
    }
}
