# SPDX-License-Identifier: GPL-2.0-only

set(CRYPTO_ENERGY_VERSION 0.2.0)

# ns-3 finds a module's dependencies by reading this very file, so these two
# lists cannot move to cmake/.
set(ce_ns3_modules
    ${libaodv}
    ${libapplications}
    ${libcore}
    ${libenergy}
    ${libinternet}
    ${libinternet-apps}
    ${liblr-wpan}
    ${libmobility}
    ${libnetwork}
    ${libpoint-to-point}
    ${libpropagation}
    ${libsixlowpan}
    ${libspectrum}
    ${libtraffic-control}
    ${libvirtual-net-device}
    ${libwifi}
)
set(ce_ns3_modules_for_tests_and_examples
    ${libdsdv}
    ${libdsr}
    ${libflow-monitor}
    ${libnix-vector-routing}
    ${libolsr}
)

include(cmake/surroundings.cmake)
include(cmake/dependencies.cmake)
if(ce_missing_dependencies)
  return()
endif()
include(cmake/sources.cmake)
include(cmake/stale-headers.cmake)
include(cmake/generated-files.cmake)
include(cmake/compile-options.cmake)
include(cmake/unity.cmake)

build_lib(
  LIBNAME crypto-energy
  SOURCE_FILES ${ce_sources}
  HEADER_FILES ${ce_public_headers} ${ce_config_header}
  LIBRARIES_TO_LINK ${ce_ns3_modules} ${ce_external_libraries}
  TEST_SOURCES ${ce_test_sources}
  IGNORE_PCH
)

# Up to ns-3.42 the targets have a "lib" prefix, and an object library compiles
# the sources.
foreach(target libcrypto-energy-obj libcrypto-energy crypto-energy)
  if(TARGET ${target})
    ce_set_compile_options(${target})
    ce_compile_by_folder(${target})
    target_include_directories(${target} PRIVATE ${ce_generated_dir})
    break()
  endif()
endforeach()

# The library calls its own functions directly, and those of others without a
# stub, which is faster.
foreach(target libcrypto-energy-obj libcrypto-energy crypto-energy)
  if(TARGET ${target} AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
    target_compile_options(${target} PRIVATE -fno-plt)
    target_link_options(${target} PRIVATE LINKER:-Bsymbolic-functions)
  endif()
endforeach()

foreach(target libcrypto-energy-test crypto-energy-test)
  if(TARGET ${target})
    ce_set_compile_options(${target})
    ce_compile_by_folder(${target})
    target_compile_options(${target} PRIVATE ${ce_light_optimisation})
    target_link_libraries(${target} ${ce_ns3_modules_for_tests_and_examples})
  endif()
endforeach()
