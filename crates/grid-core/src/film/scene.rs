//! The simulations that a film can play, behind one trait.

use std::rc::Rc;

use crate::error::Error;
use crate::grid::Grid;
use crate::life::Universe;
use crate::run::Context;

/// The cells that a film shows at one step.
#[derive(Debug)]
#[non_exhaustive]
pub enum Picture<'a> {
    /// An index into the palette for each cell.
    States(Grid<u8>),
    /// Live cells in the palette's second paint, on its first.
    Live(&'a Universe),
}

/// A simulation that can be stepped, drawn and copied. A film boxes one, so it is not generic.
pub(super) trait Scene {
    fn advance(&mut self, steps: u64, context: &Context) -> Result<(), Error>;
    /// The present picture, and the count to show below it.
    fn frame(&self) -> Result<(Picture<'_>, u128), Error>;
    fn copy(&self) -> Box<dyn Scene>;
}

impl Scene for Universe {
    fn advance(&mut self, steps: u64, context: &Context) -> Result<(), Error> {
        Universe::advance(self, steps, context)
    }

    fn frame(&self) -> Result<(Picture<'_>, u128), Error> {
        Ok((Picture::Live(self), self.population()))
    }

    fn copy(&self) -> Box<dyn Scene> {
        Box::new(self.clone())
    }
}

/// A puzzle's own state, with its functions that step it and draw it.
pub(super) struct Drawn<S, F, D> {
    pub state: S,
    pub script: Rc<(F, D)>,
}

impl<S, F, D> Scene for Drawn<S, F, D>
where
    S: Clone + 'static,
    F: Fn(&mut S) -> Result<(), Error> + 'static,
    D: Fn(&S) -> Result<(Grid<u8>, u64), Error> + 'static,
{
    fn advance(&mut self, steps: u64, _: &Context) -> Result<(), Error> {
        (0..steps).try_for_each(|_| (self.script.0)(&mut self.state))
    }

    fn frame(&self) -> Result<(Picture<'_>, u128), Error> {
        (self.script.1)(&self.state).map(|(states, count)| (Picture::States(states), count.into()))
    }

    fn copy(&self) -> Box<dyn Scene> {
        Box::new(Self { state: self.state.clone(), script: self.script.clone() })
    }
}
