# SPDX-License-Identifier: GPL-2.0-only

# Each source file is one program of the same name.
file(GLOB examples CONFIGURE_DEPENDS [^.]*.cc)
foreach(source ${examples})
  get_filename_component(example ${source} NAME_WE)
  # Each library adds to the time that a program takes to start.
  set(modules ${ce_ns3_modules})
  if(example STREQUAL crypto-energy-manet)
    list(APPEND modules ${ce_ns3_modules_for_tests_and_examples})
  endif()
  build_lib_example(
    NAME ${example}
    SOURCE_FILES ${example}.cc
    LIBRARIES_TO_LINK ${modules}
    IGNORE_PCH
  )
  # ns-3 makes no target for an example that the configuration filters out.
  if(TARGET ${example})
    ce_set_compile_options(${example})
    target_compile_options(${example} PRIVATE ${ce_light_optimisation})
  endif()
endforeach()

# The benchmark's baseline must not pay for loading this module.
if(TARGET crypto-energy-stock)
  get_target_property(libraries crypto-energy-stock LINK_LIBRARIES)
  list(FILTER libraries EXCLUDE REGEX "crypto-energy$")
  set_target_properties(crypto-energy-stock PROPERTIES LINK_LIBRARIES "${libraries}")
endif()
