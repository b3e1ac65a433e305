//! Why a computation was refused or given up.

/// Why a computation was refused or given up.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The job is larger than a stated limit.
    #[error("{what} is past the limit of {limit}")]
    Limit {
        /// What was asked for.
        what: String,
        /// The most that is allowed.
        limit: String,
    },
    /// The budget of work ran out; see [`Context::with_budget`](crate::Context::with_budget).
    #[error("no answer within the work limit, a budget of {steps} steps")]
    Budget {
        /// The budget that was in force.
        steps: u64,
    },
    /// The memory limit was reached; see [`Context::with_memory`](crate::Context::with_memory).
    #[error("the pattern does not fit in the memory limit of {mebibytes} MiB")]
    Memory {
        /// The limit that was in force.
        mebibytes: usize,
    },
    /// The arguments contradict each other.
    #[error("{0}")]
    Invalid(String),
}

impl Error {
    pub(crate) fn limit(what: impl ToString, limit: impl ToString) -> Self {
        Self::Limit { what: what.to_string(), limit: limit.to_string() }
    }
}
