//! A rule as its author writes it: the macro, and the code that it expands to.

#[cfg(target_arch = "x86_64")]
use fearless_simd::{Avx2, Avx512, u64x4, u64x8};

use super::near::Near;
use crate::bits::Word;
#[cfg(target_arch = "x86_64")]
use crate::field::schedule::sweep::Store;

/// Defines rules for a [`Field`](crate::Field). Each becomes a function that returns a [`Stencil`](crate::Stencil).
///
/// The names in square brackets are the planes, each a [`Near`]. The body gives a cell's next
/// value in each plane, as if for one cell on `bool`. Planes left off the end stay as they are.
///
/// | After the planes | Gives the body |
/// |---|---|
/// | `turn % 4` | the number of steps so far, modulo 4, as a `usize` |
/// | `step % _` | the number of steps so far, as a `u64`; such a run never repeats |
/// | `table: &Table<9>` | a value that the caller passes, which must be `Clone` and own its data |
///
/// Put the step first. `if` works on these values, and [`Word::choose`] on cells. The body may
/// use closures and short loops. A function that several rules share goes inside the macro too, as
/// `fn name<W: Word>(plane: &Near<W>) -> W`; one outside it is right, but slow.
///
/// ```
/// use grid_core::{Beyond, Context, Field, stencil};
///
/// stencil! {
///     /// Grains fall on even steps and blow east on odd ones, unless a wall is in the way.
///     fn drift([grains, walls], turn % 2) {
///         let (dx, dy) = if turn == 0 { (0, 1) } else { (1, 0) };
///         let blocked = grains.at(dx, dy) | walls.at(dx, dy);
///         [grains.here.choose(blocked, grains.at(-dx, -dy) & !walls.here)]
///     }
/// }
///
/// let mut yard = Field::parse("o..#\n...#\n####", ".o#", Beyond::Dead)?;
/// yard.advance(&drift(), 1_000_000_000_000, &Context::new())?;
/// assert_eq!(yard.to_string(), "...#\n..o#\n####\n");
/// # anyhow::Ok(())
/// ```
#[macro_export]
macro_rules! stencil {
    () => {};
    (
        $(#[$attribute:meta])* $visibility:vis fn $name:ident<$word:ident: $bound:path>
        $parameters:tt -> $result:ty $body:block $($rest:tt)*
    ) => {
        $(#[$attribute])*
        #[inline(always)]
        $visibility fn $name<$word: $bound> $parameters -> $result $body

        $crate::stencil!($($rest)*);
    };
    (
        $(#[$attribute:meta])* $visibility:vis fn $name:ident $parameters:tt $body:block
        $($rest:tt)*
    ) => {
        $crate::stencil!(@step [$(#[$attribute])* $visibility fn $name] $parameters $body);
        $crate::stencil!($($rest)*);
    };
    (@step $head:tt ($planes:tt, $step:ident % _ $($rest:tt)*) $body:block) => {
        $crate::stencil!(@define $head $planes [$step, 0, |step| step] [$($rest)*] $body);
    };
    (@step $head:tt ($planes:tt, $step:ident % $period:tt $($rest:tt)*) $body:block) => {
        $crate::stencil!(
            @define $head $planes [$step, $period as u64, |step| (step % $period as u64) as usize]
            [$($rest)*] $body
        );
    };
    (@step $head:tt ($planes:tt $($rest:tt)*) $body:block) => {
        $crate::stencil!(@define $head $planes [_, 1, |step| step] [$($rest)*] $body);
    };
    (
        @define [$($head:tt)*] [$($plane:pat),+ $(,)?] [$step:pat, $period:expr, $phase:expr]
        [$(, $value:ident: &$type:ty)* $(,)?] $body:block
    ) => {
        $($head)*($($value: &$type),*) -> $crate::Stencil {
            const STENCIL_PLANES: usize = [$(stringify!($plane)),+].len();

            struct Written {
                $($value: $type,)*
            }

            impl $crate::field::Formula<STENCIL_PLANES> for Written {
                const PERIOD: u64 = $period;

                #[inline(always)]
                fn each_plane<T>(mut make: impl FnMut(usize) -> T) -> [T; STENCIL_PLANES] {
                    let mut made = 0;
                    [$({
                        let _ = stringify!($plane);
                        made += 1;
                        make(made - 1)
                    }),+]
                }

                $crate::stencil!(@apply rule planes step {
                    let ([$($plane),+], Written { $($value),* }, phase) = (planes, rule, $phase);
                    let $step = phase(step);
                    $body
                });
            }

            $crate::Stencil::of(Written { $($value: $value.to_owned(),)* })
        }
    };
    // A closure has the instructions of the function that it is written in. So the body is written
    // again for each level of x86, where closures in it would otherwise call out for every gate.
    // The features are those of the level's token in `fearless_simd`.
    (@apply $rule:ident $planes:ident $step:ident $body:block) => {
        $crate::stencil!(@function [#[inline(always)]] apply $rule $planes $step $body);
        $crate::stencil!(
            @at Avx2 apply_avx2 Avx2Word $rule $planes $step $body
            "fxsr,avx2,bmi1,bmi2,cmpxchg16b,f16c,fma,lzcnt,movbe,popcnt,xsave"
        );
        $crate::stencil!(
            @at Avx512 apply_avx512 Avx512Word $rule $planes $step $body
            "fxsr,adx,aes,avx512bitalg,avx512bw,avx512cd,avx512dq,avx512f,avx512ifma,avx512vbmi,\
             avx512vbmi2,avx512vl,avx512vnni,avx512vpopcntdq,bmi1,bmi2,cmpxchg16b,fma,gfni,lzcnt,\
             movbe,pclmulqdq,popcnt,rdrand,rdseed,sha,vaes,vpclmulqdq,xsave,xsavec,xsaveopt,xsaves"
        );
    };
    (
        @at $level:ident $name:ident $word:ident
        $rule:ident $planes:ident $step:ident $body:block $features:tt
    ) => {
        #[cfg(target_arch = "x86_64")]
        $crate::field::kernel!(
            #[inline(always)]
            fn $name<'a, 'b, const PHASE: u64>(
                token: $level,
                rule: &Written,
                planes: &[$crate::field::Near<$crate::field::$word>; STENCIL_PLANES],
                step: u64,
                output: $crate::field::Store<'a, 'b, $crate::field::$word, PHASE>,
            ) {
                $crate::stencil!(
                    @function [#[inline] #[target_feature(enable = $features)]]
                    with_vectors $rule $planes $step $body
                );
                with_vectors(rule, planes, step, output)
            }
        );
    };
    (@function [$($attribute:tt)*] $name:ident $rule:ident $planes:ident $step:ident $body:block) => {
        $($attribute)*
        fn $name<W: $crate::field::Word>(
            $rule: &Written,
            $planes: &[$crate::field::Near<W>; STENCIL_PLANES],
            step: u64,
            output: impl $crate::field::Output<W>,
        ) {
            let $step = output.known_step().unwrap_or(step);
            output.put($body)
        }
    };
}

/// What [`stencil!`] writes for a rule on `N` planes.
#[doc(hidden)]
pub trait Formula<const N: usize>: Send + Sync + 'static {
    /// After how many steps the rule is the same again; 0 for never.
    const PERIOD: u64;

    /// Written out plane by plane, since a loop that the compiler did not unroll would keep it
    /// from dropping all that the rule does not read.
    fn each_plane<T>(make: impl FnMut(usize) -> T) -> [T; N];

    fn apply<W: Word>(rule: &Self, planes: &[Near<W>; N], step: u64, output: impl Output<W>);

    #[cfg(target_arch = "x86_64")]
    fn apply_avx2<const PHASE: u64>(
        token: Avx2,
        rule: &Self,
        planes: &[Near<Avx2Word>; N],
        step: u64,
        output: Store<Avx2Word, PHASE>,
    );

    #[cfg(target_arch = "x86_64")]
    fn apply_avx512<const PHASE: u64>(
        token: Avx512,
        rule: &Self,
        planes: &[Near<Avx512Word>; N],
        step: u64,
        output: Store<Avx512Word, PHASE>,
    );
}

#[cfg(target_arch = "x86_64")]
#[doc(hidden)]
pub type Avx2Word = u64x4<Avx2>;

#[cfg(target_arch = "x86_64")]
#[doc(hidden)]
pub type Avx512Word = u64x8<Avx512>;

/// Takes a rule's result, so that the rule need not declare how many planes that has.
#[doc(hidden)]
pub trait Output<W> {
    /// A step of the same phase as the present one, if this code is compiled for one phase alone.
    #[inline(always)]
    fn known_step(&self) -> Option<u64> {
        None
    }

    fn put<const PLANES: usize>(self, planes: [W; PLANES]);
}
