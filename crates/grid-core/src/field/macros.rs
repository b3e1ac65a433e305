//! The [`stencil!`](crate::stencil!) macro, and a hidden one behind it, which reads a rule's head and
//! implements `Formula`. The rule's body is passed on as it is written.

/// Defines rules for a [`Field`](crate::Field). Each becomes a function that returns a [`Stencil`](crate::Stencil).
///
/// The names in square brackets are the planes, each a [`Near`](crate::Near). The body gives a
/// cell's next value in each plane, as if for one cell on `bool`. Planes left off the end stay as
/// they are.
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
///
/// | After the planes | Gives the body |
/// |---|---|
/// | `turn % 4` | the number of steps so far, modulo 4, as a `usize` |
/// | `step % _` | the number of steps so far, as a `u64`; such a run never repeats |
/// | `table: &Table<9>`, `moves: &[Point]` | a copy of a value that the caller passes, which must own its data |
/// | `way: Point` | the value itself if it is `Copy`, and otherwise a reference to it |
///
/// `if` works on these values, and [`Word::choose`](crate::Word::choose) on cells. The body may
/// use closures and loops. A function that several rules share goes inside the macro too, as
/// `fn name<W: Word>(plane: &Near<W>) -> W`; one outside it is right, but slow.
///
/// # Arrays of planes
///
/// | Planes | Gives the body | The body gives |
/// |---|---|---|
/// | `[ages; 3]` | all the planes as an array | an array of the same length |
/// | `[ship, winds[4], rocks]` | an array among other planes | an array, or a tuple of cells and arrays |
///
/// ```
/// use grid_core::{Beyond, Field, stencil};
///
/// stencil! {
///     /// Each of three species eats the next one where it meets it from the west.
///     fn hunt([species; 3]) {
///         std::array::from_fn(|own| {
///             let (prey, hunter) = (&species[(own + 1) % 3], &species[(own + 2) % 3]);
///             species[own].here & !hunter.west() | prey.here & species[own].west()
///         })
///     }
///
///     fn blow([ship, winds[2]]) {
///         (ship.here & !winds[0].here & !winds[1].here, winds.map(|wind| wind.west()))
///     }
/// }
///
/// let mut ring = Field::parse("abcc", ".abc", Beyond::Torus)?;
/// ring.step(&hunt())?;
/// assert_eq!(ring.to_string(), "cabc\n");
/// ring.step(&blow())?;
/// assert_eq!(ring.to_string(), "ca.b\n");
/// # anyhow::Ok(())
/// ```
///
/// # Mistakes
///
/// The macro names the cure for `..` among the planes and for `% 0`, and an offset past 2 fails the
/// run. The body is plain Rust, in which the compiler speaks of the type `W`, which is a cell:
///
/// | The compiler says | Write |
/// |---|---|
/// | expected `bool`, found `W` | `&` and `\|` for `&&` and `\|\|`; `cell.choose(yes, no)` for `if` |
/// | expected `W`, found `&Near<W>` | `plane.here` |
/// | expected `W`, found `bool` | `cell.when(condition)` |
/// | `==` cannot be applied to `W` or `Count<W>` | `!(a ^ b)`, or `count.exactly(3)` |
/// | type annotations needed, at `from_fn` | its length, as in `from_fn::<_, 4, _>` |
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
    ($(#[$attribute:meta])* $visibility:vis fn $name:ident $parameters:tt -> $($rest:tt)*) => {
        ::core::compile_error!(
            "a rule has no return type, and a helper is written `fn name<W: Word>(…) -> W`"
        );
    };
    (
        $(#[$attribute:meta])* $visibility:vis fn $name:ident ($planes:tt $($parameters:tt)*) $body:tt
        $($rest:tt)*
    ) => {
        $crate::__stencil!(
            @parameters [[$(#[$attribute])* $visibility fn $name] $planes $body]
            [_, 1, |step| step] [] $($parameters)*
        );
        $crate::stencil!($($rest)*);
    };
    ($($other:tt)*) => {
        ::core::compile_error!("expected a rule like `fn name([plane, …]) { [plane.here, …] }`");
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __stencil {
    // The parameters are read one by one. The step becomes its pattern, its period and a function
    // for its phase. A value becomes its name, its type in the call, its stored type and its kind.
    (@parameters [$head:tt $planes:tt $body:tt] $step:tt $values:tt $(,)?) => {
        $crate::__stencil!(@planes $planes $head $step $values $body);
    };
    (@parameters $rule:tt $old:tt $values:tt, $step:ident % _ $($rest:tt)*) => {
        $crate::__stencil!(@parameters $rule [$step, 0, |step| step] $values $($rest)*);
    };
    (@parameters $rule:tt $old:tt $values:tt, $step:ident % $period:tt $($rest:tt)*) => {
        const _: () = ::core::assert!(
            $period > 0,
            "a rule's period is at least 1; write `step % _` for a rule that never repeats"
        );
        $crate::__stencil!(
            @parameters $rule
            [$step, $period as u64, |step| (step % <u64 as ::core::cmp::Ord>::max($period as u64, 1)) as usize]
            $values $($rest)*
        );
    };
    (@parameters $rule:tt $step:tt [$($values:tt)*], $value:ident: &$type:ty $(, $($rest:tt)*)?) => {
        $crate::__stencil!(
            @parameters $rule $step
            [$($values)* ($value, &$type, <$type as ::std::borrow::ToOwned>::Owned, [$type])]
            $(, $($rest)*)?
        );
    };
    (@parameters $rule:tt $step:tt [$($values:tt)*], $value:ident: $type:ty $(, $($rest:tt)*)?) => {
        $crate::__stencil!(
            @parameters $rule $step [$($values)* ($value, $type, $type, [])] $(, $($rest)*)?
        );
    };
    (@parameters $($other:tt)*) => {
        ::core::compile_error!(
            "a rule takes its planes in square brackets, and then `turn % 4` or `name: &Type`"
        );
    };

    // The planes become a pattern each, with the length of its array, and the type of the result.
    (@planes [$name:ident; $length:expr] $($rest:tt)*) => {
        $crate::__stencil!(@define [($name [$length])] [[_; $length]] $($rest)*);
    };
    (@planes [$($name:tt $(@ $inner:tt)? $([$length:expr])?),+ $(,)?] $($rest:tt)*) => {
        $($crate::__stencil!(@refuse_rest $name $($inner)?);)+
        $crate::__stencil!(@define [$(($name $([$length])?))+] [_] $($rest)*);
    };
    (@planes [$($name:pat),+ $(,)?] $($rest:tt)*) => {
        $crate::__stencil!(@define [$(($name))+] [_] $($rest)*);
    };
    (@planes $($other:tt)*) => {
        ::core::compile_error!("a rule names its planes in square brackets: `fn name([a, b])`");
    };
    (@refuse_rest $($name:ident)? ..) => {
        ::core::compile_error!(
            "a rule must say how many planes it reads: write `_` for one, and `_[3]` or \
             `rest[3]` for three"
        );
    };
    (@refuse_rest $($other:tt)*) => {};

    (
        @define [$(($name:tt $([$length:expr])?))+] [$result:ty] [$($head:tt)*]
        [$step:pat, $period:expr, $phase:expr]
        [$(($value:ident, $passed:ty, $stored:ty, $kind:tt))*] $body:tt
    ) => {
        $($head)*($($value: $passed),*) -> $crate::Stencil {
            const STENCIL_LIST: &[(&str, usize)] =
                &[$((stringify!($name), $crate::field::expansion::planes_named(&[$($length)?]))),+];
            const STENCIL_NAMES: usize = STENCIL_LIST.len();
            const STENCIL_PLANES: usize = 0 $(+ $crate::field::expansion::planes_named(&[$($length)?]))+;

            struct Written {
                $($value: $stored,)*
            }

            impl $crate::field::expansion::Formula<STENCIL_PLANES, STENCIL_NAMES> for Written {
                const PERIOD: u64 = $period;
                const PLANE_NAMES: &'static [(&'static str, usize)] = STENCIL_LIST;

                #[inline(always)]
                fn each_name<T>(mut make: impl FnMut(usize, usize) -> T) -> [T; STENCIL_NAMES] {
                    let (mut names, mut planes) = (0, 0);
                    [$({
                        let length = const { $crate::field::expansion::planes_named(&[$($length)?]) };
                        (names, planes) = (names + 1, planes + length);
                        make(names - 1, planes - length)
                    }),+]
                }

                $crate::__stencil!(@apply [W rule views step output {
                    #[allow(unused_imports)]
                    use $crate::field::expansion::MapPlanes as _;
                    let mut names = 0;
                    $(
                        names += 1;
                        $crate::__stencil!(@bind $name $([$length])? = views, names - 1);
                    )+
                    $(let $value = $crate::__stencil!(@lend $kind rule.$value);)*
                    let phase = $phase;
                    let $step = phase(step);
                    let result: $result = $body;
                    $crate::field::expansion::Output::put(output, result)
                }]);
            }

            $crate::Stencil::of(Written { $($value: $crate::__stencil!(@keep $kind $value),)* })
        }
    };
    (@bind .. = $views:ident, $place:expr) => {};
    (@bind $name:tt = $views:ident, $place:expr) => {
        let $name = &$views.plane($place);
    };
    (@bind $name:tt [$length:expr] = $views:ident, $place:expr) => {
        let $name = &$views.planes::<{ $length }>($place);
    };
    (@keep [$type:ty] $value:expr) => { <$type as ::std::borrow::ToOwned>::to_owned($value) };
    (@keep [] $value:expr) => { $value };
    (@lend [$type:ty] $value:expr) => { ::std::borrow::Borrow::<$type>::borrow(&$value) };
    (@lend [] $value:expr) => {{
        #[allow(unused_imports)]
        use $crate::field::expansion::NotCopy as _;
        $crate::field::expansion::Held(&$value).for_the_body()
    }};

    // A closure has the instructions of the function that it is written in. So the body is written
    // again for each level of x86, where closures in it would otherwise call out for every gate.
    // The features are those of the level's token in `fearless_simd`. All copies share one token for
    // `W`, so that the compiler reports their errors only once.
    (@apply $code:tt) => {
        $crate::__stencil!(@function [#[inline(always)]] apply $code);
        $crate::__stencil!(
            @at Avx2 apply_avx2 Avx2Word $code
            "fxsr,avx2,bmi1,bmi2,cmpxchg16b,f16c,fma,lzcnt,movbe,popcnt,xsave"
        );
        $crate::__stencil!(
            @at Avx512 apply_avx512 Avx512Word $code
            "fxsr,adx,aes,avx512bitalg,avx512bw,avx512cd,avx512dq,avx512f,avx512ifma,avx512vbmi,\
             avx512vbmi2,avx512vl,avx512vnni,avx512vpopcntdq,bmi1,bmi2,cmpxchg16b,fma,gfni,lzcnt,\
             movbe,pclmulqdq,popcnt,rdrand,rdseed,sha,vaes,vpclmulqdq,xsave,xsavec,xsaveopt,xsaves"
        );
    };
    (@at $level:ident $name:ident $word:ident $code:tt $features:tt) => {
        #[cfg(target_arch = "x86_64")]
        $crate::field::expansion::kernel!(
            #[inline(always)]
            fn $name<'a, 'b, 'c, const PHASE: u64>(
                token: $level,
                rule: &Written,
                views: $crate::field::expansion::Views<
                    $crate::field::expansion::$word<'a, STENCIL_PLANES>,
                    STENCIL_NAMES,
                >,
                step: u64,
                output: $crate::field::expansion::LineOutput<
                    'b,
                    'c,
                    $crate::field::expansion::$word<'a, STENCIL_PLANES>,
                    PHASE,
                >,
            ) {
                $crate::__stencil!(
                    @function [#[inline] #[target_feature(enable = $features)]]
                    with_vectors $code
                );
                with_vectors(rule, views, step, output)
            }
        );
    };
    (
        @function [$($attribute:tt)*] $name:ident
        [$word:ident $rule:ident $views:ident $step:ident $output:ident $code:block]
    ) => {
        $($attribute)*
        fn $name<$word: $crate::field::Word>(
            $rule: &Written,
            $views: $crate::field::expansion::Views<$word, STENCIL_NAMES>,
            step: u64,
            $output: impl $crate::field::expansion::Output<$word>,
        ) {
            let (_, $step) = ($rule, $output.known_step().unwrap_or(step));
            $code
        }
    };
}
