# Builds Igra from source, for add_subdirectory and FetchContent. It needs Cargo, and gives the target igra::igra.
cmake_minimum_required(VERSION 3.21)
project(igra LANGUAGES C)

find_program(IGRA_CARGO cargo HINTS "$ENV{HOME}/.cargo/bin" REQUIRED)
set(IGRA_RUST_TARGET "" CACHE STRING "The Rust target to build for, if it is not this machine's")
set(IGRA_CARGO_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Where Cargo builds")

set(archive "${IGRA_CARGO_DIR}/${IGRA_RUST_TARGET}/release/${CMAKE_STATIC_LIBRARY_PREFIX}igra${CMAKE_STATIC_LIBRARY_SUFFIX}")
add_custom_target(igra_cargo
    COMMAND "${IGRA_CARGO}" rustc --release --locked --package igra-capi --crate-type staticlib --target-dir "${IGRA_CARGO_DIR}"
            "$<$<BOOL:${IGRA_RUST_TARGET}>:--target=${IGRA_RUST_TARGET}>"
    BYPRODUCTS "${archive}"
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    COMMAND_EXPAND_LISTS USES_TERMINAL)

include(cmake/igraTargets.cmake)
igra_add_static(igra::igra "${archive}" "${PROJECT_SOURCE_DIR}/include")
add_dependencies(igra::igra igra_cargo)
