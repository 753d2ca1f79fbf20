use ludarium_store::Problem;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The call was wrong, and nothing was done.
    #[error("{0}")]
    Usage(String),
    #[error("{0}")]
    Failed(String),
    /// Resuming would launch these commands, which this user has never run.
    #[error("this run file names programs that you have not run here before:\n  {}", .0.join("\n  "))]
    Untrusted(Vec<String>),
    #[error("stopped")]
    Stopped,
}

impl Error {
    pub fn unwritten(cause: impl std::fmt::Display) -> Self {
        Self::Failed(format!("cannot write: {cause}"))
    }
}

impl From<ludarium_store::Error> for Error {
    fn from(error: ludarium_store::Error) -> Self {
        match error.problem {
            Problem::Missing | Problem::Exists => Self::Usage(error.to_string()),
            _ => Self::Failed(error.to_string()),
        }
    }
}

impl From<ludarium_core::settings::Error> for Error {
    fn from(error: ludarium_core::settings::Error) -> Self {
        Self::Usage(error.to_string())
    }
}

impl From<ludarium_referee::Interruption> for Error {
    fn from(interruption: ludarium_referee::Interruption) -> Self {
        match interruption {
            ludarium_referee::Interruption::Fault(_, fault) => Self::Failed(fault.explanation),
            ludarium_referee::Interruption::Host(cause) => Self::Failed(format!("{cause}. That is nobody's loss")),
            ludarium_referee::Interruption::Stopped => Self::Stopped,
        }
    }
}
