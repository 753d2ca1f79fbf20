use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// A request to end one piece of work early. Clones share the request.
#[derive(Clone, Debug, Default)]
pub struct Stop {
    own: Arc<AtomicBool>,
    whole: Option<Box<Stop>>,
}

impl Stop {
    /// For a part of this work: it stops with the whole, and can also be stopped alone.
    pub fn part(&self) -> Self {
        Self { own: Arc::default(), whole: Some(Box::new(self.clone())) }
    }

    pub fn request(&self) {
        self.own.store(true, Ordering::Relaxed);
    }

    pub fn requested(&self) -> bool {
        self.own.load(Ordering::Relaxed) || self.whole.as_ref().is_some_and(|whole| whole.requested())
    }
}

impl From<Arc<AtomicBool>> for Stop {
    fn from(own: Arc<AtomicBool>) -> Self {
        Self { own, whole: None }
    }
}
