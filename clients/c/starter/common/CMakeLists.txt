cmake_minimum_required(VERSION 3.16)
project(bot LANGUAGES C) # For C++, add CXX here, and rename bot.c to bot.cpp.
set_property(GLOBAL PROPERTY RULE_MESSAGES OFF)

add_subdirectory(fracas)
add_executable(bot bot.c)
target_link_libraries(bot PRIVATE fracas::fracas)
# Where bot.toml looks for it, even with Visual Studio or Xcode.
set_target_properties(bot PROPERTIES RUNTIME_OUTPUT_DIRECTORY_RELEASE ${CMAKE_BINARY_DIR})
