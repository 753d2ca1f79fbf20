//! One group's formation: which it is, how it gets there, and whether it stands in it.

use std::sync::Arc;

use ludarium_battlefield::groups::{Course, Routes, Shape, Squad};
use ludarium_battlefield::{Cell, Kinds, Knowledge, Soldier};

use crate::evaluate::{Facts, Figure, Given, Outcome, Snag};
use crate::layout::{Layout, Stock};
use crate::program::Program;
use crate::term::Span;

const USUAL_LIMIT: i64 = 36;
/// The shares of a group in place at which it counts as formed, and then as broken.
const FORMED: f32 = 0.8;
const BROKEN: f32 = 0.4;

#[derive(Default)]
pub(crate) struct Drill {
    squad: Squad,
    /// The last two that were laid out, so that a rule whose shape fails does not have it tried anew in each round.
    layouts: [Option<Laid>; 2],
    figure: Option<Arc<Figure>>,
    change: Option<Change>,
    is_formed: bool,
    /// The round in which that was last looked at.
    inspected: u32,
    /// For each member. None for one that must stand while others go first.
    pub(crate) posts: Vec<Option<Cell>>,
}

type Laid = (Arc<Figure>, Stock, Outcome<Shape>);

/// A transition under way.
struct Change {
    transition: usize,
    step: usize,
    until: i64,
}

/// All that a drill needs to know in one round.
#[derive(Clone, Copy)]
pub(crate) struct Parade<'a> {
    pub(crate) program: &'a Program,
    pub(crate) tunes: &'a [i64],
    pub(crate) knowledge: &'a Knowledge,
    pub(crate) members: &'a [Soldier],
}

impl Drill {
    pub(crate) fn is_formed_as(&mut self, figure: &Arc<Figure>, members: &[Soldier], round: u32) -> bool {
        if self.figure.as_ref() != Some(figure) || self.change.is_some() {
            return false;
        }
        if std::mem::replace(&mut self.inspected, round) != round {
            self.is_formed = self.squad.share_in_place(members) >= if self.is_formed { BROKEN } else { FORMED };
        }
        self.is_formed
    }

    /// Whether its last march has taken it there, even if its middle is not where its anchor is.
    pub(crate) fn has_reached(&self, goal: Cell, round: u32) -> bool {
        self.squad.has_arrived(goal, round)
    }

    /// Works out `posts`. A snag is blamed on `span`.
    pub(crate) fn lead(
        &mut self,
        parade: Parade,
        routes: &mut Routes,
        figure: Arc<Figure>,
        span: Span,
        course: Course,
    ) -> Outcome {
        let Parade { program, knowledge, members, .. } = parade;
        let shape = self.shape(parade, &figure, span)?;
        if let Some(before) = self.figure.replace(figure.clone()).filter(|before| *before != figure) {
            (self.change, self.is_formed) = (Change::between(parade, &before, &figure), false);
        }
        let course = Course { goal: course.goal.filter(|_| self.change.is_none()), ..course };
        let posts = self.squad.lead(knowledge, routes, members, &shape, course);
        let mut released = Kinds::MOBILE;
        while let Some(change) = &mut self.change {
            let steps = &program.transitions[change.transition].steps;
            if change.step >= steps.len() || i64::from(knowledge.round) >= change.until {
                (self.change, released) = (None, Kinds::MOBILE);
                break;
            }
            released = steps[..=change.step].iter().copied().fold(Kinds::default(), Kinds::with);
            let moving = members.iter().zip(posts).filter(|(member, _)| released.contains(member.kind));
            let late = moving.clone().filter(|(member, post)| member.cell.distance(**post) > 1).count();
            if late as f32 > (1.0 - FORMED) * moving.count() as f32 {
                break;
            }
            change.step += 1;
        }
        self.posts.clear();
        self.posts
            .extend(members.iter().zip(posts).map(|(member, post)| released.contains(member.kind).then_some(*post)));
        Ok(())
    }

    fn shape(
        &mut self,
        Parade { program, tunes, members, .. }: Parade,
        figure: &Arc<Figure>,
        span: Span,
    ) -> Outcome<Shape> {
        let mut stock = Stock::default();
        members.iter().for_each(|member| stock[member.kind as usize] += 1);
        if let Some((.., shape)) = self.layouts.iter().flatten().find(|known| (&known.0, known.1) == (figure, stock)) {
            return shape.clone();
        }
        let shape = Layout::new(program, tunes, stock, false, span).shape(figure).map_err(|snag| Snag { span, ..snag });
        self.layouts[usize::from(shape.is_err())] = Some((figure.clone(), stock, shape.clone()));
        shape
    }
}

impl Change {
    /// By the first transition that fits.
    fn between(Parade { program, tunes, knowledge, .. }: Parade, from: &Figure, to: &Figure) -> Option<Self> {
        let ends = [from.formation(), to.formation()];
        let fits = |wanted: &[Option<usize>; 2]| (0..2).all(|end| wanted[end].is_none() || wanted[end] == ends[end]);
        let transition = program.transitions.iter().position(|transition| fits(&transition.ends))?;
        let limit =
            program.transitions[transition].limit.as_ref().and_then(|it| Given { tunes, params: &[] }.number(it).ok());
        Some(Self { transition, step: 0, until: limit.unwrap_or(USUAL_LIMIT).saturating_add(knowledge.round.into()) })
    }
}
