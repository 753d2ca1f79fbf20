/// A way to lose a game other than by its rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    IllegalMove,
    Timeout,
    Crash,
    NoHandshake,
    ResourceLimit,
}

impl FaultKind {
    /// The `reason` of a match that ends this way.
    pub fn reason(self) -> &'static str {
        match self {
            Self::IllegalMove => "illegal-move",
            Self::Timeout => "timeout",
            Self::Crash => "crash",
            Self::NoHandshake => "no-handshake",
            Self::ResourceLimit => "resource-limit",
        }
    }

    /// `explanation` continues a sentence whose subject is the player: "exited with code 1".
    pub fn because(self, explanation: impl Into<String>) -> Fault {
        Fault { kind: self, explanation: explanation.into() }
    }
}

/// What a player did wrong, in words for its author.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub kind: FaultKind,
    pub explanation: String,
}
