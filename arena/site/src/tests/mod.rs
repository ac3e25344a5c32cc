//! A class whose workers and clock are made up, so that no program is started.

mod events;
mod fairness;
mod formats;
mod milestones;
mod random_courses;
mod random_terms;
mod settings;
mod storage;
mod test_class;
mod trials;
