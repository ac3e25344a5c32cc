//! `battleship._engine`, the compiled part of the Python package. `battleship/_engine.pyi` has its types.

mod arguments;
mod bot;
mod duel;
mod episodes;
mod measure;
mod observations;
mod placing;
mod play;
mod recall;
mod single;
mod vector;

/// The system's allocator gives each step's large arrays back to the system, and fetching them again took most of a step.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[pyo3::pymodule]
mod _engine {
    #[pymodule_export]
    use super::{
        arguments::{Setup, check_render_mode},
        bot::BuiltIn,
        duel::Duel,
        measure::{Measure, measure},
        play::play,
        recall::check_observation,
        single::Single,
        vector::Vector,
    };
}
