//! Follows a walk in jumps, without visiting the runs between the places that matter.
//!
//! Each run leads to one other, its *parent*, so the runs form trees. A tree's root ends the walk,
//! or is the run at which a loop was cut open. The runs are numbered in preorder, so one comparison
//! tells whether a walk from one run passes through another.

use super::runs::Runs;
use super::stride::{Ending, Pose};

const NONE: u32 = u32::MAX;

/// A run's place in its tree.
#[derive(Clone, Copy)]
struct Link {
    /// The index of the pose that follows the run, or `NONE` if the walk ends there.
    next_pose: u32,
    first_child: u32,
    next_sibling: u32,
    root: u32,
    /// The run's number in preorder. It and its descendants have the next `size` numbers.
    preorder: u32,
    size: u32,
}

/// Where the walk from any pose goes, in a grid as it is.
pub struct Jumps {
    pub runs: Runs,
    links: Vec<Link>,
}

/// What a walker comes to next.
pub enum Landing {
    /// The watched pose with this number.
    Watched(usize),
    /// The last pose of a walk that ends.
    Last(Pose),
    /// A loop without any of the watched poses.
    Loop,
}

impl Jumps {
    /// `advance` gives the pose after the last of a run.
    pub fn new(runs: Runs, advance: &dyn Fn(Pose) -> Result<Pose, Ending>) -> Self {
        let count = runs.ends.len() as u32;
        let unlinked = Link {
            next_pose: NONE,
            first_child: NONE,
            next_sibling: NONE,
            root: NONE,
            preorder: 0,
            size: 1,
        };
        let (mut links, mut parents) = (vec![unlinked; count as usize], vec![NONE; count as usize]);
        for run in 0..count as usize {
            if let Ok(pose) = advance(runs.end(run as u32)) {
                links[run].next_pose = runs.index(pose);
                parents[run] = runs.run(links[run].next_pose);
                let first_child = &mut links[parents[run] as usize].first_child;
                links[run].next_sibling = std::mem::replace(first_child, run as u32);
            }
        }
        number_in_preorder(&mut links, parents);
        Self { runs, links }
    }

    /// What the walk from `pose` comes to first. `watched` has the index and run of some poses.
    pub fn jump(&self, pose: Pose, watched: &[Option<(u32, u32)>; 4]) -> Landing {
        let mut index = self.runs.index(pose);
        // Where a loop was cut open, a second pass covers the rest of it.
        for _ in 0..2 {
            let run = self.runs.run(index);
            let here = self.links[run as usize];
            let mut first = None;
            for (number, watched) in watched.iter().enumerate() {
                let Some((watched_index, watched_run)) = *watched else { continue };
                if watched_run == run && index <= watched_index {
                    return Landing::Watched(number);
                }
                // The walk enters a run from one of its children, before or after the watched
                // pose. Of several that it passes, it meets the deepest in the tree first.
                let mut child = self.links[watched_run as usize].first_child;
                while let Some(link) = self.links.get(child as usize) {
                    let is_passed = here.preorder.wrapping_sub(link.preorder) < link.size;
                    if is_passed && link.next_pose <= watched_index {
                        first = first.max(Some((link.preorder, number)));
                    }
                    child = link.next_sibling;
                }
            }
            if let Some((_, number)) = first {
                return Landing::Watched(number);
            }
            index = self.links[here.root as usize].next_pose;
            if index == NONE {
                return Landing::Last(self.runs.end(here.root));
            }
        }
        Landing::Loop
    }
}

/// Cuts each loop open, and gives every run its root, its number and the size of its subtree.
fn number_in_preorder(links: &mut [Link], mut parents: Vec<u32>) {
    // Kahn's algorithm lists children before their parents. What it leaves over lies on loops.
    let mut children_left = vec![0_u32; links.len()];
    for &parent in parents.iter().filter(|&&parent| parent != NONE) {
        children_left[parent as usize] += 1;
    }
    let runs = 0..links.len() as u32;
    let mut order: Vec<_> = runs.clone().filter(|&run| children_left[run as usize] == 0).collect();
    let (mut done, mut looping) = (0, runs);
    while done < links.len() {
        let run = match order.get(done) {
            Some(&run) => {
                done += 1;
                run
            }
            None => looping.find(|&run| children_left[run as usize] > 0).expect("runs are left"),
        };
        let (parent, is_cut) = (parents[run as usize] as usize, children_left[run as usize] > 0);
        if is_cut {
            parents[run as usize] = NONE;
        }
        if let Some(left) = children_left.get_mut(parent) {
            links[parent].size += if is_cut { 0 } else { links[run as usize].size };
            *left -= 1;
            if *left == 0 {
                order.push(parent as u32);
            }
        }
    }

    // Each run hands out its numbers to its children in turn.
    let (mut next_numbers, mut next_tree) = (children_left, 0);
    for &run in order.iter().rev() {
        let (parent, size) = (parents[run as usize] as usize, links[run as usize].size);
        let root = links.get(parent).map_or(run, |parent| parent.root);
        let next = next_numbers.get_mut(parent).unwrap_or(&mut next_tree);
        let preorder = std::mem::replace(next, *next + size);
        next_numbers[run as usize] = preorder + 1;
        (links[run as usize].root, links[run as usize].preorder) = (root, preorder);
    }
}
