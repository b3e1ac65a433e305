//! `Debug` for the types whose fields are closures, or too many to read.

/// Implements `Debug` with a type's name, and the results of the listed methods.
macro_rules! summarise {
    ([$($generics:tt)*] $name:ident $(<$($argument:tt),*>)? $(: $($method:ident),+)?) => {
        impl<$($generics)*> std::fmt::Debug for $name $(<$($argument),*>)? {
            fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
                out.debug_struct(stringify!($name))
                    $($(.field(stringify!($method), &self.$method()))+)?
                    .finish_non_exhaustive()
            }
        }
    };
}

pub(crate) use summarise;
