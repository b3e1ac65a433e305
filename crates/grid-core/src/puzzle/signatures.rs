//! The arguments that a puzzle's functions may take.

use std::borrow::Borrow;

use crate::run::Context;

/// What `prepare` gave. A puzzle without one has `()` in its place.
#[derive(Debug)]
pub struct Prepared<W>(pub W);

/// A function that can be called on an input `I` and on the work `W` that the parts share.
///
/// The impls would overlap without `Form`, which the compiler infers from the one that fits.
#[diagnostic::on_unimplemented(
    message = "a function's arguments do not fit the puzzle's input, which is `{I}`",
    label = "expected the input by shared reference, and then perhaps `&Context`",
    note = "the input is what `parse` gives, or the text if `puzzle!` lists no `parse`",
    note = "if it lists `prepare`, a part takes a reference to that result, alone or after the input"
)]
pub trait Signature<'a, I, W, Form> {
    type Output;

    fn call(self, input: &'a I, work: &'a W, context: &'a Context<'a>) -> Self::Output;
}

/// Implements [`Signature`] for functions that take the `$value`s, with and without a context. Each
/// `$owned` value may be borrowed as another type, as a `Vec<T>` is as `[T]`.
macro_rules! signature {
    (<$($W:ident)?> |$input:tt, $work:tt: $Work:ty| $($value:expr => $owned:ident as $A:ident),+) => {
        impl<'a, F, R, I, $($W,)? $($A: ?Sized + 'a),+> Signature<'a, I, $Work, fn($(&$A),+)> for F
        where
            F: FnOnce($(&'a $A),+) -> R,
            $($owned: Borrow<$A>),+
        {
            type Output = R;

            fn call(self, $input: &'a I, $work: &'a $Work, _: &Context) -> R {
                self($($value.borrow()),+)
            }
        }

        impl<'a, F, R, I, $($W,)? $($A: ?Sized + 'a),+> Signature<'a, I, $Work, [fn($(&$A),+); 1]> for F
        where
            F: FnOnce($(&'a $A,)+ &'a Context<'a>) -> R,
            $($owned: Borrow<$A>),+
        {
            type Output = R;

            fn call(self, $input: &'a I, $work: &'a $Work, context: &'a Context<'a>) -> R {
                self($($value.borrow(),)+ context)
            }
        }
    };
}

signature!(<> |input, _: ()| input => I as A);
signature!(<W> |_, work: Prepared<W>| work.0 => W as B);
signature!(<W> |input, work: Prepared<W>| input => I as A, work.0 => W as B);

/// Calls `function` with the arguments that it takes.
pub fn call<'a, I, W, Form, F: Signature<'a, I, W, Form>>(
    input: &'a I,
    work: &'a W,
    context: &'a Context<'a>,
    function: F,
) -> F::Output {
    function.call(input, work, context)
}
