# Shrinks the pictures without loss, and encodes the music. Runs in assets/.

find_program(optipng optipng REQUIRED)
find_program(oggenc oggenc REQUIRED)

file(GLOB pictures art/*.png icon/*.png maps/*.png ../cmake/windows/*.png)
execute_process(COMMAND ${optipng} -quiet -o2 -nx ${pictures} COMMAND_ERROR_IS_FATAL ANY)

foreach(tune IN ITEMS title level1 level2 level3 surf victory defeat)
    # A fixed serial number makes the file the same on every run.
    execute_process(COMMAND ${oggenc} --quiet --quality 1 --serial 1 sound/${tune}.wav
                    COMMAND_ERROR_IS_FATAL ANY)
    file(REMOVE sound/${tune}.wav)
endforeach()
