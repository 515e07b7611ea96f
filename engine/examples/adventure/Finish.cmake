# Finishes the adventure in each language, and checks that every tick has the same hash in both.
# GAME is the command, and WORK a folder for its saves and recordings.

function(play)
    execute_process(COMMAND ${GAME} --headless --fps=10 ${ARGN} WORKING_DIRECTORY ${WORK}
                    RESULT_VARIABLE status OUTPUT_VARIABLE log ERROR_VARIABLE log)

    if(NOT status EQUAL 0 OR log MATCHES "(error|warning): ")
        message(FATAL_ERROR "With ${ARGN}:\n${log}")
    endif()
endfunction()

file(REMOVE_RECURSE ${WORK})
file(READ ${CMAKE_CURRENT_LIST_DIR}/finish.play steps)

# The last steps show that the language was really in use, and that the beacon stays lit.
set(last_button_en "Stay a while")
set(last_button_es "Quedarse un rato")
set(last_line_en "Even the stones are warm now.")
set(last_line_es "Ahora hasta las piedras están calientes.")

foreach(language en es)
    file(WRITE ${WORK}/${language}.play
         "${steps}expect text ending.stay \"${last_button_${language}}\"\n"
         "key Return\nrun sequence story/village.sequence.json beacon\nwait 2\n"
         "expect text dialogue \"${last_line_${language}}\"\n")

    play(--language=${language} --script=${language}.play --user-dir=${language}
         --record=${language}.rec --hash-every=1)
    file(STRINGS ${WORK}/${language}.rec ticks_${language} REGEX "^tick ")
endforeach()

if(NOT ticks_en OR NOT ticks_en STREQUAL ticks_es)
    message(FATAL_ERROR "The hashes differ: compare en.rec and es.rec in ${WORK}")
endif()

play(--language=es --replay=en.rec)
