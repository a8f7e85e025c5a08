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
# The generator expression keeps Visual Studio from adding a folder for the configuration.
set_target_properties(game PROPERTIES RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}>")
if(WIN32 AND NOT IGRA_COMMIT)
    add_custom_command(TARGET game POST_BUILD
        COMMAND "${CMAKE_COMMAND}" -E copy $<TARGET_RUNTIME_DLLS:game> $<TARGET_FILE_DIR:game> COMMAND_EXPAND_LISTS)
endif()
