// Code generated from the protocol's schema by `python -m clients.generator`. DO NOT EDIT.

//! The types of each game.

pub mod tanks;

pub mod keepaway;

pub mod rtb;

pub mod shootout;

pub mod soccer;
