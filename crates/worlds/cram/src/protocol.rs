//! The referee's side of the conversation.

use std::borrow::Cow;

use ludarium_core::text::quote;
use ludarium_core::{Greeting, Limits, Outcome, Player, Protocol, Reply, Responder, Seat, Starter};

use crate::responder::Bot;
use crate::{Cell, Cram, Dialect, Domino, Settings};

pub struct Lines {
    dialect: Dialect,
    wants_one_write: bool,
}

impl Protocol<Cram> for Lines {
    const WORDS: &'static [&'static str] = &["PING", "ZACZYNAJ", "WYGRALES", "PRZEGRALES", "START", "STOP"];
    const STARTERS: &'static [Starter] = &[
        Starter { language: "python", file: "bot.py", source: Cow::Borrowed(include_str!("../starters/bot.py")) },
        Starter { language: "java", file: "Bot.java", source: Cow::Borrowed(include_str!("../starters/Bot.java")) },
        Starter { language: "c", file: "bot.c", source: Cow::Borrowed(include_str!("../starters/bot.c")) },
        Starter { language: "rust", file: "bot.rs", source: Cow::Borrowed(include_str!("../starters/bot.rs")) },
    ];

    fn new(board: &Settings) -> Self {
        Self { dialect: board.dialect, wants_one_write: board.strict && board.dialect == Dialect::Default }
    }

    fn limits(settings: &Settings) -> &Limits {
        &settings.limits
    }

    fn greeting(&self, game: &Cram) -> Vec<Greeting> {
        let size = game.board().columns().to_string();
        let mut filled = String::new();
        self.dialect.write_cells(game.filled(), &mut filled);
        let wanting_ok = |line| Greeting { line, answer: Some("ok") };
        match self.dialect {
            Dialect::Default => {
                vec![Greeting { line: "PING".into(), answer: Some("PONG") }, Greeting { line: size, answer: None }]
            }
            Dialect::Obstacles if filled.is_empty() => vec![wanting_ok(size)],
            Dialect::Obstacles => vec![wanting_ok(format!("{size}_{filled}"))],
            Dialect::Torus => vec![wanting_ok(size), wanting_ok(filled)],
        }
    }

    fn prompt(&self, game: &Cram, line: &mut String) {
        match game.last_move() {
            Some(domino) => self.dialect.write_move(domino, line),
            None if self.dialect == Dialect::Default => line.push_str("ZACZYNAJ"),
            None => line.push_str("START"),
        }
    }

    fn parse(&self, game: &Cram, reply: Reply<'_>) -> Result<Domino, String> {
        let sent = || format!("sent {}", quote(reply.text));
        let domino = self.dialect.read_move(reply.text).ok_or_else(|| {
            let mut example = String::new();
            self.dialect.write_move(Domino(Cell { x: 0, y: 0 }, Cell { x: 0, y: 1 }), &mut example);
            format!("{}, which is not a move like `{example}`. Anything but moves belongs on stderr", sent())
        })?;
        if self.wants_one_write && reply.in_pieces {
            return Err(format!(
                "{} in several pieces. Build the whole line first, print it with one call, and then flush",
                sent()
            ));
        }
        game.board()
            .check(domino)
            .map_err(|misfit| format!("{}, but {}", sent(), self.dialect.explain(misfit, game)))?;
        Ok(domino)
    }

    fn farewell(&self, outcome: &Outcome, seat: Seat) -> Option<&'static str> {
        match self.dialect {
            Dialect::Default => Some(if outcome.winner == Some(seat) { "WYGRALES" } else { "PRZEGRALES" }),
            Dialect::Obstacles => Some("STOP"),
            Dialect::Torus => None,
        }
    }

    fn responder(settings: Option<&Settings>, player: Box<dyn Player<Cram>>) -> Box<dyn Responder> {
        Box::new(Bot::new(settings.map(|settings| settings.dialect), player))
    }
}
