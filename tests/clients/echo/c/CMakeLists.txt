cmake_minimum_required(VERSION 3.16)
project(bot LANGUAGES C CXX)

# A leak or a stray access then fails whichever test met it.
add_compile_options(-O0 -Wall -Wextra -Wpedantic -Werror -fsanitize=address,undefined -fno-sanitize-recover=all)
add_link_options(-fsanitize=address,undefined)
set(CMAKE_C_FLAGS_RELEASE "")

add_subdirectory(fracas)
add_executable(bot bot.cpp)
target_link_libraries(bot PRIVATE fracas::fracas)
