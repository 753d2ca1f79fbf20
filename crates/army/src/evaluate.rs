//! What terms come to. Arithmetic, logic and shapes are the same everywhere; the rest is asked of [`Facts`].

use std::sync::Arc;

use ludarium_battlefield::{Cell, Kinds};

use crate::term::{Amount, Arithmetic, Arrangement, Comparison, Op, ShapeOp, Span, Term};
use crate::tile::Breadth;

/// Of the phrases in one shape, with all that it was given.
const LARGEST_FIGURE: u32 = 500;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Value {
    Number(i64),
    Place(Target),
    Shape(Arc<Figure>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Target {
    pub(crate) cell: Cell,
    /// The enemy that is meant, as a place among the sightings.
    pub(crate) enemy: Option<u16>,
}

/// A shape with its numbers worked out, before any units are put in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Figure {
    pub(crate) form: Form,
    size: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Unit(Kinds),
    Call(usize, Vec<Value>),
    Repeat { how: Arrangement, quota: Quota, item: Arc<Figure>, gap: i64, breadth: Breadth },
    Mirrored(Arc<Figure>),
    Turned(u8, Arc<Figure>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Quota {
    Count(i64),
    Percent(i64),
    All,
}

/// Why something does not hold, does not exist, or cannot be done.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Snag {
    pub(crate) span: Span,
    /// A sentence in which `{}` stands for the text at `span`.
    pub(crate) cause: &'static str,
}

const UNTRUE: &str = "{} is not so";
pub(crate) const BY_ZERO: &str = "{} divides by zero";
pub(crate) const MISSING: &str = "there is no {} now";

pub(crate) type Outcome<T = ()> = Result<T, Snag>;

impl Term {
    pub(crate) fn snag(&self, cause: &'static str) -> Snag {
        Snag { span: self.span, cause }
    }

    pub(crate) fn is(&self, holds: bool) -> Outcome {
        if holds { Ok(()) } else { Err(self.snag(UNTRUE)) }
    }

    /// For a term that is a comparison.
    pub(crate) fn compares(&self, left: i64, right: i64) -> bool {
        matches!(self.op, Op::Compare(Comparison(holds)) if holds[(left.cmp(&right) as i8 + 1) as usize])
    }
}

impl From<Cell> for Target {
    fn from(cell: Cell) -> Self {
        Self { cell, enemy: None }
    }
}

impl Quota {
    /// Out of so many that there are.
    pub(crate) fn of(self, total: usize) -> usize {
        match self {
            Self::Count(count) => count.clamp(0, i32::MAX.into()) as usize,
            Self::Percent(percent) => (total * percent.clamp(0, 100) as usize + 50) / 100,
            Self::All => usize::MAX,
        }
    }
}

impl Figure {
    pub(crate) fn new(form: Form) -> Arc<Self> {
        let size = |value: &Value| if let Value::Shape(figure) = value { figure.size } else { 0 };
        let inside = match &form {
            Form::Unit(_) => 0,
            Form::Call(_, args) => args.iter().map(size).sum(),
            Form::Repeat { item, .. } | Form::Mirrored(item) | Form::Turned(_, item) => item.size,
        };
        Arc::new(Self { form, size: inside + 1 })
    }

    /// The named formation that it is, however it is turned.
    pub(crate) fn formation(&self) -> Option<usize> {
        match &self.form {
            Form::Call(formation, _) => Some(*formation),
            Form::Mirrored(item) | Form::Turned(_, item) => item.formation(),
            _ => None,
        }
    }
}

pub(crate) trait Facts {
    /// The value of a name, or of a phrase about the battle that is not a condition.
    fn look_up(&mut self, term: &Term) -> Outcome<Value>;

    /// A condition about the battle.
    fn test(&mut self, term: &Term) -> Outcome;

    fn holds(&mut self, term: &Term) -> Outcome {
        match (term.op, &term.args[..]) {
            (Op::And, [a, b]) => self.holds(a).and_then(|()| self.holds(b)),
            (Op::Or, [a, b]) => self.holds(a).or_else(|_| self.holds(b)).map_err(|_| term.snag(UNTRUE)),
            (Op::Not, [inner]) => match self.holds(inner) {
                Err(snag) if snag.cause != UNTRUE => Err(snag),
                held => term.is(held.is_err()),
            },
            (Op::Comparison, [a, how, b]) => term.is(how.compares(self.number(a)?, self.number(b)?)),
            _ => self.test(term),
        }
    }

    fn value(&mut self, term: &Term) -> Outcome<Value> {
        match (term.op, &term.args[..]) {
            (Op::Number(number), _) => Ok(Value::Number(number)),
            (Op::Arithmetic(op), [a, b]) => {
                let (a, b) = (self.number(a)?, self.number(b)?);
                Ok(Value::Number(match op {
                    Arithmetic::Add => a.saturating_add(b),
                    Arithmetic::Subtract => a.saturating_sub(b),
                    Arithmetic::Multiply => a.saturating_mul(b),
                    Arithmetic::Divide => a.checked_div_euclid(b).ok_or(term.snag(BY_ZERO))?,
                }))
            }
            (Op::Kinds(_) | Op::Named(_) | Op::Shape(_), _) => {
                let figure = Figure::new(self.form(term)?);
                if figure.size > LARGEST_FIGURE {
                    Err(term.snag("{} is a shape of too many shapes"))
                } else {
                    Ok(Value::Shape(figure))
                }
            }
            _ => self.look_up(term),
        }
    }

    fn form(&mut self, term: &Term) -> Outcome<Form> {
        Ok(match (term.op, &term.args[..]) {
            (Op::Named(formation), args) => Form::Call(formation, self.values(args)?),
            (Op::Shape(ShapeOp::Repeat(how)), [members]) => self.repeat(how, &members.args)?,
            (Op::Shape(ShapeOp::Repeat(how)), members) => self.repeat(how, members)?,
            (Op::Shape(ShapeOp::Several(how)), [lines, members]) => {
                let (mut form, lines) = (self.repeat(how, &members.args)?, self.number(lines)?);
                if let Form::Repeat { quota, breadth, .. } = &mut form {
                    *breadth = if how == Arrangement::Row { Breadth::Deep(lines) } else { Breadth::Wide(lines) };
                    if let Quota::Count(count) = quota {
                        *count = count.saturating_mul(lines);
                    }
                }
                form
            }
            (Op::Shape(op @ (ShapeOp::Gap | ShapeOp::Wide | ShapeOp::Deep)), [shape, number]) => {
                let (mut form, number) = (self.form(shape)?, self.number(number)?);
                match (&mut form, op) {
                    (Form::Repeat { gap, .. }, ShapeOp::Gap) => *gap = number,
                    (Form::Repeat { breadth, .. }, ShapeOp::Wide) => *breadth = Breadth::Wide(number),
                    (Form::Repeat { breadth, .. }, _) => *breadth = Breadth::Deep(number),
                    _ => {}
                }
                form
            }
            (Op::Shape(ShapeOp::Mirrored), [shape]) => Form::Mirrored(self.figure(shape)?),
            (Op::Shape(ShapeOp::Turned(quarters)), [shape]) => Form::Turned(quarters, self.figure(shape)?),
            _ => Form::Unit(term.kinds()),
        })
    }

    /// `members` are an amount, a shape, or both.
    fn repeat(&mut self, how: Arrangement, members: &[Term]) -> Outcome<Form> {
        let item = members.last().filter(|last| !matches!(last.op, Op::Amount(_)));
        let item = item.map_or_else(|| Ok(Figure::new(Form::Unit(Kinds::MOBILE))), |item| self.figure(item))?;
        Ok(Form::Repeat { how, quota: self.quota(&members[0])?, item, gap: 0, breadth: Breadth::Usual })
    }

    fn values(&mut self, terms: &[Term]) -> Outcome<Vec<Value>> {
        terms.iter().map(|term| self.value(term)).collect()
    }

    fn quota(&mut self, amount: &Term) -> Outcome<Quota> {
        Ok(match amount.op {
            Op::Amount(Amount::Count) => Quota::Count(self.number(&amount.args[0])?),
            Op::Amount(Amount::Percent) => Quota::Percent(self.number(&amount.args[0])?),
            Op::Number(count) => Quota::Count(count),
            Op::Amount(Amount::Half) => Quota::Percent(50),
            _ => Quota::All,
        })
    }

    /// How many of which types.
    fn portion(&mut self, portion: &Term) -> Outcome<(Quota, Kinds)> {
        Ok((self.quota(&portion.args[0])?, portion.args.last().map_or(Kinds::MOBILE, Term::kinds)))
    }

    fn number(&mut self, term: &Term) -> Outcome<i64> {
        if let Value::Number(number) = self.value(term)? { Ok(number) } else { Err(term.snag("{} is no number")) }
    }

    fn target(&mut self, term: &Term) -> Outcome<Target> {
        if let Value::Place(target) = self.value(term)? { Ok(target) } else { Err(term.snag("{} is no place")) }
    }

    fn cell(&mut self, term: &Term) -> Outcome<Cell> {
        Ok(self.target(term)?.cell)
    }

    fn figure(&mut self, term: &Term) -> Outcome<Arc<Figure>> {
        if let Value::Shape(figure) = self.value(term)? { Ok(figure) } else { Err(term.snag("{} is no shape")) }
    }
}

/// All that is known outside a battle.
#[derive(Default)]
pub(crate) struct Given<'a> {
    pub(crate) tunes: &'a [i64],
    pub(crate) params: &'a [Value],
}

impl Facts for Given<'_> {
    fn look_up(&mut self, term: &Term) -> Outcome<Value> {
        match term.op {
            Op::Tune(tune) => self.tunes.get(tune).copied().map(Value::Number),
            Op::Param(param) => self.params.get(param).cloned(),
            _ => None,
        }
        .ok_or(term.snag(MISSING))
    }

    fn test(&mut self, term: &Term) -> Outcome {
        Err(term.snag(MISSING))
    }
}
