//! The one line that makes a crate's functions a puzzle.

/// Makes the listed functions a puzzle that has the name of its crate.
///
/// ```
/// use grid_core::prelude::*;
///
/// puzzle!(parse, part1, part2);
///
/// fn parse(text: &str) -> Vec<&str> {
///     text.lines().collect()
/// }
///
/// fn part1(words: &[&str]) -> Option<usize> {
///     words.iter().map(|word| word.len()).max()
/// }
///
/// fn part2(words: &[&str], context: &Context) -> Result<usize> {
///     let size = context.setting("size", 3)?;
///     Ok(words.iter().filter(|word| word.len() > size).count())
/// }
///
/// let words = PUZZLE.parse("one\nthree")?;
/// assert_eq!(words.part1(&Context::new())?.text(), Some("5"));
/// # anyhow::Ok(())
/// ```
///
/// List those that the puzzle has, in this order:
///
/// | Function | Takes | Gives |
/// |---|---|---|
/// | `parse` | the text | the input, which may borrow from the text. Without `parse`, the text is the input |
/// | `prepare` | the input | work that the parts share. It runs once, under the context of the first part that runs, and counts towards that part's time |
/// | `part1`, `part2`, `part3` | the input. With `prepare`, its result, alone or after the input | anything that can be displayed, a `Vec` of numbers, `bool`s, text or more of those, or an `Option` of one. `None` means that there is no answer |
/// | `film` | the input | a [`Film`](crate::Film), for `cargo xtask show` |
///
/// Every argument is a shared reference, and may be `&[T]` for a `Vec<T>` or `&str` for a `String`.
/// All but `parse` may take a [`&Context`](crate::Context) last, and each may return a `Result`. A
/// `Vec` is written as LeetCode writes it: `[["a","b"],[]]`.
///
/// The macro declares `pub static PUZZLE:` [`Entry`](crate::Entry), and a test `stored_answers`, for
/// which the crate needs `grid-cases` among its dev-dependencies.
#[macro_export]
macro_rules! puzzle {
    ($($function:ident),+ $(,)?) => {
        /// This crate's puzzle, for the runner.
        pub static PUZZLE: $crate::Entry = $crate::entry!(env!("CARGO_PKG_NAME"), $($function),+);

        #[test]
        fn stored_answers() {
            ::grid_cases::check(&PUZZLE);
        }
    };
}

/// The [`Entry`](crate::Entry) of a puzzle with this name and these functions.
#[doc(hidden)]
#[macro_export]
macro_rules! entry {
    // A name comes twice. The first picks the rule, and the second has the user's line for errors.
    (@add $puzzle:ident $text:ident parse $parse:ident) => {
        $crate::functions::Functions::new($crate::functions::Returned($parse($text)).value()?)
    };
    (@add $puzzle:ident $text:ident prepare $prepare:ident) => {
        $puzzle.with_prepare(|input, context| {
            let work = $crate::functions::call(input, &(), context, $prepare);
            $crate::functions::Returned(work).value().map($crate::functions::Prepared)
        })
    };
    (@add $puzzle:ident $text:ident film $film:ident) => {
        $puzzle.with_film(|input, context| {
            $crate::functions::Returned($crate::functions::call(input, &(), context, $film)).value()
        })
    };
    // `Name::part1` has the value 2, so one less is the number of the part.
    (@add $puzzle:ident $text:ident $name:ident $part:ident) => {
        $puzzle.with_part($crate::functions::Name::$name as usize - 1, |input, work, context| {
            $crate::functions::answer($crate::functions::call(input, work, context, $part))
        })
    };
    ($name:expr, $($function:ident),+) => {{
        let parts = $crate::functions::count_parts(&[$($crate::functions::Name::$function),+]);
        $crate::Entry::new($name, parts, |text| {
            #[allow(unused_imports)]
            use $crate::functions::Plain as _;
            let _puzzle = $crate::functions::Functions::new(text);
            $(let _puzzle = $crate::entry!(@add _puzzle text $function $function);)+
            ::std::result::Result::Ok(::std::boxed::Box::new(_puzzle))
        })
    }};
}
