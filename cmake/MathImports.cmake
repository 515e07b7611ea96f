# Finds calls to those functions of the C maths library whose results differ between platforms, and
# which would therefore spoil a replay. docs/replay.md explains.

# Each function, without the f or l that marks its type, and what to use instead.
set(_dunlin_math_replacements
    sin=dn_sin cos=dn_cos "sincos=dn_sin and dn_cos" tan=dn_tan
    asin=dn_asin acos=dn_acos atan=dn_atan atan2=dn_atan2
    exp=dn_exp exp2=dn_exp2 exp10=dn_pow expm1=dn_exp pow=dn_pow cbrt=dn_cbrt hypot=dn_hypot
    log=dn_ln log2=dn_log2 log10=dn_log10 log1p=dn_ln
    sinh=dn_exp cosh=dn_exp tanh=dn_exp asinh=dn_ln acosh=dn_ln atanh=dn_ln
    erf=dn_exp erfc=dn_exp tgamma=dn_exp lgamma=dn_ln
    fmin=dn_fmin fmax=dn_fmax round=dn_round lround=dn_round llround=dn_round
    "fma=a product and a sum")

# dunlin_find_math_imports(result nm object...) gives a line for each such function that each object
# file imports, as in "hero.c calls sinf: use dn_sin".
function(dunlin_find_math_imports result nm)
    execute_process(COMMAND ${nm} -A -u ${ARGN} OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)

    # Only short plain names are candidates, which leaves few lines to go through.
    string(REGEX MATCHALL "[^\n]*: +U _*(imp_)?[a-z0-9]+(_stret)?\n" imports "${symbols}")
    set(lines "")

    foreach(import IN LISTS imports)
        string(REGEX MATCH "^(.*)\\.o(bj)?: +U _*(imp_)?([a-z0-9]+)" import "${import}")
        set(object ${CMAKE_MATCH_1})
        set(function ${CMAKE_MATCH_4})
        string(REGEX REPLACE "[fl]$" "" bare ${function})

        foreach(pair IN LISTS _dunlin_math_replacements)
            if(pair MATCHES "^(${function}|${bare})=(.*)")
                set(replacement ${CMAKE_MATCH_2})
                string(REGEX REPLACE "^.*CMakeFiles/[^/]*\\.dir/(\\./)?" "" source ${object})
                list(APPEND lines "${source} calls ${function}: use ${replacement}")
            endif()
        endforeach()
    endforeach()

    set(${result} "${lines}" PARENT_SCOPE)
endfunction()
