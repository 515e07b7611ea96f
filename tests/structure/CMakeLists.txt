add_test(NAME structure.layers
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/Layers.cmake)
add_test(NAME structure.docs
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/Docs.cmake)

# Sanitizers make no difference to whether a header compiles.
if(NOT DUNLIN_SANITIZE)
    add_test(NAME structure.headers COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/headers_test
        ${PROJECT_SOURCE_DIR}/engine/include ${CMAKE_C_COMPILER} ${CMAKE_CXX_COMPILER})
    add_test(NAME structure.field_macros COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/field_macros_test
        ${PROJECT_SOURCE_DIR}/engine/include ${CMAKE_C_COMPILER} ${CMAKE_CXX_COMPILER})
    add_test(NAME structure.optional COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/optional_test
        ${PROJECT_SOURCE_DIR}/engine/include ${CMAKE_C_COMPILER} ${CMAKE_CXX_COMPILER})

    find_program(DUNLIN_CLANG clang)
    if(DUNLIN_CLANG AND NOT CMAKE_C_COMPILER_ID MATCHES "Clang")
        add_test(NAME structure.headers_clang COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/headers_test
            ${PROJECT_SOURCE_DIR}/engine/include ${DUNLIN_CLANG} ${DUNLIN_CLANG})
    endif()
endif()
