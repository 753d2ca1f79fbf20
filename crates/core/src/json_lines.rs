//! The protocol of any game that has no older one to keep: a view goes out as a line of JSON, and an action comes back.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::text::quote;
use crate::{Allowance, Flow, Game, Greeting, Limits, Outcome, Player, Protocol, Reply, Responder, Seat, Starter};

const HELLO: &str = "hello";
const READY: &str = "ready";
const BYE: &str = "bye";

/// A game whose views are plain data.
pub trait Spoken: for<'a> Game<View<'a> = Self::Prompt> {
    const STARTERS: &'static [Starter] = &[];

    type Prompt: Serialize + DeserializeOwned;

    fn limits(settings: &Self::Settings) -> &Limits;
}

pub struct JsonLines;

impl<G: Spoken> Protocol<G> for JsonLines {
    const WORDS: &'static [&'static str] = &[];
    const STARTERS: &'static [Starter] = G::STARTERS;
    const LONGEST_LINE: usize = 4 << 20;

    fn new(_board: &G::Settings) -> Self {
        Self
    }

    fn limits(settings: &G::Settings) -> &Limits {
        G::limits(settings)
    }

    fn greeting(&self, _view: G::Prompt) -> Vec<Greeting> {
        vec![Greeting { line: HELLO.into(), answer: Some(READY) }]
    }

    fn prompt(&self, view: G::Prompt, line: &mut String) {
        *line += &serde_json::to_string(&view).expect("a view is plain data");
    }

    fn parse(&self, _view: G::Prompt, reply: Reply<'_>) -> Result<G::Input, String> {
        serde_json::from_str(reply.text)
            .map_err(|error| format!("sent {}, which is no action: {error}", quote(reply.text)))
    }

    fn farewell(&self, _outcome: &Outcome, _seat: Seat) -> Option<&'static str> {
        Some(BYE)
    }

    fn responder(_settings: Option<&G::Settings>, player: Box<dyn Player<G>>) -> Box<dyn Responder> {
        Box::new(Speaker(player))
    }
}

struct Speaker<G>(Box<dyn Player<G>>);

impl<G: Spoken> Responder for Speaker<G> {
    fn hear(&mut self, line: &str, allowance: Allowance, reply: &mut String) -> Result<Flow, String> {
        match line.trim() {
            HELLO => *reply += READY,
            BYE => return Ok(Flow::End),
            prompt => {
                let view = serde_json::from_str(prompt).map_err(|error| format!("that is no view: {error}"))?;
                let action = self.0.act_within(view, allowance).map_err(|fault| fault.explanation)?;
                *reply += &serde_json::to_string(&action).expect("an action is plain data");
            }
        }
        Ok(Flow::GoOn)
    }
}
