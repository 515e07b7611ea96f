# The parts of a checkout from which the engine can be built. A prefix carries them.
set(dunlin_source_files CMakeLists.txt LICENSE engine/CMakeLists.txt)
set(dunlin_source_folders cmake engine/include engine/src engine/template engine/tools third_party)
