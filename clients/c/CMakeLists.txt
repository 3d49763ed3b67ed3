cmake_minimum_required(VERSION 3.16)
project(fracas VERSION 0.1.0 LANGUAGES C)

find_path(CJSON_INCLUDE_DIR cjson/cJSON.h)
find_library(CJSON_LIBRARY cjson)
if(NOT CJSON_INCLUDE_DIR OR NOT CJSON_LIBRARY)
  message(FATAL_ERROR "The C client needs cJSON. Install it with `apt install libcjson-dev`, "
                      "`brew install cjson`, `dnf install cjson-devel` or `vcpkg install cjson`.")
endif()

add_library(fracas STATIC
  src/address.c src/codec.c src/common.c src/fracas.c src/link.c src/net.c src/player.c src/seat.c src/tokens.c)
add_library(fracas::fracas ALIAS fracas)
target_compile_features(fracas PUBLIC c_std_11)
target_compile_definitions(fracas PRIVATE _CRT_SECURE_NO_WARNINGS _CRT_NONSTDC_NO_WARNINGS _DEFAULT_SOURCE)
target_include_directories(fracas PUBLIC include)
target_include_directories(fracas SYSTEM PUBLIC ${CJSON_INCLUDE_DIR})
target_link_libraries(fracas PUBLIC ${CJSON_LIBRARY} $<IF:$<BOOL:${WIN32}>,ws2_32,m>)
