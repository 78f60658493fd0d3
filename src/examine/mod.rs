//! Questions about a program that take runs of it. `analysis` then reads the frames, and starts no run itself.

pub mod grade;
mod inverse_kinematics;
mod mistakes;
mod preview;
mod scene;
mod search;

pub use inverse_kinematics::Grab;
pub use mistakes::{find_mistakes, glance_for_mistakes};
pub use preview::{Preview, Trial};
pub use search::{Aim, Findings, search};
