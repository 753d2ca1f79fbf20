use ludarium_battlefield::{Kind, Kinds};
use ludarium_core::text::count;

use super::names::Scope;
use super::{Resolver, statement};
use crate::outline::Node;
use crate::phrases::Sort;
use crate::program::{Beside, Drawn, Element, Part, Transition};
use crate::term::{Op, ShapeOp, Span, Statement, Term};
use crate::tile::LETTERS;

impl Resolver {
    pub(super) fn formation(&mut self, place: usize, node: &mut Node) {
        let Some(header) = &node.term else { return };
        let mistakes = self.program.diagnostics.len();
        let mut scope = self.scope(header, self.formation_params[place].clone());
        let mut is_whole = true;
        let body = self.elements(&mut node.body, &mut scope, &mut is_whole);
        if node.body.is_empty() {
            self.error(header.span, "this formation is empty", "give it a line such as `row of all units`");
        }
        self.program.formations[place].body = body;
        self.program.formations[place].is_sound = is_whole && self.program.diagnostics.len() == mistakes;
    }

    fn elements(&mut self, lines: &mut [Node], scope: &mut Scope, is_whole: &mut bool) -> Vec<Element> {
        let mut elements = Vec::new();
        for Node { term, body, .. } in lines {
            match term.take() {
                None => *is_whole = false,
                Some(Term { op: Op::Line(Statement::Else), span, .. }) => {
                    self.error(span, "this `else` has no `if`", "")
                }
                Some(Term { op: Op::Line(Statement::If), mut args, .. }) => {
                    self.term(&mut args[0], scope);
                    let middle =
                        body.iter().position(|line| statement(line) == Some(Statement::Else)).unwrap_or(body.len());
                    let (first, second) = body.split_at_mut(middle);
                    let branches = [first, second.get_mut(1..).unwrap_or_default()]
                        .map(|lines| self.elements(lines, scope, is_whole));
                    elements.push(Element::If { condition: args.remove(0), branches });
                }
                Some(term) => elements.push(Element::Part(self.part(term, body, scope))),
            }
        }
        elements
    }

    fn part(&mut self, mut term: Term, rows: &[Node], scope: &mut Scope) -> Part {
        let (span, mut beside, mut name) = (term.span, Vec::<Beside>::new(), None);
        while let Op::Shape(op @ (ShapeOp::Beside | ShapeOp::Label)) = term.op {
            let mut args = term.args.split_off(1);
            args.iter_mut().for_each(|arg| _ = self.term(arg, scope));
            let is_repeated = match (op, &args[..]) {
                (ShapeOp::Beside, [apart @ .., Term { op: Op::Side(side), .. }, other]) => {
                    beside.push(Beside { side: *side, label: other.index(), apart: apart.first().cloned() });
                    beside.len() > 1
                        && !matches!(beside[..].iter().map(|it| it.side.axis()).collect::<Vec<_>>()[..], [Some(a), Some(b)] if a != b)
                }
                _ => name.replace(args[0].span).is_some(),
            };
            if is_repeated {
                self.error(
                    term.span,
                    "this part is named or placed twice",
                    "it can be ahead of or behind one part, and left or right of one",
                );
            }
            term = term.args.remove(0);
        }
        let drawn = if term.op == Op::Shape(ShapeOp::Picture) {
            self.picture(term, rows, scope)
        } else {
            self.term(&mut term, scope);
            Drawn::Shape(term)
        };
        let next = scope.labels.len();
        let label = name.map(|name| *scope.labels.entry(self.word(name)).or_insert(next));
        Part { span, drawn, beside, label }
    }

    fn picture(&mut self, Term { args, span, .. }: Term, rows: &[Node], scope: &mut Scope) -> Drawn {
        let (mut letters, mut legend) = (Vec::new(), Vec::new());
        for mut entry in args.into_iter().flat_map(|list| list.args) {
            letters.push(self.program.sources.text(entry.args[0].span).to_owned());
            if letters[letters.len() - 1].chars().count() > 1 {
                self.error(entry.args[0].span, "a picture's signs are single letters", "");
            }
            self.term(&mut entry.args[1], scope);
            legend.push(entry.args.remove(1));
        }
        for (letter, kinds) in LETTERS.into_iter().zip(Kind::MOBILE.map(Kinds::from).into_iter().chain([Kinds::MOBILE]))
        {
            letters.push(letter.into());
            legend.push(Term { op: Op::Kinds(kinds), sort: Sort::Item, args: Vec::new(), span });
        }
        let rows: Vec<_> = rows.iter().flat_map(|row| &row.term).collect();
        let Some(first) = rows.first() else {
            self.error(span, "this picture is empty", "draw it on the lines below, with one letter for each unit");
            return Drawn::Picture { legend, rows: Vec::new() };
        };
        if let Some(row) = rows.iter().find(|row| row.args.len() != first.args.len()) {
            let message = format!(
                "this row has {}, and the first has {}",
                count(row.args.len() as u64, "cell"),
                first.args.len()
            );
            self.error(row.span, message, "spaces do not count: put a dot in each empty cell");
        }
        let mut unknown: Option<Span> = None;
        let mut place = |sign: &Term| {
            let written = self.program.sources.text(sign.span);
            let own = letters[..letters.len() - LETTERS.len()].iter().position(|letter| letter == written);
            let place =
                own.or_else(|| letters.iter().position(|letter| letter.to_lowercase() == written.to_lowercase()));
            unknown = unknown.or(Some(sign.span).filter(|_| place.is_none() && sign.op == Op::Text));
            place
        };
        let rows = rows.iter().map(|row| row.args.iter().map(&mut place).collect()).collect();
        if let Some(sign) = unknown {
            let written = ludarium_core::text::quote(self.program.sources.text(sign));
            self.error(
                sign,
                format!("this picture does not say what {written} is"),
                "use F, A, K, P, S, U or a dot, or begin with `picture X = knight`",
            );
        }
        Drawn::Picture { legend, rows }
    }

    pub(super) fn transition(&mut self, Node { term, span, body }: &mut Node) {
        let Some(header) = term else { return };
        let mut scope = Scope::default();
        let ends = [0, 1].map(|end| {
            let name = &mut header.args[end];
            (self.word(name.span) != "any").then(|| (self.term(name, &mut scope), name.index()).1)
        });
        let mut transition = Transition { span: *span, ends, steps: Vec::new(), limit: None };
        for mut line in body.iter_mut().filter_map(|line| line.term.take()) {
            self.term(&mut line, &mut scope);
            if line.op == Op::Line(Statement::GiveUp) {
                transition.limit = line.args.pop();
            } else {
                let named = line.args.iter().flat_map(|list| &list.args).map(|units| units.kinds());
                transition.steps.push(named.reduce(Kinds::with).unwrap_or(Kinds::MOBILE));
            }
        }
        self.program.transitions.push(transition);
    }
}
