//! All that the script and the server send each other. `assets/api.d.ts` is generated from these types.

mod editor;
mod game;
mod lab;
mod play;
mod review;
mod site;
mod team;

pub(crate) use editor::*;
pub(crate) use game::*;
pub(crate) use lab::*;
pub(crate) use play::*;
pub(crate) use review::*;
pub(crate) use site::*;
pub(crate) use team::*;
