/* The program that `dunlin run` starts. All of it is in the engine's library. */
int dn_live_main(int argc, char **argv);

int main(int argc, char **argv) {
    return dn_live_main(argc, argv);
}
