cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES C CXX)

if(IGRA_COMMIT)
    include(FetchContent)
    FetchContent_Declare(igra GIT_REPOSITORY "@GIT_URL@" GIT_TAG "${IGRA_COMMIT}")
    FetchContent_MakeAvailable(igra)
else()
    find_package(igra 1.0 REQUIRED)
endif()

add_executable(game game.cpp)
target_compile_features(game PRIVATE cxx_std_17)
target_link_libraries(game PRIVATE igra::igra)
