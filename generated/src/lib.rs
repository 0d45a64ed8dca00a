//! NVPTX tables.

#![no_std]
