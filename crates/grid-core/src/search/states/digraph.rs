//! A directed graph that is known in full, with its strongly connected components.

use crate::error::Error;

/// No vertex or component has this number.
const NONE: u32 = u32::MAX;

/// A list of numbers for each vertex, all in one array (compressed sparse rows).
#[derive(Clone, Debug)]
pub struct Lists {
    /// Where each vertex's list starts, and then where the last one ends.
    starts: Vec<u32>,
    items: Vec<u32>,
}

impl Lists {
    /// Sorts `pairs` of a vertex and an item by their vertex.
    pub fn new(vertex_count: usize, pairs: &[(u32, u32)]) -> Self {
        let (mut starts, mut items) = (vec![0; vertex_count + 1], vec![0; pairs.len()]);
        pairs.iter().for_each(|&(vertex, _)| starts[vertex as usize] += 1);
        let mut end = 0;
        for start in &mut starts {
            end += *start;
            *start = end;
        }
        for &(vertex, item) in pairs {
            starts[vertex as usize] -= 1;
            items[starts[vertex as usize] as usize] = item;
        }
        Self { starts, items }
    }

    #[inline]
    pub fn of(&self, vertex: u32) -> &[u32] {
        let vertex = vertex as usize;
        &self.items[self.starts[vertex] as usize..self.starts[vertex + 1] as usize]
    }
}

/// A directed graph, divided into components within which every vertex reaches every other.
#[derive(Clone, Debug)]
pub struct Digraph {
    /// Each vertex's component. An edge never leads to a component with a higher number.
    pub components: Vec<u32>,
    /// The component with the most vertices, or `NONE` if no cycle was looked for.
    pub largest: u32,
    /// The other components to which each component's edges lead, once for each edge.
    pub component_successors: Lists,
    /// A vertex that lies on a cycle, if any does.
    looping: Option<u32>,
}

impl Digraph {
    /// Finds the components by Tarjan's algorithm, with a stack in place of recursion.
    pub fn new(vertex_count: usize, edges: &[(u32, u32)]) -> Self {
        // Where every edge leads to a later vertex, there is no cycle to look for.
        if edges.iter().all(|(from, to)| from < to) {
            let components = Vec::from_iter((0..vertex_count as u32).rev());
            let component = |vertex: u32| components[vertex as usize];
            let edges = Vec::from_iter(edges.iter().map(|&(a, b)| (component(a), component(b))));
            let component_successors = Lists::new(vertex_count, &edges);
            return Self { components, largest: NONE, component_successors, looping: None };
        }
        let successors = Lists::new(vertex_count, edges);
        let mut components = vec![NONE; vertex_count];
        let mut component_successors =
            Lists { starts: vec![0], items: Vec::with_capacity(edges.len()) };
        let (mut looping, mut largest) = (None, (0, NONE));
        // A vertex's rank is 0 until it is visited, then its place in `open` counted from 1, and
        // `NONE` once it has its component.
        let (mut ranks, mut open, mut callers) = (vec![0; vertex_count], Vec::new(), Vec::new());
        for root in 0..vertex_count as u32 {
            if ranks[root as usize] != 0 {
                continue;
            }
            open.push(root);
            ranks[root as usize] = 1;
            // The vertex, its edges that are still to follow, and the lowest rank that it reaches.
            let (mut vertex, mut edges, mut lowest) = (root, successors.of(root).iter(), 1);
            loop {
                while let Some(&next) = edges.next() {
                    if ranks[next as usize] == 0 {
                        open.push(next);
                        ranks[next as usize] = open.len() as u32;
                        callers.push((vertex, edges, lowest));
                        (vertex, edges, lowest) = (next, successors.of(next).iter(), NONE);
                    }
                    lowest = lowest.min(ranks[next as usize]);
                }
                if lowest == ranks[vertex as usize] {
                    let (component, first) =
                        (component_successors.starts.len() as u32 - 1, lowest as usize - 1);
                    largest = largest.max((open.len() - first, component));
                    for &member in &open[first..] {
                        (components[member as usize], ranks[member as usize]) = (component, NONE);
                    }
                    for member in open.drain(first..) {
                        for &next in successors.of(member) {
                            match components[next as usize] {
                                next if next == component => looping = Some(member),
                                next => component_successors.items.push(next),
                            }
                        }
                    }
                    component_successors.starts.push(component_successors.items.len() as u32);
                }
                let Some(caller) = callers.pop() else { break };
                (vertex, edges, lowest) = (caller.0, caller.1, lowest.min(caller.2));
            }
        }
        Self { components, largest: largest.1, component_successors, looping }
    }

    pub fn component_count(&self) -> usize {
        self.component_successors.starts.len() - 1
    }

    /// The number of paths from any of `sources` to any of `sinks`. A vertex that is listed twice
    /// counts twice. If the graph has a cycle, `looping` makes the error from a vertex on it.
    pub fn count_paths(
        &self,
        sources: &[u32],
        sinks: &[u32],
        looping: &dyn Fn(u32) -> Error,
    ) -> Result<u128, Error> {
        if let Some(vertex) = self.looping {
            return Err(looping(vertex));
        }
        // Without cycles, each component is one vertex.
        let mut paths = vec![0_u128; self.component_count()];
        let component = |&vertex: &u32| self.components[vertex as usize] as usize;
        sinks.iter().for_each(|sink| paths[component(sink)] += 1);
        for from in 0..paths.len() {
            let onward =
                self.component_successors.of(from as u32).iter().map(|&to| paths[to as usize]);
            paths[from] = onward.fold(paths[from], u128::saturating_add);
        }
        match sources.iter().map(|source| paths[component(source)]).fold(0, u128::saturating_add) {
            u128::MAX => Err(Error::limit("the number of paths", "2^128 − 2")),
            count => Ok(count),
        }
    }
}
