//! Why a computation was refused or given up.

use std::fmt;

/// Why a computation was refused or given up.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The job is larger than a stated limit.
    Limit {
        /// What was asked for.
        what: String,
        /// The most that is allowed.
        limit: String,
    },
    /// The budget of work ran out; see [`Context::with_budget`](crate::Context::with_budget).
    Budget {
        /// The budget that was in force.
        steps: u64,
    },
    /// The memory limit was reached; see [`Context::with_memory`](crate::Context::with_memory).
    Memory {
        /// The limit that was in force.
        mebibytes: usize,
    },
    /// The arguments contradict each other.
    Invalid(String),
}

impl Error {
    pub(crate) fn limit(what: impl ToString, limit: impl ToString) -> Self {
        Self::Limit { what: what.to_string(), limit: limit.to_string() }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Limit { what, limit } => write!(f, "{what} is past the limit of {limit}"),
            Self::Budget { steps } => {
                write!(f, "no answer within the work limit, a budget of {steps} steps")
            }
            Self::Memory { mebibytes } => write!(
                f,
                "the job does not fit in the memory limit of {mebibytes} MiB; if it is a search, \
                 its states may be endless, and `within` ends it at a cost"
            ),
            Self::Invalid(why) => write!(f, "{why}"),
        }
    }
}

impl std::error::Error for Error {}
